import type { DetailEvent } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'
import type { Violation } from '../scenario.ts'

/** A read, and its client's last acknowledged write. */
export interface ReadBack {
  readonly write: DetailEvent<'fact'>
  readonly read: DetailEvent<'fact'>
  readonly isStale: boolean
}

/** Pairs `version-written` and `version-read` facts. Versions rise with each write. */
export function readBacks(trace: Trace): ReadBack[] {
  const lastWrites = new Map<string, DetailEvent<'fact'>>()
  const pairs: ReadBack[] = []
  for (const fact of trace.all('fact')) {
    const write = lastWrites.get(fact.lane)
    if (fact.detail.name === 'version-written') lastWrites.set(fact.lane, fact)
    else if (fact.detail.name === 'version-read' && write)
      pairs.push({ write, read: fact, isStale: Number(fact.detail.version) < Number(write.detail.version) })
  }
  return pairs
}

/** No client reads a version older than one that it has written. */
export function readsOwnWrites(trace: Trace): Violation[] {
  return readBacks(trace)
    .filter(({ isStale }) => isStale)
    .map(({ write, read }) => ({
      kind: 'stale-read',
      atUs: read.atUs,
      events: [write.id, read.id],
      values: { client: read.lane, written: Number(write.detail.version), read: Number(read.detail.version) },
    }))
}
