import type { Bytes } from '../../../resp/bytes.ts'
import type { Reply } from '../../../resp/reply.ts'
import { keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, NOT_A_FLOAT, SYNTAX } from '../../errors.ts'
import { parseDouble } from '../../numbers/double.ts'
import { SortedSetValue, type Scored } from '../../values/sorted-set.ts'
import { FIRST_IS_KEY, type CommandSpec } from '../spec.ts'
import { showScore } from './entries.ts'

const NOT_A_NUMBER = err('resulting score is not a number (NaN)')
const NX_WITH_XX = err('XX and NX options at the same time are not compatible')
const CLASHING_CONDITIONS = err('GT, LT, and/or NX options at the same time are not compatible')
const MANY_INCREMENTS = err('INCR option supports a single increment-element pair')
const NAMES = ['nx', 'xx', 'gt', 'lt', 'ch', 'incr'] as const
const OPTIONS = new Map<Bytes, keyof Options>(NAMES.map((name) => [name, name]))
const FIRST_LETTER = 0x41

const ADDS = { flags: ['write', 'denyoom', 'fast'], keys: FIRST_IS_KEY } as const

export const ADD_COMMANDS: readonly CommandSpec[] = [
  { name: 'zadd', arity: -4, ...ADDS, run: (call) => add(call, call.args.slice(2)) },
  { name: 'zincrby', arity: 4, ...ADDS, run: (call) => add(call, ['incr', call.arg(2), call.arg(3)]) },
]

type Options = Record<(typeof NAMES)[number], boolean>

function parse(words: readonly Bytes[]) {
  const options: Options = { nx: false, xx: false, gt: false, lt: false, ch: false, incr: false }
  let at = 0
  // No option starts as a number does, and that is quicker to see.
  for (; at < words.length && words[at]!.charCodeAt(0) >= FIRST_LETTER; at++) {
    const option = OPTIONS.get(keyword(words[at]!))
    if (!option) break
    options[option] = true
  }
  const left = words.length - at
  if (left === 0 || left % 2 === 1) fail(SYNTAX)
  if (options.nx && options.xx) fail(NX_WITH_XX)
  if (Number(options.nx) + Number(options.gt) + Number(options.lt) > 1) fail(CLASHING_CONDITIONS)
  if (options.incr && left > 2) fail(MANY_INCREMENTS)
  const entries: Scored[] = []
  for (; at < words.length; at += 2)
    entries.push({ member: words[at + 1]!, score: parseDouble(words[at]!) ?? fail(NOT_A_FLOAT) })
  return { options, entries }
}

/** The score that a member is to have, or undefined if the options leave it alone. */
function nextScore(options: Options, old: number | undefined, given: number): number | undefined {
  if (old === undefined) return options.xx ? undefined : given
  if (options.nx) return undefined
  const score = options.incr ? old + given : given
  if (Number.isNaN(score)) fail(NOT_A_NUMBER)
  return (options.gt && score <= old) || (options.lt && score >= old) ? undefined : score
}

/** ZADD, given the words after its key. If anything changes, the replicas get `effect`. */
export function add(call: Call, words: readonly Bytes[], effect = call.args): Reply {
  const { options, entries } = parse(words)
  const key = call.arg(1)
  const found = call.value(key, SortedSetValue)
  const set = found ?? new SortedSetValue(call.node.keyspace.hashSeed)
  const sizeBefore = set.size
  let changes = 0
  let score: number | undefined
  for (const entry of entries) {
    const old = set.score(entry.member)
    score = nextScore(options, old, entry.score)
    if (score === undefined || score === old) continue
    set.set(entry.member, score, call.node.config)
    changes++
  }
  call.spendOnElements(entries.length)
  call.countChanges(changes)
  if (changes > 0) {
    if (!found) call.put(key, set)
    call.propagateAs(effect)
    call.changed(key, options.incr ? 'zincr' : 'zadd')
  }
  if (options.incr) return showScore(score)
  return options.ch ? changes : set.size - sizeBefore
}
