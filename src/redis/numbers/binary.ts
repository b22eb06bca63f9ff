/** An exact finite number: `mantissa * 2 ** exponent`. */
export interface Binary {
  readonly mantissa: bigint
  readonly exponent: number
}

/** An IEEE 754 format. */
export interface FloatFormat {
  readonly bits: number
  /** Every finite number is below 2 to this power. */
  readonly maxExponent: number
}

export const ZERO: Binary = { mantissa: 0n, exponent: 0 }

export function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value
}

export function bitLength(value: bigint): number {
  const hex = magnitude(value).toString(16)
  return (hex.length - 1) * 4 + 32 - Math.clz32(Number.parseInt(hex[0]!, 16))
}

/** `value / 2 ** count` to the nearest integer, and to the even one from halfway. */
export function shiftRounded(value: bigint, count: number): bigint {
  if (count <= 0) return value << BigInt(-count)
  const floor = value >> BigInt(count)
  const rest = value - (floor << BigInt(count))
  const half = 1n << BigInt(count - 1)
  return rest > half || (rest === half && (floor & 1n) === 1n) ? floor + 1n : floor
}

/** The nearest number of the format, subnormal if need be. Undefined on overflow. */
export function roundTo({ bits, maxExponent }: FloatFormat, exact: Binary): Binary | undefined {
  const length = bitLength(exact.mantissa)
  const exponent = Math.max(exact.exponent + length - bits, 3 - maxExponent - bits)
  if (length === 0 || exponent - exact.exponent > length) return ZERO
  const mantissa = shiftRounded(exact.mantissa, exponent - exact.exponent)
  return exponent + bitLength(mantissa) > maxExponent ? undefined : { mantissa, exponent }
}

const view = new DataView(new ArrayBuffer(8))
const HIDDEN_BIT = 1n << 52n
const LEAST_EXPONENT = -1074

/** The number must be finite. */
export function binaryFromDouble(value: number): Binary {
  view.setFloat64(0, Math.abs(value))
  const raw = view.getBigUint64(0)
  const steps = Math.max(0, Number(raw >> 52n) - 1)
  const mantissa = raw - BigInt(steps) * HIDDEN_BIT
  return { mantissa: value < 0 ? -mantissa : mantissa, exponent: LEAST_EXPONENT + steps }
}

/** For what `roundTo` made a double of, without its sign. */
export function doubleFromBinary({ mantissa, exponent }: Binary): number {
  if (mantissa === 0n) return 0
  view.setBigUint64(0, BigInt(exponent - LEAST_EXPONENT) * HIDDEN_BIT + mantissa)
  return view.getFloat64(0)
}
