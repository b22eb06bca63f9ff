import type { Bytes } from '../../../resp/bytes.ts'
import { fieldsReply, type Command, type Reply } from '../../../resp/reply.ts'
import { integer, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, notModelled, SYNTAX } from '../../errors.ts'
import { StringValue } from '../../values/string.ts'
import { TWO_KEYS, type CommandSpec } from '../spec.ts'

const NOT_STRINGS = err('The specified keys must contain string values')
const LEN_AND_IDX = err('If you want both the length and indexes, please just use IDX.')
const PAST_REDIS_LIMIT = err('Insufficient memory, transient memory for LCS exceeds proto-max-bulk-len')
const PAST_OWN_LIMIT = notModelled('an LCS table larger than 512 MB')

const REDIS_CELL_BYTES = 4
/** What Redis allows by default. Here a cell takes one bit. */
const MAX_CELLS = 2 ** 27
const CELLS_PER_US = 400

export const LCS_COMMANDS: readonly CommandSpec[] = [
  { name: 'lcs', arity: -3, flags: ['readonly'], keys: TWO_KEYS, run: lcs },
]

/** A piece of the subsequence that is unbroken in both strings. */
interface Match {
  readonly inOne: number
  readonly inOther: number
  readonly length: number
}

function parseOptions(args: Command): { words: Set<string>; leastLength: number } {
  const options = { words: new Set<string>(), leastLength: 0 }
  for (let at = 3; at < args.length; at++) {
    const word = keyword(args[at]!)
    if (word === 'minmatchlen') options.leastLength = Number(integer(args[++at] ?? fail(SYNTAX)))
    else options.words.add(['idx', 'len', 'withmatchlen'].includes(word) ? word : fail(SYNTAX))
  }
  return options.words.has('idx') && options.words.has('len') ? fail(LEN_AND_IDX) : options
}

function lcs(call: Call): Reply {
  const values = [1, 2].map((at) => call.item(call.arg(at))?.value ?? new StringValue())
  const [one, other] = values
  if (!(one instanceof StringValue && other instanceof StringValue)) return NOT_STRINGS
  const { words, leastLength } = parseOptions(call.args)
  const cells = (one.length + 1) * (other.length + 1)
  if (cells * REDIS_CELL_BYTES > call.node.config['proto-max-bulk-len']) return PAST_REDIS_LIMIT
  if (cells > MAX_CELLS) return PAST_OWN_LIMIT
  call.spend(cells / CELLS_PER_US)

  const matches = findMatches(one.bytes, other.bytes)
  const total = matches.reduce((sum, { length }) => sum + length, 0)
  if (words.has('len')) return total
  if (!words.has('idx'))
    return matches.reduce((rest, { inOne, length }) => one.slice(inOne, inOne + length) + rest, '')
  const shown = matches
    .filter(({ length }) => length >= leastLength)
    .map(({ inOne, inOther, length }) => [
      [inOne, inOne + length - 1],
      [inOther, inOther + length - 1],
      ...(words.has('withmatchlen') ? [length] : []),
    ])
  return fieldsReply({ matches: shown, len: total })
}

/** A bit for each pair of prefixes: set if dropping the last byte of `one` leaves more in common than that of `other`. */
function chooseDrops(one: Bytes, other: Bytes): Uint8Array {
  const dropsOne = new Uint8Array(Math.ceil((one.length * other.length) / 8))
  // Within MAX_CELLS, the shorter string's length fits in 16 bits.
  const common = new Uint16Array(other.length)
  for (let row = 0, cell = 0; row < one.length; row++) {
    const byte = one.charCodeAt(row)
    for (let column = 0, diagonal = 0, left = 0; column < other.length; column++, cell++) {
      const above = common[column]!
      if (byte === other.charCodeAt(column)) left = diagonal + 1
      else if (above > left) {
        left = above
        dropsOne[cell >> 3]! |= 1 << (cell & 7)
      }
      common[column] = left
      diagonal = above
    }
  }
  return dropsOne
}

/** From the last to the first. */
function findMatches(one: Bytes, other: Bytes): Match[] {
  const dropsOne = chooseDrops(one, other)
  const matches: Match[] = []
  for (let row = one.length - 1, column = other.length - 1; row >= 0 && column >= 0;) {
    const cell = row * other.length + column
    if (one[row] === other[column]) {
      const later = matches.at(-1)
      const isJoined = later?.inOne === row + 1 && later.inOther === column + 1
      matches.push({ inOne: row--, inOther: column--, length: isJoined ? matches.pop()!.length + 1 : 1 })
    } else if ((dropsOne[cell >> 3]! >> (cell & 7)) & 1) row--
    else column--
  }
  return matches
}
