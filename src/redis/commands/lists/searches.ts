import type { Command, Reply } from '../../../resp/reply.ts'
import { integer, integerBetween, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, SYNTAX } from '../../errors.ts'
import { INT64_MIN, type Int64 } from '../../int64.ts'
import { ListValue } from '../../values/list.ts'
import { FIRST_IS_KEY as keys, type CommandSpec } from '../spec.ts'

const ZERO_RANK = err(
  "RANK can't be zero: use 1 to start from the first match, 2 from the second ... or use negative to start from the end of the list",
)
const NEGATIVE_COUNT = err("COUNT can't be negative")
const NEGATIVE_MAXLEN = err("MAXLEN can't be negative")

export const SEARCH_COMMANDS: readonly CommandSpec[] = [
  { name: 'linsert', arity: 5, flags: ['write', 'denyoom'], keys, run: insert },
  { name: 'lrem', arity: 4, flags: ['write'], keys, run: remove },
  { name: 'lpos', arity: -3, flags: ['readonly'], keys, run: findPositions },
]

function insert(call: Call): Reply {
  const side = keyword(call.arg(2))
  if (side !== 'before' && side !== 'after') fail(SYNTAX)
  const list = call.value(call.arg(1), ListValue)
  if (!list) return 0
  const index = list.indexOf(call.arg(3))
  call.spendOnElements(index)
  if (index === list.size) return -1
  list.insert(index, side === 'before' ? 'left' : 'right', call.arg(4))
  call.changed(call.arg(1), 'linsert')
  return list.size
}

function remove(call: Call): Reply {
  const count = Number(integer(call.arg(2)))
  const list = call.value(call.arg(1), ListValue)
  if (!list) return 0
  const { removed, visited } = list.remove(
    count < 0 ? 'right' : 'left',
    call.arg(3),
    Math.abs(count) || Infinity,
  )
  call.spendOnElements(visited)
  call.countChanges(removed)
  if (removed > 0) call.changed(call.arg(1), 'lrem')
  return removed
}

interface Search {
  rank: Int64
  count?: number
  maxLength: number
}

/** A COUNT or a MAXLEN of 0 means no limit. */
function parseSearch(args: Command): Search {
  const search: Search = { rank: 1, maxLength: Infinity }
  for (let at = 3; at < args.length; at += 2) {
    const word = keyword(args[at]!)
    const value = args[at + 1] ?? fail(SYNTAX)
    if (word === 'rank') search.rank = integer(value) || fail(ZERO_RANK)
    else if (word === 'count') search.count = integerBetween(value, 0, Infinity, NEGATIVE_COUNT) || Infinity
    else if (word === 'maxlen')
      search.maxLength = integerBetween(value, 0, Infinity, NEGATIVE_MAXLEN) || Infinity
    else fail(SYNTAX)
  }
  // Redis cannot negate the least rank. It then acts as -1, and COUNT stops nothing.
  return search.rank === INT64_MIN ? { ...search, rank: -1, count: search.count && Infinity } : search
}

function findPositions(call: Call): Reply {
  const { rank, count, maxLength } = parseSearch(call.args)
  const list = call.value(call.arg(1), ListValue)
  if (!list) return count === undefined ? null : []
  const found: number[] = []
  let toSkip = Math.abs(Number(rank)) - 1
  let depth = 0
  for (const element of list.from(rank < 0 ? 'right' : 'left')) {
    if (element === call.arg(2) && toSkip-- <= 0) found.push(rank < 0 ? list.size - 1 - depth : depth)
    if (++depth >= maxLength || found.length >= (count ?? 1)) break
  }
  call.spendOnElements(depth)
  return count === undefined ? (found[0] ?? null) : found
}
