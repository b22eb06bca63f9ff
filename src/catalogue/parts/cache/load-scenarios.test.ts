import { expect, test } from 'vitest'
import { play } from '../../testing/play.ts'

const metricsOf = async (...choices) => (await play(...choices)).metrics

test.each([
  ['breakdown', 'none', { dbQueryMs: 20 }, 'holds'],
  ['breakdown', 'mutex', { dbQueryMs: 1500 }, 'violated'],
  ['penetration', 'none', { attacksPerSecond: 200 }, 'holds'],
  ['penetration', 'id-check', { malformedShare: 1 }, 'holds'],
  ['penetration', 'cache-null', { absentIds: 1_000_000 }, 'violated'],
  ['penetration', 'bloom', { filterBits: 500 }, 'violated'],
  ['cache-outage', 'single-node', { dbConnections: 30 }, 'holds'],
  ['cache-outage', 'local-cache', { keys: 20_000 }, 'violated'],
  ['cache-outage', 'cluster', { dbConnections: 2 }, 'violated'],
  ['connection-pool', 'undersized', { requestsPerSecond: 4900 }, 'holds'],
  ['connection-pool', 'sized', { holdMs: 5 }, 'violated'],
])('%s %s with %o is %s', async (id, variant, params, verdict) => {
  expect((await play(id, variant, params)).verdict).toBe(verdict)
})

test.each([
  ['breakdown', 'none', { ttlMs: 5990 }, '', 'late-expiry'],
  ['avalanche', 'jitter', { keys: 10_000, requestsPerSecond: 1000 }, '', 'queue-growing'],
  ['avalanche', 'jitter', { keys: 10_000, requestsPerSecond: 1000, durationMs: 6000 }, '', 'climbing'],
  ['avalanche', 'jitter', { keys: 2, jitterMs: 3_600_000, requestsPerSecond: 10 }, '', 'no-miss'],
  ['avalanche', 'same-ttl', {}, 'pause:app@3000', 'frozen'],
  ['avalanche', 'jitter', {}, 'crash:app@7000', 'unanswered'],
  ['penetration', 'none', { attacksPerSecond: 550 }, '', 'attack-cut'],
  ['cache-outage', 'single-node', { crashAfterMs: 8900 }, '', 'no-outage'],
  ['cache-outage', 'single-node', {}, 'pause:app@0 resume:app@15000', 'no-outage'],
  ['connection-pool', 'undersized', { requestsPerSecond: 5100 }, '', 'queue-growing'],
  ['connection-pool', 'undersized', { durationMs: 50 }, '', 'too-short'],
  ['connection-pool', 'undersized', {}, 'crash:redis1@500', 'errors'],
])('%s %s with %o %s cannot tell: %s', async (id, variant, params, faults, reason) => {
  const run = await play(id, variant, params, 1, faults.match(/\S+/g) ?? [])
  expect(run.reason?.key).toBe(`unknown.${reason}`)
})

test.each([
  [1200, 'holds'],
  [3000, 'violated'],
])('users wait for an application that is frozen from 1000 to %d ms', async (untilMs, verdict) => {
  const faults = ['pause:app@1000', `resume:app@${untilMs}`]
  const run = await play('avalanche', 'jitter', { requestsPerSecond: 100 }, 1, faults)
  expect(run.verdict).toBe(verdict)
  expect(run.metrics.p99LatencyMs).toBeGreaterThan(100)
})

const valuesOf = ({ story }, key) => story.find((beat) => beat.key === key)?.values

test('keys are counted at their deadlines, and not when Redis gets round to them', async () => {
  const run = await play('avalanche', 'jitter', { keys: 10_000, requestsPerSecond: 100 })
  expect(Math.abs(valuesOf(run, 'expiring').count - 2500)).toBeLessThan(150)
})

test('keys that died with Redis do not expire, and writes that failed do not warm it', async () => {
  const few = { requestsPerSecond: 100 }
  expect(
    valuesOf(await play('avalanche', 'same-ttl', few, 1, ['crash:redis1@1000']), 'expiring'),
  ).toBeUndefined()
  expect(valuesOf(await play('avalanche', 'same-ttl', few, 1, ['crash:redis1@0']), 'not-warmed')).toEqual({
    count: 500,
  })
})

test('when timeouts stop, the story says how far the cache has come', async () => {
  const params = { keys: 10_000, requestsPerSecond: 800, ttlMs: 20_000, durationMs: 35_000 }
  const run = await play('avalanche', 'same-ttl', params)
  expect(valuesOf(run, 'recovered').count).toBe(run.metrics.failedRequests)
  expect(valuesOf(run, 'recovered').nextHitRate).toBeLessThan(0.6)
})

test('a mutex costs waiting, and a key without a TTL costs staleness', async () => {
  const mutex = await metricsOf('breakdown', 'mutex')
  expect(mutex).toMatchObject({ peakDbQps: 1, staleAnswers: 0 })
  expect(mutex.waitedRequests).toBeGreaterThan(390)
  const logical = await metricsOf('breakdown', 'logical-expiry')
  expect(logical).toMatchObject({ peakDbQps: 1, waitedRequests: 0 })
  expect(logical.oldestAnswerMs).toBeCloseTo(3400, -1)
  expect((await metricsOf('breakdown', 'never-expire')).oldestAnswerMs).toBeCloseTo(6000, -1)
})

test('attackers count apart from honest users, whom a filter never turns away', async () => {
  expect(await metricsOf('penetration', 'none')).toMatchObject({ requests: 4000, attackQueries: 4500 })
  expect((await metricsOf('penetration', 'bloom')).degradedRequests).toBe(0)
  expect((await metricsOf('penetration', 'rate-limit')).degradedRequests).toBeGreaterThan(50)
})

test('ten connections at 2 ms carry 5,000 requests a second, and no more', async () => {
  const { peakServedQps } = await metricsOf('connection-pool', 'undersized', { requestsPerSecond: 9000 })
  expect(peakServedQps).toBe(5000)
})
