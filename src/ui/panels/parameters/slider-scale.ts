import type { ParamSpec } from '../../../scenario/scenario.ts'

/** A range wider than this many times its start is spread by ratio, not by difference. */
const WIDE = 100
const LINEAR_STEPS = 100
const MANTISSAS = [10, 12, 15, 20, 25, 30, 40, 50, 60, 70, 80, 90]

/** Each power of two, and halfway to the next. */
function roundSizes(max: number): number[] {
  const sizes: number[] = []
  for (let size = 1; size < max; size *= 2) sizes.push(size, size * 1.5)
  return sizes
}

function hasFractions(spec: ParamSpec): boolean {
  return spec.unit === 'ratio' || !Number.isInteger(spec.default)
}

function spread(spec: ParamSpec): number[] {
  const { min, max, unit } = spec
  if (unit === 'bytes' && max / Math.max(1, min) > WIDE) return roundSizes(max)
  const least = min > 0 ? min : hasFractions(spec) ? max / 1000 : 1
  if (min < 0 || max / least <= WIDE) {
    const step = Math.max(10 ** Math.ceil(Math.log10((max - min) / LINEAR_STEPS)), hasFractions(spec) ? 0 : 1)
    const first = Math.ceil(min / step)
    return Array.from({ length: LINEAR_STEPS + 1 }, (_, index) =>
      Number(((first + index) * step).toPrecision(12)),
    )
  }
  const values: number[] = []
  for (let power = Math.floor(Math.log10(least)); 10 ** power < max; power++) {
    values.push(...MANTISSAS.map((mantissa) => Number(`${mantissa}e${power - 1}`)))
  }
  return values
}

/** The values that a slider offers, rising: round numbers, both ends, and those in `also`. */
export function sliderValues(spec: ParamSpec, also: readonly number[]): number[] {
  const { min, max } = spec
  return [...new Set([min, max, ...also, ...spread(spec)])]
    .filter((value) => value >= min && value <= max && (hasFractions(spec) || Number.isInteger(value)))
    .sort((one, other) => one - other)
}
