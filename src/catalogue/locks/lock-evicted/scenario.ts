import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import { lockHolds, oneHolderAtATime } from '../../../scenario/checkers/one-holder.ts'
import { given, needs } from '../../../scenario/checkers/ruling.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { Annotation, Beat, JudgedRun, Run, Scenario, Variant } from '../../../scenario/scenario.ts'
import { timedByClients, within } from '../../../scenario/tolerances.ts'
import { configured, singleNode } from '../../../scenario/topology.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { finishedHolds, holdMilestones, overlapMarks, overlapMs, waitedMs } from '../../parts/locks/holds.ts'
import { criticalSection, RETRY_MS } from '../../parts/locks/lock.ts'
import { finishesBeat, keptOutBeat, lockStory } from '../../parts/locks/lock-story.ts'
import { redisLock } from '../../parts/locks/redis-lock.ts'
import { errorCodeOf, replyBeat, roundTrips, type RoundTrip } from '../../parts/traffic.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  // An empty Redis takes about 1 MB of this.
  maxmemoryBytes: { default: 2_000_000, min: 1_500_000, max: 32_000_000, unit: 'bytes' },
  cacheTtlMs: { default: 7000, min: 1, max: 60_000, unit: 'ms' },
  leaseMs: { default: 6000, min: 1, max: 60_000, unit: 'ms' },
  workMs: { default: 5000, min: 1, max: 30_000, unit: 'ms' },
} as const
type Name = keyof typeof params

const PAGE_BYTES = 40_000
const PAGE = 'x'.repeat(PAGE_BYTES)
const PAGES_PER_SECOND = 25

// Another service, which caches pages in the same instance.
function* cachePages({ redis, elapsedMs }: Actor, ttlMs: number, untilMs: number): Program {
  for (let page = 1; elapsedMs() < untilMs; page++) {
    yield* sleep(1000 / PAGES_PER_SECOND)
    yield* redis.call('SET', `page:${page}`, PAGE, 'PX', ttlMs)
  }
}

/** B asks only near the end of A's work, since even a refused `SET NX` counts as a use of the key. */
function underPolicy(policy: string): Variant<Name> {
  return {
    plan: ({ maxmemoryBytes, cacheTtlMs, leaseMs, workMs }) => {
      const askMs = 0.85 * workMs
      return {
        topology: configured(singleNode(), {
          maxmemory: String(maxmemoryBytes),
          'maxmemory-policy': policy,
          'latency-tracking': 'no',
        }),
        clients: {
          A: (actor) => criticalSection(actor, redisLock, { leaseMs, workMs }),
          B: (actor) => criticalSection(actor, redisLock, { startMs: askMs, leaseMs, workMs: workMs / 4 }),
          C: (actor) => cachePages(actor, cacheTtlMs, askMs),
        },
        limitMs: cacheTtlMs + leaseMs + 2 * workMs + 10_000,
      }
    },
  }
}

/** Less than any empty Redis takes. */
const LEAST_EMPTY_BYTES = 800_000

/** A real run shows no eviction, but it shows a refused write, or more live pages accepted than could fit. */
function wasFullUnderLock({ trace, params: { maxmemoryBytes, cacheTtlMs } }: Run<Name>): boolean {
  const room = Math.ceil((maxmemoryBytes - LEAST_EMPTY_BYTES) / PAGE_BYTES)
  const stored = roundTrips(trace, 'C').filter(({ reply }) => reply.reply === 'status')
  const surplus = stored.filter(({ reply }, index) => {
    const oldest = stored[index - room]
    return oldest && reply.atUs - oldest.request.atUs < cacheTtlMs * 1000
  })
  const signs = [
    ...[...surplus, ...refusedForMemory(trace, 'C')].map(({ reply }) => reply),
    ...trace.all('eviction'),
  ]
  return lockHolds(trace).some((hold) => signs.some(({ atUs }) => hold.atUs < atUs && atUs < hold.endUs))
}

function refusedForMemory(trace: Trace, client: string): RoundTrip[] {
  return roundTrips(trace, client).filter((trip) => errorCodeOf(trip) === 'OOM')
}

function lockEviction(trace: Trace): DetailEvent<'eviction'> | undefined {
  return trace.all('eviction').find(({ detail }) => detail.key === 'lock')
}

function story({ trace, params }: JudgedRun<'leaseMs'>): (Beat | undefined)[] {
  const [[eviction], evicted] = [trace.all('eviction'), lockEviction(trace)]
  const [[cacheRefused], [lockRefused]] = [refusedForMemory(trace, 'C'), refusedForMemory(trace, 'B')]
  return [
    ...lockStory(trace, params.leaseMs),
    eviction && eviction.id !== evicted?.id ? beat('starts-evicting', eviction) : undefined,
    cacheRefused && replyBeat('cache-refused', cacheRefused),
    lockRefused ? replyBeat('lock-refused', lockRefused) : keptOutBeat(trace, 'B'),
    finishesBeat(lockHolds(trace)[0]),
  ]
}

function annotations({ trace }: JudgedRun): Annotation[] {
  const evicted = lockEviction(trace)
  const marks = overlapMarks(trace)
  if (evicted) marks.push({ key: 'mark.evicted', tone: 'warning', event: evicted.id })
  for (const client of ['C', 'B']) {
    const refusals = refusedForMemory(trace, client)
    if (refusals.length === 0) continue
    const [fromUs, toUs] = [refusals[0]!.request.atUs, refusals.at(-1)!.reply.endUs]
    marks.push({ key: 'mark.oom', tone: 'warning', lanes: [client], fromUs, toUs })
  }
  return marks
}

export const scenario: Scenario<Name> = {
  id: 'lock-evicted',
  related: ['eviction', 'lock-lease-overrun', 'lock-loss'],
  params,
  variants: {
    'allkeys-lru': underPolicy('allkeys-lru'),
    'volatile-ttl': underPolicy('volatile-ttl'),
    noeviction: underPolicy('noeviction'),
  },
  check: (run) => given([needs(wasFullUnderLock(run), 'unknown.never-full')], oneHolderAtATime(run.trace)),
  madeProgress: ({ trace }) => finishedHolds(trace).length === 2,
  metrics: ({ trace }) => ({
    overlapMs: overlapMs(trace),
    refusedWrites: refusedForMemory(trace, 'C').length,
    waitedMs: waitedMs(trace, 'B'),
  }),
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    tolerances: () => ({
      overlapMs: timedByClients(RETRY_MS),
      // What an empty server and its clients' buffers take differs by some 300 KB between builds.
      refusedWrites: within(Math.ceil(300_000 / PAGE_BYTES)),
      waitedMs: timedByClients(RETRY_MS),
    }),
    milestones: holdMilestones,
  },
  unfair: ['restart:servers', 'skew:servers'],
  restartable: ['A', 'B'],
  text: { en, zh },
}
