import type { TimedFault } from '../../../faults/fault.ts'
import { beat } from '../../../scenario/beat.ts'
import { noLostUpdate } from '../../../scenario/checkers/no-lost-update.ts'
import { lockHolds, overlappingHolds, wasAskingBy } from '../../../scenario/checkers/one-holder.ts'
import { given, needs } from '../../../scenario/checkers/ruling.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { DB_READ, DB_REFUSED, DB_WRITE } from '../../../scenario/runtime/database-rows.ts'
import type {
  Annotation,
  Beat,
  JudgedRun,
  Milestone,
  Params,
  Scenario,
  Variant,
} from '../../../scenario/scenario.ts'
import { sentinelSpread, within } from '../../../scenario/tolerances.ts'
import { withSentinels, type Topology } from '../../../scenario/topology.ts'
import type { DetailEvent, MessageEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { lockDecisions, requestsFor } from '../../parts/locks/decisions.ts'
import { overlapMark } from '../../parts/locks/holds.ts'
import { holdAt } from '../../parts/locks/lives.ts'
import { keptOutBeat, lockStory } from '../../parts/locks/lock-story.ts'
import { confirmedLock, redisLock } from '../../parts/locks/redis-lock.ts'
import { redlock, REDLOCK_TOPOLOGY } from '../../parts/locks/redlock.ts'
import { LOCK_SERVICE, sessionLock } from '../../parts/locks/session-lock.ts'
import {
  balances,
  bothWithdrew,
  lastWrite,
  lostUpdateMarks,
  queryMarks,
  refusedWrite,
  tokenFromDatabase,
  tokenFromRedis,
  twoCustomers,
  type Safeguards,
} from '../../parts/locks/withdrawals.ts'
import { roundTrips } from '../../parts/traffic.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  replicationLagMs: { default: 500, min: 0, max: 60_000, unit: 'ms' },
  crashAfterMs: { default: 100, min: 1, max: 60_000, unit: 'ms' },
  leaseMs: { default: 30_000, min: 1, max: 60_000, unit: 'ms' },
  workMs: { default: 10_000, min: 1, max: 60_000, unit: 'ms' },
  downAfterMs: { default: 1000, min: 1, max: 60_000, unit: 'ms' },
  serversCrashed: { default: 1, min: 1, max: 3, unit: 'count' },
} as const
type Name = keyof typeof params

const B_ASKS_AFTER_CRASH_MS = 10
// From B's lock on a new master, time enough for the Sentinels to announce the switch, which `failoverMs` needs.
const SWITCH_MS = 4000
// Room for a few split elections.
const SLACK_MS = 30_000

/** The first server is where A's lock goes. It lags behind whatever copies it, and is the first to crash. */
function plan(topology: Topology, safeguards: Safeguards, chosen: Params<Name>): Plan {
  const { replicationLagMs: delayMs, crashAfterMs, leaseMs, workMs, downAfterMs, serversCrashed } = chosen
  const servers = topology.members ?? topology.nodes.map(({ name }) => name)
  const copies =
    topology.members?.slice(1) ?? topology.nodes.filter((node) => node.replicaOf).map(({ name }) => name)
  const lingerMs = topology.sentinels ? SWITCH_MS - workMs : 0
  return {
    topology,
    ...twoCustomers(safeguards, chosen, crashAfterMs + B_ASKS_AFTER_CRASH_MS, lingerMs),
    faults: [
      ...copies.map((to): TimedFault => ({ atMs: 0, kind: 'lag', from: servers[0]!, to, delayMs })),
      ...servers
        .slice(0, serversCrashed)
        .map((target): TimedFault => ({ atMs: crashAfterMs, kind: 'crash', target })),
    ],
    limitMs: crashAfterMs + downAfterMs + leaseMs + 3 * workMs + SLACK_MS,
  }
}

function onSentinel(safeguards: Safeguards): Variant<Name> {
  return { plan: (chosen) => plan(withSentinels(chosen.downAfterMs), safeguards, chosen) }
}

/** A server crashed while a client was taking the lock, or working under it. */
function crashWithLockAtStake(trace: Trace): boolean {
  return serverCrashes(trace).some(({ atUs }) =>
    ['A', 'B'].some((client) => {
      const lastHold = lockHolds(trace).findLast(({ lane }) => lane === client)
      return wasAskingBy(trace, client, atUs) && atUs < (lastHold?.endUs ?? Infinity)
    }),
  )
}

function milestones(trace: Trace): Milestone[] {
  const [holds, writes] = [lockHolds(trace), trace.facts(DB_WRITE)]
  const events = {
    'first lock': holds[0],
    crash: serverCrashes(trace)[0],
    promotion: trace.logs('+promoted-slave')[0],
    'second lock': holds[1],
    'refused write': trace.facts(DB_REFUSED)[0],
    'first write': writes[0],
    'second write': writes[1],
  }
  return Object.entries(events)
    .flatMap(([name, event]) => (event ? [{ name, atUs: event.atUs }] : []))
    .sort((one, other) => one.atUs - other.atUs)
}

/** Those of the servers that can hold the lock, the first server's first: not a client's, nor a Sentinel's. */
function serverCrashes(trace: Trace): DetailEvent<'fault'>[] {
  return trace.data.lanes
    .filter(({ kind }) => kind === 'redis' || kind === 'member')
    .flatMap(({ name }) => trace.all('fault', name))
    .filter(({ detail }) => detail.kind === 'crash' || detail.kind === 'power-cut')
}

/** The copies, one for each follower, of the last request for the lock that a server passed on before it crashed. */
function lockCopies(trace: Trace, crash: DetailEvent<'fault'> | undefined): MessageEvent[] {
  const copies = (crash ? trace.all('replication', crash.lane) : []).filter(
    ({ id, command }) => id < crash!.id && (command === 'SET' || command === 'ACQUIRE'),
  )
  return copies.filter(({ atUs }) => atUs === copies.at(-1)!.atUs)
}

/** One of those copies, if the crash caught them all on their way. */
function lostCopy(trace: Trace): MessageEvent | undefined {
  const [crash] = serverCrashes(trace)
  const copies = lockCopies(trace, crash)
  return copies.every(({ fate, endUs }) => fate === 'lost' && endUs >= crash!.atUs) ? copies[0] : undefined
}

/** How far the lock had come. Only the model can see that. */
function crashBeat(trace: Trace): Beat | undefined {
  const [crash] = serverCrashes(trace)
  if (crash?.detail.kind !== 'crash') return undefined
  const values = { node: crash.lane }
  if (lostCopy(trace)) return beat('crash-before-copy', crash, values)
  const isCopied = lockCopies(trace, crash).some(({ fate }) => fate === 'done')
  return isCopied && holdAt(trace, 'A', crash.atUs) ? beat('crash-after-copy', crash, values) : undefined
}

/** A's first `WAIT`, if no replica confirmed it, or its first request to the lock service, if that was never decided. */
function heldBack(trace: Trace): Beat | undefined {
  const [ask] = requestsFor(trace, 'granted', 'A')
  if (ask?.command === 'ACQUIRE') {
    const isDecided = lockDecisions(trace).some(({ request }) => request.id === ask.id)
    return isDecided ? undefined : beat('uncommitted', ask, { node: ask.peer })
  }
  const wait = trace.all('command', 'A').find(({ command }) => command === 'WAIT')
  const answer = roundTrips(trace, 'A').find(({ request }) => request.id === wait?.id)?.reply
  const isConfirmed = answer?.reply === 'integer' && answer.value !== '0'
  return wait && !isConfirmed ? beat('unconfirmed', wait) : undefined
}

function secondToken(trace: Trace): Beat | undefined {
  const [first, second] = trace.facts(DB_READ)
  if (first?.detail.token === undefined || second?.detail.token === undefined) return undefined
  const { client, token } = second.detail
  const values = { client, token, other: first.detail.client }
  if (token > first.detail.token) return beat('higher-token', second, values)
  const increments = trace.all('command').filter(({ id, command }) => command === 'INCR' && id < second.id)
  return beat('same-token', second, values, increments)
}

function story(run: JudgedRun<'leaseMs'>): (Beat | undefined)[] {
  const { trace, params } = run
  return [
    heldBack(trace),
    ...lockStory(trace, params.leaseMs),
    crashBeat(trace),
    keptOutBeat(trace, 'A') ?? keptOutBeat(trace, 'B'),
    secondToken(trace),
    refusedWrite(trace),
    lastWrite(run),
  ]
}

function annotations({ trace, violations }: JudgedRun): Annotation[] {
  const copy = lostCopy(trace)
  return [
    ...lostUpdateMarks(violations),
    ...overlappingHolds(trace).map((overlap) =>
      overlapMark(overlap, violations.length > 0 ? 'violation' : 'warning'),
    ),
    ...(copy ? [{ key: 'mark.never-replicated', tone: 'warning', event: copy.id } as const] : []),
    ...queryMarks(trace),
  ]
}

export const scenario: Scenario<Name> = {
  id: 'lock-loss',
  related: ['lock-pause', 'lock-lease-overrun', 'redlock-restart', 'sentinel-failover'],
  params,
  variants: {
    'single-master': onSentinel({ lock: redisLock }),
    'fencing-from-redis': onSentinel({ lock: redisLock, takeToken: tokenFromRedis }),
    wait: onSentinel({ lock: confirmedLock }),
    redlock: {
      ignores: ['replicationLagMs', 'downAfterMs'],
      plan: (chosen) => plan(REDLOCK_TOPOLOGY, { lock: redlock }, chosen),
    },
    fencing: onSentinel({ lock: redisLock, takeToken: tokenFromDatabase }),
    zookeeper: {
      ignores: ['downAfterMs'],
      plan: (chosen) => plan(LOCK_SERVICE, { lock: sessionLock }, chosen),
    },
  },
  check: ({ trace }) => given([needs(crashWithLockAtStake(trace), 'unknown.no-crash')], noLostUpdate(trace)),
  madeProgress: bothWithdrew,
  metrics: (run) => {
    const [crash, switched] = [serverCrashes(run.trace)[0], run.trace.logs('+switch-master')[0]]
    return {
      failoverMs: crash && switched && switched.id > crash.id ? (switched.atUs - crash.atUs) / 1000 : null,
      ...balances(run),
    }
  },
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    tolerances: ({ downAfterMs }) => ({ failoverMs: within(sentinelSpread(downAfterMs).promotionMs) }),
    milestones,
  },
  restartable: ['A', 'B'],
  text: { en, zh },
}
