import type { DetailEvent, EventId, KeyChange } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'
import { coverCounter, countUpTo } from '../chart/sorted.ts'

export type KeyWrite = DetailEvent<'key'> & { readonly detail: Extract<KeyChange, { value: unknown }> }

export interface Keyspace {
  readonly count: number
  /** The keys written last, newest first. */
  readonly newest: readonly KeyWrite[]
  readonly lastChange: DetailEvent<'key'> | undefined
}

/** One node's keys after any event. It reads the run once; a question then costs no more than the keys held. */
export class KeyHistory {
  /** How many keys are past their deadline, and not yet removed. */
  readonly overdueAt: (atUs: number) => number
  private readonly trace: Trace
  private readonly ids: Uint32Array
  private readonly counts: Uint32Array
  /** For each change, the change that ends what it wrote: itself if it wrote nothing, `ids.length` if none does. */
  private readonly endedBy: Uint32Array
  /** For each change, the nearest earlier one that outlasts it. Those between can be skipped with it. */
  private readonly outlastedBy: Int32Array

  constructor(trace: Trace, node: string) {
    this.trace = trace
    const ids = (this.ids = trace.ids('key', node))
    const endedBy = (this.endedBy = new Uint32Array(ids.length))
    this.counts = new Uint32Array(ids.length)
    const held = new Map<string, { index: number; db: number; overdueUs: number }>()
    const overdueFromUs: number[] = []
    const overdueToUs: number[] = []
    const release = (name: string, index: number, atUs: number): void => {
      const write = held.get(name)
      if (!write) return
      held.delete(name)
      endedBy[write.index] = index
      if (write.overdueUs >= atUs) return
      overdueFromUs.push(write.overdueUs)
      overdueToUs.push(atUs)
    }
    ids.forEach((_, index) => {
      const { atUs, detail } = this.change(index)
      endedBy[index] = index
      if ('flushed' in detail) {
        for (const [name, { db }] of held) if ((detail.db ?? db) === db) release(name, index, atUs)
      } else {
        const name = `${detail.db} ${detail.key}`
        release(name, index, atUs)
        if ('value' in detail)
          held.set(name, { index, db: detail.db, overdueUs: Math.max(atUs, detail.expiresAtUs ?? Infinity) })
      }
      this.counts[index] = held.size
    })
    for (const name of held.keys()) release(name, ids.length, Infinity)
    this.overdueAt = coverCounter(overdueFromUs, overdueToUs)

    const outlastedBy = (this.outlastedBy = new Int32Array(ids.length))
    endedBy.forEach((end, index) => {
      let earlier = index - 1
      while (earlier >= 0 && endedBy[earlier]! <= end) earlier = outlastedBy[earlier]!
      outlastedBy[index] = earlier
    })
  }

  after(event: EventId, mostKeys: number): Keyspace {
    const last = countUpTo(this.ids, event) - 1
    const newest: KeyWrite[] = []
    for (let index = last; index >= 0 && newest.length < mostKeys;) {
      if (this.endedBy[index]! > last) newest.push(this.change(index--) as KeyWrite)
      else index = this.outlastedBy[index]!
    }
    return { count: this.counts[last] ?? 0, newest, lastChange: last < 0 ? undefined : this.change(last) }
  }

  private change(index: number): DetailEvent<'key'> {
    return this.trace.event(this.ids[index]!) as DetailEvent<'key'>
  }
}
