import type { DetailEvent, EventId, KeyChange, ValuePreview } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { clockOf } from '../../../trace/wall-clock.ts'
import { countUpTo, coverCounter } from '../../parts/look-ups.ts'

type Change<Field extends string> = DetailEvent<'key'> & {
  readonly detail: Extract<KeyChange, Record<Field, unknown>>
  /** Keys stand in the order in which the run first wrote them, so that a new one moves no other. */
  readonly place: number
}

export type KeyRemoval = Change<'removed'>

export type KeyWrite = Change<'value'> & {
  /** The value before the instant of this write, if there was one. */
  readonly before: ValuePreview | undefined
  /** When the key got its deadline, which later writes may have kept. */
  readonly deadlineSetUs: number
}

/** Redis counts a key as expired only once the millisecond of its deadline is over. */
export const LAST_MILLISECOND_US = 1000
const NONE = -1
/** How far back among the changes of one instant to look for removals. */
const MOST_LOOKED_AT = 64

export interface KeyspaceHistory {
  readonly count: number
  /** The keys written last, newest first. */
  readonly newest: readonly KeyWrite[]
  readonly lastChangeUs: number | undefined
  /** Keys that went at `lastChangeUs`, and did not come back. */
  readonly removals: readonly KeyRemoval[]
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
  private readonly places: Uint32Array
  /** For each write, the key's last write before that instant, if it still stood. */
  private readonly replaces: Int32Array
  private readonly deadlinesSetUs: Float64Array

  constructor(trace: Trace, node: string) {
    this.trace = trace
    const ids = (this.ids = trace.ids('key', node))
    const endedBy = (this.endedBy = new Uint32Array(ids.length))
    this.counts = new Uint32Array(ids.length)
    this.places = new Uint32Array(ids.length)
    this.replaces = new Int32Array(ids.length).fill(NONE)
    this.deadlinesSetUs = new Float64Array(ids.length)
    const clock = clockOf(trace, node)
    const placeOf = new Map<string, number>()
    const held = new Map<string, { index: number; db: number; atUs: number; expiresAtUs: number }>()
    const overdueFromUs: number[] = []
    const overdueToUs: number[] = []
    const release = (name: string, index: number, atUs: number): void => {
      const write = held.get(name)
      if (!write) return
      held.delete(name)
      endedBy[write.index] = index
      for (const [fromUs, toUs] of clock.stretchesPast(write.expiresAtUs + LAST_MILLISECOND_US, write.atUs)) {
        if (fromUs >= atUs) break
        overdueFromUs.push(fromUs)
        overdueToUs.push(Math.min(toUs, atUs))
      }
    }
    ids.forEach((_, index) => {
      const { atUs, detail } = this.change(index)
      endedBy[index] = index
      if ('flushed' in detail) {
        for (const [name, { db }] of held) if ((detail.db ?? db) === db) release(name, index, atUs)
      } else {
        const name = `${detail.db} ${detail.key}`
        const old = held.get(name)
        release(name, index, atUs)
        if (!placeOf.has(name)) placeOf.set(name, placeOf.size)
        this.places[index] = placeOf.get(name)!
        if ('value' in detail) {
          const { db, expiresAtUs = Infinity } = detail
          held.set(name, { index, db, atUs, expiresAtUs })
          if (old) this.replaces[index] = old.atUs === atUs ? this.replaces[old.index]! : old.index
          this.deadlinesSetUs[index] =
            old?.expiresAtUs === expiresAtUs ? this.deadlinesSetUs[old.index]! : atUs
        }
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

  after(event: EventId, mostKeys: number): KeyspaceHistory {
    const last = countUpTo(this.ids, event) - 1
    const newest: KeyWrite[] = []
    for (let index = last; index >= 0 && newest.length < mostKeys;) {
      if (this.endedBy[index]! > last) newest.push(this.write(index--))
      else index = this.outlastedBy[index]!
    }
    const lastChangeUs = last < 0 ? undefined : this.change(last).atUs
    const removals = this.removals(last, lastChangeUs).slice(0, Math.ceil(mostKeys / 2))
    return { count: this.counts[last] ?? 0, newest, lastChangeUs, removals }
  }

  private removals(last: number, atUs: number | undefined): KeyRemoval[] {
    const removals: KeyRemoval[] = []
    const seen = new Set<number>()
    for (let index = last; index >= 0 && last - index < MOST_LOOKED_AT; index--) {
      const change = this.change(index)
      if (change.atUs !== atUs || 'flushed' in change.detail) break
      const place = this.places[index]!
      if ('removed' in change.detail && !seen.has(place)) removals.push({ ...change, place } as KeyRemoval)
      seen.add(place)
    }
    return removals
  }

  private write(index: number): KeyWrite {
    const replaced = this.replaces[index]!
    return {
      ...(this.change(index) as KeyWrite),
      place: this.places[index]!,
      before: replaced === NONE ? undefined : (this.change(replaced) as KeyWrite).detail.value,
      deadlineSetUs: this.deadlinesSetUs[index]!,
    }
  }

  private change(index: number): DetailEvent<'key'> {
    return this.trace.event(this.ids[index]!) as DetailEvent<'key'>
  }
}
