import type { Bytes } from '../../resp/bytes.ts'
import type { Reply } from '../../resp/reply.ts'
import { integer, keyword } from '../arguments.ts'
import type { Call } from '../call.ts'
import { err, fail, SYNTAX, untilNul } from '../errors.ts'
import { matchesKeyPattern } from '../glob.ts'
import { Dict, type DictEntry } from '../keyspace/dict.ts'
import type { Value, ValueType } from '../values/value.ts'
import type { CommandSpec } from './spec.ts'

const BAD_CURSOR = err('invalid cursor')
const BUCKETS_PER_ITEM = 10
const ITEM_US = 0.2

export const SCAN_COMMANDS: readonly CommandSpec[] = [
  { name: 'scan', arity: -2, flags: ['readonly'], run: scan },
]

interface Entry<Held> {
  readonly key: Bytes
  readonly value: Held
}

/** Reads a cursor as `strtoul` does. Only its low bits can name a bucket. */
function parseCursor(argument: Bytes): number {
  const [, sign, digits] = /^(?:([+-]?)(\d+))?$/.exec(untilNul(argument)) ?? fail(BAD_CURSOR)
  const size = BigInt(digits ?? 0)
  return size >> 64n ? fail(BAD_CURSOR) : Number(BigInt.asUintN(31, sign === '-' ? -size : size))
}

function parseOptions({ args, spec }: Call, from: number): { count: number; pattern: Bytes; type?: string } {
  const options: ReturnType<typeof parseOptions> = { count: 10, pattern: '*' }
  for (let at = from; at < args.length; at += 2) {
    const word = keyword(args[at]!)
    const value = args[at + 1] ?? fail(SYNTAX)
    if (word === 'count') options.count = Number(integer(value))
    else if (word === 'match') options.pattern = value
    else if (word === 'type' && spec.name === 'scan') options.type = keyword(value)
    else fail(SYNTAX)
    if (options.count < 1) fail(SYNTAX)
  }
  return options
}

/** Whole buckets, until there are `count` entries. MATCH filters afterwards, so a page can be empty. */
function walk<Held>(call: Call, dict: Dict<Held>, from: number, count: number): [number, Entry<Held>[]] {
  const entries: DictEntry<Held>[] = []
  let cursor = dict.size === 0 ? 0 : from
  for (let buckets = 0; dict.size > 0; buckets++) {
    for (let entry = dict.chainAt(cursor); entry; entry = entry.next) entries.push(entry)
    cursor = dict.cursorAfter(cursor)
    if (cursor === 0 || entries.length >= count || buckets >= count * BUCKETS_PER_ITEM) break
  }
  call.spend(entries.length * ITEM_US)
  return [cursor, entries]
}

function scan(call: Call): Reply {
  const from = parseCursor(call.arg(1))
  const { count, pattern, type } = parseOptions(call, 2)
  const [cursor, entries] = walk(call, call.db.items, from, count)
  const isWanted = (key: Bytes): boolean => {
    const item = matchesKeyPattern(pattern, key) ? call.live(key) : undefined
    return item !== undefined && item.value.type === (type ?? item.value.type)
  }
  return [String(cursor), entries.map(({ key }) => key).filter(isWanted)]
}

/** SSCAN, HSCAN and ZSCAN. `open` gives a table to walk, or all of a compact value, which comes as one page. */
export function scanValue<Typed extends Value, Held>(
  call: Call,
  type: ValueType<Typed>,
  open: (value: Typed) => Dict<Held> | Iterable<Entry<Held>>,
  show: (entry: Entry<Held>) => Bytes[],
): Reply {
  const from = parseCursor(call.arg(2))
  const value = call.value(call.arg(1), type)
  if (!value) return ['0', []]
  const { count, pattern } = parseOptions(call, 3)
  const source = open(value)
  const [cursor, entries] = source instanceof Dict ? walk<Held>(call, source, from, count) : [0, [...source]]
  return [String(cursor), entries.filter(({ key }) => matchesKeyPattern(pattern, key)).flatMap(show)]
}
