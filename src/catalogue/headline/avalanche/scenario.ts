import type { Actor } from '../../../scenario/actor.ts'
import { mostRequestsAnswered, noFailedRequest } from '../../../scenario/checkers/no-failed-request.ts'
import { InputError } from '../../../scenario/input-error.ts'
import { MAX_REQUESTS, requestCount } from '../../../scenario/load.ts'
import type { Scenario, Variant } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { latencyQuantileUs, peakPerSecond, totalOf } from '../../../trace/sums.ts'
import { application, KEY_PREFIX, ROW_VALUE, type Strategy } from './cache.ts'
import { params, type Given, type Name } from './params.ts'
import { annotations, story } from './story.ts'
import { jitter, queueLock, rateLimit, refreshAhead, refreshPace, sameTtl, twoLevel } from './strategies.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const WARMING_LIMIT_MS = 60_000

function checkRequests(given: Given): void {
  const requests = requestCount(given)
  if (requests > MAX_REQUESTS) throw new InputError('too-many-requests', { requests, limit: MAX_REQUESTS })
}

function checkRefreshes(given: Given): void {
  checkRequests(given)
  const { gapMs, workers } = refreshPace(given)
  const refreshes = Math.floor(given.durationMs / Math.max(gapMs, given.dbQueryMs / workers))
  if (refreshes > MAX_REQUESTS) throw new InputError('too-many-refreshes', { refreshes, limit: MAX_REQUESTS })
}

function variant(strategy: (given: Given, actor: Actor) => Strategy): Variant<Name> {
  return {
    ignores: ['jitterMs'],
    checkLimits: checkRequests,
    plan: (given) => ({
      topology: singleNode(),
      database: {
        connections: given.dbConnections,
        queryMs: given.dbQueryMs,
        queueTimeoutMs: given.timeoutMs,
        initialValue: ROW_VALUE,
      },
      clients: { app: (actor) => application({ ...actor, ...strategy(given, actor), params: given }) },
      limitMs: WARMING_LIMIT_MS + given.durationMs + 2 * given.timeoutMs + given.dbQueryMs,
      bucketUs: given.durationMs > 60_000 ? 500_000 : 100_000,
    }),
  }
}

export const scenario: Scenario<Name> = {
  id: 'avalanche',
  related: ['breakdown', 'penetration', 'cache-outage', 'expiry'],
  params,
  variants: {
    'same-ttl': variant(sameTtl),
    jitter: { ...variant(jitter), ignores: [] },
    'refresh-ahead': { ...variant(refreshAhead), checkLimits: checkRefreshes },
    'rate-limit': variant(rateLimit),
    'queue-lock': variant(queueLock),
    'two-level': variant(twoLevel),
  },
  violations: ({ trace }) => noFailedRequest(trace),
  madeProgress: ({ trace }) => mostRequestsAnswered(trace),
  metrics: ({ trace: { data } }) => ({
    requests: totalOf(data.sums, 'requests'),
    failedRequests: totalOf(data.sums, 'failed'),
    degradedRequests: totalOf(data.sums, 'degraded'),
    staleAnswers: totalOf(data.sums, 'stale'),
    hitRate: totalOf(data.sums, 'hit') / totalOf(data.sums, 'requests'),
    peakDbQps: peakPerSecond(data.sums, 'dbQueries').count,
    p99LatencyMs: (latencyQuantileUs(data.sums, 0.99) ?? 0) / 1000,
  }),
  story,
  annotations,
  picture: { kind: 'load', keyPrefix: KEY_PREFIX },
  validation: {
    level: 'statistical',
    tolerances: {
      requests: { absolute: 0, relative: 0 },
      failedRequests: { absolute: 20, relative: 0.1 },
      degradedRequests: { absolute: 20, relative: 0.1 },
      staleAnswers: { absolute: 20, relative: 0.1 },
      hitRate: { absolute: 0.02, relative: 0 },
      peakDbQps: { absolute: 10, relative: 0.07 },
      p99LatencyMs: { absolute: 20, relative: 0.1 },
    },
  },
  text: { en, zh },
}
