import type { Bytes } from '../../resp/bytes.ts'
import { keyword } from '../arguments.ts'
import { INT64_MAX, parseInt64 } from '../int64.ts'

/** Why a value is wrong, in the words that CONFIG SET uses. */
export interface Invalid {
  readonly reason: string
}

export interface Setting<Value = unknown> {
  /** The default, as CONFIG GET prints it. */
  readonly initial: Bytes
  readonly oldName?: string
  /** `immutable` is for start-up alone, and so is `protected` unless `enable-protected-configs` is set. CONFIG does not know a `file` one. */
  readonly access?: 'immutable' | 'protected' | 'file'
  /** CONFIG GET shows it only when asked by its full name. */
  readonly isHidden?: boolean
  /** False for a valid value that would turn on something that is not modelled. */
  readonly isModelled?: (text: Bytes) => boolean
  /** The value as CONFIG GET would print it. */
  normalise(given: Bytes, current: Bytes): Bytes | Invalid
  /** What the model works with, from a normalised value. */
  read(text: Bytes): Value
}

export const INT_MAX = 2 ** 31 - 1
export const UINT_MAX = 2 ** 32 - 1
export const UINT64_MAX = (1n << 64n) - 1n

const UNIT_BYTES: Readonly<Record<string, number>> = {
  '': 1,
  b: 1,
  k: 1e3,
  kb: 2 ** 10,
  m: 1e6,
  mb: 2 ** 20,
  g: 1e9,
  gb: 2 ** 30,
}

type Bound = number | bigint

/** `memtoull`: no digits mean zero, too many saturate, and the unit can wrap the product round. */
export function parseMemory(given: Bytes): bigint | undefined {
  const match = /^(\d{0,127})([kmg]?b?)$/.exec(keyword(given))
  if (!match) return undefined
  const count = BigInt(match[1]!)
  return BigInt.asUintN(64, (count > UINT64_MAX ? UINT64_MAX : count) * BigInt(UNIT_BYTES[match[2]!]!))
}

export function within(value: Bound, least: Bound, most: Bound): Bytes | Invalid {
  if (value >= least && value <= most) return String(value)
  return { reason: `argument must be between ${least} and ${most} inclusive` }
}

export function whole(initial: number, least: Bound = 0, most: Bound = INT_MAX): Setting<number> {
  return {
    initial: String(initial),
    normalise(given) {
      const value = parseInt64(given)
      if (value === undefined) return { reason: "argument couldn't be parsed into an integer" }
      return within(value, least, most)
    },
    read: Number,
  }
}

export function long(initial: number, least = 0): Setting<number> {
  return whole(initial, least, INT64_MAX)
}

export function memory(initial: number, least = 0, most: Bound = INT64_MAX): Setting<number> {
  return {
    initial: String(initial),
    normalise(given) {
      const bytes = parseMemory(given)
      return bytes === undefined ? { reason: 'argument must be a memory value' } : within(bytes, least, most)
    },
    read: Number,
  }
}

export function notOneOf(words: readonly string[]): Invalid {
  return { reason: `argument(s) must be one of the following: ${words.join(', ')}` }
}

export function oneOf<const Word extends string>(initial: NoInfer<Word>, words: Word[]): Setting<Word> {
  return {
    initial,
    normalise: (given) => words.find((word) => word === keyword(given)) ?? notOneOf(words),
    read: (word) => word as Word,
  }
}

function yesOrNo(initial: 'yes' | 'no'): Setting<boolean> {
  return {
    initial,
    normalise: (given) =>
      ['yes', 'no'].find((word) => word === keyword(given)) ?? { reason: "argument must be 'yes' or 'no'" },
    read: (word) => word === 'yes',
  }
}

export const YES = yesOrNo('yes')
export const NO = yesOrNo('no')

export function text(initial = '', normalise: Setting['normalise'] = (given) => given): Setting<Bytes> {
  return { initial, normalise, read: String }
}

export function immutable<Value>(setting: Setting<Value>): Setting<Value> {
  return { ...setting, access: 'immutable' }
}

export function hidden<Value>(setting: Setting<Value>): Setting<Value> {
  return { ...setting, isHidden: true }
}

export function formerly<Value>(oldName: string, setting: Setting<Value>): Setting<Value> {
  return { ...setting, oldName }
}

export function onlyDefault<Value>(setting: Setting<Value>): Setting<Value> {
  return { ...setting, isModelled: (value) => value === setting.initial }
}
