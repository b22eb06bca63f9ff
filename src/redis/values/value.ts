import type { Bytes } from '../../resp/bytes.ts'
import type { ValuePreview } from '../../trace/events.ts'

/** How many elements a preview holds, and how much of each. */
export const PREVIEW_ITEMS = 12
const PREVIEW_BYTES = 48

export const FREED_PARTS_PER_US = 4
/** A value of more parts than this is worth handing to the background thread. */
export const LAZY_FREE_PARTS = 64

/** What the core needs from a value of any type. Each member but `copy` costs the same at any size. */
export interface Value {
  /** As TYPE says it. */
  readonly type: ValuePreview['type']
  /** As OBJECT ENCODING says it. */
  readonly encoding: string
  /** True for a list, set, hash or sorted set with nothing in it, whose key must then go. */
  readonly isEmpty: boolean
  /** How many elements a collection has. */
  readonly size?: number
  /** What it adds to `used_memory`, its object header included. */
  readonly memoryBytes: number
  /** How many allocations freeing it takes (`lazyfreeGetFreeEffort`). */
  readonly parts: number
  /** Its share of MEMORY USAGE (`objectComputeSize`), which looks at only `samples` elements. */
  usageBytes(samples: number): number
  /** A copy that shares nothing that can change. */
  copy(): Value
  /** For the trace. */
  preview(): ValuePreview
}

/** A type is its class. A handler names the one that it expects, and any other gets WRONGTYPE. */
export type ValueType<Typed extends Value> = new (...parameters: never[]) => Typed

export function clip(element: Bytes): Bytes {
  return element.length > PREVIEW_BYTES ? `${element.slice(0, PREVIEW_BYTES)}...` : element
}

/** As many of the first items as a preview holds. */
export function previewItems<Item>(items: Iterable<Item>): Item[] {
  const first: Item[] = []
  for (const item of items) if (first.push(item) === PREVIEW_ITEMS) break
  return first
}
