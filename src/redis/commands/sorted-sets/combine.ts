import type { Bytes } from '../../../resp/bytes.ts'
import type { Reply } from '../../../resp/reply.ts'
import { integer, integerBetween, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, SYNTAX, WRONG_TYPE } from '../../errors.ts'
import { parseDouble } from '../../numbers/double.ts'
import { SetValue } from '../../values/set.ts'
import { precedes } from '../../values/sorted-set-tree.ts'
import { SortedSetValue, type Scored } from '../../values/sorted-set.ts'
import { countedKeys, type CommandSpec } from '../spec.ts'
import { showEntries, storeEntries } from './entries.ts'

const BAD_WEIGHT = err('weight value is not a float')
const NEGATIVE_LIMIT = err("LIMIT can't be negative")

const zeroIfNaN = (score: number): number => (Number.isNaN(score) ? 0 : score)
const sum = (total: number, score: number): number => zeroIfNaN(total + score)
// Not Math.min and Math.max, which treat NaN and a negative zero in their own way.
const AGGREGATES = new Map<string, typeof sum>([
  ['sum', sum],
  ['min', (least, score) => (score < least ? score : least)],
  ['max', (most, score) => (score > most ? score : most)],
])

/** A sorted set, a set whose members all score 1, or a missing key. */
interface Input extends Iterable<Scored> {
  readonly size: number
  score(member: Bytes): number | undefined
}

interface Request {
  readonly inputs: readonly Input[]
  weights?: readonly number[]
  aggregate: typeof sum
  withScores: boolean
  /** 0 for none. */
  limit: number
}

const OPERATIONS = [
  { name: 'zunion', combine: union, options: ['weights', 'aggregate'] },
  { name: 'zinter', combine: intersection, options: ['weights', 'aggregate'] },
  { name: 'zdiff', combine: difference, options: [] },
] as const

export const COMBINE_COMMANDS: readonly CommandSpec[] = [
  ...OPERATIONS.flatMap(({ name, combine, options }): CommandSpec[] => [
    {
      name,
      arity: -3,
      flags: ['readonly'],
      keys: countedKeys(1),
      run(call) {
        const request = parse(call, 1, [...options, 'withscores'])
        const entries = combine(call, request).sort((one, other) => (precedes(one, other) ? -1 : 1))
        return showEntries(entries, request.withScores)
      },
    },
    {
      name: `${name}store`,
      arity: -4,
      flags: ['write', 'denyoom'],
      keys: countedKeys(2, true),
      run: (call) => storeEntries(call, call.arg(1), combine(call, parse(call, 2, options)), `${name}store`),
    },
  ]),
  {
    name: 'zintercard',
    arity: -3,
    flags: ['readonly'],
    keys: countedKeys(1),
    run: (call): Reply => intersection(call, parse(call, 1, ['limit'])).length,
  },
]

function open(call: Call, key: Bytes): Input {
  const value = call.item(key, true)?.value
  if (value instanceof SortedSetValue) return value
  const set = value === undefined || value instanceof SetValue ? value : fail(WRONG_TYPE)
  return {
    size: set?.size ?? 0,
    score: (member) => (set?.has(member) ? 1 : undefined),
    *[Symbol.iterator]() {
      for (const member of set ?? []) yield { member, score: 1 }
    },
  }
}

function parse(call: Call, countAt: number, options: readonly string[]): Request {
  const { args } = call
  const count = Number(integer(call.arg(countAt)))
  if (count < 1) fail(err(`at least 1 input key is needed for '${call.spec.name}' command`))
  let at = countAt + 1 + count
  if (at > args.length) fail(SYNTAX)
  const inputs = args.slice(countAt + 1, at).map((key) => open(call, key))
  const request: Request = { inputs, aggregate: sum, withScores: false, limit: 0 }
  const take = (wanted: number): Bytes[] =>
    at + wanted > args.length ? fail(SYNTAX) : args.slice(at, (at += wanted))
  while (at < args.length) {
    const word = keyword(args[at++]!)
    if (!options.includes(word)) fail(SYNTAX)
    if (word === 'weights')
      request.weights = take(count).map((weight) => parseDouble(weight) ?? fail(BAD_WEIGHT))
    else if (word === 'aggregate') request.aggregate = AGGREGATES.get(keyword(take(1)[0]!)) ?? fail(SYNTAX)
    else if (word === 'limit') request.limit = integerBetween(take(1)[0]!, 0, Infinity, NEGATIVE_LIMIT)
    else request.withScores = true
  }
  return request
}

/** Redis takes the smallest input first, and the order of a sum shows in its last digits. */
function smallestFirst({ inputs, weights }: Request): { input: Input; weight: number }[] {
  return inputs
    .map((input, index) => ({ input, weight: weights?.[index] ?? 1 }))
    .sort((one, other) => one.input.size - other.input.size)
}

function union(call: Call, request: Request): Scored[] {
  const totals = new Map<Bytes, number>()
  for (const { input, weight } of smallestFirst(request)) {
    for (const { member, score } of input) {
      const total = totals.get(member)
      const weighted = zeroIfNaN(score * weight)
      totals.set(member, total === undefined ? weighted : request.aggregate(total, weighted))
    }
    call.spendOnElements(input.size)
  }
  return Array.from(totals, ([member, score]) => ({ member, score }))
}

function intersection(call: Call, request: Request): Scored[] {
  const [smallest, ...others] = smallestFirst(request)
  const entries: Scored[] = []
  let visits = 0
  for (const { member, score } of smallest!.input) {
    let total = zeroIfNaN(score * smallest!.weight)
    visits++
    const isInAll = others.every(({ input, weight }) => {
      const found = input.score(member)
      visits++
      if (found !== undefined) total = request.aggregate(total, found * weight)
      return found !== undefined
    })
    if (isInAll && entries.push({ member, score: total }) === request.limit) break
  }
  call.spendOnElements(visits)
  return entries
}

function difference(call: Call, { inputs: [first, ...others] }: Request): Scored[] {
  const left = new Map(Array.from(first!, (entry) => [entry.member, entry]))
  let visits = left.size
  for (const other of others) {
    // Whichever side is smaller is walked.
    visits += Math.min(other.size, left.size)
    for (const { member } of other.size < left.size ? other : left.values())
      if (other.score(member) !== undefined) left.delete(member)
  }
  call.spendOnElements(visits)
  return [...left.values()]
}
