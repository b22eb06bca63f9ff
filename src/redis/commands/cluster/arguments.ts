import type { Bytes } from '../../../resp/bytes.ts'
import type { Reply } from '../../../resp/reply.ts'
import { SLOT_COUNT } from '../../../resp/slot.ts'
import { integerBetween } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import type { Cluster } from '../../cluster/cluster.ts'
import type { Member } from '../../cluster/member.ts'
import { err, fail, untilNul } from '../../errors.ts'

const BAD_SLOT = err('Invalid or out of range slot')

export type ClusterHandler = (cluster: Cluster, call: Call) => Reply

export function slotNumber(argument: Bytes): number {
  return integerBetween(argument, 0, SLOT_COUNT - 1, BAD_SLOT)
}

export function memberWithId({ view }: Cluster, id: Bytes, complaint = 'Unknown node'): Member {
  return view.members.find((member) => member.id === id) ?? fail(err(`${complaint} ${untilNul(id)}`))
}
