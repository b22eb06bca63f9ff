import { beat } from '../../../scenario/beat.ts'
import type { Annotation, Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { Values } from '../../../scenario/text/phrase.ts'
import { peakPerSecond, totalOf } from '../../../trace/sums.ts'
import type { Trace } from '../../../trace/trace.ts'
import { dbCapacityQps, type Name } from './params.ts'

const QUIET_US = 1_000_000

/** Stretches in which a sum is not zero, with no quiet second inside. */
function waves({ data }: Trace, name: string): { fromUs: number; toUs: number; count: number }[] {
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

export function story({ trace, params, violations }: JudgedRun<Name>): (Beat | undefined)[] {
  const { sums, endUs } = trace.data
  const at = (key: string, atUs: number, values: Values): Beat => ({
    key,
    atUs: Math.min(atUs, endUs),
    events: [],
    values,
  })
  const atFirst = (name: string): Beat | undefined => {
    const [wave] = waves(trace, name)
    return wave && at(name, wave.fromUs + sums.bucketUs, { count: totalOf(sums, name) })
  }
  const [warmed] = trace.facts('cache-warmed')
  const [missing] = waves(trace, 'expiredKeys')
  const peak = peakPerSecond(sums, 'dbQueries')
  const capacity = Math.round(dbCapacityQps(params))
  const [timedOut] = violations
  const [failing] = waves(trace, 'failed')
  const hasOutlivedTtl = endUs > params.ttlMs * 1000 && totalOf(sums, 'hit') === totalOf(sums, 'requests')
  return [
    warmed && beat('warmed', warmed),
    missing && at('expiring', missing.fromUs, { count: peakPerSecond(sums, 'expiredKeys').count }),
    !missing && hasOutlivedTtl && peak.count > 0 ? at('refreshed', params.ttlMs * 1000, {}) : undefined,
    atFirst('degraded'),
    atFirst('waited'),
    atFirst('stale'),
    peak.count > 0 ? at(peak.count > capacity ? 'overloaded' : 'coping', peak.atUs, { capacity }) : undefined,
    timedOut && { key: 'first-timeout', atUs: timedOut.atUs, events: timedOut.events.slice(0, 1) },
    failing && failing.toUs + QUIET_US <= endUs
      ? at('recovered', failing.toUs, { count: failing.count })
      : undefined,
    peak.count === 0 ? at('all-hits', endUs, {}) : undefined,
  ]
}

export function annotations({ trace }: JudgedRun<Name>): Annotation[] {
  return waves(trace, 'failed').map(({ fromUs, toUs, count }) => ({
    key: 'mark.timeouts',
    values: { count },
    tone: 'violation',
    lanes: ['app'],
    fromUs,
    toUs,
  }))
}
