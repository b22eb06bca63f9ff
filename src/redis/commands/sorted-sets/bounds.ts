import type { Bytes } from '../../../resp/bytes.ts'
import { integer } from '../../arguments.ts'
import { err, fail, untilNul } from '../../errors.ts'
import { strtod } from '../../numbers/double.ts'
import type { Scored, SortedSetValue } from '../../values/sorted-set.ts'

const BAD_SCORE_BOUND = err('min or max is not a float')
const BAD_LEX_BOUND = err('min or max not valid string range item')
/** Up to this size a skiplist is searched one entry at a time, which is the likeliest path through a short one. */
const SHORT_SKIPLIST = 128

type Test = (entry: Scored) => boolean

/** A range of scores or of members. */
export interface Bounds {
  /** Its ends cross, so that nothing can lie between them. */
  readonly isVoid: boolean
  readonly reachesMin: Test
  readonly withinMax: Test
}

interface End<Limit> {
  readonly limit: Limit
  readonly isOpen: boolean
}

function between<Limit>(min: End<Limit>, max: End<Limit>, read: (entry: Scored) => Limit): Bounds {
  return {
    isVoid: min.limit > max.limit || (min.limit === max.limit && (min.isOpen || max.isOpen)),
    reachesMin: (entry) => (min.isOpen ? read(entry) > min.limit : read(entry) >= min.limit),
    withinMax: (entry) => (max.isOpen ? read(entry) < max.limit : read(entry) <= max.limit),
  }
}

/** Laxer than a score: it may be empty, start with spaces, or overflow. */
function scoreEnd(argument: Bytes): End<number> {
  const isOpen = argument.startsWith('(')
  const text = untilNul(argument).slice(isOpen ? 1 : 0)
  const { value, length } = strtod(text)
  return length < text.length || Number.isNaN(value) ? fail(BAD_SCORE_BOUND) : { limit: value, isOpen }
}

function lexEnd(argument: Bytes): End<string> {
  if (untilNul(argument) === '-') return { limit: '', isOpen: false }
  // A character that sorts after every byte.
  if (untilNul(argument) === '+') return { limit: '\u0100', isOpen: true }
  if (!/^[([]/.test(argument)) fail(BAD_LEX_BOUND)
  return { limit: argument.slice(1), isOpen: argument.startsWith('(') }
}

export function scoreBounds(min: Bytes, max: Bytes): Bounds {
  return between(scoreEnd(min), scoreEnd(max), ({ score }) => score)
}

export function lexBounds(min: Bytes, max: Bytes): Bounds {
  const bounds = between(lexEnd(min), lexEnd(max), ({ member }) => member)
  // As a maximum, `-` is below even the empty member.
  return untilNul(max) === '-' ? { ...bounds, isVoid: true, withinMax: () => false } : bounds
}

/** Parses a pair of ranks, and returns what picks them from a set. */
export function rankRange(start: Bytes, stop: Bytes): (set: SortedSetValue, isReversed: boolean) => Scored[] {
  const first = Number(integer(start))
  const last = Number(integer(stop))
  return (set, isReversed) => {
    const from = Math.max(first < 0 ? first + set.size : first, 0)
    return set.slice(from, (last < 0 ? last + set.size : last) - from + 1, isReversed)
  }
}

// Members are out of order when their scores differ. A lex range then holds whatever Redis's search comes upon,
// so the searches below start, stop and give up where its own do.

function countLeading(set: SortedSetValue, passes: Test): number {
  const isWalked = set.encoding === 'listpack' || set.size <= SHORT_SKIPLIST
  return isWalked ? set.slice(0, Infinity, false, passes).length : set.countWhile(passes)
}

/** How many entries come before the range, from the side at which it is entered. Undefined if it holds none. */
function entrance(set: SortedSetValue, bounds: Bounds, isReversed: boolean): number | undefined {
  const { isVoid, reachesMin, withinMax } = bounds
  if (isVoid || !reachesMin(set.at(set.size - 1)) || !withinMax(set.at(0))) return undefined
  if (!isReversed) {
    const below = countLeading(set, (entry) => !reachesMin(entry))
    return withinMax(set.at(below)) ? below : undefined
  }
  const above =
    set.encoding === 'listpack'
      ? set.slice(0, Infinity, true, (entry) => !withinMax(entry)).length
      : set.size - countLeading(set, withinMax)
  return reachesMin(set.at(set.size - 1 - above)) ? above : undefined
}

/** A negative offset skips everything, and a negative limit is none. */
export function entriesWithin(
  set: SortedSetValue,
  bounds: Bounds,
  isReversed = false,
  offset = 0,
  limit = -1,
): Scored[] {
  const start = entrance(set, bounds, isReversed)
  if (start === undefined || offset < 0) return []
  const goesOn = isReversed ? bounds.reachesMin : bounds.withinMax
  return set.slice(start + offset, limit < 0 ? Infinity : limit, isReversed, goesOn)
}

export function countWithin(set: SortedSetValue, bounds: Bounds): number {
  if (set.encoding === 'listpack') return entriesWithin(set, bounds).length
  const below = entrance(set, bounds, false)
  return below === undefined ? 0 : set.size - below - (entrance(set, bounds, true) ?? 0)
}

/** Removal from a skiplist does not first look at its two ends. */
export function entriesToRemove(set: SortedSetValue, bounds: Bounds): Scored[] {
  if (set.encoding === 'listpack') return entriesWithin(set, bounds)
  const below = countLeading(set, (entry) => !bounds.reachesMin(entry))
  return set.slice(below, Infinity, false, bounds.withinMax)
}
