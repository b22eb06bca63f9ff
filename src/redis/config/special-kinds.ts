// Settings that have a grammar of their own.
import type { Bytes } from '../../resp/bytes.ts'
import { keyword } from '../arguments.ts'
import { CLIENT_TYPES } from '../client.ts'
import { untilNul } from '../errors.ts'
import { parseInt64 } from '../int64.ts'
import { memory, notOneOf, parseMemory, text, whole, type Invalid, type Setting } from './kinds.ts'

const ALL_EVENTS = 'g$lshzxetd'
const LEAST_BACKLOG_BYTES = 16_384
const SHUTDOWN_FLAGS = ['default', 'save', 'nosave', 'now', 'force']
const BUFFER_CLASSES = ['normal', 'replica', 'pubsub']

function wordsOf(given: Bytes): Bytes[] {
  return given === '' ? [] : given.split(' ')
}

/** As `strtoll` reads a whole word. NaN if it cannot. */
function looseInteger(word: Bytes): number {
  return /^(?:\s*[+-]?\d+)?$/.test(word) ? Number(word) : Number.NaN
}

/** Out of range is no error here: it takes the nearest rate that Redis can run at. */
export const HZ: Setting<number> = {
  ...whole(10),
  normalise(given, current) {
    const rate = whole(10).normalise(given, current)
    return typeof rate === 'string' ? String(Math.min(Math.max(Number(rate), 1), 500)) : rate
  },
}

/** Redis raises a smaller size to its least. */
export const BACKLOG_SIZE: Setting<number> = {
  ...memory(2 ** 20, 1),
  normalise(given, current) {
    const size = memory(0, 1).normalise(given, current)
    return typeof size === 'string' && Number(size) < LEAST_BACKLOG_BYTES ? String(LEAST_BACKLOG_BYTES) : size
  },
}

export const EVENT_CLASSES = text('', (given) => {
  const letters = untilNul(given).replaceAll('A', ALL_EVENTS)
  if (/[^g$lshzxeKEtmdn]/.test(letters))
    return { reason: "Invalid event class character. Use 'Ag$lshzxeKEtmdn'." }
  const ordered = `${ALL_EVENTS}nKEm`.split('').filter((letter) => letters.includes(letter))
  return ordered.join('').replace(ALL_EVENTS, 'A')
})

/** Redis 7.0 does not print `n` beside `A`, though it is on. */
export function printedEventClasses(letters: Bytes): Bytes {
  return letters.replace('An', 'A')
}

const SAVE_TEXT = text('3600 1 300 100 60 10000', (given) => {
  const numbers = wordsOf(given).map(looseInteger)
  const isValid = numbers.length % 2 === 0 && numbers.every((value, at) => value >= (at % 2 === 0 ? 1 : 0))
  return isValid ? numbers.join(' ') : { reason: 'Invalid save parameters' }
})

export const SAVE_POINTS: Setting<{ readonly seconds: number; readonly changes: number }[]> = {
  ...SAVE_TEXT,
  read: (points) =>
    Array.from(points.matchAll(/(\S+) (\S+)/g), (pair) => ({
      seconds: Number(pair[1]),
      changes: Number(pair[2]),
    })),
}

function badLimit(what: string): Invalid {
  return { reason: `${what} in buffer limit configuration.` }
}

/** Classes that are not named keep their limits. */
const BUFFER_LIMITS_TEXT = text(
  'normal 0 0 0 slave 268435456 67108864 60 pubsub 33554432 8388608 60',
  (given, current) => {
    const words = wordsOf(given)
    const limits: (Bytes | bigint | number)[] = wordsOf(current)
    if (words.length % 4 !== 0) return badLimit('Wrong number of arguments')
    for (let at = 0; at < words.length; at += 4) {
      const place = BUFFER_CLASSES.indexOf(CLIENT_TYPES.get(keyword(words[at]!)) ?? '')
      if (place < 0) return badLimit('Invalid client class specified')
      const [hard, soft] = [parseMemory(words[at + 1]!), parseMemory(words[at + 2]!)]
      const seconds = looseInteger(words[at + 3]!)
      if (hard === undefined || soft === undefined || !(seconds >= 0))
        return badLimit('Error in hard, soft or soft_seconds setting')
      limits.splice(place * 4 + 1, 3, hard, soft, seconds)
    }
    return limits.join(' ')
  },
)

/** A size of 0 is no limit. */
export interface BufferLimit {
  readonly hardBytes: number
  readonly softBytes: number
  readonly softSeconds: number
}

export const OUTPUT_BUFFER_LIMITS: Setting<Record<'normal' | 'replica' | 'pubsub', BufferLimit>> = {
  ...BUFFER_LIMITS_TEXT,
  read(limits) {
    const numbers = wordsOf(limits).map(Number)
    const from = (at: number): BufferLimit => ({
      hardBytes: numbers[at]!,
      softBytes: numbers[at + 1]!,
      softSeconds: numbers[at + 2]!,
    })
    return { normal: from(1), replica: from(5), pubsub: from(9) }
  },
}

export const OOM_SCORES = text('0 200 800', (given) => {
  const scores = wordsOf(given).map(looseInteger)
  if (scores.length !== 3) return { reason: 'wrong number of arguments' }
  if (scores.every((score) => Math.abs(score) <= 2000)) return scores.join(' ')
  return { reason: 'Invalid oom-score-adj-values, elements must be between -2000 and 2000.' }
})

export const PERCENTILES = text('50 99 99.9', (given) => {
  const name = 'latency-tracking-info-percentiles'
  const percentiles = wordsOf(given).map((word) => (/^\S+$/.test(word) ? Number(word) : Number.NaN))
  const bad = percentiles.find((value) => !(value >= 0 && value <= 100))
  if (bad === undefined) return percentiles.map((value) => Number(value.toFixed(6))).join(' ')
  if (Number.isNaN(bad)) return { reason: `Invalid ${name} parameters` }
  return { reason: `${name} parameters should sit between [0.0,100.0]` }
})

export const SHUTDOWN_MODE = text('default', (given) => {
  const words = wordsOf(keyword(given))
  if (words.length === 0 || words.some((word) => !SHUTDOWN_FLAGS.includes(word)))
    return notOneOf(SHUTDOWN_FLAGS)
  if (words.includes('save') && words.includes('nosave'))
    return { reason: "shutdown options SAVE and NOSAVE can't be used simultaneously" }
  return SHUTDOWN_FLAGS.filter((flag) => flag !== 'default' && words.includes(flag)).join(' ') || 'default'
})

export const HOST_NAME = text('', (given) =>
  /^[a-z\d.-]*$/i.test(given)
    ? given
    : { reason: 'Hostnames may only contain alphanumeric characters, hyphens or dots' },
)

export const TITLE_TEMPLATE = text('{title} {listen-addr} {server-mode}', (given) => {
  const known = /\{(?:\{|(?:title|listen-addr|server-mode|config-file|port|tls-port|unixsocket)\})/g
  const isValid = given.trim() !== '' && !given.replace(known, '').includes('{')
  return isValid ? given : { reason: 'template format is invalid or contains unknown variables' }
})

export const MEMORY_OR_PERCENT = text('0', (given) => {
  const bytes = parseMemory(given)
  if (bytes !== undefined) return String(BigInt.asIntN(64, bytes))
  const percent = given.endsWith('%') ? parseInt64(given.slice(0, -1)) : undefined
  if (percent === undefined || percent < 0) return { reason: 'argument must be a memory or percent value' }
  if (percent > 100) return { reason: 'percentage argument must be less or equal to 100' }
  return percent === 0 ? '0' : given
})
