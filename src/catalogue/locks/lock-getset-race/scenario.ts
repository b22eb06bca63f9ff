import { beat } from '../../../scenario/beat.ts'
import { lockHolds } from '../../../scenario/checkers/one-holder.ts'
import { needs, type Ruling } from '../../../scenario/checkers/ruling.ts'
import type { Annotation, Beat, JudgedRun, Scenario, Variant } from '../../../scenario/scenario.ts'
import { timedByClients } from '../../../scenario/tolerances.ts'
import { singleNode } from '../../../scenario/topology.ts'
import type { Trace } from '../../../trace/trace.ts'
import { decisionBeat, decisionsOf, type Decision } from '../../parts/locks/decisions.ts'
import { finishedHolds, holdMilestones, overlapMarks, overlapMs } from '../../parts/locks/holds.ts'
import { faultOn } from '../../parts/locks/lives.ts'
import { criticalSection, RETRY_MS, type Lock } from '../../parts/locks/lock.ts'
import { keptOutBeat, lockStory } from '../../parts/locks/lock-story.ts'
import { redisLock } from '../../parts/locks/redis-lock.ts'
import { timestampLock } from '../../parts/locks/timestamp-lock.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  gapMs: { default: 100, min: 0, max: 10_000, unit: 'ms' },
  latencyMs: { default: 200, min: 1, max: 2000, unit: 'ms' },
  leaseMs: { default: 1000, min: 200, max: 30_000, unit: 'ms' },
  workMs: { default: 400, min: 1, max: 30_000, unit: 'ms' },
} as const
type Name = keyof typeof params

const A_DIES_MS = 150
const B_ASKS_AFTER_LEASE_MS = 100
// Room for slow round trips, and for a few commands to time out.
const SLACK_MS = 30_000

function using(lock: Lock): Variant<Name> {
  return {
    plan: ({ gapMs, latencyMs, leaseMs, workMs }) => {
      const startMs = leaseMs + B_ASKS_AFTER_LEASE_MS
      return {
        topology: singleNode(),
        clients: {
          *A(actor) {
            yield* lock(actor, leaseMs)
          },
          B: (actor) => criticalSection(actor, lock, { startMs, leaseMs, workMs }),
          C: (actor) => criticalSection(actor, lock, { startMs: startMs + gapMs, leaseMs, workMs }),
        },
        faults: [
          ...RIVALS.map(
            (from) => ({ atMs: 0, kind: 'lag', from, to: 'redis1', delayMs: latencyMs }) as const,
          ),
          { atMs: A_DIES_MS, kind: 'crash', target: 'A' },
        ],
        limitMs: 2 * leaseMs + gapMs + 2 * workMs + SLACK_MS,
      }
    },
  }
}

/** A client that goes away without the lock has not changed its value. */
function losersChangeNothing(trace: Trace): Ruling {
  const writes = losersWrites(trace)
  const loss = [...writes, ...decisionsOf(trace, 'refused')].find(
    ({ client, lastGrant }) => lastGrant && lastGrant.peer !== client && RIVALS.includes(lastGrant.peer),
  )
  return {
    violations: writes
      .filter(({ movedMs }) => movedMs > 0)
      .map(({ client, request, reply, lastGrant, movedMs }) => ({
        kind: 'overwritten',
        atUs: reply.atUs,
        events: [lastGrant!.cause, request.id],
        values: { client, other: lastGrant!.peer, movedMs },
      })),
    evidence: [
      needs(decisionsOf(trace, 'granted', 'A').length > 0, 'unknown.nothing-left'),
      needs(lockHolds(trace).length === RIVALS.length, 'unknown.one-rival'),
      needs(loss?.reply, 'unknown.no-loser'),
    ],
  }
}

const RIVALS = ['B', 'C']

/** Each `GETSET` that lost to another client, and by how much it moved the deadline that it found. */
function losersWrites(trace: Trace): (Decision & { movedMs: number })[] {
  return decisionsOf(trace, 'overwrote')
    .filter(({ client, lastGrant }) => lastGrant && lastGrant.peer !== client)
    .map((write) => ({
      ...write,
      movedMs: Math.abs(Number(write.request.value) - Number(write.reply.value)),
    }))
}

function leftBehind(trace: Trace): Beat | undefined {
  const crash = faultOn(trace, 'A', 'crash', trace.data.endUs)
  const [grant] = decisionsOf(trace, 'granted', 'A')
  if (crash?.detail.kind !== 'crash' || !grant || grant.reply.id > crash.id) return undefined
  return beat('left-behind', crash, {}, [grant.request])
}

function lostRace(trace: Trace): (Beat | undefined)[] {
  const [write] = losersWrites(trace)
  if (!write) return RIVALS.map((client) => keptOutBeat(trace, client))
  const { client, request, movedMs } = write
  return [
    beat('finds-passed', request, { client }),
    decisionBeat(movedMs > 0 ? 'overwrites' : 'overwrites-same', write, { movedMs }),
  ]
}

function story({ trace, params }: JudgedRun<'leaseMs'>): (Beat | undefined)[] {
  return [
    leftBehind(trace),
    ...lockStory(trace, params.leaseMs),
    ...lostRace(trace),
    { key: 'tally', atUs: trace.data.endUs, events: [] },
  ]
}

function annotations({ trace, violations }: JudgedRun): Annotation[] {
  return [
    ...violations.map(({ events, values }): Annotation => ({
      key: 'mark.overwritten',
      values,
      tone: 'violation',
      event: events.at(-1)!,
    })),
    ...overlapMarks(trace, 'warning'),
  ]
}

export const scenario: Scenario<Name> = {
  id: 'lock-getset-race',
  related: ['lock-clock-skew', 'lock-no-expiry', 'lock-wrong-release'],
  params,
  variants: { 'getset-timestamp': using(timestampLock), 'set-nx-px': using(redisLock) },
  check: ({ trace }) => losersChangeNothing(trace),
  madeProgress: ({ trace }) => finishedHolds(trace).length === RIVALS.length,
  metrics: ({ trace }) => ({ overwrites: losersWrites(trace).length, overlapMs: overlapMs(trace) }),
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    tolerances: () => ({ overlapMs: timedByClients(RETRY_MS) }),
    milestones: holdMilestones,
  },
  restartable: ['B', 'C'],
  text: { en, zh },
}
