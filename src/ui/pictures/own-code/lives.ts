import {
  CONNECTED,
  DIALLED,
  DISCONNECTED,
  EXITED,
  FAILED,
  OVERDUE,
  RETURNED,
  STARTED,
} from '../../../own-code/facts.ts'
import type { DetailEvent, EventId, MessageEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { isCrash, oncePer } from '../../parts/look-ups.ts'
import type { Stretch } from '../timeline/scene/axis.ts'
import { isGoingOn } from '../timeline/scene/lanes.ts'

/** A step in the life of a client's process. */
export interface Turn {
  readonly id: EventId
  readonly lane: string
  readonly atUs: number
  readonly kind: 'started' | 'restarted' | 'returned' | 'failed' | 'exited' | 'crashed' | 'overdue'
}

/** A connection as its client knew it, from the dial to the end. */
export interface Connection extends Stretch {
  readonly lane: string
  readonly server: string
  readonly openUs?: number
  /** As in `DISCONNECTED`, or `died` with its process. Absent if it outlasted the run. */
  readonly how?: string
  /** It opened after another of its process's had broken. */
  readonly isReconnect: boolean
  /** Connections of one client that overlap in time have different tracks. */
  readonly track: number
}

export function isDeath({ kind }: Turn): boolean {
  return kind === 'failed' || kind === 'exited' || kind === 'crashed'
}

/** Whether something other than the client ended it. */
export function isBroken({ how }: Pick<Connection, 'how'>): boolean {
  return how !== undefined && how !== 'left' && how !== 'died'
}

/** In the order in which they happened. */
export const turnsOf = oncePer((trace: Trace): Turn[] => {
  const as = (kind: Turn['kind'], events: readonly Omit<Turn, 'kind'>[]): Turn[] =>
    events.map(({ id, lane, atUs }) => ({ id, lane, atUs, kind }))
  const starts = trace.facts(STARTED)
  const firsts = new Map(starts.toReversed().map((start) => [start.lane, start]))
  const restarts = starts.filter((start) => firsts.get(start.lane) !== start)
  const crashes = trace.all('fault').filter(({ lane, detail }) => isCrash(detail) && firsts.has(lane))
  return [
    ...as('started', [...firsts.values()]),
    ...as('restarted', restarts),
    ...as('returned', trace.facts(RETURNED)),
    ...as('failed', trace.facts(FAILED)),
    ...as('exited', trace.facts(EXITED)),
    ...as('overdue', trace.facts(OVERDUE)),
    ...as('crashed', crashes),
  ].sort((one, other) => one.id - other.id)
})

export function turnAt(trace: Trace, lane: string, atUs: number): Turn | undefined {
  return turnsOf(trace).findLast((turn) => turn.lane === lane && turn.atUs <= atUs)
}

/** A worker's or a subscriber's function returns at once, and all its work comes after. */
export function worksOn(trace: Trace, { id, lane, kind }: Turn): boolean {
  const lastId = trace.ids('command', lane).at(-1)
  if (kind !== 'returned' || lastId === undefined) return false
  return lastId > id || /^[PS]?SUBSCRIBE$/.test((trace.event(lastId) as MessageEvent).command)
}

export function innermostHoldAt(trace: Trace, client: string, atUs: number): DetailEvent<'span'> | undefined {
  const ids = trace.idsDuring('span', atUs, atUs, client)
  return Array.from(ids, (id) => trace.event(id) as DetailEvent<'span'>).findLast((span) =>
    isGoingOn(span, atUs),
  )
}

/** In the order in which they were dialled. */
export const connectionsOf = oncePer((trace: Trace): Connection[] => {
  const opens = new Map(trace.facts(CONNECTED).map((fact) => [fact.detail.number, fact]))
  const closes = new Map(trace.facts(DISCONNECTED).map((fact) => [fact.detail.number, fact]))
  const deaths = turnsOf(trace).filter(isDeath)
  /** For each life of each client: when its tracks come free, and when its connections broke that are not yet replaced. */
  const lives = new Map<string, { freeUs: number[]; breaksUs: number[] }>()
  return trace.facts(DIALLED).map(({ id, lane, atUs: fromUs, detail: { number, server } }): Connection => {
    const death = deaths.find((turn) => turn.lane === lane && turn.id > id)
    const close = closes.get(number)
    const openUs = opens.get(number)?.atUs
    const toUs = close?.atUs ?? death?.atUs ?? trace.data.endUs
    const how = close?.detail.how ?? (death && 'died')

    const name = `${death?.id} ${lane}`
    const life = lives.get(name) ?? lives.set(name, { freeUs: [], breaksUs: [] }).get(name)!
    let track = 0
    while ((life.freeUs[track] ?? 0) > fromUs) track++
    life.freeUs[track] = toUs
    // A client asks the Sentinels on the way to its master, and is not back until it is there.
    const counts = openUs !== undefined && !isToSentinel(trace, server)
    const replaced = counts ? life.breaksUs.findIndex((atUs) => atUs <= fromUs) : -1
    if (replaced >= 0) life.breaksUs.splice(replaced, 1)
    if (counts && isBroken({ how })) life.breaksUs.push(toUs)
    return { lane, server, fromUs, openUs, toUs, how, track, isReconnect: replaced >= 0 }
  })
})

export function isToSentinel(trace: Trace, server: string): boolean {
  return trace.data.lanes.some(({ name, kind }) => name === server && kind === 'sentinel')
}

/** Those that a client has open, or is dialling, at this moment. */
export function connectionsAt(trace: Trace, client: string, atUs: number): Connection[] {
  return connectionsOf(trace).filter(
    ({ lane, fromUs, toUs, how }) => lane === client && fromUs <= atUs && (atUs < toUs || how === undefined),
  )
}
