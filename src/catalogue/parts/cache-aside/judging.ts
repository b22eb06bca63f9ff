import { cacheMatchesDatabase, finalComparison } from '../../../scenario/checkers/cache-matches-database.ts'
import type { Scenario } from '../../../scenario/scenario.ts'
import { annotations, story } from './story.ts'

/** How a cache-aside run with this many writes and reads is judged, told and validated. */
export function cacheAsideJudging(work: {
  writes: number
  reads: number
}): Omit<Scenario, 'id' | 'related' | 'params' | 'variants' | 'text'> {
  return {
    violations: ({ trace }) => cacheMatchesDatabase(trace),
    madeProgress: ({ trace }) =>
      trace.facts('saved').length === work.writes &&
      trace.facts('served').length === work.reads &&
      finalComparison(trace) !== undefined,
    metrics: ({ trace }) => {
      const comparison = finalComparison(trace)
      const timesMs = trace.facts('saved').map(({ detail }) => Number(detail.tookMs))
      return {
        cachedPrice: comparison?.cached ?? null,
        databasePrice: comparison?.stored ?? null,
        slowestWriteMs: timesMs.length > 0 ? Math.max(...timesMs) : null,
        failedDeletes: trace.facts('delete-failed').length,
      }
    },
    story,
    annotations,
    picture: { kind: 'timeline' },
    validation: {
      level: 'outcome',
      milestones: (trace) =>
        trace.all('fact').flatMap(({ atUs, lane, detail: { name, client, value, cached } }) => {
          if (name === 'compared') return [{ name: `cache has ${String(cached ?? 'nothing')}`, atUs }]
          if (name !== 'db-write' && name !== 'db-read') return []
          const verb = name === 'db-write' ? 'writes' : 'reads'
          return [{ name: `${String(client)} ${verb} ${String(value)} at ${lane}`, atUs }]
        }),
    },
  }
}
