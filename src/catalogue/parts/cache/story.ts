import { beat } from '../../../scenario/beat.ts'
import { OUTCOMES, skippedMsOf } from '../../../scenario/load.ts'
import type { Annotation, Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { Values } from '../../../scenario/text/phrase.ts'
import { peakPerSecond, totalOf } from '../../../trace/sums.ts'
import { countLeading, type Trace } from '../../../trace/trace.ts'
import { CACHE_WARMED, dbCapacityQps, KEY_PREFIX } from './cache.ts'
import { expiryUsOf } from './judging.ts'
import { livesIn } from './lives.ts'

// Beats and marks for any steady load. Their words are in text.en.ts and text.zh.ts, beside this.

type DatabaseRun = JudgedRun<'dbConnections' | 'dbQueryMs'>

const SECOND_US = 1_000_000

/** Stretches in which a sum is not zero, with no quiet second inside. */
export function waves({ data }: Trace, name: string): { fromUs: number; toUs: number; count: number }[] {
  const { counts, bucketUs } = data.sums
  const found: ReturnType<typeof waves> = []
  counts[name]?.forEach((count, bucket) => {
    if (count === 0) return
    const [fromUs, toUs] = [bucket * bucketUs, Math.min(data.endUs, (bucket + 1) * bucketUs)]
    const last = found.at(-1)
    if (last && fromUs - last.toUs < SECOND_US) Object.assign(last, { toUs, count: last.count + count })
    else found.push({ fromUs, toUs, count })
  })
  return found
}

export function beatAt({ data }: Trace, key: string, atUs: number, values: Values = {}): Beat {
  return { key, atUs: Math.min(atUs, data.endUs), events: [], values }
}

/** The last moment of the bucket that starts here, when a chart still shows that bucket. */
function lateIn({ data }: Trace, bucketFromUs: number): number {
  return bucketFromUs + data.sums.bucketUs - 1
}

/** Told when a sum first counts something. `{count}` is its total. */
export function firstCounted(trace: Trace, name: string): Beat | undefined {
  const { sums } = trace.data
  const [wave] = waves(trace, name)
  return wave && beatAt(trace, name, lateIn(trace, wave.fromUs), { count: totalOf(sums, name) })
}

export function warmed(trace: Trace): Beat | undefined {
  const [fact] = trace.facts(CACHE_WARMED)
  const count = fact?.detail.failed ?? 0
  const whole = skippedMsOf(trace) > 0 ? 'warmed-earlier' : 'warmed'
  return fact && beat(count > 0 ? 'not-warmed' : whole, fact, { count })
}

/** A sum's busiest second, less its idle ends: how long that lasts, and a moment in the thick of it. */
export function busiest(
  trace: Trace,
  name: string,
): { count: number; spanMs: number; atUs: number } | undefined {
  const { sums } = trace.data
  const { count, atUs } = peakPerSecond(sums, name)
  if (count === 0) return undefined
  const first = Math.max(0, atUs - SECOND_US) / sums.bucketUs
  const counts = sums.counts[name]!.slice(first, atUs / sums.bucketUs)
  const buckets = counts.length - counts.findIndex((each) => each > 0)
  const thick = [...counts.keys()].filter((index) => counts[index]! * buckets >= count)
  const busy = first + thick[Math.floor(thick.length / 2)]!
  return { count, spanMs: (buckets * sums.bucketUs) / 1000, atUs: lateIn(trace, busy * sums.bucketUs) }
}

export function databasePeak({ trace, params }: DatabaseRun): Beat {
  const peak = busiest(trace, 'dbQueries')
  if (!peak) return beatAt(trace, 'all-hits', trace.data.endUs)
  const exact = dbCapacityQps(params)
  const values = { capacity: exact < 10 ? exact : Math.round(exact), spanMs: peak.spanMs }
  return beatAt(trace, peak.count > exact ? 'overloaded' : 'coping', peak.atUs, values)
}

/** Told after the last timeout, if the load goes on for a second more. */
function recovery(trace: Trace): Beat | undefined {
  const { sums } = trace.data
  const failedUs = waves(trace, 'failed').at(-1)?.toUs
  if (failedUs === undefined || waves(trace, 'requests').at(-1)!.toUs < failedUs + SECOND_US) return undefined
  const inNextSecond = (name: string): number =>
    totalOf(sums, name, failedUs / sums.bucketUs, (failedUs + SECOND_US) / sums.bucketUs)
  const ended = OUTCOMES.reduce((sum, name) => sum + inNextSecond(name), 0)
  if (ended === 0) return undefined
  return beatAt(trace, 'recovered', failedUs, {
    count: totalOf(sums, 'failed'),
    nextHitRate: inNextSecond('hit') / ended,
  })
}

export function timeouts({ trace, violations: [first] }: Omit<JudgedRun, 'params'>): (Beat | undefined)[] {
  return [
    first && { key: 'first-timeout', atUs: first.atUs, events: first.events.slice(0, 1) },
    recovery(trace),
  ]
}

/** It counts deadlines. Redis removes keys later and in bursts, so the sum of those gives only a time. */
function expiring(trace: Trace): Beat | undefined {
  const { sampledFromUs, endUs } = trace.data
  if (sampledFromUs !== null) {
    const [removed] = waves(trace, 'expiredKeys')
    return removed && beatAt(trace, 'expiring-uncounted', removed.fromUs)
  }
  const ranOut = livesIn(trace, KEY_PREFIX)
    .flat()
    .filter(({ runsOut, toUs }) => runsOut && toUs < endUs)
  const deadlinesUs = Float64Array.from(ranOut, ({ toUs }) => toUs).sort()
  const countBefore = (atUs: number): number =>
    countLeading(ranOut.length, (index) => deadlinesUs[index]! < atUs)
  const count = deadlinesUs.reduce(
    (most, atUs, index) => Math.max(most, countBefore(atUs + SECOND_US) - index),
    0,
  )
  return count > 0 ? beatAt(trace, 'expiring', deadlinesUs[0]!, { count }) : undefined
}

/** The story of keys that expire under load. */
export function expiryStory(run: DatabaseRun & JudgedRun<'ttlMs' | 'durationMs'>): (Beat | undefined)[] {
  const { trace } = run
  const { sums } = trace.data
  const expiry = expiring(trace)
  const skippedMs = skippedMsOf(trace)
  const ttlUs = expiryUsOf(run)
  const hitsOutlivedTtl =
    totalOf(sums, 'hit', Math.ceil(ttlUs / sums.bucketUs)) > 0 &&
    totalOf(sums, 'hit') === totalOf(sums, 'requests')
  const wasRefreshed = !expiry && hitsOutlivedTtl && totalOf(sums, 'dbQueries') > 0
  return [
    skippedMs > 0 ? beatAt(trace, 'skipped', 0, { skippedMs }) : undefined,
    warmed(trace),
    expiry,
    wasRefreshed ? beatAt(trace, 'refreshed', ttlUs) : undefined,
    ...['degraded', 'waited', 'stale'].map((name) => firstCounted(trace, name)),
    databasePeak(run),
    ...timeouts(run),
  ]
}

export function timeoutMarks({ trace }: Pick<JudgedRun, 'trace'>): Annotation[] {
  return waves(trace, 'failed').map(({ fromUs, toUs, count }) => ({
    key: 'mark.timeouts',
    values: { count },
    tone: 'violation',
    lanes: ['app'],
    fromUs,
    toUs,
  }))
}
