import type { DetailEvent } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'
import { oncePer } from '../chart/once.ts'
import { crashAt } from '../keys/holdings.ts'

export interface Places {
  /** The lines that any task waited on, by file. Files are in the order in which the run came to them. */
  readonly linesByFile: ReadonlyMap<string, ReadonlySet<number>>
  /** Whether a client ever had two tasks waiting on one line. */
  readonly hasManyTasks: boolean
}

/** A client's tasks that wait on one line. */
export interface Waiters {
  /** `file:line`. */
  readonly place: string
  readonly client: string
  readonly count: number
  /** When the last of them came to it. */
  readonly sinceUs: number
}

export const placesOf = oncePer((trace: Trace): Places => {
  const { columns, text } = trace.data
  const busyUntilUs = new Map<string, number[]>()
  let hasManyTasks = false
  // A run has up to a million of these and few distinct ones, so each is decoded only once.
  for (const id of trace.ids('line')) {
    const place = text.slice(columns.textEnd[id - 1] ?? 0, columns.textEnd[id])
    const byLane = busyUntilUs.get(place) ?? []
    hasManyTasks ||= columns.atUs[id]! < (byLane[columns.lane[id]!] ?? 0)
    byLane[columns.lane[id]!] = columns.endUs[id]!
    busyUntilUs.set(place, byLane)
  }
  const linesByFile = new Map<string, Set<number>>()
  for (const place of busyUntilUs.keys()) {
    const [file, line] = (JSON.parse(place) as string).split(':') as [string, string]
    linesByFile.set(file, (linesByFile.get(file) ?? new Set<number>()).add(Number(line)))
  }
  return { linesByFile, hasManyTasks }
})

/** Who waits where, with the most tasks first, and then the latest to move. */
export function waitersAt(trace: Trace, atUs: number): Waiters[] {
  const found = new Map<string, Waiters>()
  for (const id of trace.idsDuring('line', atUs, atUs)) {
    const { detail: place, lane: client, ...event } = trace.event(id) as DetailEvent<'line'>
    if (event.endUs === atUs && event.fate !== 'open') continue
    const name = `${place} ${client}`
    found.set(name, { place, client, count: (found.get(name)?.count ?? 0) + 1, sinceUs: event.atUs })
  }
  return [...found.values()]
    .filter(({ client }) => crashAt(trace, client, atUs) === undefined)
    .sort((one, other) => other.count - one.count || other.sinceUs - one.sinceUs)
}
