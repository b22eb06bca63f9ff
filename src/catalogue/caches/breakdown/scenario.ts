import type { Reply } from '../../../resp/reply.ts'
import type { Answer } from '../../../scenario/load.ts'
import type { Program } from '../../../scenario/program.ts'
import type { Scenario, Variant } from '../../../scenario/scenario.ts'
import { factType } from '../../../trace/fact.ts'
import { totalOf } from '../../../trace/sums.ts'
import type { Trace } from '../../../trace/trace.ts'
import {
  application,
  cacheOf,
  cachePlan,
  KEY_PREFIX,
  reload,
  type Cache,
  type CacheParams,
  type Strategy,
} from '../../parts/cache/cache.ts'
import { cacheMetrics, checkExpiry, TOLERANCES } from '../../parts/cache/judging.ts'
import { beatAt, expiryStory, timeoutMarks } from '../../parts/cache/story.ts'
import { mutex, rebuild, refreshAhead, sameTtl } from '../../parts/cache/strategies.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  ttlMs: { default: 3000, min: 1, max: 60_000, unit: 'ms' },
  requestsPerSecond: { default: 1000, min: 1, max: 5000, unit: 'perSecond' },
  durationMs: { default: 6000, min: 1, max: 20_000, unit: 'ms' },
  dbConnections: { default: 10, min: 1, max: 10_000, unit: 'count' },
  dbQueryMs: { default: 400, min: 1, max: 3000, unit: 'ms' },
  timeoutMs: { default: 1000, min: 1, max: 3000, unit: 'ms' },
} as const
type Name = keyof typeof params

const OLDEST_ANSWER = factType<{ ageMs: number }>('oldest-answer')

function ageMs({ elapsedMs }: Cache, entry: string): number {
  return elapsedMs() - (JSON.parse(entry) as { loadedAtMs: number }).loadedAtMs
}

/** Stores each value with the time when it was loaded, and reports the oldest that answered a request. */
function* datedApplication(cache: Cache): Program {
  let oldestMs = 0
  yield* application({
    ...cache,
    store: (key, value) =>
      cache.store(key, JSON.stringify({ value, loadedAtMs: Math.round(cache.elapsedMs()) })),
    isHit: (reply: Reply): reply is string => {
      if (!cache.isHit(reply)) return false
      oldestMs = Math.max(oldestMs, ageMs(cache, reply))
      return true
    },
  })
  cache.note(OLDEST_ANSWER, { ageMs: oldestMs })
}

function* readAtAnyAge(cache: Cache, key: string): Program<Answer> {
  const entry = yield* cache.redis.call('GET', key)
  if (!cache.isHit(entry)) return yield* reload(cache, key)
  return ageMs(cache, entry) > cache.params.ttlMs ? 'stale' : 'hit'
}

function neverExpire(): Strategy {
  return { store: (key, value) => [['SET', key, value]], read: readAtAnyAge }
}

// The reader gets the old value at once. Whoever wins the lock rebuilds it in the background.
function* readAndRenew(cache: Cache, key: string): Program<Answer> {
  const answer = yield* readAtAnyAge(cache, key)
  if (answer === 'stale') cache.spawn(rebuild(cache, key))
  return answer
}

function logicalExpiry(): Strategy {
  return { ...neverExpire(), read: readAndRenew }
}

function variant(strategy: (given: CacheParams) => Strategy): Variant<Name> {
  return {
    plan: (chosen) => {
      const given = { ...chosen, keys: 1 }
      return cachePlan(given, (actor) => datedApplication(cacheOf(actor, given, strategy(given))))
    },
  }
}

function oldestAnswerMs(trace: Trace): number | null {
  return trace.facts(OLDEST_ANSWER)[0]?.detail.ageMs || null
}

export const scenario: Scenario<Name> = {
  id: 'breakdown',
  related: ['avalanche', 'penetration', 'lock-contention'],
  params,
  variants: {
    none: variant(sameTtl),
    mutex: variant(mutex),
    'logical-expiry': variant(logicalExpiry),
    'refresh-ahead': variant(refreshAhead),
    'never-expire': variant(neverExpire),
  },
  check: checkExpiry,
  // An old value is an answer here: it is the price that two of the fixes choose to pay.
  madeProgress: ({ trace: { data } }) => totalOf(data.sums, 'failed') * 2 < totalOf(data.sums, 'requests'),
  metrics: ({ trace }) => ({
    ...cacheMetrics(trace.data.sums),
    waitedRequests: totalOf(trace.data.sums, 'waited'),
    oldestAnswerMs: oldestAnswerMs(trace),
  }),
  story: (run) => [
    ...expiryStory(run),
    oldestAnswerMs(run.trace) === null ? undefined : beatAt(run.trace, 'oldest', run.trace.data.endUs),
  ],
  annotations: timeoutMarks,
  picture: { kind: 'load', keyPrefix: KEY_PREFIX },
  validation: {
    level: 'statistical',
    tolerances: () => ({
      ...TOLERANCES,
      waitedRequests: TOLERANCES.staleAnswers,
      oldestAnswerMs: { absolute: 50, relative: 0 },
    }),
  },
  unfair: ['lag', 'pause', 'crash:servers', 'partition:clients', 'skew:servers'],
  text: { en, zh },
}
