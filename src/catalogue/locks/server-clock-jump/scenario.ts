import type { TimedFault } from '../../../faults/fault.ts'
import { noLostUpdate } from '../../../scenario/checkers/no-lost-update.ts'
import { lockHolds, type Hold } from '../../../scenario/checkers/one-holder.ts'
import { given, needs, type Ruling } from '../../../scenario/checkers/ruling.ts'
import type { Scenario, Variant } from '../../../scenario/scenario.ts'
import { singleNode, type Topology } from '../../../scenario/topology.ts'
import type { Trace } from '../../../trace/trace.ts'
import { clockOf } from '../../../trace/wall-clock.ts'
import { lockDecisions } from '../../parts/locks/decisions.ts'
import { holdMilestones, overlapMs } from '../../parts/locks/holds.ts'
import { grantsOf } from '../../parts/locks/lives.ts'
import { lockStory } from '../../parts/locks/lock-story.ts'
import { redisLock } from '../../parts/locks/redis-lock.ts'
import { redlock, REDLOCK_TOPOLOGY } from '../../parts/locks/redlock.ts'
import {
  balances,
  bothWithdrew,
  tokenFromDatabase,
  twoCustomers,
  withdrawalBeats,
  withdrawalMarks,
  type Safeguards,
} from '../../parts/locks/withdrawals.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  jumpMs: { default: 15_000, min: 1, max: 3_600_000, unit: 'ms' },
  jumpAfterMs: { default: 1000, min: 1, max: 30_000, unit: 'ms' },
  leaseMs: { default: 10_000, min: 500, max: 60_000, unit: 'ms' },
  workMs: { default: 2000, min: 1, max: 30_000, unit: 'ms' },
} as const
type Name = keyof typeof params

const B_ASKS_MS = 400
/** A reaches only a bare majority in time, so one node that drops its key is enough. */
const A_REACHES_THREE = ['redis4', 'redis5'].map((to): TimedFault => ({
  atMs: 0,
  kind: 'lag',
  from: 'A',
  to,
  delayMs: 600_000,
}))

function locking(topology: Topology, safeguards: Safeguards, others: TimedFault[] = []): Variant<Name> {
  return {
    plan: (chosen) => {
      const { jumpMs, jumpAfterMs, leaseMs, workMs } = chosen
      return {
        topology,
        ...twoCustomers(safeguards, chosen, B_ASKS_MS),
        faults: [...others, { atMs: jumpAfterMs, kind: 'skew', target: 'redis1', offsetMs: jumpMs }],
        limitMs: jumpAfterMs + leaseMs + 3 * workMs + 10_000,
      }
    },
  }
}

/** The first time that a clock stepped forward under this holder's key. */
function jumpUs(trace: Trace, hold: Hold): number {
  const timesUs = grantsOf(trace, hold).flatMap(({ node, reply }) =>
    clockOf(trace, node)
      .steps.filter(({ offsetUs }, index, steps) => offsetUs > (steps[index - 1]?.offsetUs ?? 0))
      .flatMap(({ atUs }) => (reply.atUs <= atUs && atUs < hold.endUs ? atUs : [])),
  )
  return Math.min(...timesUs)
}

/** The test is such a jump, and then a server's answer to a rival while the holder is still at work. */
function check(trace: Trace): Ruling {
  const shaken = lockHolds(trace).filter((hold) => jumpUs(trace, hold) < Infinity)
  const contested = shaken.find((hold) => {
    const sinceUs = jumpUs(trace, hold)
    return lockDecisions(trace).some(
      ({ client, reply }) => client !== hold.lane && sinceUs <= reply.atUs && reply.atUs < hold.endUs,
    )
  })
  return given(
    [needs(shaken[0], 'unknown.no-jump'), needs(contested, 'unknown.no-rival')],
    noLostUpdate(trace),
  )
}

export const scenario: Scenario<Name> = {
  id: 'server-clock-jump',
  related: ['lock-clock-skew', 'lock-pause', 'redlock-restart'],
  params,
  variants: {
    'single-node': locking(singleNode(), { lock: redisLock }),
    redlock: locking(REDLOCK_TOPOLOGY, { lock: redlock }, A_REACHES_THREE),
    fencing: locking(singleNode(), { lock: redisLock, takeToken: tokenFromDatabase }),
  },
  check: ({ trace }) => check(trace),
  madeProgress: bothWithdrew,
  metrics: (run) => ({ ...balances(run), overlapMs: overlapMs(run.trace) }),
  story: (run) => [...lockStory(run.trace, run.params.leaseMs), ...withdrawalBeats(run)],
  annotations: withdrawalMarks,
  picture: { kind: 'timeline' },
  validation: { level: 'outcome', milestones: holdMilestones },
  restartable: ['A', 'B'],
  text: { en, zh },
}
