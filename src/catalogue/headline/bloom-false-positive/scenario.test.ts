import { expect, test } from 'vitest'
import { play, seeds } from '../../testing/play.ts'

const ID = 'bloom-false-positive'

test.each([
  { items: 100, bits: 512, hashes: 1 },
  { items: 100, bits: 1024, hashes: 16 },
  { items: 300, bits: 2310, hashes: 4 },
  { items: 1000, bits: 4096, hashes: 7 },
  { items: 2000, bits: 10_007, hashes: 3 },
  { items: 3000, bits: 2 ** 20, hashes: 1 },
])('the measured rate matches the theory for %o', async (shape) => {
  const rates = []
  let predicted
  for (const seed of seeds(12)) {
    const { metrics } = await play(ID, 'sized', { ...shape, probes: 2000 }, seed)
    rates.push(metrics.falsePositiveRate)
    predicted = metrics.predictedRate
  }
  // Across seeds, the spread has both sources of error: which bits the items set, and which the probes hit.
  const mean = rates.reduce((sum, rate) => sum + rate) / rates.length
  const variance = rates.reduce((sum, rate) => sum + (rate - mean) ** 2, 0) / (rates.length - 1)
  expect(predicted).toBeCloseTo(
    (1 - Math.exp((-shape.hashes * shape.items) / shape.bits)) ** shape.hashes,
    12,
  )
  expect(Math.abs(mean - predicted)).toBeLessThan(4 * Math.sqrt(variance / rates.length))
})

test.each([
  ['sized', { items: 2000 }, ['false-positives']],
  ['sized', { deletes: 20 }, ['false-negative']],
  ['overfilled', { bits: 16_384 }, []],
  ['overfilled', { targetRate: 0.5 }, []],
  ['delete-bits', { deletes: 0 }, []],
])('%s with %o breaks %o', async (variant, params, kinds) => {
  expect((await play(ID, variant, params)).violations.map(({ kind }) => kind)).toEqual(kinds)
})

test('Redis says yes exactly when added items set all of a probe’s bits', async () => {
  const { trace } = await play(ID, 'overfilled')
  const set = new Set(trace.facts('bloom-added').flatMap(({ detail }) => detail.bits))
  expect(trace.facts('bloom-filled')[0].detail.bitsSet).toBe(set.size)
  for (const { detail } of trace.facts('bloom-probed')) {
    expect(detail.saidYes).toBe(detail.bits.every((bit) => set.has(bit)))
  }
})
