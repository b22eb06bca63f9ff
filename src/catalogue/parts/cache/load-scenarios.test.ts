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
