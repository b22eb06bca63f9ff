import type { Bytes } from '../../resp/bytes.ts'
import { integer } from '../arguments.ts'
import type { Call } from '../call.ts'
import { err, fail } from '../errors.ts'
import { INT64_MAX } from '../int64.ts'
import { longDoubleBits, multiplyLongDouble, parseLongDouble } from './long-double.ts'

const NOT_A_FLOAT = err('timeout is not a float or out of range')
const NOT_AN_INTEGER = err('timeout is not an integer or out of range')
const NEGATIVE = err('timeout is negative')

/** When a blocking command gives up, on the node's clock. Infinity for a timeout of 0, or one that no run can reach. */
export function blockUntilMs(call: Call, argument: Bytes, unit: 'seconds' | 'milliseconds'): number {
  const timeoutMs =
    unit === 'seconds' ? secondsAsMs(call, argument) : Number(integer(argument, NOT_AN_INTEGER))
  if (timeoutMs < 0) fail(NEGATIVE)
  const untilMs = call.node.host.unixMs + timeoutMs
  return timeoutMs > 0 && Number.isSafeInteger(untilMs) ? untilMs : Infinity
}

/** Rounds up. C's cast of what does not fit in 64 bits saturates on arm64, and is negative on x86-64. */
function secondsAsMs(call: Call, argument: Bytes): number {
  const bits = longDoubleBits(call.node)
  const seconds = parseLongDouble(argument, bits) ?? fail(NOT_A_FLOAT)
  const product = multiplyLongDouble(seconds, 1000n)
  const ceiling = product && -(-product.mantissa << BigInt(product.exponent))
  if (ceiling !== undefined && ceiling <= INT64_MAX) return Number(ceiling)
  return bits === 64 || seconds.mantissa < 0n ? -Infinity : Infinity
}
