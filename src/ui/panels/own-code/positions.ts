import { group } from 'd3-array'
import type { Place } from '../../../own-code/code.ts'
import { exchangesOf, type Exchange } from '../../../own-code/exchanges.ts'
import { EXITED, FAILED, HOLD_BEGAN, OVERDUE } from '../../../own-code/facts.ts'
import { isFact } from '../../../trace/fact.ts'
import { countLeading, type Trace } from '../../../trace/trace.ts'
import { oncePer } from '../../parts/look-ups.ts'
import { innermostHoldAt, turnsOf } from '../../pictures/own-code/lives.ts'

/** Where in the user's code one client is. */
export interface Position {
  readonly client: string
  readonly place?: Place
  /** When it last had news. The latest of all is the one to show. */
  readonly sinceUs: number
  /** At most one of these four says what it does there. */
  readonly exchange?: Exchange
  readonly hold?: string
  readonly failure?: string
  readonly ending?: 'overdue' | 'exited'
}

function placeIn({ file, line }: Partial<Place>): Place | undefined {
  return file === undefined ? undefined : { file, line }
}

const exchangesByClient = oncePer((trace: Trace) =>
  group(exchangesOf(trace).values(), ({ request }) => request.lane),
)

/** How far back a command is sought that was picked, or that has a line. */
const MOST_RECENT = 200

/** Of each client that has started by then. */
export function positionsAt(trace: Trace, atUs: number): Position[] {
  const turns = turnsOf(trace).filter((turn) => turn.atUs <= atUs)
  return trace.data.lanes.flatMap(({ name: client }): Position | [] => {
    const own = turns.filter(({ lane }) => lane === client)
    const start = own.findLast(({ kind }) => kind === 'started' || kind === 'restarted')
    if (!start) return []
    const last = trace.event(own.at(-1)!.id)
    if (isFact(last, FAILED))
      return { client, place: placeIn(last.detail), sinceUs: last.atUs, failure: last.detail.message }
    if (isFact(last, OVERDUE))
      return { client, place: placeIn(last.detail), sinceUs: last.atUs, ending: 'overdue' }
    if (isFact(last, EXITED))
      return { client, place: placeIn(last.detail), sinceUs: last.atUs, ending: 'exited' }
    const all = exchangesByClient(trace).get(client) ?? []
    const count = countLeading(all.length, (index) => all[index]!.request.atUs <= atUs)
    const recent = all
      .slice(Math.max(0, count - MOST_RECENT), count)
      .filter(({ request }) => request.id > start.id)
    // Picking an arrow puts the cursor where its message was sent.
    const picked = recent.findLast(({ request, reply }) => request.atUs === atUs || reply?.atUs === atUs)
    // A library's own commands have no line, and must not push the user's out of sight.
    const exchange = picked ?? recent.findLast(({ place }) => place) ?? recent.at(-1)
    const hold = innermostHoldAt(trace, client, atUs)
    const began = hold && hold.id + 1 < trace.length ? trace.event(hold.id + 1) : undefined
    const isInHold = !exchange || (!picked && (!exchange.place || exchange.request.id < (hold?.id ?? -1)))
    if (isInHold && began && isFact(began, HOLD_BEGAN))
      return { client, place: placeIn(began.detail), sinceUs: began.atUs, hold: hold!.detail.name }
    return {
      client,
      place: exchange?.place,
      exchange,
      sinceUs: picked ? atUs : (exchange?.request.atUs ?? -1),
    }
  })
}

/** The position that the cursor is about: the latest with a line, and of those a failure. */
export function leadingOf(positions: readonly Position[]): Position | undefined {
  return positions
    .filter(({ place }) => place)
    .sort(
      (one, other) =>
        other.sinceUs - one.sinceUs || Number(Boolean(one.exchange)) - Number(Boolean(other.exchange)),
    )[0]
}
