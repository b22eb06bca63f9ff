import { slotOf } from '../../../resp/slot.ts'
import { beat } from '../../../scenario/beat.ts'
import type { Annotation, Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'
import { errorCodeOf, replyBeat, roundTrips, type RoundTrip } from '../../parts/traffic.ts'

const SAVES_TO_TELL = 3

export function keyOf({ request }: RoundTrip): string {
  return request.text.split(' ')[1]!
}

export function saves(trace: Trace): RoundTrip[] {
  return roundTrips(trace, 'A').filter(
    ({ request, reply }) => request.text.startsWith('SET') && reply.text === 'OK',
  )
}

/** A slot is a name, and takes no thousands separator. */
function placeOf(trip: RoundTrip): { key: string; slot: string } {
  return { key: keyOf(trip), slot: String(slotOf(keyOf(trip))) }
}

function loads(trace: Trace): Beat {
  const [outcome] = [...trace.facts('got-answer'), ...trace.facts('got-error')]
  if (!outcome) return { key: 'never-answered', atUs: trace.data.endUs, events: [] }
  const { code } = outcome.detail
  const load = roundTrips(trace, 'A').findLast(({ request }) => request.text.startsWith('MGET'))
  if (load && code === undefined) return replyBeat('served', load)
  return load && code === 'CROSSSLOT'
    ? replyBeat('cross-slot', load)
    : beat('fails', outcome, { code: String(code) })
}

function readsReplica(trace: Trace): (Beat | undefined)[] {
  const [before, readOnly, after] = roundTrips(trace, 'B')
  const isReplica = ({ reply }: RoundTrip): boolean =>
    trace.latest('node', reply.lane, reply.atUs)?.detail.role !== 'master'
  return [
    before && errorCodeOf(before) === 'MOVED'
      ? replyBeat('replica-redirects', before, placeOf(before))
      : undefined,
    after && !errorCodeOf(after) && isReplica(after)
      ? replyBeat('replica-serves', after, {}, [readOnly!.request])
      : undefined,
  ]
}

export function story({ trace }: JudgedRun): (Beat | undefined)[] {
  const told = saves(trace).slice(0, SAVES_TO_TELL)
  return [
    ...told.map((trip) => replyBeat('saves', trip, placeOf(trip))),
    loads(trace),
    ...readsReplica(trace),
  ]
}

export function annotations({ trace, violations }: JudgedRun): Annotation[] {
  return [
    ...violations.map(({ events, values }): Annotation => ({
      key: 'mark.failed',
      values,
      tone: 'violation',
      event: events[0]!,
    })),
    ...saves(trace).map((trip): Annotation => ({
      key: 'mark.slot',
      values: placeOf(trip),
      tone: 'plain',
      event: trip.reply.id,
    })),
  ]
}
