import type { DetailEvent } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'

/** Reads that were sent together. A scan's own reads are left out of the counts. */
export interface Batch extends DetailEvent<'fact'> {
  readonly reads: number
  readonly hits: number
  /** The hits of a cache of the same size that always evicts the least recently used key. */
  readonly exactHits: number
  readonly isScanning: boolean
}

/** The most keys that DBSIZE ever counted. */
export function keysHeld(trace: Trace): number {
  return trace.facts('cache-batch').reduce((most, { detail }) => Math.max(most, Number(detail.size)), 0)
}

/** The run's `cache-batch` facts, replayed through exact LRU in the same order: a batch's reads, then its writes. */
export function batchesOf(trace: Trace): Batch[] {
  const capacity = keysHeld(trace)
  const oldestFirst = new Set<number>()
  // A scan never comes back to a key, so each of its keys gets a number that no item has.
  let scanId = 0
  return trace.facts('cache-batch').map((fact) => {
    const ids = fact.detail.ids as readonly number[]
    const scanned = Array.from({ length: Number(fact.detail.scanned) }, () => --scanId)
    const missed = ids.filter((id) => !oldestFirst.has(id))
    for (const id of [...ids.filter((each) => oldestFirst.has(each)), ...missed, ...scanned]) {
      oldestFirst.delete(id)
      oldestFirst.add(id)
    }
    for (const id of oldestFirst) {
      if (oldestFirst.size <= capacity) break
      oldestFirst.delete(id)
    }
    const counts = {
      reads: ids.length,
      hits: Number(fact.detail.hits),
      exactHits: ids.length - missed.length,
    }
    return { ...fact, ...counts, isScanning: scanned.length > 0 }
  })
}

export function hitRates(batches: readonly Batch[]): { hitRate: number | null; exactLruRate: number | null } {
  const sum = (name: 'reads' | 'hits' | 'exactHits'): number =>
    batches.reduce((all, each) => all + each[name], 0)
  const reads = sum('reads')
  if (reads === 0) return { hitRate: null, exactLruRate: null }
  return { hitRate: sum('hits') / reads, exactLruRate: sum('exactHits') / reads }
}
