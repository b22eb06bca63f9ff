import { expect, test } from 'vitest'
import { play } from '../../testing/play.ts'

test('two thirds of the loss come after the network has healed', async () => {
  const { metrics } = await play('split-brain', 'default')
  expect(metrics.demotionMs / 1000).toBeCloseTo(10, 0)
  expect(metrics.lostAfterHealing / metrics.lostWrites).toBeCloseTo(2 / 3, 1)
})

test.each([1, 3])('a maximum lag of %i s bounds the loss', async (maxLagSeconds) => {
  const { metrics } = await play('split-brain', 'min-replicas', { maxLagSeconds, writesPerSecond: 10 })
  expect(metrics.lostWrites).toBeGreaterThanOrEqual(10 * (maxLagSeconds - 1))
  expect(metrics.lostWrites).toBeLessThanOrEqual(10 * (maxLagSeconds + 2))
  expect(metrics.lostAfterHealing).toBe(0)
})

test('a cut shorter than down-after loses nothing', async () => {
  const run = await play('split-brain', 'default', { downAfterMs: 8000, writesPerSecond: 10 })
  expect([run.verdict, run.madeProgress, run.metrics.failoverMs]).toEqual(['holds', true, null])
  expect(run.story.map(({ key }) => key)).toEqual(['writes', 'cut', 'healed', 'finds-all'])
})

test.each([1500, 2000, 2500, 3000, 4000, 12_000])(
  'the client reads back from the true master after a cut of %i ms',
  async (cutForMs) => {
    const { verdict, trace } = await play('split-brain', 'default', { cutForMs, writesPerSecond: 5 })
    expect(verdict).toBe(trace.logs('+promoted-slave').length > 0 ? 'violated' : 'holds')
  },
)
