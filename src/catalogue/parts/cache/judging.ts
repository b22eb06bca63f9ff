import {
  closingUsOf,
  keptUp,
  noFailedRequest,
  type LoadPeriod,
} from '../../../scenario/checkers/no-failed-request.ts'
import { needs, type Evidence, type Ruling } from '../../../scenario/checkers/ruling.ts'
import { DATABASE_SUMS, requestCount, skippedMsOf } from '../../../scenario/load.ts'
import type { Metrics, Run, Tolerance } from '../../../scenario/scenario.ts'
import { latencyQuantileUs, peakPerSecond, totalOf, type SumsData } from '../../../trace/sums.ts'
import { CACHE_WARMED, dbCapacityQps } from './cache.ts'

type LoadName = 'requestsPerSecond' | 'durationMs' | 'dbConnections' | 'dbQueryMs'

export function loadOf({ trace, params }: Run<'durationMs'>): LoadPeriod {
  const fromUs = trace.facts(CACHE_WARMED)[0]?.atUs ?? 0
  return { fromUs, toUs: fromUs + params.durationMs * 1000 }
}

export function databaseKeptUp(
  { trace, params }: Run<LoadName>,
  stretch: LoadPeriod,
  reasonKey: string,
): Evidence[] {
  return keptUp(trace, stretch, { ...DATABASE_SUMS, connections: params.dbConnections }, reasonKey)
}

/** No request to the cache times out, in a run that shows its `situation` and does not stop short of the trouble. */
export function checkLoad(run: Run<LoadName>, situation: readonly Evidence[]): Ruling {
  return noFailedRequest(run.trace, requestCount(run.params), [
    ...situation,
    ...databaseKeptUp(run, loadOf(run), 'unknown.queue-growing'),
  ])
}

/** Whether anything was asked of the database, or any request went without a fresh value from Redis. */
export function sawMisses({ trace: { data } }: Pick<Run, 'trace'>): boolean {
  return totalOf(data.sums, 'dbQueries') > 0 || totalOf(data.sums, 'hit') < totalOf(data.sums, 'requests')
}

/** Queries rose in each quarter of the stretch, and would pass the database's capacity in two more. */
function isNearingCapacity({ trace, params }: Run<LoadName>, { fromUs, toUs }: LoadPeriod): boolean {
  const { sums } = trace.data
  const end = Math.round(toUs / sums.bucketUs)
  const width = Math.floor((toUs - fromUs) / sums.bucketUs / 4)
  const quarters = [4, 3, 2, 1].map((back) =>
    totalOf(sums, DATABASE_SUMS.asked, end - back * width, end - (back - 1) * width),
  )
  const isRising = quarters.every((count, index) => count > (quarters[index - 1] ?? 0))
  const nextQps = ((2 * quarters[3]! - quarters[1]!) * 1e6) / (width * sums.bucketUs)
  return isRising && Math.min(nextQps, params.requestsPerSecond) > dbCapacityQps(params)
}

/** When the last key that was warmed reaches its plain TTL. */
export function expiryUsOf({ trace, params }: Run<'ttlMs' | 'durationMs'>): number {
  return loadOf({ trace, params }).fromUs + (params.ttlMs - skippedMsOf(trace)) * 1000
}

/** For keys that expire under load. */
export function checkExpiry(run: Run<LoadName | 'ttlMs'>): Ruling {
  const load = loadOf(run)
  const expiryUs = expiryUsOf(run)
  const { violations, evidence } = checkLoad(run, [
    needs(expiryUs + closingUsOf(run.trace, load) <= load.toUs, 'unknown.late-expiry'),
    needs(sawMisses(run), 'unknown.no-miss'),
  ])
  const isClimbing = isNearingCapacity(run, { ...load, fromUs: expiryUs })
  return { violations, evidence: [...evidence, needs(!isClimbing, 'unknown.climbing')] }
}

export function p99LatencyMs(sums: SumsData): number {
  return (latencyQuantileUs(sums, 0.99) ?? 0) / 1000
}

export function cacheMetrics(sums: SumsData): Metrics {
  const requests = totalOf(sums, 'requests')
  return {
    requests,
    failedRequests: totalOf(sums, 'failed'),
    degradedRequests: totalOf(sums, 'degraded'),
    staleAnswers: totalOf(sums, 'stale'),
    hitRate: requests === 0 ? null : (totalOf(sums, 'hit') + totalOf(sums, 'local')) / requests,
    peakDbQps: peakPerSecond(sums, 'dbQueries').count,
    p99LatencyMs: p99LatencyMs(sums),
  }
}

export const TOLERANCES = {
  failedRequests: { absolute: 20, relative: 0.1 },
  degradedRequests: { absolute: 20, relative: 0.1 },
  staleAnswers: { absolute: 20, relative: 0.1 },
  hitRate: { absolute: 0.02, relative: 0 },
  peakDbQps: { absolute: 10, relative: 0.07 },
  p99LatencyMs: { absolute: 20, relative: 0.1 },
} satisfies Record<string, Tolerance>
