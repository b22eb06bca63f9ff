import { EXITED, FAILED, NOTED, OVERDUE, RETURNED } from '../../own-code/facts.ts'
import { needs, type Evidence, type Violation } from '../../scenario/checkers/ruling.ts'
import type { EventId } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'

// What the group's checkers read. Each program notes numbers, and its own `verify` asserts the same invariant on them.

export interface Noted {
  readonly id: EventId
  readonly atUs: number
  readonly lane: string
  readonly number: number
}

export function notesOf(trace: Trace, label: string): Noted[] {
  return trace
    .facts(NOTED)
    .filter(({ detail }) => detail.label === label)
    .map(({ id, atUs, lane, detail }) => ({ id, atUs, lane, number: Number(detail.value) }))
}

export function hasReturned(trace: Trace, client: string): boolean {
  return trace.facts(RETURNED).some(({ lane }) => lane === client)
}

export function finished(trace: Trace, client: string): Evidence {
  return needs(hasReturned(trace, client), 'unknown.unfinished', { client })
}

/** From one note to the other of the same number. */
export interface Wait {
  readonly began: Noted
  /** Absent if the client stopped, or the run ended, first. */
  readonly ended?: Noted
  readonly ms: number
  /** The client itself was frozen for some of it, which no option of a library can help. */
  readonly wasFrozen: boolean
}

export function waitsOf(trace: Trace, beginLabel: string, endLabel: string): Wait[] {
  const ends = notesOf(trace, endLabel)
  const faults = trace.all('fault')
  const stops = [
    ...faults.filter(({ detail }) => detail.kind === 'crash' || detail.kind === 'power-cut'),
    ...trace.facts(FAILED),
    ...trace.facts(EXITED),
    ...trace.facts(OVERDUE),
  ]
  return notesOf(trace, beginLabel).map((began) => {
    const ended = ends.find(({ id, number }) => id > began.id && number === began.number)
    const stopsUs = stops
      .filter(({ id, lane }) => lane === began.lane && id > began.id)
      .map(({ atUs }) => atUs)
    const untilUs = ended?.atUs ?? Math.min(trace.data.endUs, ...stopsUs)
    const wasFrozen = faults.some(
      ({ lane, detail, atUs, endUs }) =>
        lane === began.lane && detail.kind === 'pause' && atUs < untilUs && endUs > began.atUs,
    )
    return { began, ended, ms: (untilUs - began.atUs) / 1000, wasFrozen }
  })
}

export function longestOf(waits: readonly Wait[]): Wait | undefined {
  return waits.toSorted((one, other) => other.ms - one.ms)[0]
}

/** One `late` for each wait that passed the deadline, at the moment that it did. */
export function lateOnes(waits: readonly Wait[], deadlineMs: number): Violation[] {
  return waits
    .filter(({ ms, wasFrozen }) => ms > deadlineMs && !wasFrozen)
    .map(({ began, ended, ms }) => ({
      kind: 'late',
      atUs: began.atUs + deadlineMs * 1000,
      events: ended ? [began.id, ended.id] : [began.id],
      values: { number: began.number, waitedMs: ms },
    }))
}

/** A late wait of a frozen client is no violation, and no proof of the opposite. */
export function noneExcused(waits: readonly Wait[], deadlineMs: number): Evidence {
  return needs(!waits.some(({ ms, wasFrozen }) => wasFrozen && ms > deadlineMs), 'unknown.client-frozen')
}
