import type { Bytes } from '../resp/bytes.ts'
import { integerReply } from '../resp/reply.ts'

/** An exact integer: a `number` whenever that is safe, as in a reply, so `===` and `<` work across both forms. */
export type Int64 = number | bigint

export const INT64_MAX = (1n << 63n) - 1n
export const INT64_MIN = -(1n << 63n)

const DECIMAL = /^(?:0|-?[1-9]\d{0,18})$/
const ALWAYS_SAFE_DIGITS = 15

/** Undefined if the value needs more than 64 bits. */
export function toInt64(value: bigint): Int64 | undefined {
  return value < INT64_MIN || value > INT64_MAX ? undefined : integerReply(value)
}

/** Reads an integer as strictly as `string2ll`: no spaces, plus sign or leading zeros. */
export function parseInt64(bytes: Bytes): Int64 | undefined {
  if (!DECIMAL.test(bytes)) return undefined
  return bytes.length <= ALWAYS_SAFE_DIGITS ? Number(bytes) : toInt64(BigInt(bytes))
}

/** Undefined on overflow. */
export function addInt64(one: Int64, other: Int64): Int64 | undefined {
  if (typeof one === 'number' && typeof other === 'number' && Number.isSafeInteger(one + other))
    return one + other
  return toInt64(BigInt(one) + BigInt(other))
}

/** Undefined on overflow. */
export function multiplyInt64(one: Int64, other: Int64): Int64 | undefined {
  if (typeof one === 'number' && typeof other === 'number' && Number.isSafeInteger(one * other))
    return one * other
  return toInt64(BigInt(one) * BigInt(other))
}
