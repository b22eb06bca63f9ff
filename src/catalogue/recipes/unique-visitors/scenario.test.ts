import { expect, test } from 'vitest'
import { play } from '../../testing/play.ts'

test('a set and a bitmap are exact; a HyperLogLog is smallest, and at times over 0.81% off', async () => {
  const [set, bitmap, estimate] = await Promise.all(
    ['set', 'bitmap', 'hyperloglog'].map(async (name) => (await play('unique-visitors', name)).metrics),
  )
  expect([set.worstErrorRate, bitmap.worstErrorRate]).toEqual([0, 0])
  expect(set.bytesPerDay).toBeGreaterThan(bitmap.bytesPerDay)
  expect(bitmap.bytesPerDay).toBeGreaterThan(estimate.bytesPerDay)
  expect(estimate.typicalErrorRate).toBeLessThan(0.0081)
  expect(estimate.worstErrorRate).toBeGreaterThan(0.0081)
})
