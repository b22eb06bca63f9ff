import type { DetailEvent } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'
import type { Violation } from '../scenario.ts'

/** How one write of a `steadyWriter` ended. */
export type Outcome = DetailEvent<'fact'>

/** Writes that failed one after another. `resumed` is the write that ended it, if any did. */
export interface Outage {
  readonly failures: Outcome[]
  resumed?: Outcome
}

export function acknowledgedWrites(trace: Trace, client: string): Outcome[] {
  return trace.facts('write-acknowledged').filter(({ lane }) => lane === client)
}

export function failedWrites(trace: Trace, client: string): Outcome[] {
  return trace.facts('write-failed').filter(({ lane }) => lane === client)
}

export function readBacksOf(trace: Trace, client: string): DetailEvent<'fact'>[] {
  return trace.facts('read-back').filter(({ lane }) => lane === client)
}

/** Of several, as from each replica, the one that found least. */
export function readBackOf(trace: Trace, client: string): DetailEvent<'fact'> | undefined {
  const reads = readBacksOf(trace, client).map((read) => ({ read, lost: missingFrom(trace, read).length }))
  return reads.sort((one, other) => other.lost - one.lost)[0]?.read
}

function missingFrom(trace: Trace, read: DetailEvent<'fact'>): Outcome[] {
  const survivors = new Set(read.detail.orders as readonly number[])
  return acknowledgedWrites(trace, read.lane).filter(({ detail }) => !survivors.has(Number(detail.order)))
}

/** Acknowledged, and missing when the client read back. Without a read-back, nothing is known to be lost. */
export function lostWrites(trace: Trace, client: string): Outcome[] {
  const read = readBackOf(trace, client)
  return read ? missingFrom(trace, read) : []
}

export function noAcknowledgedWriteLost(trace: Trace, client: string): Violation[] {
  const lost = lostWrites(trace, client)
  if (lost.length === 0) return []
  const read = readBackOf(trace, client)!
  const events = [...new Set([lost[0]!.id, lost.at(-1)!.id, read.id])]
  const values = { client, lost: lost.length, acknowledged: acknowledgedWrites(trace, client).length }
  return [{ kind: 'lost-write', atUs: read.atUs, events, values }]
}

export function outages(trace: Trace, client: string): Outage[] {
  const outcomes = [...acknowledgedWrites(trace, client), ...failedWrites(trace, client)]
  const found: Outage[] = []
  for (const outcome of outcomes.sort((one, other) => one.id - other.id)) {
    const last = found.at(-1)
    const current = last?.resumed ? undefined : last
    if (outcome.detail.name === 'write-acknowledged') {
      if (current) current.resumed = outcome
    } else if (current) current.failures.push(outcome)
    else found.push({ failures: [outcome] })
  }
  return found
}

/** Whether the client died, or was frozen over its last try, and so could not see an outage end. */
function stoppedTrying(trace: Trace, client: string, { failures }: Outage): boolean {
  const sinceId = failures.at(-2)?.id ?? acknowledgedWrites(trace, client).at(-1)?.id ?? -1
  return trace
    .all('fault', client)
    .some(({ id, detail: { kind } }) => kind === 'crash' || (kind === 'resume' && id > sinceId))
}

/**
 * Broken when the client kept trying, and the outage from the fault at `faultMs` never ended. A later outage, which
 * the end of the run cut short, proves nothing.
 */
export function writesResume(trace: Trace, client: string, faultMs: number): Violation[] {
  const outage = outages(trace, client).find(({ resumed }) => !resumed || resumed.atUs > faultMs * 1000)
  if (!outage || outage.resumed || stoppedTrying(trace, client, outage)) return []
  const [first, last] = [outage.failures[0]!, outage.failures.at(-1)!]
  const values = { client, failed: outage.failures.length, forMs: (last.atUs - first.atUs) / 1000 }
  return [{ kind: 'never-resumed', atUs: last.atUs, events: [...new Set([first.id, last.id])], values }]
}

/** Progress: the client's last write was acknowledged, and came after `afterMs`. */
export function isWritingAgain(trace: Trace, client: string, afterMs: number): boolean {
  const last = acknowledgedWrites(trace, client).at(-1)
  const lastFailedId = failedWrites(trace, client).at(-1)?.id ?? -1
  return last !== undefined && last.atUs > afterMs * 1000 && last.id > lastFailedId
}
