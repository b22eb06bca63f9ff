import { predictedRate, type FilterShape } from '../../catalogue/parts/bloom-filter.ts'
import { countLeading } from '../../trace/trace.ts'

/**
 * Two standard deviations of the rate that so many probes measure, about the predicted one. Two things are left to
 * chance: which ids are asked about, and how many bits the items happened to set.
 */
export function samplingError(items: number, shape: FilterShape, probes: number): number {
  const { bits, hashes } = shape
  const rate = predictedRate(items, shape)
  const load = (hashes * items) / bits
  const clear = Math.exp(-load)
  const fillVariance = Math.max(0, clear * (1 - (1 + load) * clear)) / bits
  const ratePerFill = hashes * (1 - clear) ** (hashes - 1)
  return 2 * Math.sqrt((rate * (1 - rate)) / probes + ratePerFill ** 2 * fillVariance)
}

/** The most items, up to `limit`, at which theory keeps the rate within the target. */
export function itemsWithin(targetRate: number, shape: FilterShape, limit: number): number {
  return countLeading(limit, (index) => predictedRate(index + 1, shape) <= targetRate)
}
