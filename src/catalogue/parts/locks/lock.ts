import type { Actor } from '../../../scenario/actor.ts'
import type { Program } from '../../../scenario/program.ts'

export const RETRY_MS = 50

export interface Held {
  /** How much of the lease is left, if the lock has a fixed one. */
  readonly validMs?: number
  release(): Program<unknown>
}

/** Tries until the client has the lock. */
export type Lock = (actor: Actor, leaseMs: number) => Program<Held>
