import type { Bytes } from '../../resp/bytes.ts'
import { isArray, type Command, type Reply } from '../../resp/reply.ts'

export interface Context {
  readonly command: Command
  /** How far the two servers' clocks may have drifted apart so far. */
  readonly slackMs: number
  /** The run has several servers, whose heartbeats move offsets and counters. */
  readonly hasHeartbeats: boolean
  /** Names that each server makes up for itself, such as a stream id from the clock: the model's, and the real one. */
  readonly aliases: Map<Bytes, Bytes>
}

/** What Redis leaves open in one command's reply. It is asked only about replies that differ, and never about errors. */
export interface Rule {
  /** For the docs, and for a report. */
  readonly name: string
  matches(model: Reply, real: Reply, context: Context): boolean
}

/** By the command's name in lower case. A subcommand is `container|name`. */
export type Rules = Readonly<Record<string, Rule>>

/** Equal in type and value. */
export function isSame(model: Reply, real: Reply, aliases?: Context['aliases']): boolean {
  if (model === real) return true
  if (typeof model === 'string') return aliases !== undefined && aliases.get(model) === real
  if (typeof model !== 'object' || typeof real !== 'object') return false
  if (!isArray(model) || !isArray(real))
    return !isArray(model) && !isArray(real) && fingerprint(model) === fingerprint(real)
  return model.length === real.length && model.every((item, index) => isSame(item, real[index]!, aliases))
}

function fingerprint(reply: Reply): string {
  return JSON.stringify(reply, (_, value: unknown) =>
    typeof value === 'bigint' ? { big: String(value) } : value,
  )
}

/** Two arrays of the same groups of `width` items, in any order. */
export function isSameInAnyOrder(model: Reply, real: Reply, width = 1): boolean {
  if (!isArray(model) || !isArray(real) || model.length !== real.length) return false
  const groups = (items: readonly Reply[]): string[] =>
    Array.from({ length: items.length / width }, (_, at) =>
      fingerprint(items.slice(at * width, (at + 1) * width)),
    ).sort()
  return isSame(groups(model), groups(real))
}

export function isWithin(model: Reply | undefined, real: Reply | undefined, slack: number): boolean {
  const isInteger = (reply: unknown): reply is number | bigint =>
    typeof reply === 'number' || typeof reply === 'bigint'
  return isInteger(model) && isInteger(real) && Math.abs(Number(BigInt(model) - BigInt(real))) <= slack
}

export const ANY_ORDER: Rule = { name: 'any order', matches: (model, real) => isSameInAnyOrder(model, real) }

export const PAIRS_IN_ANY_ORDER: Rule = {
  name: 'pairs in any order',
  matches: (model, real) => isSameInAnyOrder(model, real, 2),
}

/** As many picks, and distinct ones if the count was positive. With a third argument, each has its value after it. */
export const RANDOM_PICKS: Rule = {
  name: 'random picks',
  matches(model, real, { command }) {
    if (!isArray(model) || !isArray(real)) return typeof model === 'string' && typeof real === 'string'
    const picks = model.filter((_, index) => command.length < 4 || index % 2 === 0)
    return (
      model.length === real.length && (command[2]!.startsWith('-') || new Set(picks).size === picks.length)
    )
  },
}

/** A scan that is done in one page has the same items. How a longer one is cut up depends on the process's hash seed. */
export function scanPage(cursorAt: number, width: number): Rule {
  return {
    name: 'scan page',
    matches(model, real, { command }) {
      if (!isArray(model) || !isArray(real) || !isArray(model[1]) || !isArray(real[1])) return false
      const isWhole = Number(command[cursorAt]) === 0 && model[0] === '0' && real[0] === '0'
      return isWhole ? isSameInAnyOrder(model[1], real[1], width) : model[1].length % width === 0
    },
  }
}

/** A time to live, or another reading of the clock. A negative reply is a code, and must be equal. */
export function clockReading(unitMs: number): Rule {
  return {
    name: 'clock reading',
    matches: (model, real, { slackMs }) =>
      isWithin(model, real, Math.ceil(slackMs / unitMs)) && Number(model) >= 0 && Number(real) >= 0,
  }
}

/** The model gives the heading and the forms of a HELP, and none of Redis's prose. */
export const HELP: Rule = {
  name: 'help without prose',
  matches(model, real) {
    return isArray(model) && isArray(real) && model.every((line) => real.some((other) => isSame(line, other)))
  },
}
