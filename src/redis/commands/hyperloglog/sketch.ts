import { arrayFromBytes } from '../../../resp/bytes.ts'
import { fail } from '../../errors.ts'
import { StringValue } from '../../values/string.ts'
import { REGISTER_COUNT } from './estimate.ts'
import {
  encodeRun,
  findRun,
  HEADER_BYTES,
  lengthAt,
  MAX_SPARSE_RANK,
  rankAt,
  replaceRun,
  splitRun,
  widthAt,
} from './sparse.ts'

const CORRUPT = { error: 'INVALIDOBJ Corrupted HLL object detected' }

// The header: the magic word, the layout, three spare bytes, and the last count, whose top bit says that it is stale.
const MAGIC = 'HYLL'
const LAYOUT_AT = 4
const COUNT_AT = 8
const STALE = 0x80
const DENSE = 0
const SPARSE = 1
const REGISTER_BITS = 6
const REGISTER_MASK = 63
/** One long run of zeros may become two, with a rank between them. */
const MAX_GROWTH_BYTES = 3
const DENSE_BYTES = HEADER_BYTES + (REGISTER_COUNT * REGISTER_BITS) / 8

export function isSketch(value: StringValue): boolean {
  const { length } = value
  if (length < HEADER_BYTES || value.slice(0, MAGIC.length) !== MAGIC) return false
  const layout = value.byteAt(LAYOUT_AT)
  return layout === SPARSE || (layout === DENSE && length === DENSE_BYTES)
}

export function emptySketch(): StringValue {
  const bytes = new Uint8Array(HEADER_BYTES + 2)
  bytes.set(arrayFromBytes(MAGIC))
  bytes[LAYOUT_AT] = SPARSE
  bytes.set(encodeRun(0, REGISTER_COUNT), HEADER_BYTES)
  return new StringValue(bytes)
}

/** A HyperLogLog in Redis's own bytes. It edits its string in place, until turning dense gives it a new one. */
export class Sketch {
  value: StringValue
  /** May run past the string's end, with zeros. */
  private bytes: Uint8Array

  constructor(value: StringValue) {
    this.value = value
    this.bytes = value.editable()
  }

  get isDense(): boolean {
    return this.bytes[LAYOUT_AT] === DENSE
  }

  get cachedCount(): bigint | undefined {
    return this.bytes[HEADER_BYTES - 1]! & STALE ? undefined : this.header.getBigInt64(COUNT_AT, true)
  }

  cacheCount(count: bigint): void {
    this.header.setBigInt64(COUNT_AT, count, true)
  }

  forgetCount(): void {
    this.bytes[HEADER_BYTES - 1]! |= STALE
  }

  /** False if the register was already that high. */
  raise(register: number, rank: number, maxSparseBytes: number): boolean {
    if (!this.isDense && rank <= MAX_SPARSE_RANK) {
      const { value } = this
      const { length } = value
      // Redis makes room before it looks, which MEMORY USAGE shows.
      value.grow(length + MAX_GROWTH_BYTES)
      value.length = length
      const bytes = (this.bytes = value.editable())
      const place = findRun(bytes, length, register) ?? fail(CORRUPT)
      if (rankAt(bytes, place.at) >= rank) return false
      const runs = splitRun(bytes, place, rank)
      const growth = runs.length - widthAt(bytes, place.at)
      if (growth <= 0 || length + growth <= maxSparseBytes) {
        value.length = replaceRun(bytes, length, place, runs)
        this.forgetCount()
        return true
      }
    }
    this.makeDense()
    if (this.denseRank(register) >= rank) return false
    this.setDenseRank(register, rank)
    this.forgetCount()
    return true
  }

  /** Raises each of `registers` to this sketch's rank, and returns them. Fails unless the runs cover them exactly. */
  mergeInto(registers = new Uint8Array(REGISTER_COUNT)): Uint8Array {
    const { bytes } = this
    let register = 0
    if (this.isDense) {
      for (; register < REGISTER_COUNT; register++)
        registers[register] = Math.max(registers[register]!, this.denseRank(register))
      return registers
    }
    for (let at = HEADER_BYTES; at < this.value.length; at += widthAt(bytes, at)) {
      const rank = rankAt(bytes, at)
      const end = register + lengthAt(bytes, at)
      if (end > REGISTER_COUNT) fail(CORRUPT)
      for (; rank > 0 && register < end; register++)
        registers[register] = Math.max(registers[register]!, rank)
      register = end
    }
    return register === REGISTER_COUNT ? registers : fail(CORRUPT)
  }

  makeDense(): void {
    if (this.isDense) return
    const registers = this.mergeInto()
    const header = this.bytes.subarray(0, HEADER_BYTES)
    this.bytes = new Uint8Array(DENSE_BYTES)
    this.value = new StringValue(this.bytes)
    this.bytes.set(header)
    this.bytes[LAYOUT_AT] = DENSE
    registers.forEach((rank, register) => this.setDenseRank(register, rank))
  }

  /** The sparse runs, as PFDEBUG DECODE shows them. */
  describeRuns(): string {
    const { bytes } = this
    const runs: string[] = []
    for (let at = HEADER_BYTES; at < this.value.length; at += widthAt(bytes, at)) {
      const rank = rankAt(bytes, at)
      const kind = rank > 0 ? `v:${rank},` : widthAt(bytes, at) === 1 ? 'z:' : 'Z:'
      runs.push(`${kind}${lengthAt(bytes, at)}`)
    }
    return runs.join(' ')
  }

  private get header(): DataView {
    return new DataView(this.bytes.buffer, this.bytes.byteOffset, HEADER_BYTES)
  }

  /** Registers are packed from each byte's lowest bit up, and may straddle two bytes. */
  private denseRank(register: number): number {
    const bit = register * REGISTER_BITS
    const at = HEADER_BYTES + (bit >> 3)
    return ((this.bytes[at]! | ((this.bytes[at + 1] ?? 0) << 8)) >> (bit & 7)) & REGISTER_MASK
  }

  private setDenseRank(register: number, rank: number): void {
    const bit = register * REGISTER_BITS
    const at = HEADER_BYTES + (bit >> 3)
    const flipped = (this.denseRank(register) ^ rank) << (bit & 7)
    this.bytes[at]! ^= flipped
    if (flipped > 0xff) this.bytes[at + 1]! ^= flipped >> 8
  }
}
