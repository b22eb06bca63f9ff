import type { Bytes } from '../../resp/bytes.ts'
import { setReply, type Reply } from '../../resp/reply.ts'
import { integerBetween, keyword, parseKeyCount } from '../arguments.ts'
import type { Call } from '../call.ts'
import { err, fail, NOT_POSITIVE, SYNTAX, WRONG_TYPE } from '../errors.ts'
import type { KeyEvent } from '../keyspace/notifications.ts'
import { SetValue } from '../values/set.ts'
import { distinctPicks, randomPicks, type PickForm } from './random-picks.ts'
import { scanValue } from './scan.ts'
import { ALL_ARE_KEYS, countedKeys, FIRST_IS_KEY as keys, TWO_KEYS, type CommandSpec } from './spec.ts'

const MEMBER_FORM: PickForm<Bytes> = { name: (member) => member }

const reads = { flags: ['readonly'], keys } as const
const looksUp = { flags: ['readonly', 'fast'], keys } as const

const MEMBER_COMMANDS: readonly CommandSpec[] = [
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
  return setReply(all)
}

function scan(call: Call): Reply {
  return scanValue<SetValue, null>(
    call,
    SetValue,
    (set) => set.table ?? Array.from(set, (key) => ({ key, value: null })),
    ({ key }) => [key],
  )
}

/** When this many times more go than stay, Redis builds a new set of those that stay, which may be an intset again. */
const REBUILD_RATIO = 5

const POP_COMMANDS: readonly CommandSpec[] = [
  { name: 'spop', arity: -2, flags: ['write', 'fast'], keys, run: pop },
]

function pop(call: Call): Reply {
  if (call.args.length > 3) fail(SYNTAX)
  const key = call.arg(1)
  const count = call.args.length === 3 ? integerBetween(call.arg(2), 0, Infinity, NOT_POSITIVE) : undefined
  const set = call.value(key, SetValue)
  if (!set || count === 0) return count === undefined ? null : setReply([])
  const preferred = (call.origin === 'script' ? undefined : call.node.follows?.pops.shift()) ?? []
  if (count !== undefined && count >= set.size) return popAll(call, key, set)

  const taken = takeSome(call, set, count ?? 1, preferred)
  if (!set.isEmpty && set.size * REBUILD_RATIO <= taken.length) call.live(key)!.value = setOf(call, set)
  call.countChanges(taken.length)
  call.changed(key, 'spop')
  // A replica's own picks would differ, so it is told which members went.
  for (const member of taken) call.node.effects.add(call.db.index, ['SREM', key, member])
  call.propagateAs()
  return count === undefined ? taken[0]! : setReply(taken)
}

function popAll(call: Call, key: Bytes, set: SetValue): Reply {
  const all = [...setOf(call, set)]
  call.notify(key, 'spop')
  call.db.delete(key)
  call.countChanges(all.length)
  call.changed(key, 'del')
  call.propagateAs(['DEL', key])
  return setReply(all)
}

/** First the members that a real server took, where the node follows one, and then random ones. */
function takeSome(call: Call, set: SetValue, count: number, preferred: readonly Bytes[]): Bytes[] {
  const taken: Bytes[] = []
  for (const member of preferred) if (taken.length < count && set.delete(member)) taken.push(member)
  const picked = distinctPicks<Bytes>(set, count - taken.length, call.node.host.random, MEMBER_FORM)
  for (const member of picked) set.delete(member)
  call.spendOnElements(count)
  return taken.concat(picked)
}

const TOO_FEW_KEYS = err("Number of keys can't be greater than number of args")
const NEGATIVE_LIMIT = err("LIMIT can't be negative")

const readsAll = { arity: -2, flags: ['readonly'], keys: ALL_ARE_KEYS } as const
const stores = { arity: -3, flags: ['write', 'denyoom'], keys: ALL_ARE_KEYS } as const

const ALGEBRA_COMMANDS: readonly CommandSpec[] = [
  { name: 'sinter', ...readsAll, run: (call) => setReply(intersection(call, operands(call, 1))) },
  { name: 'sunion', ...readsAll, run: (call) => setReply(union(call, operands(call, 1)).members()) },
  { name: 'sdiff', ...readsAll, run: (call) => setReply(difference(call, operands(call, 1)).members()) },
  {
    name: 'sinterstore',
    ...stores,
    run: (call) => store(call, setOf(call, intersection(call, operands(call, 2))), 'sinterstore'),
  },
  {
    name: 'sunionstore',
    ...stores,
    run: (call) => store(call, union(call, operands(call, 2)), 'sunionstore'),
  },
  {
    name: 'sdiffstore',
    ...stores,
    run: (call) => store(call, difference(call, operands(call, 2)), 'sdiffstore'),
  },
  { name: 'sintercard', arity: -3, flags: ['readonly'], keys: countedKeys(1), run: countIntersection },
]

/** An absent key is an empty set. Every key's type is checked, even once the result is sure to be empty. */
function operands(call: Call, start: number, stop?: number): SetValue[] {
  return call.args.slice(start, stop).map((key) => call.value(key, SetValue, true) ?? new SetValue())
}

/** A new set, in the most compact encoding that its members allow. */
function setOf(call: Call, members: Iterable<Bytes>): SetValue {
  const set = new SetValue()
  for (const member of members) set.add(member, call.node)
  call.spendOnElements(set.size)
  return set
}

function store(call: Call, result: SetValue, event: KeyEvent): Reply {
  call.store(call.arg(1), result, event)
  return result.size
}

/** In the order of the smallest set. */
function intersection(call: Call, sets: SetValue[], limit = Infinity): Bytes[] {
  const [smallest, ...others] = [...new Set(sets)].sort((one, other) => one.size - other.size)
  const common: Bytes[] = []
  let visited = 0
  for (const member of smallest!) {
    visited++
    if (others.every((set) => set.has(member)) && common.push(member) >= limit) break
  }
  call.spendOnElements(visited * sets.length)
  return common
}

function union(call: Call, sets: SetValue[]): SetValue {
  const result = new SetValue()
  for (const set of sets) {
    for (const member of set.members()) result.add(member, call.node)
    call.spendOnElements(set.size)
  }
  return result
}

/** Redis takes the cheaper of two ways, and the choice shows: a copy that was a table stays one as it is whittled down. */
function difference(call: Call, sets: SetValue[]): SetValue {
  const first = sets[0]!
  const others = sets.slice(1).filter((set) => !set.isEmpty)
  if (others.includes(first)) return new SetValue()
  const filterCost = Math.floor((first.size * (others.length + 1)) / 2)
  const whittleCost = others.reduce((sum, set) => sum + set.size, first.size)
  call.spendOnElements(Math.min(filterCost, whittleCost))
  if (filterCost <= whittleCost)
    return setOf(
      call,
      first.members().filter((member) => !others.some((set) => set.has(member))),
    )
  const result = setOf(call, first)
  for (const set of others) for (const member of set) result.delete(member)
  return result
}

function countIntersection(call: Call): Reply {
  const { args } = call
  const optionsAt = 2 + parseKeyCount(call.arg(1))
  if (optionsAt > args.length) fail(TOO_FEW_KEYS)
  let limit = 0
  for (let at = optionsAt; at < args.length; at += 2) {
    if (keyword(args[at]!) !== 'limit') fail(SYNTAX)
    limit = integerBetween(args[at + 1] ?? fail(SYNTAX), 0, Infinity, NEGATIVE_LIMIT)
  }
  return intersection(call, operands(call, 2, optionsAt), limit || Infinity).length
}

export const SET_FAMILY: readonly CommandSpec[] = [...ALGEBRA_COMMANDS, ...MEMBER_COMMANDS, ...POP_COMMANDS]
