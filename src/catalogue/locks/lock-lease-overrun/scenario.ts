import { lockHolds, oneHolderAtATime } from '../../../scenario/checkers/one-holder.ts'
import type { Annotation, Beat, JudgedRun, Scenario, Variant } from '../../../scenario/scenario.ts'
import { timedByClients } from '../../../scenario/tolerances.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { criticalSection, RETRY_MS, type Lock } from '../../parts/locks/lock.ts'
import { decisionBeat, decisionsOf } from '../../parts/locks/decisions.ts'
import { fixedLeaseLock, watchdogLock } from '../../parts/locks/hash-lock.ts'
import { finishedHolds, holdMilestones, overlapMarks, overlapMs, waitedMs } from '../../parts/locks/holds.ts'
import { finishesBeat, keptOutBeat, lockStory } from '../../parts/locks/lock-story.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  leaseMs: { default: 30_000, min: 1000, max: 120_000, unit: 'ms' },
  workMs: { default: 35_000, min: 1, max: 120_000, unit: 'ms' },
} as const
type Name = keyof typeof params

/** A's job is the long one. B arrives early in it, with a short job. */
function locking(lock: Lock): Variant<Name> {
  return {
    plan: ({ leaseMs, workMs }) => {
      const shortMs = Math.min(leaseMs, workMs) / 4
      return {
        topology: singleNode(),
        clients: {
          A: (actor) => criticalSection(actor, lock, { leaseMs, workMs }),
          B: (actor) => criticalSection(actor, lock, { startMs: shortMs / 2 + 50, leaseMs, workMs: shortMs }),
        },
        limitMs: 2 * (leaseMs + workMs) + 10_000,
      }
    },
  }
}

function story({ trace, params: { leaseMs } }: JudgedRun<Name>): (Beat | undefined)[] {
  const [first] = lockHolds(trace)
  const renewals = decisionsOf(trace, 'renewed', first?.lane)
  const count = renewals.length
  return [
    ...lockStory(trace, leaseMs),
    keptOutBeat(trace, 'B') ?? keptOutBeat(trace, 'A'),
    decisionBeat('renews', renewals[0]),
    count > 1 ? decisionBeat('renews-last', renewals.at(-1), { count }) : undefined,
    finishesBeat(first),
  ]
}

function annotations({ trace }: JudgedRun): Annotation[] {
  const renewals = decisionsOf(trace, 'renewed')
  return [
    ...overlapMarks(trace),
    ...renewals.map(({ request }): Annotation => ({ key: 'mark.renews', tone: 'plain', event: request.id })),
  ]
}

export const scenario: Scenario<Name> = {
  id: 'lock-lease-overrun',
  related: ['lock-pause', 'lock-wrong-release', 'lock-reentrant', 'lock-loss'],
  params,
  variants: { 'fixed-lease': locking(fixedLeaseLock), watchdog: locking(watchdogLock) },
  check: ({ trace }) => oneHolderAtATime(trace),
  madeProgress: ({ trace }) => finishedHolds(trace).length === 2,
  metrics: ({ trace }) => ({
    overlapMs: overlapMs(trace),
    renewals: decisionsOf(trace, 'renewed').length,
    waitedMs: waitedMs(trace, 'B'),
  }),
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    tolerances: () => ({ overlapMs: timedByClients(RETRY_MS), waitedMs: timedByClients(RETRY_MS) }),
    params: { leaseMs: 3000, workMs: 3500 },
    milestones: holdMilestones,
  },
  unfair: ['restart:servers', 'skew:servers'],
  restartable: ['A', 'B'],
  text: { en, zh },
}
