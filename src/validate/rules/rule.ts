import type { Bytes } from '../../resp/bytes.ts'
import { inProtocol, inTwos } from '../../resp/protocol.ts'
import { isArray, isTyped, itemsOf, type Command, type Reply } from '../../resp/reply.ts'

export interface Context {
  readonly command: Command
  /** How far the two servers' clocks may have drifted apart so far. */
  readonly slackMs: number
  /** The run has several servers, whose heartbeats move offsets and counters. */
  readonly hasHeartbeats: boolean
  /** Names that each server makes up for itself, such as a stream id from the clock: the model's, and the real one. */
  readonly aliases: Map<Bytes, Bytes>
  /** What each scan that is under way has yet to give. */
  readonly owed: Map<string, ReadonlySet<string>>
  /** The model's answers to the rule's probes. Without them, nothing is open. */
  readonly probed: readonly Reply[]
}

/** What Redis leaves open in one command's reply. Equal replies match whatever it says, and it is never asked about errors. */
export interface Rule {
  /** For the docs, and for a report. */
  readonly name: string
  /** Commands that only read, for the model to answer as of the same moment. They show what a reply may hold. */
  probes?(command: Command): Command[]
  matches(model: Reply, real: Reply, context: Context): boolean
}

/** By the command's name in lower case. A subcommand is `container|name`. */
export type Rules = Readonly<Record<string, Rule>>

/** Equal in type and value. */
export function isSame(model: Reply, real: Reply, aliases?: Context['aliases']): boolean {
  if (model === real) return true
  if (typeof model === 'string') return aliases !== undefined && aliases.get(model) === real
  if (typeof model !== 'object' || typeof real !== 'object') return false
  if (isTyped(model) && isTyped(real) && 'items' in model && 'items' in real)
    return model.type === real.type && isSame(model.items, real.items, aliases)
  if (!isArray(model) || !isArray(real))
    return !isArray(model) && !isArray(real) && fingerprint(model) === fingerprint(real)
  return model.length === real.length && model.every((item, index) => isSame(item, real[index]!, aliases))
}

/**
 * Whether two replies have the same RESP3 types wherever both have something. A rule sees only what RESP2 would show,
 * and decides whether anything may be missing.
 */
export function hasSameTypes(model: Reply, real: Reply): boolean {
  const [ours, theirs] = [itemsOf(model), itemsOf(real)]
  const isNil = (reply: Reply): boolean => inProtocol(reply, 2) === null
  if (ours && theirs ? (ours.length === 0) !== (theirs.length === 0) : isNil(model) !== isNil(real))
    return true
  const typeOf = (reply: Reply): string => (isTyped(reply) ? reply.type : isArray(reply) ? 'array' : 'plain')
  if (typeOf(model) !== typeOf(real)) return false
  if (!ours || !theirs) return true
  if (typeOf(model) !== 'map')
    return ours.every((item, at) => at >= theirs.length || hasSameTypes(item, theirs[at]!))
  const values = new Map(inTwos(theirs))
  return inTwos(ours).every(([key, value]) => !values.has(key) || hasSameTypes(value, values.get(key)!))
}

function fingerprint(reply: Reply): string {
  return JSON.stringify(reply, (_, value: unknown) =>
    typeof value === 'bigint' ? { big: String(value) } : value,
  )
}

/** Each `width` items in turn, as a text that is equal only for equal items. */
export function groupsOf(items: readonly Reply[], width: number): string[] {
  return Array.from({ length: Math.ceil(items.length / width) }, (_, at) =>
    fingerprint(items.slice(at * width, (at + 1) * width)),
  )
}

/** Two arrays of the same groups of `width` items, in any order. */
export function isSameInAnyOrder(model: Reply, real: Reply, width = 1): boolean {
  return (
    isArray(model) && isArray(real) && isSame(groupsOf(model, width).sort(), groupsOf(real, width).sort())
  )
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
    if (!isArray(model) || !isArray(real) || !isSame(model[0] ?? null, real[0] ?? null)) return false
    return model.every((line) => real.some((other) => isSame(line, other)))
  },
}
