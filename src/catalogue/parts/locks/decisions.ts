import { beat } from '../../../scenario/beat.ts'
import type { Beat } from '../../../scenario/scenario.ts'
import type { Values } from '../../../scenario/text/phrase.ts'
import { NO_EVENT, type MessageEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import type { RoundTrip } from '../traffic.ts'

const [NIL, ZERO, ONE] = [/^\(nil\)$/, /^\(integer\) 0$/, /^\(integer\) 1$/]

/** What a request and its reply mean. The first row that fits counts. */
const MEANINGS = [
  [/^SET lock /, /^OK$/, 'granted'],
  [/^SET lock /, NIL, 'refused'],
  [/^SETNX lock /, ONE, 'granted'],
  [/^SETNX lock /, ZERO, 'refused'],
  [/^EVAL "--acquire/, NIL, 'granted'],
  [/^EVAL "--acquire/, /^\(integer\)/, 'refused'],
  [/^EVAL "--renew/, ONE, 'renewed'],
  [/^EVAL "--release/, ZERO, 'counted-down'],
  [/^DEL lock$|^EVAL "(--release|if redis.call\('GET')/, ONE, 'deleted'],
  [/^EVAL "if redis.call\('GET'/, ZERO, 'left-alone'],
] as const

/** What the server did about the lock, for `client`. */
export interface Decision extends RoundTrip {
  readonly kind: (typeof MEANINGS)[number][2]
  readonly client: string
  /** The reply that had last granted the lock. Its `peer` is the owner. */
  readonly lastGrant: MessageEvent | undefined
}

/** In the order of the server's replies. It reads commands alone, so it works on a real run too. */
export function lockDecisions(trace: Trace): Decision[] {
  const decisions: Decision[] = []
  let lastGrant: MessageEvent | undefined
  for (const reply of trace.all('command')) {
    if (reply.cause === NO_EVENT) continue
    const request = trace.event(reply.cause) as MessageEvent
    const kind = MEANINGS.find(([asked, said]) => asked.test(request.text) && said.test(reply.text))?.[2]
    if (kind) decisions.push({ kind, client: request.lane, request, reply, lastGrant })
    if (kind === 'granted') lastGrant = reply
  }
  return decisions
}

export function decisionsOf(trace: Trace, kind: Decision['kind'], client?: string): Decision[] {
  return lockDecisions(trace).filter((each) => each.kind === kind && each.client === (client ?? each.client))
}

export function decisionBeat(
  key: string,
  decision: Decision | undefined,
  values: Values = {},
): Beat | undefined {
  if (!decision) return undefined
  const { client, request, reply, lastGrant } = decision
  return beat(key, reply, { client, other: lastGrant?.peer ?? '', ...values }, [request])
}
