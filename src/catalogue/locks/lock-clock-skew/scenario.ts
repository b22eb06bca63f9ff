import {
  lockHolds,
  oneHolderAtATime,
  overlappingHolds,
  type Overlap,
} from '../../../scenario/checkers/one-holder.ts'
import { given, needs } from '../../../scenario/checkers/ruling.ts'
import type { Beat, JudgedRun, Scenario, Variant } from '../../../scenario/scenario.ts'
import { timedByClients } from '../../../scenario/tolerances.ts'
import { singleNode } from '../../../scenario/topology.ts'
import type { Trace } from '../../../trace/trace.ts'
import { clockOf } from '../../../trace/wall-clock.ts'
import { finishedHolds, holdMilestones, overlapMarks, overlapMs } from '../../parts/locks/holds.ts'
import { faultOn, grantsOf } from '../../parts/locks/lives.ts'
import { criticalSection, RETRY_MS, type Lock } from '../../parts/locks/lock.ts'
import { finishesBeat, keptOutBeat, lockStory } from '../../parts/locks/lock-story.ts'
import { redisLock } from '../../parts/locks/redis-lock.ts'
import { timestampLock } from '../../parts/locks/timestamp-lock.ts'
import { replyBeat, roundTrips } from '../../parts/traffic.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  skewMs: { default: 2000, min: 0, max: 30_000, unit: 'ms' },
  leaseMs: { default: 3000, min: 1, max: 30_000, unit: 'ms' },
  workMs: { default: 2000, min: 1, max: 30_000, unit: 'ms' },
} as const
type Name = keyof typeof params

const A_ASKS_MS = 200
const B_ASKS_MS = 700
// Room for a few commands to time out.
const SLACK_MS = 15_000

function using(lock: Lock): Variant<Name> {
  return {
    plan: (chosen) => ({
      topology: singleNode(),
      clients: {
        A: (actor) => criticalSection(actor, lock, { ...chosen, startMs: A_ASKS_MS }),
        B: (actor) => criticalSection(actor, lock, { ...chosen, startMs: B_ASKS_MS }),
      },
      faults: chosen.skewMs > 0 ? [{ atMs: 0, kind: 'skew', target: 'B', offsetMs: chosen.skewMs }] : [],
      limitMs: chosen.leaseMs + 2 * chosen.workMs + SLACK_MS,
    }),
  }
}

/** A client reads the holder's deadline, and goes on to take over, while some of the lease is in truth left. */
function misreads(trace: Trace, { earlier, later }: Overlap, leaseMs: number): Beat | undefined {
  const [[set], [swap]] = [grantsOf(trace, earlier), grantsOf(trace, later)]
  if (!set || swap?.request.command !== 'GETSET' || swap.reply.value !== set.request.value) return undefined
  const get = roundTrips(trace, later.lane).findLast(({ reply }) => reply.id < swap.request.id)!
  const leftMs = leaseMs - (get.reply.endUs - set.request.atUs) / 1000
  if (leftMs < 1 || faultOn(trace, later.lane, 'pause', get.reply.endUs)) return undefined
  return replyBeat('misreads', get, { client: later.lane, other: earlier.lane, leftMs })
}

function story({ trace, params: { leaseMs } }: JudgedRun<'leaseMs'>): (Beat | undefined)[] {
  return [
    ...lockStory(trace, leaseMs),
    keptOutBeat(trace, 'B') ?? keptOutBeat(trace, 'A'),
    ...overlappingHolds(trace).map((overlap) => misreads(trace, overlap, leaseMs)),
    finishesBeat(lockHolds(trace)[0]),
  ]
}

export const scenario: Scenario<Name> = {
  id: 'lock-clock-skew',
  related: ['lock-getset-race', 'lock-lease-overrun', 'lock-pause'],
  params,
  variants: { 'getset-timestamp': using(timestampLock), 'server-ttl': using(redisLock) },
  check: ({ trace }) => {
    const skew = ['A', 'B']
      .flatMap((client) => clockOf(trace, client).steps)
      .find(({ offsetUs }) => offsetUs !== 0)
    return given([needs(skew, 'unknown.no-skew')], oneHolderAtATime(trace))
  },
  madeProgress: ({ trace }) => finishedHolds(trace).length === 2,
  metrics: ({ trace }) => ({ overlapMs: overlapMs(trace) }),
  story,
  annotations: ({ trace }) => overlapMarks(trace),
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    tolerances: () => ({ overlapMs: timedByClients(RETRY_MS) }),
    milestones: holdMilestones,
  },
  unfair: ['restart:servers'],
  restartable: ['A', 'B'],
  text: { en, zh },
}
