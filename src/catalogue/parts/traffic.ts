import { beat } from '../../scenario/beat.ts'
import type { Annotation, Beat } from '../../scenario/scenario.ts'
import type { Values } from '../../scenario/text/phrase.ts'
import { NO_EVENT, type MessageEvent } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'

/** A client's command, and the reply that reached it. */
export interface RoundTrip {
  readonly request: MessageEvent
  readonly reply: MessageEvent
}

/** A client's answered commands, in order of reply. Each hop of a redirect is one. */
export function roundTrips(trace: Trace, client: string): RoundTrip[] {
  return trace
    .all('command')
    .filter(({ cause, peer, fate }) => cause !== NO_EVENT && peer === client && fate === 'done')
    .map((reply) => ({ request: trace.event(reply.cause) as MessageEvent, reply }))
}

/** The first word of an error reply, such as MOVED. */
export function errorCodeOf({ reply }: RoundTrip): string | undefined {
  return reply.reply === 'error' ? reply.value : undefined
}

/** One mark over all of a client's GETs that got this error. Its phrase is `mark.refused`. */
export function refusalMarks(trace: Trace, client: string, code: string): Annotation[] {
  const refused = roundTrips(trace, client).filter(
    (trip) => errorCodeOf(trip) === code && trip.request.command === 'GET',
  )
  if (refused.length === 0) return []
  const [fromUs, toUs] = [refused[0]!.reply.endUs, refused.at(-1)!.reply.endUs]
  return [
    {
      key: 'mark.refused',
      values: { count: refused.length, code },
      tone: 'violation',
      lanes: [client],
      fromUs,
      toUs,
    },
  ]
}

/** A beat told as the reply arrives. `{node}` is who answered. */
export function replyBeat(
  key: string,
  { request, reply }: RoundTrip,
  values: Values = {},
  related: readonly MessageEvent[] = [],
): Beat {
  return beat(key, { id: reply.id, atUs: reply.endUs }, { node: request.peer, ...values }, [
    request,
    ...related,
  ])
}
