import type { Bytes } from '../../resp/bytes.ts'
import { allocated, LISTPACK_BYTES, listpackEntryBytes } from '../memory/sizes.ts'

const NODE_BYTES = 40
/** No chunk is filled past this when the limit is a count. */
const SAFE_BYTES = 8192

/** One node of a quicklist: a listpack of neighbouring elements. */
export class Chunk {
  readonly elements: Bytes[]
  packedBytes: number
  previous: Chunk | undefined = undefined
  next: Chunk | undefined = undefined

  constructor(elements: Bytes[], packedBytes = LISTPACK_BYTES + entriesBytes(elements)) {
    this.elements = elements
    this.packedBytes = packedBytes
  }

  /** As MEMORY USAGE counts it. */
  get usageBytes(): number {
    return NODE_BYTES + allocated(this.packedBytes)
  }

  get memoryBytes(): number {
    return allocated(NODE_BYTES) + allocated(this.packedBytes)
  }

  /** Redis judges by an estimate of the element's packed size. */
  hasRoomFor(element: Bytes, fill: number): boolean {
    return isWithinFill(this.elements.length + 1, this.packedBytes + element.length + 8, fill)
  }

  canJoin(other: Chunk, fill: number): boolean {
    const count = this.elements.length + other.elements.length
    return isWithinFill(count, this.packedBytes + other.packedBytes - 11, fill)
  }
}

export function entriesBytes(elements: readonly Bytes[]): number {
  return elements.reduce((sum, element) => sum + listpackEntryBytes(element), 0)
}

/** A positive fill is a count. From -1 down to -5 it is a size, from 4 to 64 KiB. */
function isWithinFill(count: number, bytes: number, fill: number): boolean {
  return fill < 0 ? bytes <= 2048 << Math.min(-fill, 5) : count <= fill && bytes <= SAFE_BYTES
}
