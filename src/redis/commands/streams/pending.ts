import { integerReply, NIL_ARRAY, type Reply } from '../../../resp/reply.ts'
import { integer, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { fail, SYNTAX } from '../../errors.ts'
import type { ConsumerGroup } from '../../values/stream-group.ts'
import { formatId } from '../../values/stream-id.ts'
import { StreamValue } from '../../values/stream.ts'
import { FIRST_IS_KEY as keys, type CommandSpec } from '../spec.ts'
import { changedQuietly } from './effects.ts'
import { intervalEnd, intervalStart, strictId } from './ids.ts'
import { noKeyOrGroup } from './replies.ts'

export const PENDING_COMMANDS: readonly CommandSpec[] = [
  { name: 'xack', arity: -4, flags: ['write', 'fast'], keys, run: acknowledge },
  {
    name: 'xpending',
    arity: -3,
    flags: ['readonly'],
    keys,
    run: (call) => (call.args.length === 3 ? summarise(call) : list(call)),
  },
]

function findGroup(call: Call): ConsumerGroup | undefined {
  return call.value(call.arg(1), StreamValue, true)?.groups.get(call.arg(2))
}

function existingGroup(call: Call): ConsumerGroup {
  return findGroup(call) ?? fail(noKeyOrGroup(call.arg(1), call.arg(2)))
}

function acknowledge(call: Call): number {
  const group = findGroup(call)
  if (!group) return 0
  const ids = call.args.slice(3).map((argument) => strictId(argument))
  call.spendOnElements(ids.length)
  const released = ids.filter((id) => group.release(id)).length
  call.countChanges(released)
  if (released > 0) changedQuietly(call, call.arg(1))
  return released
}

function summarise(call: Call): Reply {
  const { pending, consumers } = existingGroup(call)
  if (pending.size === 0) return [0, null, null, NIL_ARRAY]
  call.spendOnElements(consumers.size)
  const owners = [...consumers].filter((consumer) => consumer.pending.size > 0)
  const shares = owners.map((owner) => [owner.id, String(owner.pending.size)])
  return [pending.size, formatId(pending.first!.id), formatId(pending.last!.id), shares]
}

function list(call: Call): Reply {
  const { args } = call
  if (args.length < 6 || args.length > 9) fail(SYNTAX)
  const hasIdle = keyword(call.arg(3)) === 'idle'
  const minIdleMs = hasIdle ? integer(call.arg(4)) : 0
  const startAt = hasIdle ? 5 : 3
  const count = integer(args[startAt + 2] ?? fail(SYNTAX))
  const start = intervalStart(call.arg(startAt))
  const end = intervalEnd(call.arg(startAt + 1))
  const group = existingGroup(call)
  const consumer = args[startAt + 3]
  const owner = consumer === undefined ? group : group.consumers.get(consumer)

  const nowMs = call.node.host.unixMs
  const rows: Reply[] = []
  let visited = 0
  for (const pending of owner?.pending.from(start) ?? []) {
    if (rows.length >= count || pending.id > end) break
    visited++
    const idleMs = Math.max(0, nowMs - pending.deliveredAtMs)
    if (idleMs >= minIdleMs)
      rows.push([formatId(pending.id), pending.consumer.id, idleMs, integerReply(pending.deliveries)])
  }
  call.spendOnElements(visited)
  return rows
}
