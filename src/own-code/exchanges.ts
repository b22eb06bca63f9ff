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

/** Where a whole transaction leaves at once, the line that asked for its EXEC sent all of it. */
function placeTransactions(exchanges: Map<EventId, Exchange>): void {
  const begun = new Map<number, Exchange[]>()
  for (const exchange of exchanges.values()) {
    const { request, sent, place } = exchange
    if (request.command === 'MULTI') begun.set(sent.connection, [])
    const parts = begun.get(sent.connection)
    if (request.command !== 'EXEC') parts?.push(exchange)
    else if (begun.delete(sent.connection) && parts![0]!.request.atUs === request.atUs)
      for (const part of parts!) exchanges.set(part.request.id, { ...part, place: part.place ?? place })
  }
}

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
  placeTransactions(exchanges)
  return exchanges
}

/** By the id of the request, in order of time. */
export function exchangesOf(trace: Trace): ReadonlyMap<EventId, Exchange> {
  if (!known.has(trace)) known.set(trace, pair(trace))
  return known.get(trace)!
}
