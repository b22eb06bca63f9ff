import type { Command, Reply } from '../../../resp/reply.ts'
import { integer, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, SYNTAX } from '../../errors.ts'
import { SortedSetValue, type Scored } from '../../values/sorted-set.ts'
import { FIRST_IS_KEY, TWO_KEYS, type CommandSpec } from '../spec.ts'
import { countWithin, entriesToRemove, entriesWithin, lexBounds, rankRange, scoreBounds } from './bounds.ts'
import { removeEntries, showEntries, storeEntries } from './entries.ts'

const LIMIT_WITH_RANKS = err(
  'syntax error, LIMIT is only supported in combination with either BYSCORE or BYLEX',
)
const SCORES_WITH_LEX = err('syntax error, WITHSCORES not supported in combination with BYLEX')
const BOUNDS = { score: scoreBounds, lex: lexBounds }

type By = 'rank' | 'score' | 'lex'

/** What an older command's name settles, and its options may then not say. */
interface Form {
  by?: By
  isReversed?: boolean
}

interface Query extends Form {
  withScores: boolean
  offset: number
  limit: number
}

const BY_LEX = {
  differs:
    'In a skiplist whose scores are not all equal, what Redis finds in a lex range depends on the random heights of its nodes. The model gives one of the possible answers.',
}
const READS = { arity: -4, flags: ['readonly'], keys: FIRST_IS_KEY } as const
const COUNTS = { arity: 4, flags: ['readonly', 'fast'], keys: FIRST_IS_KEY } as const
const REMOVES = { arity: 4, flags: ['write'], keys: FIRST_IS_KEY } as const

export const RANGE_COMMANDS: readonly CommandSpec[] = [
  { name: 'zrange', ...READS, ...BY_LEX, run: (call) => range(call, {}) },
  { name: 'zrevrange', ...READS, run: (call) => range(call, { by: 'rank', isReversed: true }) },
  { name: 'zrangebyscore', ...READS, run: (call) => range(call, { by: 'score', isReversed: false }) },
  { name: 'zrevrangebyscore', ...READS, run: (call) => range(call, { by: 'score', isReversed: true }) },
  { name: 'zrangebylex', ...READS, ...BY_LEX, run: (call) => range(call, { by: 'lex', isReversed: false }) },
  {
    name: 'zrevrangebylex',
    ...READS,
    ...BY_LEX,
    run: (call) => range(call, { by: 'lex', isReversed: true }),
  },
  { name: 'zrangestore', arity: -5, flags: ['write', 'denyoom'], keys: TWO_KEYS, ...BY_LEX, run: storeRange },
  { name: 'zcount', ...COUNTS, run: (call) => count(call, 'score') },
  { name: 'zlexcount', ...COUNTS, ...BY_LEX, run: (call) => count(call, 'lex') },
  { name: 'zremrangebyrank', ...REMOVES, run: removeRanks },
  { name: 'zremrangebyscore', ...REMOVES, run: (call) => removeWithin(call, 'score') },
  { name: 'zremrangebylex', ...REMOVES, ...BY_LEX, run: (call) => removeWithin(call, 'lex') },
]

function parseQuery(words: Command, first: number, form: Form, mayShowScores: boolean): Query {
  const query: Query = { by: form.by, isReversed: form.isReversed, withScores: false, offset: 0, limit: -1 }
  for (let at = first; at < words.length; at++) {
    const word = keyword(words[at]!)
    if (word === 'withscores' && mayShowScores) query.withScores = true
    else if (word === 'limit' && at + 2 < words.length) {
      query.offset = Number(integer(words[++at]!))
      query.limit = Number(integer(words[++at]!))
    } else if (word === 'rev' && query.isReversed === undefined) query.isReversed = true
    else if (word === 'byscore' && !query.by) query.by = 'score'
    else if (word === 'bylex' && !query.by) query.by = 'lex'
    else fail(SYNTAX)
  }
  query.by ??= 'rank'
  if (query.by === 'rank' && query.limit !== -1) fail(LIMIT_WITH_RANKS)
  if (query.by === 'lex' && query.withScores) fail(SCORES_WITH_LEX)
  return query
}

function select(
  call: Call,
  keyAt: number,
  { by = 'rank', isReversed = false, offset, limit }: Query,
): Scored[] {
  const start = call.arg(keyAt + 1)
  const stop = call.arg(keyAt + 2)
  let pick: (set: SortedSetValue, isReversed: boolean) => Scored[]
  if (by === 'rank') pick = rankRange(start, stop)
  else {
    const bounds = isReversed ? BOUNDS[by](stop, start) : BOUNDS[by](start, stop)
    pick = (set) => entriesWithin(set, bounds, isReversed, offset, limit)
  }
  const set = call.value(call.arg(keyAt), SortedSetValue, true)
  if (!set) return []
  const entries = pick(set, isReversed)
  // Redis walks over the entries that an offset skips.
  call.spendOnElements(entries.length + (by !== 'rank' && offset > 0 && offset < set.size ? offset : 0))
  return entries
}

function range(call: Call, form: Form): Reply {
  const query = parseQuery(call.args, 4, form, true)
  return showEntries(select(call, 1, query), query.withScores)
}

function storeRange(call: Call): Reply {
  const query = parseQuery(call.args, 5, {}, false)
  const entries = select(call, 2, query)
  // Only a range of ranks has a length that Redis knows beforehand.
  const startsPacked = query.by !== 'rank' || entries.length <= call.node.config['zset-max-listpack-entries']
  return storeEntries(call, call.arg(1), entries, 'zrangestore', startsPacked)
}

function count(call: Call, by: keyof typeof BOUNDS): Reply {
  const bounds = BOUNDS[by](call.arg(2), call.arg(3))
  const set = call.value(call.arg(1), SortedSetValue)
  return set ? countWithin(set, bounds) : 0
}

function removeRanks(call: Call): Reply {
  const pick = rankRange(call.arg(2), call.arg(3))
  const set = call.value(call.arg(1), SortedSetValue)
  return set ? removeEntries(call, call.arg(1), set, pick(set, false), 'zremrangebyrank') : 0
}

function removeWithin(call: Call, by: keyof typeof BOUNDS): Reply {
  const bounds = BOUNDS[by](call.arg(2), call.arg(3))
  const set = call.value(call.arg(1), SortedSetValue)
  return set ? removeEntries(call, call.arg(1), set, entriesToRemove(set, bounds), `zremrangeby${by}`) : 0
}
