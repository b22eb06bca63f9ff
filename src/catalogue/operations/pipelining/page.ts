import { beat } from '../../../scenario/beat.ts'
import type { Annotation, Beat, JudgedRun, Run, Violation } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'
import { replyBeat, roundTrips, type RoundTrip } from '../../parts/traffic.ts'

export const CLIENT = 'app'

export function pageMs(trace: Trace): number | null {
  const [asked] = trace.facts('page-asked')
  const [built] = trace.facts('page-built')
  return asked && built ? (built.atUs - asked.atUs) / 1000 : null
}

export function readTrips(trace: Trace): RoundTrip[] {
  return roundTrips(trace, CLIENT).filter(({ request }) => /^M?GET /.test(request.text))
}

/** A wait begins with each read that is sent while no other is out. */
export function countWaits(trips: readonly RoundTrip[]): number {
  return trips.filter(({ request }, index) => request.atUs >= (trips[index - 1]?.reply.endUs ?? 0)).length
}

export function missedDeadline({ trace, params }: Run<'deadlineMs'>): Violation[] {
  const [asked] = trace.facts('page-asked')
  if (!asked) return []
  const [built] = trace.facts('page-built')
  const atUs = asked.atUs + params.deadlineMs * 1000
  const death = trace.all('fault', CLIENT).find(({ detail }) => detail.kind === 'crash')
  if (((built ?? death)?.atUs ?? trace.data.endUs) <= atUs) return []
  const answered = readTrips(trace).filter(({ reply }) => reply.endUs <= atUs).length
  return [{ kind: 'late', atUs, events: [(built ?? asked).id], values: { answered } }]
}

export function story({ trace, violations: [late] }: JudgedRun): (Beat | undefined)[] {
  const [asked] = trace.facts('page-asked')
  const [built] = trace.facts('page-built')
  const trips = readTrips(trace)
  const [first] = trips
  return [
    asked && beat('asks', asked),
    first &&
      replyBeat('first-reply', first, {
        tripMs: (first.reply.endUs - first.request.atUs) / 1000,
        sent: trips.filter(({ request }) => request.atUs < first.reply.endUs).length,
      }),
    late && { key: 'deadline', values: late.values, atUs: late.atUs, events: [] },
    built
      ? beat('built', built, { found: Number(built.detail.found) })
      : { key: 'stalled', atUs: trace.data.endUs, events: [] },
  ]
}

export function annotations({ trace, violations }: JudgedRun): Annotation[] {
  const toUs = trace.facts('page-built')[0]?.atUs ?? trace.data.endUs
  return violations.map(({ atUs }) => ({
    key: 'mark.late',
    tone: 'violation',
    lanes: [CLIENT],
    fromUs: atUs,
    toUs,
  }))
}
