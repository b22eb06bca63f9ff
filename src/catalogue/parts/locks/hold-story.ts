import { beat } from '../../../scenario/beat.ts'
import {
  lockHolds,
  overlappingHolds,
  type Hold,
  type Overlap,
} from '../../../scenario/checkers/lock-holds.ts'
import type { Annotation, Beat, Milestone } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'
import { replyBeat, roundTrips, type RoundTrip } from '../traffic.ts'

/** The holds whose work came to its end. */
export function finishedHolds(trace: Trace): Hold[] {
  return lockHolds(trace).filter(({ fate }) => fate === 'done')
}

/** For how long, in all, a second client held the lock too. */
export function overlapMs(trace: Trace): number {
  return overlappingHolds(trace).reduce((sum, { fromUs, toUs }) => sum + (toUs - fromUs) / 1000, 0)
}

/** The last answer that the client had before it began to hold. */
export function grantOf(trace: Trace, hold: Hold): RoundTrip | undefined {
  return roundTrips(trace, hold.lane).findLast(({ reply }) => reply.id < hold.id)
}

/** A hold begins: as the first, in its turn, or while another goes on. A scenario may word the last case itself. */
export function takesBeat(trace: Trace, hold: Hold | undefined, tooKey = 'takes-too'): Beat | undefined {
  if (!hold) return undefined
  const grant = grantOf(trace, hold)
  const overlap = overlappingHolds(trace).find(({ later }) => later.id === hold.id)
  const other = overlap?.earlier ?? lockHolds(trace).findLast(({ id }) => id < hold.id)
  const inTurnKey = other?.fate === 'lost' ? 'takes-over' : 'takes-in-turn'
  const key = overlap ? tooKey : other && other.lane !== hold.lane ? inTurnKey : 'takes'
  return beat(key, hold, { client: hold.lane, other: other?.lane ?? '' }, grant ? [grant.request] : [])
}

/** The first time that a client is told that the lock is taken: by a nil, unless the lock refuses in another way. */
export function keptOutBeat(trace: Trace, client: string, refusal = /^\(nil\)$/): Beat | undefined {
  const heldId = lockHolds(trace).find(({ lane }) => lane === client)?.id ?? Infinity
  const trip = roundTrips(trace, client).find(({ reply }) => reply.id < heldId && refusal.test(reply.text))
  return trip && replyBeat('kept-out', trip, { client })
}

/** A fixed lease runs out before its holder has finished. */
export function lapseBeat(hold: Hold | undefined): Beat | undefined {
  if (hold?.detail.validMs === undefined) return undefined
  const atUs = hold.atUs + hold.detail.validMs * 1000
  return atUs < hold.endUs ? beat('lapses', { id: hold.id, atUs }, { client: hold.lane }) : undefined
}

export function finishesBeat(hold: Hold | undefined): Beat | undefined {
  if (hold?.fate !== 'done') return undefined
  const values = { client: hold.lane, heldMs: (hold.endUs - hold.atUs) / 1000 }
  return beat('finishes', { id: hold.id, atUs: hold.endUs }, values)
}

/** The last beat of a run in which the work did not get done. */
export function unfinishedBeat({ data: { endUs } }: Trace, key = 'unfinished'): Beat {
  return { key, atUs: endUs, events: [], values: { endMs: endUs / 1000 } }
}

export function overlapMark({ earlier, later, fromUs, toUs }: Overlap, tone: Annotation['tone']): Annotation {
  const values = { forMs: (toUs - fromUs) / 1000 }
  return { key: 'mark.two-holders', values, tone, lanes: [earlier.lane, later.lane], fromUs, toUs }
}

export function overlapMarks(trace: Trace, tone: Annotation['tone'] = 'violation'): Annotation[] {
  return overlappingHolds(trace).map((overlap) => overlapMark(overlap, tone))
}

export function holdMilestones(trace: Trace): Milestone[] {
  return [
    ...lockMilestones(trace),
    ...finishedHolds(trace).map(({ lane, endUs }) => ({
      name: `${lane} finishes`,
      phrase: { key: 'finishes', values: { lane } },
      atUs: endUs,
    })),
  ]
}

export function lockMilestones(trace: Trace): Milestone[] {
  return lockHolds(trace).map(({ lane, atUs }) => ({
    name: `${lane} locks`,
    phrase: { key: 'locks', values: { lane } },
    atUs,
  }))
}

/** From a client's first request to its first hold. */
export function waitedMs(trace: Trace, client: string): number | null {
  const [ask] = trace.all('command', client)
  const hold = lockHolds(trace).find(({ lane }) => lane === client)
  return ask && hold ? (hold.atUs - ask.atUs) / 1000 : null
}
