import { NO_EVENT, type EventId, type MessageEvent } from '../trace/events.ts'
import type { FactOf } from '../trace/fact.ts'
import { isMessage, type Trace } from '../trace/trace.ts'
import type { Place } from './code.ts'
import { SENT } from './facts.ts'

/** A command of a user's process, and what became of it. */
export interface Exchange {
  readonly request: MessageEvent
  /** The server's answer, whether or not it arrived. */
  readonly reply?: MessageEvent
  readonly sent: FactOf<typeof SENT>['detail']
  /** The user's line that asked for it, where that is known. */
  readonly place?: Place
}

const known = new WeakMap<Trace, ReadonlyMap<EventId, Exchange>>()

function pair(trace: Trace): Map<EventId, Exchange> {
  const replies = new Map<EventId, MessageEvent>()
  for (const message of [...trace.all('command'), ...trace.all('lookup')])
    if (message.cause !== NO_EVENT && !replies.has(message.cause)) replies.set(message.cause, message)
  const exchanges = new Map<EventId, Exchange>()
  for (const { id, lane, detail: sent } of trace.facts(SENT)) {
    // A command that is written to a dead connection never leaves.
    const request = id + 1 < trace.length ? trace.event(id + 1) : undefined
    if (!request || !isMessage(request) || request.lane !== lane) continue
    const place = sent.file === undefined ? undefined : { file: sent.file, line: sent.line }
    exchanges.set(request.id, { request, reply: replies.get(request.id), sent, place })
  }
  return exchanges
}

/** By the id of the request, in order of time. */
export function exchangesOf(trace: Trace): ReadonlyMap<EventId, Exchange> {
  if (!known.has(trace)) known.set(trace, pair(trace))
  return known.get(trace)!
}
