import { expect, test } from 'vitest'
import { DEFAULT_START_UNIX_MS } from '../../sim/network.ts'
import { Deployment } from './testing/deployment.ts'

// The expected figures are medians of real Sentinels, Redis 7.0.15 on loopback, after a SIGKILL of the master.

const SEEDS = Array.from({ length: 41 }, (_, index) => index + 1)

function errorOfMedian(samplesMs: number[], realMs: number) {
  const medianMs = samplesMs.toSorted((one, other) => one - other)[samplesMs.length >> 1]!
  return Math.abs(medianMs / realMs - 1)
}

/** Real runs begin anywhere in a second of the wall clock, so these do too. */
function crashEarly(seed: number, downAfterMs: number) {
  const startUnixMs = DEFAULT_START_UNIX_MS + Math.floor((1000 * seed) / SEEDS.length)
  return new Deployment(seed, { downAfterMs }, startUnixMs).wait(100).crash('redis1')
}

// The Sentinels were 1.6 s old at the crash. 25 runs each, but 8 at 60,000.
test.each([
  [1, 1290],
  [30, 1321],
  [100, 1359],
  [500, 1749],
  [1000, 2248],
  [3000, 4250],
  [10_000, 10_584],
  [60_000, 60_649],
])('at down-after %i ms, the first +switch-master comes about %i ms after a crash', (downAfterMs, realMs) => {
  const samplesMs = SEEDS.map((seed) => crashEarly(seed, downAfterMs).msUntil('+switch-master'))
  expect(errorOfMedian(samplesMs, realMs)).toBeLessThan(0.05)
})

// 45 runs at down-after 1,000 ms, with the crash anywhere in the first 10 s.
test.each([
  ['+sdown', 1047],
  ['+odown', 1143],
  ['+elected-leader', 1213],
  ['+promoted-slave', 2184],
  ['+switch-master', 2259],
])('%s comes about %i ms after a crash', (event, realMs) => {
  const samplesMs = SEEDS.map((seed) =>
    new Deployment(seed)
      .wait(seed * 240)
      .crash('redis1')
      .msUntil(event),
  )
  expect(errorOfMedian(samplesMs, realMs)).toBeLessThan(0.05)
})

test('fewer than 5% of failovers need a second election', () => {
  const isSlow = (seed: number) => new Deployment(seed).crash('redis1').msUntil('+switch-master') > 6000
  expect(Array.from({ length: 200 }, (_, seed) => seed).filter(isSlow).length).toBeLessThan(10)
})

// INFO counts a link's downtime in whole seconds of the wall clock. Real Sentinels aborted in 12 of 50 runs.
test('at a tiny down-after, a crash late in a second makes every replica look too long unlinked', () => {
  const aborts = (atMs: number) =>
    new Deployment(1, { downAfterMs: 1 })
      .wait(atMs)
      .crash('redis1')
      .msUntil('-failover-abort-no-good-slave', 1000) < 1000
  expect([aborts(100), aborts(950)]).toEqual([false, true])
})
