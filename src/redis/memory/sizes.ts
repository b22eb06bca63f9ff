import type { Bytes } from '../../resp/bytes.ts'
import { parseInt64 } from '../int64.ts'

// What Redis's structures take on a 64-bit build with jemalloc.
export const OBJECT_BYTES = 16
export const DICT_BYTES = 56
export const DICT_ENTRY_BYTES = 24
export const BUCKET_BYTES = 8
/** A listpack's header and end mark. */
export const LISTPACK_BYTES = 7

/** The allocator's size class: 8, multiples of 16 up to 128, then four steps to each doubling. */
export function allocated(bytes: number): number {
  if (bytes <= 8) return 8
  if (bytes <= 128) return (bytes + 15) & ~15
  const step = 1 << (29 - Math.clz32(bytes - 1))
  return Math.ceil(bytes / step) * step
}

/** The allocation for a string with no room to spare. */
export function sdsBytes(length: number): number {
  if (length > 0 && length < 32) return allocated(length + 2)
  return allocated(length + (length < 256 ? 4 : length < 65_536 ? 6 : 10))
}

/** With the byte that follows each entry. */
export function listpackIntegerBytes(value: number | bigint): number {
  if (value >= 0 && value < 128) return 2
  const size = value < 0 ? -1 - Number(value) : Number(value)
  return size < 2 ** 12 ? 3 : size < 2 ** 15 ? 4 : size < 2 ** 23 ? 5 : size < 2 ** 31 ? 6 : 10
}

/** One element of a listpack, which keeps an integer as one. */
export function listpackEntryBytes(element: Bytes): number {
  const integer = element.length <= 20 ? parseInt64(element) : undefined
  if (integer !== undefined) return listpackIntegerBytes(integer)
  const bytes = element.length + (element.length < 64 ? 1 : element.length < 4096 ? 2 : 5)
  return bytes + (bytes < 128 ? 1 : bytes < 16_383 ? 2 : bytes < 2_097_151 ? 3 : bytes < 268_435_455 ? 4 : 5)
}
