import { isError, isOk } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import { actsOf, atMostOnce, type Act } from '../../../scenario/checkers/once.ts'
import { given, needs } from '../../../scenario/checkers/ruling.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import { DB_UPDATE } from '../../../scenario/runtime/database-rows.ts'
import type { Annotation, Beat, Params, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { factType } from '../../../trace/fact.ts'
import type { Trace } from '../../../trace/trace.ts'
import { actBeat, onceMarks, tallyBeat } from '../../parts/once-story.ts'
import { replyBeat, roundTrips } from '../../parts/traffic.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  doubleClickMs: { default: 100, min: 0, max: 10_000, unit: 'ms' },
  retryAfterMs: { default: 1000, min: 0, max: 120_000, unit: 'ms' },
  chargeMs: { default: 300, min: 1, max: 10_000, unit: 'ms' },
  ttlMs: { default: 60_000, min: 1, max: 600_000, unit: 'ms' },
} as const
type Name = keyof typeof params

const PAYMENT = 'payment:42'

const ARRIVED = factType<{ item: string }>('arrived')
const CHARGED = factType<{ item: string }>('charged')
const DUPLICATE = factType<{ item: string }>('duplicate')
const OUTCOMES = { charged: CHARGED, duplicate: DUPLICATE, failed: factType<{ item: string }>('failed') }

type Handler = (actor: Actor, ttlMs: number) => Program<keyof typeof OUTCOMES>

function* checkThenSet(actor: Actor, ttlMs: number): ReturnType<Handler> {
  const seen = yield* actor.redis.call('EXISTS', PAYMENT)
  if (seen !== 0) return isError(seen) ? 'failed' : 'duplicate'
  yield* charge(actor)
  yield* actor.redis.call('SET', PAYMENT, actor.me, 'PX', ttlMs)
  return 'charged'
}

function* hsetHdel(actor: Actor): ReturnType<Handler> {
  const added = yield* actor.redis.call('HSET', 'in-flight', PAYMENT, 1)
  if (added !== 1) return isError(added) ? 'failed' : 'duplicate'
  yield* charge(actor)
  yield* actor.redis.call('HDEL', 'in-flight', PAYMENT)
  return 'charged'
}

function* setNx(actor: Actor, ttlMs: number): ReturnType<Handler> {
  const claim = yield* actor.redis.call('SET', PAYMENT, actor.me, 'NX', 'PX', ttlMs)
  if (!isOk(claim)) return isError(claim) ? 'failed' : 'duplicate'
  yield* charge(actor)
  return 'charged'
}

// One transaction inserts the payment's id under a unique index, and charges.
function* uniqueKey({ db }: Actor): ReturnType<Handler> {
  const inserted = yield* db.update(PAYMENT, 'INSERT id 42, charge', (rows) => (rows === 0 ? 1 : undefined))
  return inserted === 1 ? 'charged' : 'duplicate'
}

function* charge({ db }: Actor): Program {
  yield* db.update(PAYMENT, 'charge', (charges) => charges + 1)
}

function* receive(actor: Actor, handle: Handler, atMs: number, ttlMs: number): Program {
  yield* sleep(atMs)
  actor.note(ARRIVED, { item: PAYMENT })
  const outcome = yield* handle(actor, ttlMs)
  actor.note(OUTCOMES[outcome], { item: PAYMENT })
}

const SERVERS = ['A', 'B', 'C']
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
  return trace
    .facts(DB_UPDATE)
    .map(({ id, atUs, detail }) => ({ id, atUs, client: detail.client, item: detail.row }))
}

function letThrough(trace: Trace, { client }: Act): Beat | undefined {
  const [check] = roundTrips(trace, client)
  if (check) return replyBeat('passes', check, { client })
  const arrival = actsOf(trace, ARRIVED).find((each) => each.client === client)
  return arrival && actBeat('submits', arrival)
}

/** The first time that a record of the payment is deleted. */
function forgetting(trace: Trace): Beat | undefined {
  const [removal] = SERVERS.flatMap((server) => roundTrips(trace, server))
    .filter(({ request, reply }) => request.command === 'HDEL' && reply.value === '1')
    .sort((one, other) => one.reply.id - other.reply.id)
  return removal && replyBeat('forgets', removal, { client: removal.request.lane })
}

export const scenario: Scenario<Name> = {
  id: 'idempotency',
  related: ['message-queue', 'scheduled-job', 'oversell'],
  params,
  variants: {
    'check-then-set': { plan: (values) => plan(checkThenSet, values) },
    'hset-hdel': { ignores: ['ttlMs'], plan: (values) => plan(hsetHdel, values) },
    'set-nx': { plan: (values) => plan(setNx, values) },
    'unique-key': { ignores: ['ttlMs'], plan: (values) => plan(uniqueKey, values) },
  },
  check: ({ trace }) => {
    const charges = chargesOf(trace)
    const decided = [...charges, ...actsOf(trace, DUPLICATE)]
    const server = SERVERS.find((name) => !decided.some(({ client }) => client === name))
    const { violations, evidence } = atMostOnce(charges)
    return given([needs(!server, 'undecided', { server: server ?? '' })], {
      violations: violations.map((each) => ({
        ...each,
        values: { ...each.values, repeats: violations.length },
      })),
      evidence,
    })
  },
  madeProgress: ({ trace }) => chargesOf(trace).length > 0,
  metrics: ({ trace }) => ({ charges: chargesOf(trace).length, refused: trace.facts(DUPLICATE).length }),
  story: ({ trace }) => [
    ...chargesOf(trace).flatMap((charge, index) => [
      letThrough(trace, charge),
      beat(index === 0 ? 'done' : 'again', charge, { client: charge.client, count: index + 1 }),
    ]),
    ...actsOf(trace, DUPLICATE).map((refusal) => actBeat('refused', refusal)),
    forgetting(trace),
    tallyBeat(trace),
  ],
  annotations: ({ trace, violations }) => [
    ...onceMarks(chargesOf(trace), violations),
    ...trace
      .facts(DUPLICATE)
      .map(({ id }): Annotation => ({ key: 'mark.refused', tone: 'plain', event: id })),
  ],
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    milestones: (trace) =>
      [CHARGED, DUPLICATE].flatMap((outcome) =>
        trace.facts(outcome).map(({ lane, atUs }) => ({
          name: `${lane} ${outcome.name}`,
          phrase: { key: outcome.name, values: { lane } },
          atUs,
        })),
      ),
  },
  unfair: ['skew:servers'],
  text: { en, zh },
}
