import { arrayFromBytes, bytesFromArray, type Bytes } from '../../resp/bytes.ts'
import type { ValuePreview } from '../../trace/events.ts'
import { allocated, OBJECT_BYTES, sdsBytes } from '../memory/sizes.ts'
import { parseInt64 } from '../int64.ts'
import type { Value } from './value.ts'

export const MAX_STRING_BYTES = 512 * 2 ** 20
const PREVIEW_BYTES = 32

/** A string. It shares the bytes that it was given until the first edit, and is then edited in place. */
export class StringValue implements Value {
  readonly type = 'string'
  readonly isEmpty = false
  readonly parts = 1
  length: number
  /** An array has room to grow: past `length` it is all zeros. */
  private content: Bytes | Uint8Array

  constructor(content: Bytes | Uint8Array = '') {
    this.content = content
    this.length = content.length
  }

  get encoding(): string {
    if (typeof this.content !== 'string' || this.length > 44) return 'raw'
    return parseInt64(this.content) === undefined ? 'embstr' : 'int'
  }

  /** From 0 to 9999, and stored as an integer. */
  get isSmallInteger(): boolean {
    return this.length <= 4 && this.encoding === 'int' && this.content[0] !== '-'
  }

  get memoryBytes(): number {
    const { encoding, length } = this
    if (encoding === 'embstr') return allocated(OBJECT_BYTES + length + 4)
    return OBJECT_BYTES + (encoding === 'raw' ? sdsBytes(length) : 0)
  }

  usageBytes(): number {
    return this.memoryBytes
  }

  get bytes(): Bytes {
    return this.slice(0, this.length)
  }

  slice(start: number, end: number): Bytes {
    const { content } = this
    if (typeof content === 'string') return content.slice(start, end)
    return bytesFromArray(content.subarray(start, Math.min(end, this.length)))
  }

  /** Zero past the end. */
  byteAt(index: number): number {
    if (index >= this.length) return 0
    return typeof this.content === 'string' ? this.content.charCodeAt(index) : this.content[index]!
  }

  /** Bit 0 is the highest bit of the first byte. */
  bitAt(offset: number): number {
    return (this.byteAt(Math.floor(offset / 8)) >> (7 - (offset & 7))) & 1
  }

  /** The bit must lie within the string. */
  setBit(offset: number, bit: number): void {
    const array = this.editable()
    const index = Math.floor(offset / 8)
    const mask = 0x80 >> (offset & 7)
    array[index] = bit ? array[index]! | mask : array[index]! & ~mask
  }

  /** Pads with zeros up to `length`. False if it was already that long. */
  grow(length: number): boolean {
    if (length <= this.length) return false
    const array = this.editable()
    if (length > array.length) {
      this.content = new Uint8Array(Math.max(length, Math.min(array.length * 2, MAX_STRING_BYTES)))
      this.content.set(array)
    }
    this.length = length
    return true
  }

  copy(): StringValue {
    return new StringValue(this.content.slice(0, this.length))
  }

  preview(): ValuePreview {
    return { type: 'string', size: this.length, head: this.slice(0, PREVIEW_BYTES) }
  }

  private editable(): Uint8Array {
    if (typeof this.content === 'string') this.content = arrayFromBytes(this.content)
    return this.content
  }
}
