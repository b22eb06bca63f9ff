import type { Actor } from '../../../scenario/actor.ts'
import { mostRequestsAnswered } from '../../../scenario/checkers/no-failed-request.ts'
import type { Ruling } from '../../../scenario/checkers/ruling.ts'
import { attackLoad, requestCount, type Answer, type Load } from '../../../scenario/load.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type {
  Annotation,
  Beat,
  JudgedRun,
  Params,
  Run,
  Scenario,
  Variant,
} from '../../../scenario/scenario.ts'
import { totalOf } from '../../../trace/sums.ts'
import { bitsOf, mightContain, writeBits } from '../../parts/bloom-filter.ts'
import {
  application,
  cacheAside,
  cacheOf,
  cachePlan,
  KEY_PREFIX,
  reload,
  type Cache,
  type Strategy,
} from '../../parts/cache/cache.ts'
import { cacheMetrics, checkLoad, databaseKeptUp, loadOf, TOLERANCES } from '../../parts/cache/judging.ts'
import {
  beatAt,
  databasePeak,
  firstCounted,
  timeoutMarks,
  timeouts,
  warmed,
  waves,
} from '../../parts/cache/story.ts'
import { rateLimit } from '../../parts/cache/strategies.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  keys: { default: 1000, min: 1, max: 20_000, unit: 'count' },
  ttlMs: { default: 10_000, min: 1, max: 600_000, unit: 'ms' },
  attacksPerSecond: { default: 1500, min: 1, max: 5000, unit: 'perSecond' },
  absentIds: { default: 100, min: 1, max: 1_000_000, unit: 'count' },
  malformedShare: { default: 0.2, min: 0, max: 1, unit: 'ratio' },
  nullTtlMs: { default: 5000, min: 1, max: 600_000, unit: 'ms' },
  filterBits: { default: 10_000, min: 1, max: 1_000_000, unit: 'count' },
  requestsPerSecond: { default: 500, min: 1, max: 5000, unit: 'perSecond' },
  durationMs: { default: 8000, min: 1, max: 30_000, unit: 'ms' },
  dbConnections: { default: 10, min: 1, max: 10_000, unit: 'count' },
  dbQueryMs: { default: 20, min: 1, max: 3000, unit: 'ms' },
  timeoutMs: { default: 1000, min: 1, max: 3000, unit: 'ms' },
} as const

type Name = keyof typeof params
type Given = Params<Name>

/** What a query gives when it finds nothing. */
const NO_ROW = -1

function idOf(key: string): number {
  return Number(key.slice(KEY_PREFIX.length))
}

// The table has even ids only, so an odd one looks right and is not there. Finding that out costs a whole query.
function* findRow({ db, count }: Actor, key: string): Program<number | 'timed-out'> {
  const exists = idOf(key) >= 0 && idOf(key) % 2 === 0
  if (!exists) count('attackQueries')
  const value = yield* db.tryRead(key)
  return exists || value === 'timed-out' ? value : NO_ROW
}

/** The attack starts a quarter of the way through the run, and lasts for three eighths of it. */
function attackOf({ attacksPerSecond, durationMs, timeoutMs }: Given): Load & { afterMs: number } {
  return {
    requestsPerSecond: attacksPerSecond,
    afterMs: durationMs / 4,
    durationMs: (3 * durationMs) / 8,
    timeoutMs,
  }
}

function* attack(cache: Cache, given: Given): Program {
  const load = attackOf(given)
  yield* sleep(load.afterMs)
  yield* attackLoad(cache, load, (random) => {
    const id = 2 * random.below(given.absentIds) + 1
    return cache.read(cache, KEY_PREFIX + (random.fraction() < given.malformedShare ? -id : id))
  })
}

function shop(actor: Actor, given: Given, strategy: Strategy): Program {
  return application({
    ...cacheOf(actor, given, strategy),
    db: { tryRead: (key) => findRow(actor, key) },
    keyAt: (index) => KEY_PREFIX + 2 * index,
    afterWarming: (cache) => cache.background(attack(cache, given)),
  })
}

const HASHES = 7
const FILTER_BATCH = 200

// TTLs are spread out, so a few honest requests always need the database. A missing row leaves nothing to cache.
function unguarded({ ttlMs }: Given, { random }: Actor): Strategy {
  return {
    store: (key, value) => (value === NO_ROW ? [] : [['SET', key, value, 'PX', random.between(1, ttlMs)]]),
    read: cacheAside,
  }
}

function* readIfWellFormed(cache: Cache, key: string): Program<Answer> {
  if (!Number.isInteger(idOf(key)) || idOf(key) < 0) return 'degraded'
  return yield* cacheAside(cache, key)
}

function idCheck(given: Given, actor: Actor): Strategy {
  return { ...unguarded(given, actor), read: readIfWellFormed }
}

// An empty string says that the row does not exist. The next request for it is a hit.
function cacheNull(given: Given, actor: Actor): Strategy {
  const { store, read } = unguarded(given, actor)
  return {
    store: (key, value) => (value === NO_ROW ? [['SET', key, '', 'PX', given.nullTtlMs]] : store(key, value)),
    read,
  }
}

function bloom(given: Given, actor: Actor): Strategy {
  const shape = { bits: given.filterBits, hashes: HASHES }
  function* addEveryRow({ redis, keyAt }: Cache): Program {
    for (let first = 0; first < given.keys; first += FILTER_BATCH) {
      const keys = Array.from({ length: Math.min(FILTER_BATCH, given.keys - first) }, (_, at) =>
        keyAt(first + at),
      )
      yield* writeBits(
        redis,
        keys.flatMap((key) => bitsOf(key, shape)),
        1,
      )
    }
  }
  function* read(cache: Cache, key: string): Program<Answer> {
    if (cache.isHit(yield* cache.redis.call('GET', key))) return 'hit'
    if (!(yield* mightContain(cache.redis, bitsOf(key, shape)))) return 'degraded'
    return yield* reload(cache, key)
  }
  return { ...unguarded(given, actor), beforeWarming: addEveryRow, read }
}

function limitMisses(given: Given, actor: Actor): Strategy {
  return { ...unguarded(given, actor), read: rateLimit(given, actor).read }
}

function variant(strategy: (given: Given, actor: Actor) => Strategy, uses?: Name): Variant<Name> {
  return {
    ignores: (['nullTtlMs', 'filterBits'] as const).filter((name) => name !== uses),
    plan: (given) => cachePlan(given, (actor) => shop(actor, given, strategy(given, actor))),
  }
}

function check(run: Run<Name>): Ruling {
  const { afterMs, durationMs } = attackOf(run.params)
  const fromUs = loadOf(run).fromUs + afterMs * 1000
  return checkLoad(
    run,
    databaseKeptUp(run, { fromUs, toUs: fromUs + durationMs * 1000 }, 'unknown.attack-cut'),
  )
}

function story(run: JudgedRun<Name>): (Beat | undefined)[] {
  const { trace } = run
  const count = totalOf(trace.data.sums, 'attacks')
  const last = count === requestCount(attackOf(run.params)) ? waves(trace, 'attacks').at(-1) : undefined
  return [
    warmed(trace),
    firstCounted(trace, 'attacks'),
    firstCounted(trace, 'degraded'),
    databasePeak(run),
    last && beatAt(trace, 'attack-ends', last.toUs, { count }),
    ...timeouts(run),
  ]
}

function attackMarks({ trace }: JudgedRun<Name>): Annotation[] {
  return waves(trace, 'attacks').map(({ fromUs, toUs }) => ({
    key: 'mark.attack',
    tone: 'warning',
    lanes: ['app'],
    fromUs,
    toUs,
  }))
}

export const scenario: Scenario<Name> = {
  id: 'penetration',
  related: ['bloom-false-positive', 'breakdown', 'avalanche', 'rate-limit'],
  params,
  variants: {
    none: variant(unguarded),
    'id-check': variant(idCheck),
    'cache-null': variant(cacheNull, 'nullTtlMs'),
    bloom: variant(bloom, 'filterBits'),
    'rate-limit': variant(limitMisses),
  },
  check,
  madeProgress: ({ trace }) => mostRequestsAnswered(trace),
  metrics: ({ trace: { data } }) => ({
    ...cacheMetrics(data.sums),
    attackQueries: totalOf(data.sums, 'attackQueries'),
  }),
  story,
  annotations: (run) => [...attackMarks(run), ...timeoutMarks(run)],
  picture: { kind: 'load' },
  validation: {
    level: 'statistical',
    tolerances: () => ({ ...TOLERANCES, attackQueries: TOLERANCES.failedRequests }),
  },
  unfair: ['lag', 'pause', 'crash:servers', 'partition:clients', 'skew:servers'],
  text: { en, zh },
}
