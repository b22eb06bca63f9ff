import type { Bytes } from '../../../resp/bytes.ts'

export const MAX_LONGITUDE = 180
/** Where the Web Mercator map ends. */
export const MAX_LATITUDE = 85.05112878
/** A score has this many bits of each coordinate. */
export const FINEST_STEP = 26
const ALPHABET = '0123456789bcdefghjkmnpqrstuvwxyz'

/** In degrees. */
export interface Place {
  readonly longitude: number
  readonly latitude: number
}

/** A box of the grid that halves the map `step` times each way. A place on the far edge is just outside the grid. */
export interface Cell {
  readonly column: number
  readonly row: number
  readonly step: number
}

export interface Area {
  readonly west: number
  readonly east: number
  readonly south: number
  readonly north: number
}

export function cellAt({ longitude, latitude }: Place, step: number, maxLatitude = MAX_LATITUDE): Cell {
  const index = (degrees: number, max: number): number =>
    Math.floor(((degrees + max) / (2 * max)) * (1 << step))
  return { column: index(longitude, MAX_LONGITUDE), row: index(latitude, maxLatitude), step }
}

export function areaOf({ column, row, step }: Cell): Area {
  const edge = (index: number, max: number): number => ((index >>> 0) / (1 << step)) * (2 * max) - max
  return {
    west: edge(column, MAX_LONGITUDE),
    east: edge(column + 1, MAX_LONGITUDE),
    south: edge(row, MAX_LATITUDE),
    north: edge(row + 1, MAX_LATITUDE),
  }
}

/** The grid wraps around both ways. */
export function neighbour({ column, row, step }: Cell, eastwards: number, northwards: number): Cell {
  const move = (index: number, by: number): number => (by === 0 ? index : (index + by) & ((1 << step) - 1))
  return { column: move(column, eastwards), row: move(row, northwards), step }
}

/** The bits of the column and the row, in turns. */
export function hashOf({ column, row }: Cell): bigint {
  const spread = (index: number): bigint => BigInt(Number.parseInt(index.toString(2), 4))
  return (spread(column) << 1n) | spread(row)
}

/** The scores inside a cell: from the first up to, but not including, the second. */
export function scoresOf(cell: Cell): [number, number] {
  const shift = BigInt(2 * (FINEST_STEP - cell.step))
  const hash = hashOf(cell)
  return [Number(hash << shift), Number((hash + 1n) << shift)]
}

/** The middle of the cell that a score names. A score that no place has is forced into 64 bits, as arm64 does it. */
export function placeOf(score: number): Place {
  const isTooHigh = score >= 2 ** 64
  const high = isTooHigh ? -1 : Math.max(score, 0) / 2 ** 32
  const low = isTooHigh ? -1 : Math.max(score, 0)
  const gather = (first: number): number => {
    let index = 0
    for (let bit = 0; bit < 16; bit++) {
      const from = first + 2 * bit
      index |= (((low >>> from) & 1) << bit) | (((high >>> from) & 1) << (bit + 16))
    }
    return index
  }
  const { west, east, south, north } = areaOf({ column: gather(1), row: gather(0), step: FINEST_STEP })
  return {
    longitude: Math.min((west + east) / 2, MAX_LONGITUDE),
    latitude: Math.min((south + north) / 2, MAX_LATITUDE),
  }
}

/** The standard geohash, whose map reaches the poles. Redis has bits for ten letters, and adds a zero. */
export function geohashText(place: Place): Bytes {
  const hash = hashOf(cellAt(place, FINEST_STEP, 90))
  const letters = Array.from({ length: 10 }, (_, at) => ALPHABET[Number((hash >> BigInt(47 - 5 * at)) & 31n)])
  return `${letters.join('')}0`
}
