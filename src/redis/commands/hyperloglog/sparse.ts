// The sparse layout is a row of runs: `00llllll` and `01llllll llllllll` for zeros, `1rrrrrll` for a rank.
// Lengths and ranks are stored less one.

export const HEADER_BYTES = 16
export const MAX_SPARSE_RANK = 32
const RANKED = 0x80
const LONG_ZEROS = 0x40
const MAX_SHORT_ZEROS = 64
const MAX_RANKED_LENGTH = 4
/** How many steps Redis spends on joining runs after a change. The bytes depend on it. */
const JOIN_STEPS = 5

export function rankAt(bytes: Uint8Array, at: number): number {
  return bytes[at]! & RANKED ? ((bytes[at]! >> 2) & 31) + 1 : 0
}

export function widthAt(bytes: Uint8Array, at: number): number {
  return (bytes[at]! & (RANKED | LONG_ZEROS)) === LONG_ZEROS ? 2 : 1
}

export function lengthAt(bytes: Uint8Array, at: number): number {
  const byte = bytes[at]!
  if (byte & RANKED) return (byte & 3) + 1
  return (byte & LONG_ZEROS ? ((byte & 63) << 8) | (bytes[at + 1] ?? 0) : byte) + 1
}

export function encodeRun(rank: number, length: number): number[] {
  if (length === 0) return []
  const stored = length - 1
  if (rank > 0) return [RANKED | ((rank - 1) << 2) | stored]
  return length > MAX_SHORT_ZEROS ? [LONG_ZEROS | (stored >> 8), stored & 0xff] : [stored]
}

export interface Place {
  readonly at: number
  /** Where the run before starts, or the first run. */
  readonly previousAt: number
  /** How many of the run's registers come before the one sought. */
  readonly offset: number
}

/** Undefined if the runs end too soon. */
export function findRun(bytes: Uint8Array, end: number, register: number): Place | undefined {
  let offset = register
  for (let at = HEADER_BYTES, previousAt = at; at < end; previousAt = at, at += widthAt(bytes, at)) {
    const length = lengthAt(bytes, at)
    if (offset < length) return { at, previousAt, offset }
    offset -= length
  }
  return undefined
}

/** The runs that replace one, when a register within it takes a new rank. */
export function splitRun(bytes: Uint8Array, { at, offset }: Place, rank: number): number[] {
  const around = rankAt(bytes, at)
  return [
    ...encodeRun(around, offset),
    ...encodeRun(rank, 1),
    ...encodeRun(around, lengthAt(bytes, at) - offset - 1),
  ]
}

/** Puts `runs` in place of one run, and joins nearby runs of one rank. Returns the new end, past which all is zero. */
export function replaceRun(
  bytes: Uint8Array,
  oldEnd: number,
  { at, previousAt }: Place,
  runs: readonly number[],
): number {
  const width = widthAt(bytes, at)
  let end = oldEnd + runs.length - width
  bytes.copyWithin(at + runs.length, at + width, oldEnd)
  bytes.set(runs, at)
  for (let step = 0, cursor = previousAt; step < JOIN_STEPS && cursor + 1 < end; step++) {
    const rank = rankAt(bytes, cursor)
    const length = lengthAt(bytes, cursor) + lengthAt(bytes, cursor + 1)
    if (rank > 0 && rank === rankAt(bytes, cursor + 1) && length <= MAX_RANKED_LENGTH) {
      bytes.copyWithin(cursor, cursor + 1, end--)
      bytes.set(encodeRun(rank, length), cursor)
    } else cursor += widthAt(bytes, cursor)
  }
  bytes.fill(0, end, oldEnd + runs.length)
  return end
}
