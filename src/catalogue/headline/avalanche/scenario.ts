import type { Actor } from '../../../scenario/actor.ts'
import { mostRequestsAnswered } from '../../../scenario/checkers/no-failed-request.ts'
import { InputError, type Label } from '../../../scenario/input-error.ts'
import { MAX_REQUESTS, type Answer } from '../../../scenario/load.ts'
import type { Program } from '../../../scenario/program.ts'
import type { Params, Scenario, Variant } from '../../../scenario/scenario.ts'
import {
  application,
  cacheAside,
  cacheOf,
  cachePlan,
  KEY_PREFIX,
  reload,
  type Cache,
  type CacheParams,
  type Strategy,
} from '../../parts/cache/cache.ts'
import { cacheMetrics, checkExpiry, TOLERANCES } from '../../parts/cache/judging.ts'
import { expiryStory, timeoutMarks } from '../../parts/cache/story.ts'
import {
  mutex,
  POLL_MS,
  rateLimit,
  rebuild,
  refreshAhead,
  refreshPace,
  sameTtl,
} from '../../parts/cache/strategies.ts'
import { checkWorkload, type Workload } from '../../parts/cache/workload.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  keys: { default: 500, min: 1, max: 2_000_000, unit: 'count' },
  ttlMs: { default: 4000, min: 1, max: 3_600_000, unit: 'ms' },
  jitterMs: { default: 4000, min: 0, max: 3_600_000, unit: 'ms' },
  requestsPerSecond: { default: 2000, min: 1, max: 100_000, unit: 'perSecond' },
  durationMs: { default: 8000, min: 1, max: 600_000, unit: 'ms' },
  dbConnections: { default: 10, min: 1, max: 100_000, unit: 'count' },
  dbQueryMs: { default: 20, min: 1, max: 60_000, unit: 'ms' },
  timeoutMs: { default: 1000, min: 1, max: 10_000, unit: 'ms' },
} as const

type Name = keyof typeof params
type Given = Params<Name>

const COPY_TTL_FACTOR = 10
const LATEST_EXPIRY_SHARE = 7 / 8

function jitter({ ttlMs, jitterMs }: Given, { random }: Actor): Strategy {
  return {
    store: (key, value) => [['SET', key, value, 'PX', ttlMs + random.between(0, jitterMs)]],
    read: cacheAside,
  }
}

// A miss is answered from a long-lived copy, while the key is rebuilt behind it.
function* readOrCopy(cache: Cache, key: string): Program<Answer> {
  if (cache.isHit(yield* cache.redis.call('GET', key))) return 'hit'
  if (!cache.isHit(yield* cache.redis.call('GET', `copy:${key}`))) return yield* reload(cache, key)
  cache.spawn(rebuild(cache, key))
  return 'stale'
}

function twoLevel({ ttlMs }: Given): Strategy {
  return {
    store: (key, value) => [
      ['SET', key, value, 'PX', ttlMs],
      ['SET', `copy:${key}`, value, 'PX', COPY_TTL_FACTOR * ttlMs],
    ],
    read: readOrCopy,
  }
}

/** A TTL that would end after the load, or too late in it, is brought to its middle by skipping the time before. */
function withSkip(given: Given): Given & CacheParams {
  const { ttlMs, durationMs } = given
  const isLate = ttlMs > LATEST_EXPIRY_SHARE * durationMs
  return { ...given, skippedMs: isLate ? ttlMs - Math.ceil(durationMs / 2) : 0 }
}

function checkLimits(given: Given, labelOf: (name: Name) => Label, costs: Partial<Workload>): void {
  const { ttlMs, skippedMs = 0 } = withSkip(given)
  checkWorkload(given, labelOf, { goneFromMs: ttlMs - skippedMs, ttlMs, ...costs })
}

function checkRefreshes(given: Given, labelOf: (name: Name) => Label): void {
  const refreshes = Math.floor(given.durationMs / refreshPace(given).actualGapMs)
  const labels = { keys: labelOf('keys'), ttl: labelOf('ttlMs'), duration: labelOf('durationMs') }
  if (refreshes > MAX_REQUESTS)
    throw new InputError('too-many-refreshes', { ...labels, refreshes, limit: MAX_REQUESTS })
  checkLimits(given, labelOf, { refreshes })
}

function variant(
  strategy: (given: Given, actor: Actor) => Strategy,
  costs: Partial<Workload> = {},
): Variant<Name> {
  return {
    ignores: ['jitterMs'],
    checkLimits: (given, labelOf) => checkLimits(given, labelOf, costs),
    plan: (chosen) => {
      const given = withSkip(chosen)
      return cachePlan(given, (actor) => application(cacheOf(actor, given, strategy(given, actor))))
    },
  }
}

export const scenario: Scenario<Name> = {
  id: 'avalanche',
  related: ['breakdown', 'penetration', 'cache-outage', 'expiry'],
  params,
  variants: {
    'same-ttl': variant(sameTtl),
    jitter: { ...variant(jitter), ignores: [] },
    'refresh-ahead': { ...variant(refreshAhead), checkLimits: checkRefreshes },
    'rate-limit': variant(rateLimit, { sheds: true }),
    'queue-lock': variant(mutex, { commandsPerMiss: 3, pollMs: POLL_MS }),
    'two-level': variant(twoLevel, { copies: 2, commandsPerMiss: 3 }),
  },
  check: checkExpiry,
  madeProgress: ({ trace }) => mostRequestsAnswered(trace),
  metrics: ({ trace }) => cacheMetrics(trace.data.sums),
  story: expiryStory,
  annotations: timeoutMarks,
  picture: { kind: 'load', keyPrefix: KEY_PREFIX },
  validation: { level: 'statistical', tolerances: () => TOLERANCES },
  unfair: ['lag', 'pause', 'partition:clients', 'skew:servers'],
  text: { en, zh },
}
