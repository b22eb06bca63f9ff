import { factType } from '../trace/fact.ts'
import type { Place } from './code.ts'

/** A process begins: a client's first, a restarted client's, or `verify`. */
export const STARTED = factType('process-started')
/** Its function has returned. The process lives on. */
export const RETURNED = factType('returned')
export const EXITED = factType<{ code: number } & Partial<Place>>('exited')
/** An error ended the process. `isAssertion` is for an `AssertionError` that left its function. */
export const FAILED = factType<{ isAssertion: boolean; message: string; file: string; line?: number }>(
  'failed',
)
/** Its function had not returned when the time was up. It waited at this line, for this `call` if there is one. */
export const OVERDUE = factType<{ limitMs: number; call?: number } & Partial<Place>>('overdue')

/** From `note`. `value` is JSON. */
export const NOTED = factType<{ label: string; value?: string }>('noted')
/** A `hold` is a span, and this follows it at once. `number` counts the run's holds from 0. */
export const HOLD_BEGAN = factType<{ number: number } & Partial<Place>>('hold-began')
/** With this, holds within one instant have an order. */
export const HOLD_ENDED = factType<{ number: number }>('hold-ended')
export const PRINTED = factType<{ text: string; isError: boolean }>('printed')

/** `number` counts the run's connections. */
export const DIALLED = factType<{ number: number; server: string }>('dialled')
export const CONNECTED = factType<{ number: number; server: string }>('connected')
/** `how` is `left` when the client hung up, and otherwise a `CloseReason`. */
export const DISCONNECTED = factType<{ number: number; server: string; how: string }>('disconnected')

/**
 * Comes just before each command that the trace keeps: `exchanges.ts` pairs them. `hash` is of all its words. Where the
 * user's own call that asked for it is known, `call` numbers that within the run, and the place is its line.
 */
export const SENT = factType<{ connection: number; hash: number; call?: number } & Partial<Place>>('sent')
