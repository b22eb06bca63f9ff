import type { Bytes } from '../../../resp/bytes.ts'
import type { Reply } from '../../../resp/reply.ts'
import type { Call } from '../../call.ts'
import { fail, WRONG_TYPE } from '../../errors.ts'
import { SetValue } from '../../values/set.ts'
import { PICKS_DIFFER, randomPicks, type PickForm } from '../random-picks.ts'
import { scanValue } from '../scan.ts'
import { FIRST_IS_KEY as keys, TWO_KEYS, type CommandSpec } from '../spec.ts'

export const MEMBER_FORM: PickForm<Bytes> = { name: (member) => member }

const reads = { flags: ['readonly'], keys } as const
const looksUp = { flags: ['readonly', 'fast'], keys } as const

export const MEMBER_COMMANDS: readonly CommandSpec[] = [
  { name: 'sadd', arity: -3, flags: ['write', 'denyoom', 'fast'], keys, run: add },
  { name: 'srem', arity: -3, flags: ['write', 'fast'], keys, run: remove },
  { name: 'smove', arity: 4, flags: ['write', 'fast'], keys: TWO_KEYS, run: move },
  { name: 'scard', arity: 2, ...looksUp, run: (call) => call.value(call.arg(1), SetValue)?.size ?? 0 },
  { name: 'sismember', arity: 3, ...looksUp, run: isMember },
  { name: 'smismember', arity: -3, ...looksUp, run: memberships },
  { name: 'smembers', arity: 2, ...reads, run: members },
  {
    name: 'srandmember',
    arity: -2,
    ...reads,
    differs: PICKS_DIFFER,
    run: (call) => randomPicks(call, SetValue, MEMBER_FORM),
  },
  { name: 'sscan', arity: -3, ...reads, run: scan },
]

function countMembers(call: Call, passes: (member: Bytes) => boolean | undefined): number {
  call.spendOnElements(call.args.length - 2)
  return call.countArgs(2, passes)
}

function add(call: Call): Reply {
  const key = call.arg(1)
  const set = call.value(key, SetValue) ?? call.put(key, new SetValue())
  const added = countMembers(call, (member) => set.add(member, call.node))
  call.countChanges(added)
  if (added > 0) call.changed(key, 'sadd')
  return added
}

function remove(call: Call): Reply {
  const set = call.value(call.arg(1), SetValue)
  const removed = countMembers(call, (member) => set?.delete(member))
  call.countChanges(removed)
  if (removed > 0) call.changed(call.arg(1), 'srem')
  return removed
}

function move(call: Call): Reply {
  const member = call.arg(3)
  const source = call.item(call.arg(1))?.value
  const found = call.item(call.arg(2))?.value
  // Without a source, the destination may be of any type.
  if (!source) return 0
  if (!(source instanceof SetValue) || !(found === undefined || found instanceof SetValue)) fail(WRONG_TYPE)
  if (source === found) return Number(source.has(member))
  if (!source.delete(member)) return 0
  call.changed(call.arg(1), 'srem')
  const destination = found ?? call.put(call.arg(2), new SetValue())
  const isNew = destination.add(member, call.node)
  if (isNew) call.changed(call.arg(2), 'sadd')
  call.countChanges(isNew ? 2 : 1)
  return 1
}

function isMember(call: Call): number {
  return call.value(call.arg(1), SetValue)?.has(call.arg(2)) ? 1 : 0
}

function memberships(call: Call): number[] {
  const set = call.value(call.arg(1), SetValue)
  call.spendOnElements(call.args.length - 2)
  return call.args.slice(2).map((member) => (set?.has(member) ? 1 : 0))
}

function members(call: Call): Reply {
  const all = call.value(call.arg(1), SetValue)?.members() ?? []
  call.spendOnElements(all.length)
  return all
}

function scan(call: Call): Reply {
  return scanValue<SetValue, null>(
    call,
    SetValue,
    (set) => set.table ?? Array.from(set, (key) => ({ key, value: null })),
    ({ key }) => [key],
  )
}
