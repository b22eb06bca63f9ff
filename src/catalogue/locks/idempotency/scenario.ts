import { actsOf, atMostOnce, type Act } from '../../../scenario/checkers/once.ts'
import type { Plan } from '../../../scenario/plan.ts'
import type { Annotation, Beat, Params, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import type { Trace } from '../../../trace/trace.ts'
import { actBeat, onceBeats, onceMarks, tallyBeat } from '../../parts/once-story.ts'
import { replyBeat, roundTrips } from '../../parts/traffic.ts'
import { checkThenSet, hsetHdel, receive, setNx, uniqueKey, type Handler } from './payment.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  doubleClickMs: { default: 100, min: 0, max: 10_000, unit: 'ms' },
  retryAfterMs: { default: 1000, min: 0, max: 120_000, unit: 'ms' },
  chargeMs: { default: 300, min: 1, max: 10_000, unit: 'ms' },
  ttlMs: { default: 60_000, min: 1, max: 600_000, unit: 'ms' },
} as const
type Name = keyof typeof params

const SLACK_MS = 30_000

function plan(handle: Handler, { doubleClickMs, retryAfterMs, chargeMs, ttlMs }: Params<Name>): Plan {
  return {
    topology: singleNode(),
    clients: {
      A: (actor) => receive(actor, handle, 0, ttlMs),
      B: (actor) => receive(actor, handle, doubleClickMs, ttlMs),
      C: (actor) => receive(actor, handle, retryAfterMs, ttlMs),
    },
    database: {
      connections: 3,
      queryMs: chargeMs,
      queueTimeoutMs: SLACK_MS,
      initialValue: 0,
      isAudited: true,
    },
    limitMs: Math.max(doubleClickMs, retryAfterMs) + chargeMs + SLACK_MS,
  }
}

// The database's own record: a charge counts even if its server dies before it hears so.
function chargesOf(trace: Trace): Act[] {
  return actsOf(trace, 'db-update')
}

function letThrough(trace: Trace, { client }: Act): Beat | undefined {
  const [check] = roundTrips(trace, client)
  if (check) return replyBeat('passes', check, { client })
  const arrival = actsOf(trace, 'arrived').find((each) => each.client === client)
  return arrival && actBeat('submits', arrival)
}

function forgetting(trace: Trace): Beat | undefined {
  const removal = roundTrips(trace, 'A').find(({ request }) => request.text.startsWith('HDEL'))
  return removal && replyBeat('forgets', removal)
}

export const scenario: Scenario<Name> = {
  id: 'idempotency',
  related: ['message-queue', 'scheduled-job', 'oversell'],
  params,
  variants: {
    'check-then-set': { plan: (given) => plan(checkThenSet, given) },
    'hset-hdel': { ignores: ['ttlMs'], plan: (given) => plan(hsetHdel, given) },
    'set-nx': { plan: (given) => plan(setNx, given) },
    'unique-key': { ignores: ['ttlMs'], plan: (given) => plan(uniqueKey, given) },
  },
  violations: ({ trace }) => atMostOnce(chargesOf(trace)),
  madeProgress: ({ trace }) => chargesOf(trace).length > 0,
  metrics: ({ trace }) => ({ charges: chargesOf(trace).length, refused: trace.facts('duplicate').length }),
  story: ({ trace }) => [
    ...onceBeats(chargesOf(trace), (charge) => letThrough(trace, charge)),
    ...actsOf(trace, 'duplicate').map((refusal) => actBeat('refused', refusal)),
    forgetting(trace),
    tallyBeat(trace),
  ],
  annotations: ({ trace, violations }) => [
    ...onceMarks(chargesOf(trace), violations),
    ...trace
      .facts('duplicate')
      .map(({ id }): Annotation => ({ key: 'mark.refused', tone: 'plain', event: id })),
  ],
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    milestones: (trace) =>
      ['charged', 'duplicate'].flatMap((outcome) =>
        trace.facts(outcome).map(({ lane, atUs }) => ({
          name: `${lane} ${outcome}`,
          phrase: { key: outcome, values: { lane } },
          atUs,
        })),
      ),
  },
  text: { en, zh },
}
