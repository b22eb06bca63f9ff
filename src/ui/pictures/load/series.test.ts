import fc from 'fast-check'
import { expect, test } from 'vitest'
import { buildLives } from '../../../catalogue/parts/cache/lives.ts'
import { addCount } from '../../../trace/sums.ts'
import { sampleEvenly } from '../chart/framed.ts'
import { viewOf } from '../chart/testing/runs.ts'
import { livesOf } from './expiry-chart.tsx'
import { loadPacing } from './load-picture.tsx'
import { buildSeries, seriesOf, sliceAt } from './series.ts'

test('a steady load is level wherever it starts and stops within a bucket', () => {
  const ms = (min, max) => fc.integer({ min, max }).map((count) => count * 1000)
  fc.assert(
    fc.property(ms(0, 1500), ms(1, 40_000), ms(0, 3000), (fromUs, durationUs, trailUs) => {
      const sums = { bucketUs: 100_000, counts: {}, latencies: [] }
      const toUs = fromUs + durationUs
      for (let atUs = fromUs; atUs < toUs; atUs += 1000)
        for (const name of ['requests', 'dbQueries']) addCount(sums, name, atUs, 1)
      const { slices } = buildSeries(sums, { fromUs, toUs }, toUs + trailUs)

      expect([...slices.map((slice) => slice.fromUs), toUs + trailUs]).toEqual([
        0,
        ...slices.map((slice) => slice.toUs),
      ])
      for (const slice of slices) {
        const loadedUs = Math.min(slice.toUs, toUs) - Math.max(slice.fromUs, fromUs)
        expect(slice.queriesPerSecond).toBeCloseTo(loadedUs > 0 ? 1000 : 0)
        expect(loadedUs > 0 ? loadedUs : Infinity).toBeGreaterThanOrEqual(Math.min(durationUs, 50_000))
      }
    }),
    { seed: 1 },
  )
})

test('the queue is what arrived, less what started or timed out', () => {
  const counts = { requests: [99, 99, 99], dbQueries: [10, 5], dbStarted: [2, 2, 2], dbTimeouts: [0, 0, 9] }
  const series = buildSeries({ bucketUs: 100, counts, latencies: [] }, { fromUs: 0, toUs: 300 }, 300)
  expect([0, 100, 300].map((atUs) => sliceAt(series, atUs).queued)).toEqual([8, 11, 0])
})

test('a life ends at its deadline, or sooner if the key is written or removed', () => {
  const set = (atUs, key, expiresAtUs) => ({ atUs, detail: { db: 0, key, value: {}, expiresAtUs } })
  const rows = buildLives(
    [
      set(0, 'item:1', 100),
      set(0, 'item:2', 100),
      set(0, 'lock:1', 100),
      set(60, 'item:2', 160),
      { atUs: 130, detail: { db: 0, key: 'item:1', removed: 'expired' } },
      { atUs: 150, detail: { flushed: true } },
    ],
    'item:',
  )
  expect(rows).toEqual([
    [
      { fromUs: 0, toUs: 60, runsOut: false },
      { fromUs: 60, toUs: 150, runsOut: false },
    ],
    [{ fromUs: 0, toUs: 100, runsOut: true }],
  ])
})

test('the chart counts every key, even if the trace began to sample before it had seen them all', async () => {
  const run = await viewOf('avalanche', 'same-ttl', { keys: 50, durationMs: 100 })
  const { rows, keys } = livesOf({ ...run, setup: { ...run.setup, params: { keys: 1_000_000 } } })
  expect([rows.length, keys]).toEqual([50, 1_000_000])
})

test('the beat about the database’s peak stands where the chart shows that peak', async () => {
  const run = await viewOf('breakdown', 'none')
  const { atUs, values } = run.judgement.story.find(({ key }) => key === 'overloaded')
  expect(values.spanMs).toBe(500)
  expect(sliceAt(seriesOf(run), atUs).queriesPerSecond).toBeGreaterThan(900)
})

test('a sample of rows spans them all', () => {
  expect(sampleEvenly([0, 1, 2, 3, 4, 5, 6, 7, 8], 3)).toEqual([1, 4, 7])
})

test('one TTL is a cliff, and steps visit every beat', async () => {
  const run = await viewOf('avalanche', 'same-ttl')
  const ttlUs = run.setup.params.ttlMs * 1000
  expect([ttlUs - 5000, ttlUs + 5000].map(livesOf(run).aliveAt)).toEqual([run.setup.params.keys, 0])
  expect(sliceAt(seriesOf(run), ttlUs / 2).shares.hit).toBe(1)
  const beatsUs = run.judgement.story.map(({ atUs }) => atUs)
  expect([...loadPacing(run).stopsUs]).toEqual(expect.arrayContaining([0, ...beatsUs, run.trace.data.endUs]))
})
