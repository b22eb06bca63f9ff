import type { ValuePreview } from '../../trace/events.ts'

/** What the core needs from a value of any type. */
export interface Value {
  /** A copy that shares nothing that can change. */
  copy(): Value
  /** For the trace, at a cost that does not grow with the value. */
  preview(): ValuePreview
}

/** A type is its class. A handler names the one that it expects, and any other gets WRONGTYPE. */
export type ValueType<Typed extends Value> = new (...parameters: never[]) => Typed
