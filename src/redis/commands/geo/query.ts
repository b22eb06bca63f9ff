import type { Bytes } from '../../../resp/bytes.ts'
import { integer, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, SYNTAX, untilNul } from '../../errors.ts'
import type { SortedSetValue } from '../../values/sorted-set.ts'
import { placeOf, type Place } from './geohash.ts'
import type { Shape } from './shape.ts'
import { parseBox, parseCircle, parsePlace } from './text.ts'

const NO_SUCH_MEMBER = err('could not decode requested zset member')
const BAD_COUNT = err('COUNT must be > 0')
const ANY_WITHOUT_COUNT = err('the ANY argument requires COUNT argument')
const EXTRAS = ['withdist', 'withhash', 'withcoord']

/** Where a command has its centre and its shape: in its first arguments, or, for GEOSEARCH, among its options. */
export type Form = 'by-place' | 'by-member' | 'by-options'

export interface Query {
  /** With no key to search, a member has no place, and GEORADIUSBYMEMBER's radius is not read. */
  centre?: Place | undefined
  shape?: Shape
  /** The options that were given, in lower case. */
  readonly given: Set<string>
  order?: 'asc' | 'desc'
  count: number
  destination?: Bytes
  storesDistance: boolean
}

function placeOfMember(set: SortedSetValue | undefined, member: Bytes): Place | undefined {
  return set && placeOf(set.score(member) ?? fail(NO_SUCH_MEMBER))
}

export function parseQuery(call: Call, set: SortedSetValue | undefined, form: Form): Query {
  const { args } = call
  const mayStore = call.spec.flags.includes('write')
  const isSearch = form === 'by-options'
  const given = new Set<string>()
  const query: Query = { given, count: Infinity, storesDistance: false }
  let at = isSearch && mayStore ? 3 : 2
  const take = (wanted: number): Bytes[] =>
    at + wanted > args.length ? fail(SYNTAX) : args.slice(at, (at += wanted))

  if (!isSearch) {
    query.centre = form === 'by-place' ? parsePlace(take(2)) : placeOfMember(set, take(1)[0]!)
    const circle = take(2)
    if (query.centre) query.shape = parseCircle(circle)
  } else if (mayStore) query.destination = call.arg(1)

  while (at < args.length) {
    const word = keyword(args[at++]!)
    const isOneOfPair = (name: string, rival: string): boolean =>
      isSearch && word === name && !given.has(rival)
    if (word === 'asc' || word === 'desc') query.order = word
    else if (word === 'count') {
      query.count = Number(integer(take(1)[0]!))
      if (query.count <= 0) fail(BAD_COUNT)
    } else if (mayStore && (word === 'storedist' || (word === 'store' && !isSearch))) {
      query.storesDistance = word === 'storedist'
      if (!isSearch) query.destination = take(1)[0]!
    } else if (isOneOfPair('frommember', 'fromlonlat')) query.centre = placeOfMember(set, take(1)[0]!)
    else if (isOneOfPair('fromlonlat', 'frommember')) query.centre = parsePlace(take(2))
    else if (isOneOfPair('byradius', 'bybox')) query.shape = parseCircle(take(2))
    else if (isOneOfPair('bybox', 'byradius')) query.shape = parseBox(take(3))
    else if (word !== 'any' && !EXTRAS.includes(word)) fail(SYNTAX)
    given.add(word)
  }
  checkCombination(call, query, isSearch)
  return query
}

function checkCombination(call: Call, { given, destination, shape }: Query, isSearch: boolean): void {
  if (destination !== undefined && EXTRAS.some((extra) => given.has(extra))) {
    const culprit = isSearch ? 'GEOSEARCHSTORE' : 'STORE option in GEORADIUS'
    fail(err(`${culprit} is not compatible with WITHDIST, WITHHASH and WITHCOORD options`))
  }
  const lacks = (choice: string): never =>
    fail(err(`exactly one of ${choice} can be specified for ${untilNul(call.arg(0))}`))
  if (isSearch && !given.has('frommember') && !given.has('fromlonlat')) lacks('FROMMEMBER or FROMLONLAT')
  if (isSearch && !shape) lacks('BYRADIUS and BYBOX')
  if (given.has('any') && !given.has('count')) fail(ANY_WITHOUT_COUNT)
}
