import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import { lockHolds, oneHolderAtATime } from '../../../scenario/checkers/one-holder.ts'
import { given, needs, type Ruling } from '../../../scenario/checkers/ruling.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { all, type Program } from '../../../scenario/program.ts'
import type { Beat, JudgedRun, Params, Scenario } from '../../../scenario/scenario.ts'
import { timedByClients } from '../../../scenario/tolerances.ts'
import { configured, type Topology } from '../../../scenario/topology.ts'
import type { Trace } from '../../../trace/trace.ts'
import { decisionsOf, requestsFor, type Decision } from '../../parts/locks/decisions.ts'
import { finishedHolds, holdMilestones, overlapMarks, overlapMs } from '../../parts/locks/holds.ts'
import { faultOn, grantsOf } from '../../parts/locks/lives.ts'
import { criticalSection, RETRY_MS } from '../../parts/locks/lock.ts'
import { finishesBeat, lockStory } from '../../parts/locks/lock-story.ts'
import { redlock, REDLOCK_TOPOLOGY } from '../../parts/locks/redlock.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  leaseMs: { default: 3000, min: 100, max: 30_000, unit: 'ms' },
  workMs: { default: 2200, min: 1, max: 30_000, unit: 'ms' },
  crashAtMs: { default: 700, min: 300, max: 30_000, unit: 'ms' },
  downMs: { default: 300, min: 1, max: 30_000, unit: 'ms' },
} as const
type Name = keyof typeof params

const LEFTOVER_MS = 500

// What remains of an earlier holder whose release never reached two of the nodes.
function* leftovers({ redis, me }: Actor): Program {
  yield* all(
    ['redis4', 'redis5'].map((node) => redis.at(node).call('SET', 'lock', me, 'NX', 'PX', LEFTOVER_MS)),
  )
}

const RESTARTED = 'redis3'
const A_ASKS_MS = 200
// Time for a restarted process to start listening.
const B_ASKS_AFTER_RESTART_MS = 400
const SLACK_MS = 10_000

/** `holdOffMs` keeps the crashed node away for longer. B asks at the same time either way. */
function plan(topology: Topology, holdOffMs: number, chosen: Params<Name>): Plan {
  const { leaseMs, workMs, crashAtMs, downMs } = chosen
  const backMs = crashAtMs + downMs
  // However long the node is away, B asks before A is done.
  const askMs = Math.min(backMs + B_ASKS_AFTER_RESTART_MS, Math.max(crashAtMs, A_ASKS_MS + 0.75 * workMs))
  return {
    topology,
    clients: {
      A: (actor) => criticalSection(actor, redlock, { ...chosen, startMs: A_ASKS_MS }),
      B: (actor) => criticalSection(actor, redlock, { ...chosen, startMs: askMs }),
      C: leftovers,
    },
    faults: [
      { atMs: crashAtMs, kind: 'crash', target: RESTARTED },
      { atMs: backMs + holdOffMs, kind: 'restart', target: RESTARTED },
    ],
    limitMs: backMs + leaseMs + 2 * workMs + SLACK_MS,
  }
}

/** So many of a holder's nodes crashed under it that, had they all forgotten, it would have had no majority. */
function check(trace: Trace): Ruling {
  const crashes = trace.all('fault').filter(({ lane, atUs }) => faultOn(trace, lane, 'crash', atUs))
  const shaken = lockHolds(trace).find((hold) => {
    const steady = grantsOf(trace, hold).filter(
      ({ node, reply }) =>
        !crashes.some(({ id, lane, atUs }) => lane === node && id > reply.id && atUs < hold.endUs),
    )
    return steady.length < MAJORITY
  })
  return given([needs(shaken, 'unknown.majority-stood')], oneHolderAtATime(trace))
}

const DURABLE = configured(REDLOCK_TOPOLOGY, { appendonly: 'yes', appendfsync: 'always' })

const MAJORITY = 3

function nodesOf(grants: readonly Decision[]): string {
  return grants
    .map(({ node }) => node)
    .sort()
    .join(', ')
}

/** A client's first attempt, if too few granted it and it tried again. Each attempt has its own value. */
function minority(trace: Trace, client: string): Beat | undefined {
  const asks = requestsFor(trace, 'granted', client)
  const [first] = asks
  if (!first || asks.every(({ value }) => value === first.value)) return undefined
  const { length: granted } = decisionsOf(trace, 'granted', client).filter(
    ({ request, reply }) => request.value === first.value && reply.fate === 'done',
  )
  return granted < MAJORITY ? beat('minority', first, { client, granted }) : undefined
}

function story({ trace, params }: JudgedRun<'leaseMs'>): (Beat | undefined)[] {
  const leftovers = decisionsOf(trace, 'granted', 'C')
  const lastLeft = leftovers.at(-1)?.reply
  return [
    lastLeft && beat('leftovers', lastLeft, { nodes: nodesOf(leftovers) }),
    ...lockStory(trace, params.leaseMs),
    minority(trace, 'B'),
    finishesBeat(lockHolds(trace)[0]),
  ]
}

export const scenario: Scenario<Name> = {
  id: 'redlock-restart',
  related: ['lock-loss', 'lock-pause', 'lock-clock-skew'],
  params,
  variants: {
    'no-persistence': { plan: (chosen) => plan(REDLOCK_TOPOLOGY, 0, chosen) },
    'delayed-restart': { plan: (chosen) => plan(REDLOCK_TOPOLOGY, chosen.leaseMs, chosen) },
    'fsync-always': { plan: (chosen) => plan(DURABLE, 0, chosen) },
  },
  check: ({ trace }) => check(trace),
  madeProgress: ({ trace }) => finishedHolds(trace).length === 2,
  metrics: ({ trace }) => {
    const [first] = lockHolds(trace)
    return {
      overlapMs: overlapMs(trace),
      firstVotes: first ? grantsOf(trace, first).length : null,
    }
  },
  story,
  annotations: ({ trace }) => overlapMarks(trace),
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    tolerances: () => ({ overlapMs: timedByClients(RETRY_MS) }),
    milestones: (trace) => [
      ...lockHolds(trace)
        .slice(0, 1)
        .map((hold) => {
          const values = { nodes: nodesOf(grantsOf(trace, hold)) }
          return { name: `granted by ${values.nodes}`, phrase: { key: 'granted', values }, atUs: hold.atUs }
        }),
      ...holdMilestones(trace),
    ],
  },
  unfair: ['skew:servers'],
  restartable: ['A', 'B'],
  text: { en, zh },
}
