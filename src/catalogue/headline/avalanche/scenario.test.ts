import { expect, test } from 'vitest'
import { FULL_DETAIL_EVENTS } from '../../../trace/recorder.ts'
import { totalOf } from '../../../trace/sums.ts'
import { play } from '../../testing/play.ts'

const ENDINGS = ['hit', 'database', 'waited', 'stale', 'degraded', 'failed']

test.each([
  ['jitter', { jitterMs: 100 }, 'violated'],
  ['same-ttl', { dbConnections: 100 }, 'holds'],
  ['same-ttl', { ttlMs: 60_000 }, 'violated'],
  ['same-ttl', { requestsPerSecond: 300 }, 'holds'],
  ['queue-lock', { keys: 3000 }, 'violated'],
  ['refresh-ahead', { keys: 5000 }, 'violated'],
  ['same-ttl', { dbConnections: 1000, dbQueryMs: 1500 }, 'violated'],
])('%s with %o is %s', async (variant, params, verdict) => {
  expect((await play('avalanche', variant, params)).verdict).toBe(verdict)
})

// A run that simulates everything is the reference. Reloads under way at the instant of comparison may differ.
test.each([
  ['same-ttl', {}],
  ['jitter', { jitterMs: 20_000 }],
  ['two-level', {}],
  ['refresh-ahead', {}],
  ['refresh-ahead', { dbConnections: 2, dbQueryMs: 100 }],
])('%s with %o leaves the same keys to expire whether or not time is skipped', async (variant, more) => {
  const params = { ttlMs: 20_000, requestsPerSecond: 1, ...more }
  const skipping = await play('avalanche', variant, { ...params, durationMs: 8000 })
  const whole = await play('avalanche', variant, { ...params, durationMs: 24_000 })
  expect(skipping.story[0]).toMatchObject({ key: 'skipped', values: { skippedMs: 16_000 } })
  expect(whole.story[0].key).toBe('warmed')
  const leftMs = ({ trace }, atMs) => {
    const writes = trace.all('key').filter(({ atUs, detail }) => detail.value && atUs <= atMs * 1000)
    return [...new Map(writes.map(({ detail }) => [detail.key, detail.expiresAtUs / 1000 - atMs])).values()]
  }
  const expected = leftMs(whole, 16_010)
  const gapsMs = leftMs(skipping, 10).map((ms, index) => Math.abs(ms - expected[index]))
  expect(gapsMs.length).toBeGreaterThanOrEqual(500)
  expect(gapsMs.filter((ms) => ms > 150).length).toBeLessThan(5)
})

test('each fix has its price', async () => {
  expect((await play('avalanche', 'rate-limit')).metrics.degradedRequests).toBeGreaterThan(100)
  expect((await play('avalanche', 'two-level')).metrics.staleAnswers).toBeGreaterThan(100)
  expect((await play('avalanche', 'queue-lock')).metrics.p99LatencyMs).toBeGreaterThan(100)
  expect((await play('avalanche', 'refresh-ahead')).metrics.hitRate).toBe(1)
})

test('the database starts no more queries than its connections allow', async () => {
  const { sums } = (await play('avalanche', 'same-ttl')).trace.data
  expect(Math.max(...sums.counts.dbStarted)).toBe(50)
  expect(totalOf(sums, 'dbQueries')).toBe(totalOf(sums, 'dbStarted') + totalOf(sums, 'dbTimeouts'))
})

test('past a million events the trace is a sample, and the verdict and metrics still count everything', async () => {
  const run = await play('avalanche', 'same-ttl', {
    requestsPerSecond: 50_000,
    durationMs: 12_000,
    ttlMs: 9000,
  })
  const { sums, sampledFromUs } = run.trace.data
  expect(run.trace.length).toBeLessThan(1.1 * FULL_DETAIL_EVENTS)
  expect(run.metrics.requests).toBe(600_000)
  expect(ENDINGS.reduce((sum, name) => sum + totalOf(sums, name), 0)).toBe(600_000)
  const proof = run.trace.event(run.violations[0].events[0])
  expect(proof.detail.name).toBe('request-failed')
  expect(proof.atUs).toBeGreaterThan(sampledFromUs)
})

test('too much work is refused before it starts', async () => {
  const heaviest = { requestsPerSecond: 100_000, durationMs: 600_000 }
  await expect(play('avalanche', 'same-ttl', heaviest)).rejects.toThrow(/60,000,000 requests.*12,000,000/)
  const restless = { keys: 1_000_000, ttlMs: 1, dbConnections: 100_000, dbQueryMs: 1 }
  await expect(play('avalanche', 'refresh-ahead', restless)).rejects.toThrow(/refreshes/)
})
