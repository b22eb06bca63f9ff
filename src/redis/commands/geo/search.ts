import { integerReply, type Command, type Reply } from '../../../resp/reply.ts'
import { keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { SortedSetValue } from '../../values/sorted-set.ts'
import { sortPart } from '../keys/partial-sort.ts'
import { storeEntries } from '../sorted-sets/entries.ts'
import { FIRST_IS_KEY, TWO_KEYS, type CommandSpec } from '../spec.ts'
import { parseQuery, type Form, type Query } from './query.ts'
import { findInside, type Hit } from './shape.ts'
import { showDistance, showPlace } from './text.ts'

const FIRST_OPTION_AT = 5
const READS = { flags: ['readonly'], keys: FIRST_IS_KEY } as const
const STORES = {
  flags: ['write', 'denyoom'],
  keys: { ...FIRST_IS_KEY, find: sourceAndDestination },
  differs:
    "A STOREDIST score can differ in its last digits, as it does between builds of Redis. The model's sines are correctly rounded and it never fuses a multiplication with an addition; a C library or a compiler may do otherwise.",
} as const

export const SEARCH_COMMANDS: readonly CommandSpec[] = [
  { name: 'georadius', arity: -6, ...STORES, run: (call) => search(call, 'by-place') },
  { name: 'georadius_ro', arity: -6, ...READS, run: (call) => search(call, 'by-place') },
  { name: 'georadiusbymember', arity: -5, ...STORES, run: (call) => search(call, 'by-member') },
  { name: 'georadiusbymember_ro', arity: -5, ...READS, run: (call) => search(call, 'by-member') },
  { name: 'geosearch', arity: -7, ...READS, run: (call) => search(call, 'by-options') },
  {
    name: 'geosearchstore',
    arity: -8,
    ...STORES,
    keys: TWO_KEYS,
    run: (call) => search(call, 'by-options', 2),
  },
]

function sourceAndDestination(args: Command): number[] {
  let found = [1]
  for (let at = FIRST_OPTION_AT; at + 1 < args.length; at++)
    if (['store', 'storedist'].includes(keyword(args[at]!))) found = [1, ++at]
  return found
}

function search(call: Call, form: Form, keyAt = 1): Reply {
  const set = call.value(call.arg(keyAt), SortedSetValue, true)
  const query = parseQuery(call, set, form)
  const hits = set ? find(call, set, query) : []
  const distanceOf = (hit: Hit): number => hit.distanceM / query.shape!.unitM
  if (query.destination === undefined) return hits.map((hit) => showHit(hit, distanceOf(hit), query))
  const entries = query.storesDistance
    ? hits.map((hit) => ({ member: hit.member, score: distanceOf(hit) }))
    : hits
  if (entries.length > 0) call.countChanges(entries.length)
  return storeEntries(
    call,
    query.destination,
    entries,
    form === 'by-options' ? 'geosearchstore' : 'georadiusstore',
  )
}

function find(call: Call, set: SortedSetValue, { centre, shape, given, count, order }: Query): Hit[] {
  const { hits, visits } = findInside(set, centre!, shape!, given.has('any') ? count : Infinity)
  call.spendOnElements(visits + hits.length)
  if (!order && (given.has('any') || !given.has('count'))) return hits
  const sign = order === 'desc' ? -1 : 1
  const compare = (one: Hit, other: Hit): number => sign * (one.distanceM - other.distanceM)
  if (count >= hits.length) return hits.sort(compare)
  sortPart(hits, compare, 0, count)
  return hits.slice(0, count)
}

function showHit({ member, score, place }: Hit, distance: number, { given }: Query): Reply {
  const extras: Reply[] = []
  if (given.has('withdist')) extras.push(showDistance(distance))
  if (given.has('withhash')) extras.push(integerReply(BigInt(Math.trunc(score))))
  if (given.has('withcoord')) extras.push(showPlace(place))
  return extras.length > 0 ? [member, ...extras] : member
}
