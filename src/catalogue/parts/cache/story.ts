import { beat } from '../../../scenario/beat.ts'
import type { Annotation, Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { Values } from '../../../scenario/text/phrase.ts'
import { peakPerSecond, totalOf } from '../../../trace/sums.ts'
import type { Trace } from '../../../trace/trace.ts'
import { dbCapacityQps } from './cache.ts'

// Beats and marks for any steady load. Their words are in text.en.ts and text.zh.ts, beside this.

type DatabaseRun = JudgedRun<'dbConnections' | 'dbQueryMs'>

const QUIET_US = 1_000_000

/** Stretches in which a sum is not zero, with no quiet second inside. */
export function waves({ data }: Trace, name: string): { fromUs: number; toUs: number; count: number }[] {
  const { counts, bucketUs } = data.sums
  const found: ReturnType<typeof waves> = []
  counts[name]?.forEach((count, bucket) => {
    if (count === 0) return
    const [fromUs, toUs] = [bucket * bucketUs, Math.min(data.endUs, (bucket + 1) * bucketUs)]
    const last = found.at(-1)
    if (last && fromUs - last.toUs < QUIET_US) Object.assign(last, { toUs, count: last.count + count })
    else found.push({ fromUs, toUs, count })
  })
  return found
}

export function beatAt({ data }: Trace, key: string, atUs: number, values: Values = {}): Beat {
  return { key, atUs: Math.min(atUs, data.endUs), events: [], values }
}

/** Told when a sum first counts something. `{count}` is its total. */
export function firstCounted(trace: Trace, name: string): Beat | undefined {
  const { sums } = trace.data
  const [wave] = waves(trace, name)
  return wave && beatAt(trace, name, wave.fromUs + sums.bucketUs, { count: totalOf(sums, name) })
}

export function warmed(trace: Trace): Beat | undefined {
  const [fact] = trace.facts('cache-warmed')
  return fact && beat('warmed', fact)
}

export function databasePeak({ trace, params }: DatabaseRun): Beat {
  const peak = peakPerSecond(trace.data.sums, 'dbQueries')
  if (peak.count === 0) return beatAt(trace, 'all-hits', trace.data.endUs)
  const capacity = Math.round(dbCapacityQps(params))
  return beatAt(trace, peak.count > capacity ? 'overloaded' : 'coping', peak.atUs, { capacity })
}

/** The first timeout, and the end of its wave if a quiet second follows. */
export function timeouts({ trace, violations: [first] }: Omit<JudgedRun, 'params'>): (Beat | undefined)[] {
  const [failing] = waves(trace, 'failed')
  return [
    first && { key: 'first-timeout', atUs: first.atUs, events: first.events.slice(0, 1) },
    failing && failing.toUs + QUIET_US <= trace.data.endUs
      ? beatAt(trace, 'recovered', failing.toUs, { count: failing.count })
      : undefined,
  ]
}

/** The story of keys that expire under load. */
export function expiryStory(run: DatabaseRun & JudgedRun<'ttlMs'>): (Beat | undefined)[] {
  const { trace, params } = run
  const { sums, endUs } = trace.data
  const [missing] = waves(trace, 'expiredKeys')
  const hasOutlivedTtl = endUs > params.ttlMs * 1000 && totalOf(sums, 'hit') === totalOf(sums, 'requests')
  const wasRefreshed = !missing && hasOutlivedTtl && totalOf(sums, 'dbQueries') > 0
  return [
    warmed(trace),
    missing && beatAt(trace, 'expiring', missing.fromUs, { count: peakPerSecond(sums, 'expiredKeys').count }),
    wasRefreshed ? beatAt(trace, 'refreshed', params.ttlMs * 1000) : undefined,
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
