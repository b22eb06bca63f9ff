import type { DetailEvent } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'
import type { Violation } from '../scenario.ts'
import { requestBefore } from './request-before.ts'

export const SHARE_TO_FREE = 0.9

export interface Poll extends DetailEvent<'fact'> {
  /** How many of the short-lived keys DBSIZE no longer counts. */
  readonly freed: number
}

export interface Freeing {
  readonly stored: DetailEvent<'fact'>
  readonly keys: number
  /** Every short-lived key is dead by now. */
  readonly deadlineUs: number
  readonly dueUs: number
  readonly polls: readonly Poll[]
  /** The first poll sent from `dueUs` on, which decides. A late reply to an earlier one says nothing. */
  readonly whenDue: Poll | undefined
}

/** How keys that expire together left the server, from `keys-stored` and polled `dbsize` facts. */
export function freeingOf(trace: Trace): Freeing | undefined {
  const [stored] = trace.facts('keys-stored')
  if (!stored) return undefined
  const keys = Number(stored.detail.keys)
  const total = keys + Number(stored.detail.longLivedKeys)
  const deadlineUs = stored.atUs + Number(stored.detail.ttlMs) * 1000
  const dueUs = deadlineUs + Number(stored.detail.withinMs) * 1000
  const polls = trace
    .facts('dbsize')
    .map((poll) => ({ ...poll, freed: Math.min(keys, total - Number(poll.detail.size)) }))
  const whenDue = polls.find((poll) => (requestBefore(trace, poll) ?? poll).atUs >= dueUs)
  return { stored, keys, deadlineUs, dueUs, polls, whenDue }
}

export function freedInTime(trace: Trace): Violation[] {
  const { whenDue, keys = 0 } = freeingOf(trace) ?? {}
  if (!whenDue || whenDue.freed >= SHARE_TO_FREE * keys) return []
  return [{ kind: 'dead-keys-linger', atUs: whenDue.atUs, events: [whenDue.id], values: {} }]
}
