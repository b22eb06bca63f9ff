import { restartsOf } from './ruling.ts'
import { factType, type FactOf } from '../../trace/fact.ts'
import type { Trace } from '../../trace/trace.ts'

/** The items read, how many were cached, how many keys a scan read beside them, and DBSIZE once the misses were written. */
export const CACHE_BATCH = factType<{ ids: readonly number[]; hits: number; scanned: number; size: number }>(
  'cache-batch',
)

/** Reads that were sent together. A scan's own reads are left out of the counts. */
export interface Batch extends FactOf<typeof CACHE_BATCH> {
  readonly reads: number
  readonly hits: number
  /** The hits of a cache of the same size that always evicts the least recently used key. */
  readonly exactHits: number
  readonly isScanning: boolean
}

/** The most keys that DBSIZE ever counted. */
export function keysHeld(trace: Trace): number {
  return trace.facts(CACHE_BATCH).reduce((most, { detail }) => Math.max(most, detail.size), 0)
}

/** The run's batches, replayed through exact LRU in the same order: a batch's reads, then its writes. */
export function batchesOf(trace: Trace): Batch[] {
  const capacity = keysHeld(trace)
  const oldestFirst = new Set<number>()
  // A scan never comes back to a key, so each of its keys gets a number that no item has.
  let scanId = 0
  return trace.facts(CACHE_BATCH).map((fact) => {
    const { ids, hits } = fact.detail
    const scanned = Array.from({ length: fact.detail.scanned }, () => --scanId)
    const missed = ids.filter((id) => !oldestFirst.has(id))
    for (const id of [...ids.filter((each) => oldestFirst.has(each)), ...missed, ...scanned]) {
      oldestFirst.delete(id)
      oldestFirst.add(id)
    }
    for (const id of oldestFirst) {
      if (oldestFirst.size <= capacity) break
      oldestFirst.delete(id)
    }
    const counts = { reads: ids.length, hits, exactHits: ids.length - missed.length }
    return { ...fact, ...counts, isScanning: scanned.length > 0 }
  })
}

/** Whether the server ever held fewer keys than were written to it since it started. Real Redis shows no more of an eviction. */
export function wasFull(trace: Trace): boolean {
  const restarts = restartsOf(trace, 'redis')
  const written = new Set<number>()
  let scanned = 0
  for (const { id, detail } of trace.facts(CACHE_BATCH)) {
    if (restarts[0] && restarts[0].id < id) {
      // This batch's own writes may have gone with the old process.
      while (restarts[0] && restarts[0].id < id) restarts.shift()
      written.clear()
      scanned = 0
      continue
    }
    for (const item of detail.ids) written.add(item)
    scanned += detail.scanned
    if (detail.size < written.size + scanned) return true
  }
  return false
}

export function hitRates(batches: readonly Batch[]): { hitRate: number | null; exactLruRate: number | null } {
  const sum = (name: 'reads' | 'hits' | 'exactHits'): number =>
    batches.reduce((all, each) => all + each[name], 0)
  const reads = sum('reads')
  if (reads === 0) return { hitRate: null, exactLruRate: null }
  return { hitRate: sum('hits') / reads, exactLruRate: sum('exactHits') / reads }
}
