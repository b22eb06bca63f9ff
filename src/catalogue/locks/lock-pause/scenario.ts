import { beat } from '../../../scenario/beat.ts'
import { noLostUpdate } from '../../../scenario/checkers/no-lost-update.ts'
import { lockHolds } from '../../../scenario/checkers/one-holder.ts'
import { given, needs } from '../../../scenario/checkers/ruling.ts'
import type { Beat, JudgedRun, Scenario, Variant } from '../../../scenario/scenario.ts'
import { timedByClients } from '../../../scenario/tolerances.ts'
import { singleNode, type Topology } from '../../../scenario/topology.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { watchdogLock } from '../../parts/locks/hash-lock.ts'
import { holdMilestones, overlapMs } from '../../parts/locks/holds.ts'
import { holdAt } from '../../parts/locks/lives.ts'
import { RETRY_MS } from '../../parts/locks/lock.ts'
import { lockStory } from '../../parts/locks/lock-story.ts'
import { redlock, REDLOCK_TOPOLOGY } from '../../parts/locks/redlock.ts'
import { LOCK_SERVICE, sessionLock } from '../../parts/locks/session-lock.ts'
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
  pauseMs: { default: 5500, min: 1, max: 60_000, unit: 'ms' },
  pauseAfterMs: { default: 1300, min: 1, max: 30_000, unit: 'ms' },
  leaseMs: { default: 3000, min: 100, max: 60_000, unit: 'ms' },
  workMs: { default: 1800, min: 1, max: 30_000, unit: 'ms' },
} as const
type Name = keyof typeof params

const B_ASKS_AFTER_PAUSE_MS = 300

function locking(topology: Topology, safeguards: Safeguards): Variant<Name> {
  return {
    plan: (chosen) => {
      const { pauseMs, pauseAfterMs, leaseMs, workMs } = chosen
      return {
        topology,
        ...twoCustomers(safeguards, chosen, pauseAfterMs + B_ASKS_AFTER_PAUSE_MS),
        faults: [
          { atMs: pauseAfterMs, kind: 'pause', target: 'A' },
          { atMs: pauseAfterMs + pauseMs, kind: 'resume', target: 'A' },
        ],
        limitMs: pauseAfterMs + pauseMs + leaseMs + 3 * workMs + 10_000,
      }
    },
  }
}

function pausesOfHolders(trace: Trace): DetailEvent<'fault'>[] {
  return trace
    .all('fault')
    .filter(({ detail, lane, atUs }) => detail.kind === 'pause' && holdAt(trace, lane, atUs))
}

function pauseBeats(trace: Trace, pause: DetailEvent<'fault'>): (Beat | undefined)[] {
  const client = pause.lane
  const end = trace.all('fault', client).find(({ id, detail }) => id > pause.id && detail.kind === 'resume')
  const isOvertaken = lockHolds(trace).some(
    ({ lane, atUs }) => lane !== client && pause.atUs < atUs && atUs < pause.endUs,
  )
  return [
    beat('freezes-holding', pause, { client }),
    end && isOvertaken ? beat('wakes-unaware', end, { client }) : undefined,
  ]
}

function story(run: JudgedRun<'leaseMs'>): (Beat | undefined)[] {
  const { trace, params } = run
  return [
    ...lockStory(trace, params.leaseMs),
    ...pausesOfHolders(trace).flatMap((pause) => pauseBeats(trace, pause)),
    ...withdrawalBeats(run),
  ]
}

export const scenario: Scenario<Name> = {
  id: 'lock-pause',
  related: ['lock-lease-overrun', 'lock-loss', 'redlock-restart'],
  params,
  variants: {
    watchdog: locking(singleNode(), { lock: watchdogLock }),
    redlock: locking(REDLOCK_TOPOLOGY, { lock: redlock }),
    zookeeper: locking(LOCK_SERVICE, { lock: sessionLock }),
    fencing: locking(singleNode(), { lock: watchdogLock, takeToken: tokenFromDatabase }),
  },
  check: ({ trace }) => given([needs(pausesOfHolders(trace)[0], 'unknown.no-pause')], noLostUpdate(trace)),
  madeProgress: bothWithdrew,
  metrics: (run) => ({ ...balances(run), overlapMs: overlapMs(run.trace) }),
  story,
  annotations: withdrawalMarks,
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    tolerances: () => ({ overlapMs: timedByClients(RETRY_MS) }),
    milestones: holdMilestones,
  },
  restartable: ['A', 'B'],
  text: { en, zh },
}
