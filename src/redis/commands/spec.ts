import type { Command, Reply } from '../../resp/reply.ts'
import type { Call } from '../call.ts'

export type CommandFlag =
  /** May change data, so a replica refuses it. */
  | 'write'
  /** Only reads data. */
  | 'readonly'
  /** May need more memory. */
  | 'denyoom'
  /** A script may not call it. */
  | 'noscript'
  /** Refused inside MULTI. */
  | 'no-multi'
  /** Runs at once inside MULTI. */
  | 'never-queued'
  /** A subscribed client may send it. */
  | 'while-subscribed'

/** Which arguments are keys. A negative `last` counts from the end; `countAt` is where their number stands. */
export type KeyPositions = { readonly first: number; readonly last: number } | { readonly countAt: number }

export const FIRST_IS_KEY: KeyPositions = { first: 1, last: 1 }
export const ALL_ARE_KEYS: KeyPositions = { first: 1, last: -1 }

export interface CommandSpec {
  /** In lower case. A subcommand is `container|name`, as Redis names it. */
  readonly name: string
  /** The number of words, the name included. Negative means at least that many. */
  readonly arity: number
  readonly flags: readonly CommandFlag[]
  readonly keys?: KeyPositions
  /** Returns the reply, or undefined if there is none for now. `fail` ends it with an error. */
  readonly run: (call: Call) => Reply | undefined
}

export function hasArity({ arity }: CommandSpec, args: Command): boolean {
  return arity < 0 ? args.length >= -arity : args.length === arity
}
