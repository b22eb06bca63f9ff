import { isOk } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import { lockHolds, wasAskingBy } from '../../../scenario/checkers/one-holder.ts'
import { needs, type Ruling } from '../../../scenario/checkers/ruling.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type {
  Annotation,
  Beat,
  JudgedRun,
  Milestone,
  Params,
  Run,
  Scenario,
} from '../../../scenario/scenario.ts'
import { timedByClients, within } from '../../../scenario/tolerances.ts'
import { singleNode } from '../../../scenario/topology.ts'
import type { MessageEvent } from '../../../trace/events.ts'
import { factType } from '../../../trace/fact.ts'
import type { Trace } from '../../../trace/trace.ts'
import { finishedHolds } from '../../parts/locks/holds.ts'
import type { Held } from '../../parts/locks/lock.ts'
import { lockStory } from '../../parts/locks/lock-story.ts'
import { RELEASE_AND_TELL, releaseIfMine } from '../../parts/locks/redis-lock.ts'
import { replyBeat, roundTrips } from '../../parts/traffic.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  clients: { default: 6, min: 2, max: 8, unit: 'count' },
  workMs: { default: 140, min: 1, max: 4000, unit: 'ms' },
  tries: { default: 5, min: 1, max: 100, unit: 'count' },
  retryMs: { default: 50, min: 1, max: 1000, unit: 'ms' },
  segments: { default: 3, min: 1, max: 8, unit: 'count' },
  patienceMs: { default: 2000, min: 1, max: 60_000, unit: 'ms' },
} as const
type Name = keyof typeof params

const LEASE_MS = 5000
const GAVE_UP = factType('gave-up')

/** Gives the lock, or nothing once the client has given up. */
type TryLock = (actor: Actor) => Program<Held | undefined>

function* take({ redis, me }: Actor, key: string): Program<boolean> {
  return isOk(yield* redis.call('SET', key, me, 'NX', 'PX', LEASE_MS))
}

function* spin(actor: Actor, key: string, tries: number, retryMs: number): Program<Held | undefined> {
  for (let tried = 0; tried < tries; tried++) {
    if (tried > 0) yield* sleep(retryMs)
    if (yield* take(actor, key)) {
      return { validMs: LEASE_MS, release: () => releaseIfMine(actor.redis, actor.me, key) }
    }
  }
  return undefined
}

function* waitForRelease(actor: Actor, patienceMs: number): Program<Held | undefined> {
  const { redis, me, elapsedMs } = actor
  const held = { validMs: LEASE_MS, release: () => redis.call('EVAL', RELEASE_AND_TELL, 1, 'lock', me) }
  const giveUpMs = elapsedMs() + patienceMs
  if (yield* take(actor, 'lock')) return held

  const releases = yield* redis.subscribe('released')
  try {
    // Try again first: the lock may have been released before the subscription began.
    while (!(yield* take(actor, 'lock'))) {
      const leftMs = Math.ceil(giveUpMs - elapsedMs())
      if (leftMs <= 0 || !releases.isOpen) return undefined
      // A lease that runs out publishes nothing, so wait no longer than one.
      yield* releases.next(Math.min(leftMs, LEASE_MS))
    }
    return held
  } finally {
    releases.close()
  }
}

function* placeOrder(actor: Actor, tryLock: TryLock, startMs: number, workMs: number): Program {
  yield* sleep(startMs)
  const held = yield* tryLock(actor)
  if (!held) return actor.note(GAVE_UP, {})
  const endHold = actor.span({ name: 'lock', validMs: held.validMs })
  yield* sleep(workMs)
  endHold()
  yield* held.release()
}

const NAMES = ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H']
const ARRIVAL_GAP_MS = 4
// Room for a few commands to time out.
const SLACK_MS = 30_000

function plan(given: Params<Name>, lockOf: (clientId: number) => TryLock): Plan {
  const { clients, workMs, tries, retryMs, patienceMs } = given
  return {
    topology: singleNode(),
    clients: Object.fromEntries(
      NAMES.slice(0, clients).map((name, id) => [
        name,
        (actor: Actor) => placeOrder(actor, lockOf(id), id * ARRIVAL_GAP_MS, workMs),
      ]),
    ),
    limitMs: tries * retryMs + patienceMs + workMs + SLACK_MS,
  }
}

function nobodyGivesUp({ trace, params: { clients } }: Run<Name>): Ruling {
  const holds = lockHolds(trace)
  const contested = holds.find(({ id, endUs }) =>
    holds.some((later) => later.id > id && wasAskingBy(trace, later.lane, endUs)),
  )
  return {
    violations: trace.facts(GAVE_UP).map(({ id, lane, atUs }) => {
      const asks = attempts(trace, lane)
      const values = { client: lane, tried: asks.length, waitedMs: (atUs - asks[0]!.atUs) / 1000 }
      return { kind: 'gave-up', atUs, events: [asks.at(-1)!.id, id], values }
    }),
    evidence: [needs(holds.length === clients, 'unknown.client-died'), needs(contested, 'unknown.no-crowd')],
  }
}

/** Which waiter wins is a matter of microseconds, so clients go unnamed. */
function milestones(trace: Trace): Milestone[] {
  return [
    ...turns(trace).map(({ hold }) => ({ name: 'lock', atUs: hold.atUs })),
    ...trace.facts(GAVE_UP).map(() => ({ name: 'gave up', atUs: trace.data.endUs })),
  ]
}

/** Every request for a lock, by one client or by all. */
function attempts(trace: Trace, client?: string): MessageEvent[] {
  return trace.all('command', client).filter(({ command }) => command === 'SET')
}

/** Each hold, with the request that won it and how long its client had been asking. */
function turns(trace: Trace) {
  return lockHolds(trace).map((hold) => {
    const asks = attempts(trace, hold.lane)
    const ask = asks.at(-1)!
    const values = {
      client: hold.lane,
      key: ask.key,
      tried: asks.length,
      waitedMs: (hold.atUs - asks[0]!.atUs) / 1000,
    }
    return { hold, ask, values }
  })
}

/** Where all share one lock, how a turn ended that was not simply released. */
function failedTurns(trace: Trace): (Beat | undefined)[] {
  return lockStory(trace, LEASE_MS).filter((told) => !told?.key.startsWith('lock.takes'))
}

function story({ trace, violations }: JudgedRun): (Beat | undefined)[] {
  const all = turns(trace)
  const [first] = all
  const beside = all.find(
    ({ values, hold }) => values.key !== first!.values.key && hold.atUs < first!.hold.endUs,
  )
  const next = all.find((turn) => turn !== first && turn.values.key === first!.values.key)
  const last = all.at(-1)
  const refused = trace.all('command').find(({ reply, fate }) => reply === 'nil' && fate === 'done')
  const trips = refused ? roundTrips(trace, refused.peer) : []
  const refusal = trips.find(({ reply }) => reply.id === refused!.id)
  const subscribes = trips.some(({ request }) => request.command === 'SUBSCRIBE')
  const wasWoken = trace
    .all('command')
    .some(({ peer, reply, endUs }) => reply === 'push' && peer === next?.hold.lane && endUs === next.ask.atUs)
  const [gaveUp] = violations
  return [
    first && beat('takes', first.hold, first.values, [first.ask]),
    beside && beat('takes-beside', beside.hold, beside.values, [beside.ask]),
    refusal && replyBeat(subscribes ? 'subscribes' : 'refused', refusal, { client: refusal.request.lane }),
    next &&
      beat(wasWoken ? 'takes-woken' : 'takes-next', next.hold, { ...next.values, other: first!.hold.lane }, [
        next.ask,
      ]),
    ...failedTurns(trace),
    gaveUp && { ...gaveUp, key: 'gives-up' },
    !gaveUp && last && last.hold.id > (next?.hold.id ?? Infinity)
      ? beat('takes-last', last.hold, last.values)
      : undefined,
    { key: 'tally', atUs: trace.data.endUs, events: [] },
  ]
}

function annotations({ violations }: JudgedRun): Annotation[] {
  return violations.map(({ events }) => ({ key: 'mark.gave-up', tone: 'violation', event: events.at(-1)! }))
}

export const scenario: Scenario<Name> = {
  id: 'lock-contention',
  related: ['oversell', 'lock-reentrant', 'breakdown'],
  params,
  variants: {
    'spin-retry': {
      ignores: ['segments', 'patienceMs'],
      plan: (given) => plan(given, () => (actor) => spin(actor, 'lock', given.tries, given.retryMs)),
    },
    segmented: {
      ignores: ['patienceMs'],
      plan: (given) =>
        plan(
          given,
          (id) => (actor) => spin(actor, `lock:${id % given.segments}`, given.tries, given.retryMs),
        ),
    },
    'pubsub-wakeup': {
      ignores: ['tries', 'retryMs', 'segments'],
      plan: (given) => plan(given, () => (actor) => waitForRelease(actor, given.patienceMs)),
    },
  },
  check: nobodyGivesUp,
  madeProgress: ({ trace, params: { clients } }) => finishedHolds(trace).length === clients,
  metrics: ({ trace, violations }) => {
    const waitsMs = turns(trace).map(({ values }) => values.waitedMs)
    return {
      served: finishedHolds(trace).length,
      gaveUp: violations.length,
      attempts: attempts(trace).length,
      longestWaitMs: waitsMs.length > 0 ? Math.max(...waitsMs) : null,
    }
  },
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    tolerances: ({ clients, retryMs }) => ({
      // A release and a retry can cross, which costs or saves each client one try.
      attempts: within(clients),
      longestWaitMs: timedByClients(retryMs),
    }),
    milestones,
  },
  unfair: ['crash', 'restart:servers', 'partition:clients', 'reset:clients'],
  text: { en, zh },
}
