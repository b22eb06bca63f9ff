import { group } from 'd3-array'
import type { Place } from '../../../own-code/code.ts'
import { exchangesOf, type Exchange } from '../../../own-code/exchanges.ts'
import { FAILED, OVERDUE } from '../../../own-code/facts.ts'
import { isFact } from '../../../trace/fact.ts'
import { countLeading, type Trace } from '../../../trace/trace.ts'
import { oncePer } from '../../parts/look-ups.ts'
import { turnsOf } from '../../pictures/own-code/lives.ts'

/** Where in the user's code one client is. */
export interface Position {
  readonly client: string
  readonly place?: Place
  /** When it last had news. The latest of all is the one to show. */
  readonly sinceUs: number
  /** Its latest command, unless it has failed or its time is up. */
  readonly exchange?: Exchange
  readonly failure?: string
  readonly isOverdue?: boolean
}

const exchangesByClient = oncePer((trace: Trace) =>
  group(exchangesOf(trace).values(), ({ request }) => request.lane),
)

/** How far back a command is sought whose answer is sent at the very cursor. */
const MOST_IN_FLIGHT = 200

/** Of each client that has started by then. */
export function positionsAt(trace: Trace, atUs: number): Position[] {
  const turns = turnsOf(trace).filter((turn) => turn.atUs <= atUs)
  return trace.data.lanes.flatMap(({ name: client }): Position | [] => {
    const own = turns.filter(({ lane }) => lane === client)
    const start = own.findLast(({ kind }) => kind === 'started' || kind === 'restarted')
    if (!start) return []
    const last = trace.event(own.at(-1)!.id)
    if (isFact(last, FAILED)) {
      const { file, line, message } = last.detail
      return { client, place: { file, line }, sinceUs: last.atUs, failure: message }
    }
    if (isFact(last, OVERDUE)) {
      const { file, line } = last.detail
      return {
        client,
        place: file === undefined ? undefined : { file, line },
        sinceUs: last.atUs,
        isOverdue: true,
      }
    }
    const all = exchangesByClient(trace).get(client) ?? []
    const count = countLeading(all.length, (index) => all[index]!.request.atUs <= atUs)
    const recent = all
      .slice(Math.max(0, count - MOST_IN_FLIGHT), count)
      .filter(({ request }) => request.id > start.id)
    // Picking an arrow puts the cursor where its message was sent.
    const picked = recent.findLast(({ request, reply }) => request.atUs === atUs || reply?.atUs === atUs)
    const exchange = picked ?? recent.at(-1)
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
