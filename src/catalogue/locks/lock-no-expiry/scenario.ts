import { isOk } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import { lockHolds } from '../../../scenario/checkers/one-holder.ts'
import { needs, type Ruling, type Violation } from '../../../scenario/checkers/ruling.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type {
  Annotation,
  Beat,
  JudgedRun,
  Params,
  Run,
  Scenario,
  Variant,
} from '../../../scenario/scenario.ts'
import { sentIn, timedByClients } from '../../../scenario/tolerances.ts'
import { singleNode } from '../../../scenario/topology.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import { factType } from '../../../trace/fact.ts'
import type { Trace } from '../../../trace/trace.ts'
import { decisionBeat, decisionsOf, requestsFor } from '../../parts/locks/decisions.ts'
import { finishedHolds, holdMilestones, waitedMs } from '../../parts/locks/holds.ts'
import { faultOn, tenureOf, type Tenure } from '../../parts/locks/lives.ts'
import { finishesBeat, keptOutBeat, lockStory } from '../../parts/locks/lock-story.ts'
import { releaseIfMine } from '../../parts/locks/redis-lock.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  crashAfterMs: { default: 200, min: 1, max: 60_000, unit: 'ms' },
  gapMs: { default: 400, min: 1, max: 10_000, unit: 'ms' },
  leaseMs: { default: 2000, min: 1, max: 60_000, unit: 'ms' },
  workMs: { default: 1000, min: 1, max: 60_000, unit: 'ms' },
} as const
type Name = keyof typeof params

const RETRY_MS = 250
/** `isForever`: `PTTL` said that the key has no TTL. */
const GAVE_UP = factType<{ isForever: boolean }>('gave-up')

type Times = Params<'leaseMs' | 'gapMs' | 'workMs'>
type TryLock = (actor: Actor, times: Times) => Program<boolean>

function* setnxOnly({ redis, me }: Actor): Program<boolean> {
  return (yield* redis.call('SETNX', 'lock', me)) === 1
}

function* setnxThenExpire({ redis, me }: Actor, { leaseMs, gapMs }: Times): Program<boolean> {
  if ((yield* redis.call('SETNX', 'lock', me)) !== 1) return false
  yield* sleep(gapMs) // Usually one round trip. Stretched here, so that it can be seen.
  yield* redis.call('PEXPIRE', 'lock', leaseMs)
  return true
}

function* setNxPx({ redis, me }: Actor, { leaseMs }: Times): Program<boolean> {
  return isOk(yield* redis.call('SET', 'lock', me, 'NX', 'PX', leaseMs))
}

function* worker(actor: Actor, tryLock: TryLock, times: Times, startMs: number, tries: number): Program {
  if (startMs > 0) yield* sleep(startMs)
  while (!(yield* tryLock(actor, times))) {
    if (--tries === 0) {
      const ttl = yield* actor.redis.call('PTTL', 'lock')
      return actor.note(GAVE_UP, { isForever: ttl === -1 })
    }
    yield* sleep(RETRY_MS)
  }
  const endHold = actor.span({ name: 'lock' })
  yield* sleep(times.workMs)
  endHold()
  yield* releaseIfMine(actor.redis, actor.me)
}

/** Enough tries to outlast any lease by two seconds. */
function triesFor(leaseMs: number): number {
  return Math.ceil((leaseMs + 2000) / RETRY_MS) + 1
}

const B_ASKS_AFTER_CRASH_MS = 400

function locking(tryLock: TryLock, ignores: Name[] = []): Variant<Name> {
  return {
    ignores,
    plan: (given) => {
      const [askMs, tries] = [given.crashAfterMs + B_ASKS_AFTER_CRASH_MS, triesFor(given.leaseMs)]
      return {
        topology: singleNode(),
        clients: {
          A: (actor) => worker(actor, tryLock, given, 0, tries),
          B: (actor) => worker(actor, tryLock, given, askMs, tries),
        },
        faults: [{ atMs: given.crashAfterMs, kind: 'crash', target: 'A' }],
        limitMs: askMs + 2 * given.leaseMs + given.gapMs + given.workMs + 20_000,
      }
    },
  }
}

/** B outwaited the lease and still has no lock. Its `PTTL` tells whether the key would ever have gone. */
function violations(trace: Trace): Violation[] {
  return trace
    .facts(GAVE_UP)
    .filter(({ lane }) => lane === 'B')
    .map(({ id, atUs, detail }) => {
      const sent = trace.all('command', 'B')
      return {
        kind: detail.isForever ? 'stuck' : 'gave-up',
        atUs,
        events: [sent.at(-1)!.id, id],
        values: { triedMs: (atUs - sent[0]!.atUs) / 1000 },
      }
    })
}

function check(run: Run<Name>): Ruling {
  const left = leftBehind(run)
  const taken = lockHolds(run.trace).find(({ lane }) => lane === 'B')
  return {
    violations: violations(run.trace),
    evidence: [
      needs(left?.crash, 'unknown.nothing-left'),
      needs(left?.ending?.cause !== 'forgotten', 'unknown.wiped'),
      needs(taken, 'unknown.no-taker'),
    ],
  }
}

/** A's crash and its key, if the key outlived A. */
function leftBehind({
  trace,
  params,
}: Run<'leaseMs'>): (Tenure & { crash: DetailEvent<'fault'> }) | undefined {
  const crash = faultOn(trace, 'A', 'crash', trace.data.endUs)
  const grant = decisionsOf(trace, 'granted', 'A').at(-1)
  if (!crash || !grant || requestsFor(trace, 'deleted', 'A').length > 0) return undefined
  const tenure = tenureOf(trace, grant, params.leaseMs)
  return (tenure.ending?.atUs ?? Infinity) > crash.atUs ? { ...tenure, crash } : undefined
}

function crashBeat(run: Run<'leaseMs'>): Beat | undefined {
  const left = leftBehind(run)
  if (left?.crash.detail.kind !== 'crash' || left.grant.reply.id > left.crash.id) return undefined
  if (left.grant.request.command === 'SET') return beat('crash-with-ttl', left.crash)
  if (requestsFor(run.trace, 'renewed', 'A').length === 0) return beat('crash-no-ttl', left.crash)
  const hasTtl = decisionsOf(run.trace, 'renewed', 'A').some(({ reply }) => reply.id < left.crash.id)
  return hasTtl ? beat('crash-with-ttl', left.crash) : undefined
}

function story(run: JudgedRun<'leaseMs'>): (Beat | undefined)[] {
  const { trace, params, violations } = run
  const [grant] = decisionsOf(trace, 'granted', 'A')
  const isToldHere = (told: Beat | undefined): boolean =>
    told?.key === 'lock.takes' && told.values?.client === 'A'
  return [
    decisionBeat(grant?.request.command === 'SETNX' ? 'takes-no-ttl' : 'takes-with-ttl', grant),
    decisionBeat('releases', decisionsOf(trace, 'deleted', 'A')[0]),
    crashBeat(run),
    keptOutBeat(trace, 'B'),
    ...lockStory(trace, params.leaseMs).filter((told) => !isToldHere(told)),
    ...violations.map((violation) => ({ ...violation, key: violation.kind })),
    finishesBeat(lockHolds(trace).find(({ lane }) => lane === 'B')),
  ]
}

function annotations({ trace, violations: [violation] }: JudgedRun): Annotation[] {
  const grant = decisionsOf(trace, 'granted').at(-1)
  if (violation?.kind !== 'stuck' || !grant) return []
  const { lane, atUs: fromUs } = grant.reply
  return [{ key: 'mark.stuck', tone: 'violation', lanes: [lane], fromUs, toUs: violation.atUs }]
}

export const scenario: Scenario<Name> = {
  id: 'lock-no-expiry',
  related: ['lock-wrong-release', 'lock-lease-overrun', 'lock-clock-skew'],
  params,
  variants: {
    'setnx-only': locking(setnxOnly, ['gapMs', 'leaseMs']),
    'setnx-then-expire': locking(setnxThenExpire),
    'set-nx-px': locking(setNxPx, ['gapMs']),
  },
  check,
  madeProgress: ({ trace }) => finishedHolds(trace).some(({ lane }) => lane === 'B'),
  metrics: ({ trace }) => ({
    waitedMs: waitedMs(trace, 'B'),
    refusals: decisionsOf(trace, 'refused', 'B').length,
  }),
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    tolerances: () => ({
      // B may get in one retry sooner or later.
      waitedMs: timedByClients(RETRY_MS),
      refusals: sentIn(0, 1000 / RETRY_MS),
    }),
    milestones: holdMilestones,
  },
  unfair: ['crash:servers', 'restart:servers', 'partition:clients', 'skew:servers'],
  restartable: ['A', 'B'],
  text: { en, zh },
}
