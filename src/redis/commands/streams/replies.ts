import type { Bytes } from '../../../resp/bytes.ts'
import type { ErrorReply, Reply } from '../../../resp/reply.ts'
import type { Call } from '../../call.ts'
import { err, untilNul } from '../../errors.ts'
import { formatId } from '../../values/stream-id.ts'
import type { StreamEntry } from '../../values/stream-node.ts'

export function entryReply({ id, fields }: StreamEntry): Reply {
  return [formatId(id), fields]
}

export function entriesReply(call: Call, entries: readonly StreamEntry[]): Reply[] {
  call.spendOnElements(entries.reduce((count, { fields }) => count + 1 + fields.length, 0))
  return entries.map(entryReply)
}

function noGroup(message: Bytes): ErrorReply {
  return { error: err(message).error.replace('ERR', 'NOGROUP') }
}

export function noKeyOrGroup(key: Bytes, group: Bytes, suffix = ''): ErrorReply {
  return noGroup(`No such key '${untilNul(key)}' or consumer group '${untilNul(group)}'${suffix}`)
}

export function noGroupForKey(key: Bytes, group: Bytes): ErrorReply {
  return noGroup(`No such consumer group '${untilNul(group)}' for key name '${untilNul(key)}'`)
}
