import type { Bytes } from '../../../resp/bytes.ts'
import type { Reply } from '../../../resp/reply.ts'
import { integerBetween, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, SYNTAX } from '../../errors.ts'
import type { KeyEvent } from '../../keyspace/notifications.ts'
import { SetValue } from '../../values/set.ts'
import { parseKeyCount } from '../multi-pop.ts'
import { ALL_ARE_KEYS, countedKeys, type CommandSpec } from '../spec.ts'

const TOO_FEW_KEYS = err("Number of keys can't be greater than number of args")
const NEGATIVE_LIMIT = err("LIMIT can't be negative")

const reads = { arity: -2, flags: ['readonly'], keys: ALL_ARE_KEYS } as const
const stores = { arity: -3, flags: ['write', 'denyoom'], keys: ALL_ARE_KEYS } as const

export const ALGEBRA_COMMANDS: readonly CommandSpec[] = [
  { name: 'sinter', ...reads, run: (call) => intersection(call, operands(call, 1)) },
  { name: 'sunion', ...reads, run: (call) => union(call, operands(call, 1)).members() },
  { name: 'sdiff', ...reads, run: (call) => difference(call, operands(call, 1)).members() },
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
export function setOf(call: Call, members: Iterable<Bytes>): SetValue {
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
