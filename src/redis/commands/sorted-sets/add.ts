import type { Bytes } from '../../../resp/bytes.ts'
import type { Reply } from '../../../resp/reply.ts'
import { keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, NOT_A_FLOAT, SYNTAX } from '../../errors.ts'
import { parseDouble } from '../../numbers/double.ts'
import { SortedSetValue } from '../../values/sorted-set.ts'
import { FIRST_IS_KEY, positions, type CommandSpec } from '../spec.ts'
import { showScore } from './entries.ts'

const NOT_A_NUMBER = err('resulting score is not a number (NaN)')
const NX_WITH_XX = err('XX and NX options at the same time are not compatible')
const CLASHING_CONDITIONS = err('GT, LT, and/or NX options at the same time are not compatible')
const MANY_INCREMENTS = err('INCR option supports a single increment-element pair')
const OPTIONS = new Set(['nx', 'xx', 'gt', 'lt', 'ch', 'incr'])

const ADDS = { flags: ['write', 'denyoom', 'fast'], keys: FIRST_IS_KEY } as const

export const ADD_COMMANDS: readonly CommandSpec[] = [
  { name: 'zadd', arity: -4, ...ADDS, run: (call) => add(call, call.args.slice(2)) },
  { name: 'zincrby', arity: 4, ...ADDS, run: (call) => add(call, ['incr', ...call.args.slice(2)]) },
]

function parse(words: readonly Bytes[]) {
  const options: string[] = []
  // No option starts as a number does, and that is quicker to see.
  for (const word of words) {
    if (word < 'A' || !OPTIONS.has(keyword(word))) break
    options.push(keyword(word))
  }
  const at = options.length
  const left = words.length - at
  if (left === 0 || left % 2 === 1) fail(SYNTAX)
  if (options.includes('nx') && options.includes('xx')) fail(NX_WITH_XX)
  if (at > 1 && ['nx', 'gt', 'lt'].filter((option) => options.includes(option)).length > 1)
    fail(CLASHING_CONDITIONS)
  if (options.includes('incr') && left > 2) fail(MANY_INCREMENTS)
  const entries = positions(at, words.length - 1, 2).map((scoreAt) => ({
    score: parseDouble(words[scoreAt]!) ?? fail(NOT_A_FLOAT),
    member: words[scoreAt + 1]!,
  }))
  return { options, entries }
}

/** The score that a member is to have, or undefined if the options leave it alone. */
function nextScore(options: readonly string[], old: number | undefined, given: number): number | undefined {
  if (old === undefined) return options.includes('xx') ? undefined : given
  if (options.includes('nx')) return undefined
  const score = options.includes('incr') ? old + given : given
  if (Number.isNaN(score)) fail(NOT_A_NUMBER)
  return (options.includes('gt') && score <= old) || (options.includes('lt') && score >= old)
    ? undefined
    : score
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
    call.changed(key, options.includes('incr') ? 'zincr' : 'zadd')
  }
  if (options.includes('incr')) return showScore(score)
  return options.includes('ch') ? changes : set.size - sizeBefore
}
