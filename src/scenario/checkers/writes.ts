import type { EventId } from '../../trace/events.ts'
import { factType, isFact, type FactOf } from '../../trace/fact.ts'
import type { Trace } from '../../trace/trace.ts'
import { needs, requestBefore, type Ruling } from './ruling.ts'

export const WRITE_ACKNOWLEDGED = factType<{ order: number }>('write-acknowledged')
export const WRITE_FAILED = factType<{ order: number; error: string }>('write-failed')
/** `isSettled`: whether every replica had first confirmed a write of the reader's own, if it tried one. */
export const READ_BACK = factType<{ orders: readonly number[]; isSettled?: boolean }>('read-back')

export type Acknowledged = FactOf<typeof WRITE_ACKNOWLEDGED>
export type Failed = FactOf<typeof WRITE_FAILED>
export type ReadBack = FactOf<typeof READ_BACK>

/** Writes that failed one after another. `resumed` is the write that ended it, if any did. */
export interface WriteOutage {
  readonly failures: Failed[]
  resumed?: Acknowledged
}

/** What became of a client's acknowledged writes. Without a `read`, nothing is known to be lost. */
export interface Audit {
  readonly client: string
  readonly acknowledged: readonly Acknowledged[]
  readonly read: ReadBack | undefined
  readonly lost: readonly Acknowledged[]
}

export function acknowledgedWrites(trace: Trace, client: string): Acknowledged[] {
  return trace.facts(WRITE_ACKNOWLEDGED).filter(({ lane }) => lane === client)
}

export function failedWrites(trace: Trace, client: string): Failed[] {
  return trace.facts(WRITE_FAILED).filter(({ lane }) => lane === client)
}

/** Any client may have read back. Of several reads, as from each replica, the one that found least counts. */
export function auditOf(trace: Trace, client: string, reads = trace.facts(READ_BACK)): Audit {
  const acknowledged = acknowledgedWrites(trace, client)
  const found = reads.map((read) => {
    const survivors = new Set(read.detail.orders)
    return { read, lost: acknowledged.filter(({ detail }) => !survivors.has(detail.order)) }
  })
  const [worst] = found.sort((one, other) => other.lost.length - one.lost.length)
  return { client, acknowledged, read: worst?.read, lost: worst?.lost ?? [] }
}

export function noAcknowledgedWriteLost({ client, acknowledged, read, lost }: Audit): Ruling {
  const evidence = [
    needs(acknowledged[0], 'unknown.none-acknowledged', { client }),
    needs(read, 'unknown.never-read'),
  ] as const
  if (!read || !lost[0]) return { violations: [], evidence }
  const events = [...new Set([lost[0].id, lost.at(-1)!.id, read.id])]
  const values = { client, lost: lost.length, acknowledged: acknowledged.length }
  return { violations: [{ kind: 'lost-write', atUs: read.atUs, events, values }], evidence }
}

export function outages(trace: Trace, client: string): WriteOutage[] {
  const outcomes = [...acknowledgedWrites(trace, client), ...failedWrites(trace, client)]
  const found: WriteOutage[] = []
  for (const outcome of outcomes.sort((one, other) => one.id - other.id)) {
    const last = found.at(-1)
    const current = last?.resumed ? undefined : last
    if (!isFact(outcome, WRITE_FAILED)) {
      if (current) current.resumed = outcome
    } else if (current) current.failures.push(outcome)
    else found.push({ failures: [outcome] })
  }
  return found
}

/** The first acknowledged write that was sent after the death. One sent before it may be answered late. */
export function resumption(
  trace: Trace,
  client: string,
  death: { readonly id: EventId } | undefined,
): Acknowledged | undefined {
  return (
    death && acknowledgedWrites(trace, client).find((write) => requestBefore(trace, write)!.id > death.id)
  )
}

export interface Prospects {
  /** The faults that the run ends with leave the servers no way to recover. */
  readonly isHopeless: boolean
  /** Long enough for several tries at a failover. */
  readonly ampleMs: number
}

/**
 * Writes resume after a death. That they had not when the client stopped proves little: it counts only if they never
 * could, or if they went on failing for an ample time after the last fault.
 */
export function writesResume(
  trace: Trace,
  client: string,
  death: { readonly id: EventId } | undefined,
  { isHopeless, ampleMs }: Prospects,
): Ruling {
  const resumed = resumption(trace, client, death)
  const failures = resumed ? [] : (outages(trace, client).findLast((each) => !each.resumed)?.failures ?? [])
  const [first, last] = [failures[0], failures.at(-1)]
  const isKilled = trace.all('fault', client).some(({ detail }) => detail.kind === 'crash')
  const isCutOff = trace
    .all('fault')
    .some(
      ({ detail, fate }) => detail.kind === 'partition' && detail.nodes.includes(client) && fate === 'open',
    )
  const why = isKilled ? 'unknown.writer-died' : isCutOff ? 'unknown.cut-off' : 'unknown.gave-up'
  const evidence = [needs(resumed, why, { client })] as const
  if (isCutOff || !death || !first || !last || last.id < death.id) return { violations: [], evidence }
  const calmMs = (last.atUs - trace.all('fault').at(-1)!.atUs) / 1000
  if (!isHopeless && calmMs < ampleMs) return { violations: [], evidence }
  const values = { client, failed: failures.length, forMs: (last.atUs - first.atUs) / 1000 }
  const events = [...new Set([first.id, last.id])]
  return { violations: [{ kind: 'never-resumed', atUs: last.atUs, events, values }], evidence }
}

/** Progress: the client's last write was acknowledged, and came after `afterMs`. */
export function isWritingAgain(trace: Trace, client: string, afterMs: number): boolean {
  const last = acknowledgedWrites(trace, client).at(-1)
  const lastFailedId = failedWrites(trace, client).at(-1)?.id ?? -1
  return last !== undefined && last.atUs > afterMs * 1000 && last.id > lastFailedId
}
