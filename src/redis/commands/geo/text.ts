import type { Bytes } from '../../../resp/bytes.ts'
import { doubleReply, type Reply } from '../../../resp/reply.ts'
import { keyword } from '../../arguments.ts'
import { err, fail, NOT_A_FLOAT } from '../../errors.ts'
import { binaryFromDouble, magnitude, shiftRounded } from '../../numbers/binary.ts'
import { formatDouble, parseDouble } from '../../numbers/double.ts'
import { formatDoubleAsLong } from '../../numbers/long-double.ts'
import { MAX_LATITUDE, MAX_LONGITUDE, type Place } from './geohash.ts'
import type { Shape } from './shape.ts'

const BAD_UNIT = err('unsupported unit provided. please use M, KM, FT, MI')
const UNITS_M = new Map(Object.entries({ m: 1, km: 1000, ft: 0.3048, mi: 1609.34 }))

/** The size of `value * 10 ** scale`, rounded half to even, with a point before its last `places` digits. */
function fixedPoint(value: number, scale: number, places: number): Bytes {
  const { mantissa, exponent } = binaryFromDouble(value)
  const scaled = magnitude(mantissa) * 10n ** BigInt(scale)
  const whole = exponent < 0 ? shiftRounded(scaled, -exponent) : scaled << BigInt(exponent)
  const digits = String(whole).padStart(places + 1, '0')
  return `${digits.slice(0, -places)}.${digits.slice(-places)}`
}

/** C's `%f`. */
function showDegrees(value: number): Bytes {
  if (!Number.isFinite(value)) return formatDouble(value)
  return (value < 0 || Object.is(value, -0) ? '-' : '') + fixedPoint(value, 6, 6)
}

/** Redis scales a distance as a double, and rounds only then. */
export function showDistance(distance: number): Bytes {
  return fixedPoint(distance * 10_000, 0, 4)
}

export function showPlace({ longitude, latitude }: Place): Reply {
  return [longitude, latitude].map((degrees) => doubleReply(formatDoubleAsLong(degrees)))
}

export function parsePlace(words: readonly Bytes[]): Place {
  const longitude = parseDouble(words[0]!) ?? fail(NOT_A_FLOAT)
  const latitude = parseDouble(words[1]!) ?? fail(NOT_A_FLOAT)
  if (Math.abs(longitude) > MAX_LONGITUDE || Math.abs(latitude) > MAX_LATITUDE)
    fail(err(`invalid longitude,latitude pair ${showDegrees(longitude)},${showDegrees(latitude)}`))
  return { longitude, latitude }
}

export function parseUnitM(unit: Bytes): number {
  return UNITS_M.get(keyword(unit)) ?? fail(BAD_UNIT)
}

function parseLength(word: Bytes, name: string): number {
  return parseDouble(word) ?? fail(err(`need numeric ${name}`))
}

export function parseCircle(words: readonly Bytes[]): Shape {
  const radius = parseLength(words[0]!, 'radius')
  if (radius < 0) fail(err('radius cannot be negative'))
  return { radius, unitM: parseUnitM(words[1]!) }
}

export function parseBox(words: readonly Bytes[]): Shape {
  const width = parseLength(words[0]!, 'width')
  const height = parseLength(words[1]!, 'height')
  if (width < 0 || height < 0) fail(err('height or width cannot be negative'))
  return { width, height, unitM: parseUnitM(words[2]!) }
}
