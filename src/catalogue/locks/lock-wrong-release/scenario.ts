import type { Actor } from '../../../scenario/actor.ts'
import { lockHolds, wasAskingBy } from '../../../scenario/checkers/one-holder.ts'
import { needs, type Ruling, type Violation } from '../../../scenario/checkers/ruling.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { Annotation, Beat, JudgedRun, Scenario, Variant } from '../../../scenario/scenario.ts'
import { timedByClients } from '../../../scenario/tolerances.ts'
import { singleNode } from '../../../scenario/topology.ts'
import type { Trace } from '../../../trace/trace.ts'
import { decisionBeat, decisionsOf, lockDecisions, type Decision } from '../../parts/locks/decisions.ts'
import { finishedHolds, holdMilestones, overlapMarks, overlapMs } from '../../parts/locks/holds.ts'
import { criticalSection, RETRY_MS, type Lock } from '../../parts/locks/lock.ts'
import { finishesBeat, lockStory } from '../../parts/locks/lock-story.ts'
import { redisLock, releaseIfMine } from '../../parts/locks/redis-lock.ts'
import { replyBeat, roundTrips, type RoundTrip } from '../../parts/traffic.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  leaseMs: { default: 2000, min: 1, max: 30_000, unit: 'ms' },
  workMs: { default: 1500, min: 1, max: 30_000, unit: 'ms' },
  stallMs: { default: 1200, min: 1, max: 30_000, unit: 'ms' },
} as const
type Name = keyof typeof params

/** Each stalls at the worst moment, just before its last command, as in a garbage collection. */
type Release = (actor: Actor, stallMs: number) => Program

function* plainDel({ redis }: Actor, stallMs: number): Program {
  yield* sleep(stallMs)
  yield* redis.call('DEL', 'lock')
}

function* getThenDel({ redis, me }: Actor, stallMs: number): Program {
  if ((yield* redis.call('GET', 'lock')) !== me) return
  yield* sleep(stallMs)
  yield* redis.call('DEL', 'lock')
}

function* compareAndDel({ redis, me }: Actor, stallMs: number): Program {
  yield* sleep(stallMs)
  yield* releaseIfMine(redis, me)
}

function releasedBy(release: Release, stallMs: number): Lock {
  return function* (actor, leaseMs) {
    return { ...(yield* redisLock(actor, leaseMs)), release: () => release(actor, stallMs) }
  }
}

/** Only A stalls. B asks during A's work, and C once B has had time to get the lock. */
function releasing(release: Release): Variant<Name> {
  return {
    plan: ({ leaseMs, workMs, stallMs }) => {
      const turn = { leaseMs, workMs }
      const lastAskMs = Math.min(leaseMs, workMs + stallMs) + 350
      return {
        topology: singleNode(),
        clients: {
          A: (actor) => criticalSection(actor, releasedBy(release, stallMs), turn),
          B: (actor) =>
            criticalSection(actor, releasedBy(release, 0), {
              ...turn,
              startMs: Math.min(workMs, leaseMs) / 2,
            }),
          C: (actor) => criticalSection(actor, releasedBy(release, 0), { ...turn, startMs: lastAskMs }),
        },
        limitMs: 3 * (leaseMs + workMs) + stallMs + 10_000,
      }
    },
  }
}

/** A delete that removed the key, when the last client to set it was another. */
function wrongReleases(trace: Trace): Violation[] {
  return decisionsOf(trace, 'deleted').flatMap(({ client, request, reply, lastGrant }) => {
    if (!lastGrant || lastGrant.peer === client) return []
    const values = { client, other: lastGrant.peer }
    return [{ kind: 'wrong-release', atUs: reply.atUs, events: [lastGrant.id, request.id, reply.id], values }]
  })
}

/** A's release, or the look that made it send none, has to meet a rival. */
function check(trace: Trace): Ruling {
  const look = checkByA(trace)
  const release = releaseByA(trace)
  const { reply } = release ?? (look?.isMine ? undefined : look) ?? {}
  const isHeld = lockHolds(trace).some(({ atUs, endUs }) => reply && atUs <= reply.atUs && reply.atUs < endUs)
  const rival = lockHolds(trace).find(
    ({ lane }) => lane !== 'A' && reply && wasAskingBy(trace, lane, reply.atUs),
  )
  return {
    violations: wrongReleases(trace),
    evidence: [
      needs(reply, 'unknown.no-release'),
      needs(rival, 'unknown.no-rival'),
      needs(release?.kind === 'deleted' || isHeld, 'unknown.met-nobody'),
    ],
  }
}

function releaseByA(trace: Trace): Decision | undefined {
  return lockDecisions(trace).find(
    ({ client, kind }) => client === 'A' && (kind === 'deleted' || kind === 'left-alone'),
  )
}

/** The `GET` with which A looks whether the lock is still its own. */
function checkByA(trace: Trace): (RoundTrip & { isMine: boolean }) | undefined {
  const trip = roundTrips(trace, 'A').find(({ request }) => request.command === 'GET')
  return trip && { ...trip, isMine: trip.reply.value === 'A' }
}

/** The shared narrator tells of a release that deletes another's key. */
function releaseBeat(release: Decision | undefined): Beat | undefined {
  if (release?.kind === 'left-alone')
    return decisionBeat(release.request.command === 'DEL' ? 'finds-nothing' : 'leaves-alone', release)
  return release?.lastGrant?.peer === 'A' ? decisionBeat('deletes-own', release) : undefined
}

function story({ trace, params }: JudgedRun<'leaseMs'>): (Beat | undefined)[] {
  const check = checkByA(trace)
  return [
    ...lockStory(trace, params.leaseMs),
    check
      ? replyBeat(check.isMine ? 'checks-mine' : 'checks-not-mine', check)
      : finishesBeat(lockHolds(trace).find(({ lane }) => lane === 'A')),
    releaseBeat(releaseByA(trace)),
  ]
}

function annotations({ trace, violations }: JudgedRun): Annotation[] {
  const [hold, release] = [lockHolds(trace).find(({ lane }) => lane === 'A'), releaseByA(trace)]
  // A client that checks first stalls only once it has the answer.
  const fromUs = checkByA(trace)?.reply.endUs ?? hold?.endUs ?? Infinity
  const stall: Annotation[] =
    release && fromUs < release.request.atUs
      ? [{ key: 'mark.stall', tone: 'plain', lanes: ['A'], fromUs, toUs: release.request.atUs }]
      : []
  return [
    ...violations.map(({ events, values }): Annotation => ({
      key: 'mark.wrong-release',
      values,
      tone: 'violation',
      event: events.at(-1)!,
    })),
    ...overlapMarks(trace, 'warning'),
    ...stall,
  ]
}

export const scenario: Scenario<Name> = {
  id: 'lock-wrong-release',
  related: ['lock-no-expiry', 'lock-lease-overrun', 'lock-pause'],
  params,
  variants: {
    'plain-del': releasing(plainDel),
    'get-then-del': releasing(getThenDel),
    'lua-compare-del': releasing(compareAndDel),
  },
  check: ({ trace }) => check(trace),
  madeProgress: ({ trace }) => finishedHolds(trace).length === 3,
  metrics: ({ trace, violations }) => ({ wrongReleases: violations.length, overlapMs: overlapMs(trace) }),
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    tolerances: () => ({ overlapMs: timedByClients(RETRY_MS) }),
    milestones: holdMilestones,
  },
  restartable: ['A', 'B', 'C'],
  text: { en, zh },
}
