import type { Place } from './geohash.ts'
import { asin, cos, sin } from './trigonometry.ts'

export const EARTH_RADIUS_M = 6_372_797.560856
export const RADIANS_PER_DEGREE = Math.PI / 180

function radiansBetween(fromDegrees: number, toDegrees: number): number {
  return toDegrees * RADIANS_PER_DEGREE - fromDegrees * RADIANS_PER_DEGREE
}

export function northSouthDistanceM(from: Place, to: Place): number {
  return EARTH_RADIUS_M * Math.abs(radiansBetween(from.latitude, to.latitude))
}

/** The haversine formula. Its operations come in Redis's order, since STOREDIST shows every bit. */
export function distanceM(from: Place, to: Place): number {
  const across = sin(radiansBetween(from.longitude, to.longitude) / 2)
  if (across === 0) return northSouthDistanceM(from, to)
  const along = sin(radiansBetween(from.latitude, to.latitude) / 2)
  const narrowing = cos(from.latitude * RADIANS_PER_DEGREE) * cos(to.latitude * RADIANS_PER_DEGREE)
  const haversine = along * along + narrowing * across * across
  return 2 * EARTH_RADIUS_M * asin(Math.min(Math.sqrt(haversine), 1))
}
