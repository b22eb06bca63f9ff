import type { Columns } from './columns.ts'
import {
  EVENT_KINDS,
  FATES,
  MESSAGE_KINDS,
  type DetailEvent,
  type DetailKind,
  type EventId,
  type EventKind,
  type Lane,
  type MessageEvent,
  type MessageKind,
  type TraceEvent,
} from './events.ts'
import type { SumsData } from './sums.ts'

/** The record of a run, as plain data that crosses to and from a worker. */
export interface TraceData {
  readonly lanes: readonly Lane[]
  readonly columns: Columns
  /** Every event's text, end to end. */
  readonly text: string
  readonly sums: SumsData
  readonly endUs: number
  /** From this time on, only a sample of ordinary requests was kept, and no key changes. */
  readonly sampledFromUs: number | null
}

export type EventOf<Kind extends EventKind> = Kind extends DetailKind ? DetailEvent<Kind> : MessageEvent

/** How many leading items pass a test that, once it fails, fails for all the rest. */
export function countLeading(length: number, passes: (index: number) => boolean): number {
  let low = 0
  let high = length
  while (low < high) {
    const middle = (low + high) >>> 1
    if (passes(middle)) low = middle + 1
    else high = middle
  }
  return low
}

export function isMessage(event: TraceEvent): event is MessageEvent {
  return MESSAGE_KINDS.includes(event.kind as MessageKind)
}

/** Queries on a trace. Events are decoded only when asked for, and each index is built on first use. */
export class Trace {
  readonly data: TraceData
  private readonly idLists = new Map<string, Uint32Array>()
  private readonly latestEnds = new Map<Uint32Array, Float64Array>()
  private allLogs: DetailEvent<'log'>[] | undefined
  private factsByName: Map<string, DetailEvent<'fact'>[]> | undefined

  constructor(data: TraceData) {
    this.data = data
  }

  get length(): number {
    return this.data.columns.atUs.length
  }

  event(id: EventId): TraceEvent {
    const { columns, lanes } = this.data
    const text = this.data.text.slice(columns.textEnd[id - 1] ?? 0, columns.textEnd[id])
    const kindCode = columns.kind[id]!
    const base = {
      id,
      kind: EVENT_KINDS[kindCode],
      atUs: columns.atUs[id],
      endUs: columns.endUs[id],
      fate: FATES[columns.fate[id]!],
      lane: lanes[columns.lane[id]!]!.name,
    }
    const rest =
      kindCode < MESSAGE_KINDS.length
        ? { peer: lanes[columns.peer[id]!]!.name, cause: columns.cause[id], text }
        : { detail: JSON.parse(text) as unknown }
    return Object.assign(base, rest) as TraceEvent
  }

  /** The ids of one kind of event, on one lane or on all, in order of time. */
  ids(kind: EventKind, lane?: string): Uint32Array {
    const name = `${kind} ${lane ?? ''}`
    let ids = this.idLists.get(name)
    if (!ids) {
      const { columns, lanes } = this.data
      if (lane === undefined) {
        const code = EVENT_KINDS.indexOf(kind)
        const found: EventId[] = []
        for (let id = 0; id < columns.kind.length; id++) if (columns.kind[id] === code) found.push(id)
        ids = Uint32Array.from(found)
      } else {
        ids = this.ids(kind).filter((id) => lanes[columns.lane[id]!]!.name === lane)
      }
      this.idLists.set(name, ids)
    }
    return ids
  }

  all<Kind extends EventKind>(kind: Kind, lane?: string): EventOf<Kind>[] {
    return Array.from(this.ids(kind, lane), (id) => this.event(id) as EventOf<Kind>)
  }

  facts(name: string): readonly DetailEvent<'fact'>[] {
    if (!this.factsByName) {
      this.factsByName = new Map()
      for (const fact of this.all('fact')) {
        const named = this.factsByName.get(fact.detail.name)
        if (named) named.push(fact)
        else this.factsByName.set(fact.detail.name, [fact])
      }
    }
    return this.factsByName.get(name) ?? []
  }

  logs(name: string): DetailEvent<'log'>[] {
    return (this.allLogs ??= this.all('log')).filter((log) => log.detail.name === name)
  }

  /** The last event of this kind on this lane that had begun by `atUs`. */
  latest<Kind extends EventKind>(kind: Kind, lane: string, atUs: number): EventOf<Kind> | undefined {
    const ids = this.ids(kind, lane)
    const id = ids[this.countBegunBy(ids, atUs) - 1]
    return id === undefined ? undefined : (this.event(id) as EventOf<Kind>)
  }

  /** The ids of the events of this kind that touch the stretch from `fromUs` to `toUs`, ends included. */
  idsDuring(kind: EventKind, fromUs: number, toUs: number, lane?: string): Uint32Array {
    const ids = this.ids(kind, lane)
    const { endUs } = this.data.columns
    let latestEnds = this.latestEnds.get(ids)
    if (!latestEnds) {
      let latestUs = 0
      latestEnds = Float64Array.from(ids, (id) => (latestUs = Math.max(latestUs, endUs[id]!)))
      this.latestEnds.set(ids, latestEnds)
    }
    const first = countLeading(ids.length, (index) => latestEnds[index]! < fromUs)
    return ids.subarray(first, this.countBegunBy(ids, toUs)).filter((id) => endUs[id]! >= fromUs)
  }

  /** How many of these events had begun by `atUs`. */
  countBegunBy(ids: ArrayLike<EventId>, atUs: number): number {
    return countLeading(ids.length, (index) => this.data.columns.atUs[ids[index]!]! <= atUs)
  }
}
