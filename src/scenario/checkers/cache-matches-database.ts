import type { DetailEvent } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'
import type { Violation } from '../scenario.ts'

/** What was found once all was quiet. `cached` is null if the key was absent. */
export interface Comparison {
  readonly fact: DetailEvent<'fact'>
  readonly cached: number | null
  readonly stored: number
  readonly outcome: 'empty' | 'equal' | 'stale'
}

export function finalComparison(trace: Trace): Comparison | undefined {
  const fact = trace.facts('compared').at(-1)
  if (!fact) return undefined
  const stored = Number(fact.detail.stored)
  if (fact.detail.cached === undefined) return { fact, cached: null, stored, outcome: 'empty' }
  const cached = Number(fact.detail.cached)
  return { fact, cached, stored, outcome: cached === stored ? 'equal' : 'stale' }
}

/** Once all is quiet, the cache has the database's value, or none: a miss loads the right one. */
export function cacheMatchesDatabase(trace: Trace): Violation[] {
  const comparison = finalComparison(trace)
  if (comparison?.outcome !== 'stale') return []
  const { fact, cached, stored } = comparison
  const events = [...trace.facts('db-write').slice(-1), fact].map(({ id }) => id)
  return [{ kind: 'stale-cache', atUs: fact.atUs, events, values: { cached, stored } }]
}
