import type { Bytes } from '../../resp/bytes.ts'
import { bitLength, roundTo, ZERO, type Binary, type FloatFormat } from './binary.ts'

const LITERAL =
  /^([ \t-\r]*)([+-]?)(?:(inf(?:inity)?)|(nan(?:\(\w*\))?)|0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?(?:p([+-]?\d+))?|(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?)/i

// No halfway point of any format has this many digits, so those beyond it count only as "some more".
const TELLING_DIGITS = 12_000

/** The number at the start of some text, as C's `strtod` family reads it. */
export interface Literal {
  /** Leading spaces included. */
  readonly length: number
  readonly hasSpace: boolean
  readonly isNegative: boolean
  /** Rounded, and without its sign. */
  readonly size: Binary | 'inf' | 'nan'
  /** It overflowed to infinity, or underflowed to zero. */
  readonly isOutOfRange: boolean
}

export function readLiteral(bytes: Bytes, format: FloatFormat): Literal | undefined {
  const match = LITERAL.exec(bytes)
  if (!match) return undefined
  const [text, space, sign, inf, nan, hexWhole, hexPart, hexPower, whole, part, power] = match
  const head = { length: text.length, hasSpace: space !== '', isNegative: sign === '-' }
  if (inf || nan) return { ...head, size: inf ? 'inf' : 'nan', isOutOfRange: false }

  const fraction = hexPart ?? part ?? ''
  const all = ((hexWhole ?? whole) + fraction).replace(/^0+/, '')
  if (all === '') return { ...head, size: ZERO, isOutOfRange: false }
  const digits = all.slice(0, TELLING_DIGITS) + (/[^0]/.test(all.slice(TELLING_DIGITS)) ? '1' : '')
  const places = all.length - digits.length - fraction.length
  const size =
    hexWhole === undefined
      ? fromDecimal(digits, bounded(power) + places, format)
      : roundTo(format, { mantissa: BigInt(`0x${digits}`), exponent: bounded(hexPower) + 4 * places })
  return { ...head, size: size ?? 'inf', isOutOfRange: !size || size.mantissa === 0n }
}

/** Redis takes a float only if it is the whole argument, in range, and a number. */
export function isAcceptable(literal: Literal, bytes: Bytes): boolean {
  return (
    literal.length === bytes.length && !literal.hasSpace && !literal.isOutOfRange && literal.size !== 'nan'
  )
}

function bounded(power = '0'): number {
  return Math.max(-1e12, Math.min(1e12, Number(power)))
}

function fromDecimal(digits: string, power: number, format: FloatFormat): Binary | undefined {
  // A decimal digit is more than three bits, which settles absurd powers without computing them.
  const order = digits.length + power
  if (3 * (order - 1) > format.maxExponent) return undefined
  if (3 * order < -format.maxExponent - format.bits) return ZERO
  if (power >= 0) return roundTo(format, { mantissa: BigInt(digits) * 5n ** BigInt(power), exponent: power })

  const divisor = 5n ** BigInt(-power)
  const shift = bitLength(divisor) + format.bits + 2
  const dividend = BigInt(digits) << BigInt(shift)
  const remainderBit = dividend % divisor === 0n ? 0n : 1n
  return roundTo(format, { mantissa: (dividend / divisor) | remainderBit, exponent: power - shift })
}
