import type { Bytes } from '../../../resp/bytes.ts'
import { INT64_MIN } from '../../int64.ts'
import { murmurHash } from './murmur.ts'

const INDEX_BITS = 14
const RANK_BITS = 64 - INDEX_BITS
export const REGISTER_COUNT = 1 << INDEX_BITS
/** 1 / (2 ln 2). */
const ALPHA = 0.7213475204444817

const trailingZeros = (bits: number): number => 31 - Math.clz32(bits & -bits)

/** The hash's low bits choose a register. The rank is the position of the lowest one among the rest. */
export function observe(element: Bytes): { readonly register: number; readonly rank: number } {
  const { high, low } = murmurHash(element)
  const rest = low >>> INDEX_BITS
  const zeros = rest ? trailingZeros(rest) : high ? 32 - INDEX_BITS + trailingZeros(high) : RANK_BITS
  return { register: low & (REGISTER_COUNT - 1), rank: zeros + 1 }
}

/** Corrects for the share of registers that are still zero. */
function sigma(share: number): number {
  if (share === 1) return Infinity
  for (let sum = share, power = share, weight = 1; ; weight *= 2) {
    power *= power
    const next = sum + power * weight
    if (next === sum) return sum
    sum = next
  }
}

/** Corrects for saturation, given the share of registers that are below the highest rank. */
function tau(share: number): number {
  if (share === 0 || share === 1) return 0
  for (let sum = 1 - share, root = share, weight = 0.5; ; weight /= 2) {
    root = Math.sqrt(root)
    const next = sum - (1 - root) * (1 - root) * weight
    if (next === sum) return sum / 3
    sum = next
  }
}

/** The improved estimator of Ertl, "New cardinality estimation algorithms for HyperLogLog sketches" (2017). */
export function estimate(registers: Uint8Array): bigint {
  const withRank = new Uint32Array(64)
  for (let register = 0; register < REGISTER_COUNT; register++) withRank[registers[register]!]!++
  let sum = REGISTER_COUNT * tau(1 - withRank[RANK_BITS + 1]! / REGISTER_COUNT)
  for (let rank = RANK_BITS; rank > 0; rank--) sum = (sum + withRank[rank]!) / 2
  sum += REGISTER_COUNT * sigma(withRank[0]! / REGISTER_COUNT)
  const count = Math.round((ALPHA * REGISTER_COUNT * REGISTER_COUNT) / sum)
  // Only forged registers overflow. This is what rounding then gives on x86-64.
  return count < 2 ** 63 ? BigInt(count) : INT64_MIN
}
