import { isError, type Reply } from '../../resp/reply.ts'
import type { Details } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'
import type { Violation } from '../scenario.ts'

const PROOFS_TO_NAME = 20

/** What a program notes of the reply that reached the application, after any redirects. */
export function outcomeOf(reply: Reply): Details['fact'] {
  return isError(reply) ? { name: 'got-error', code: reply.error.split(' ')[0]! } : { name: 'got-answer' }
}

export function noErrorReply(trace: Trace): Violation[] {
  const errors = trace.facts('got-error')
  if (!errors[0]) return []
  const events = errors.slice(0, PROOFS_TO_NAME).map(({ id }) => id)
  return [
    { kind: 'error-reply', atUs: errors[0].atUs, events, values: { code: String(errors[0].detail.code) } },
  ]
}
