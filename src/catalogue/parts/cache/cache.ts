import { isOk, type Reply } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import type { DatabaseClient } from '../../../scenario/database-client.ts'
import { steadyLoad, TIME_SKIPPED, type Answer } from '../../../scenario/load.ts'
import type { Plan } from '../../../scenario/plan.ts'
import type { Program } from '../../../scenario/program.ts'
import type { Argument } from '../../../scenario/redis-client.ts'
import type { Params } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { factType } from '../../../trace/fact.ts'

/** The load starts here. `failed` counts the writes that Redis did not confirm, if there were any. */
export const CACHE_WARMED = factType<{ failed?: number }>('cache-warmed')

export const KEY_PREFIX = 'item:'
const ROW_VALUE = 42
const WARM_BATCH = 1000

export type CacheParams = Params<
  'keys' | 'ttlMs' | 'requestsPerSecond' | 'durationMs' | 'dbConnections' | 'dbQueryMs' | 'timeoutMs'
> & {
  /** How long before the run the cache was warmed. It is less than the TTL. */
  readonly skippedMs?: number
}

export function dbCapacityQps({ dbConnections, dbQueryMs }: Params<'dbConnections' | 'dbQueryMs'>): number {
  return (dbConnections * 1000) / dbQueryMs
}

/** A way to run the cache: what it writes for a row, and how it answers a request. */
export interface Strategy {
  readonly store: (key: string, value: Argument) => Argument[][]
  readonly read: (cache: Cache, key: string) => Program<Answer>
  /** How long before the run a key was last written, if the strategy rewrites keys in the time that is skipped. */
  readonly ageMsAt?: (index: number) => number
  readonly beforeWarming?: (cache: Cache) => Program
  readonly afterWarming?: (cache: Cache) => void
}

/** The application's process, with all that its requests use. */
export interface Cache extends Omit<Actor, 'db'>, Strategy {
  readonly params: CacheParams
  readonly db: Pick<DatabaseClient, 'tryRead'>
  /** The key of each row that exists, by an index below `params.keys`. */
  readonly keyAt: (index: number) => string
  readonly isHit: (reply: Reply) => reply is string
}

const isHit: Cache['isHit'] = (reply) => typeof reply === 'string'

export function cacheOf(actor: Actor, params: CacheParams, strategy: Strategy): Cache {
  // A name that is made once is hashed once.
  const names: string[] = []
  const keyAt = (index: number): string => (names[index] ??= KEY_PREFIX + index)

  return { ...actor, ...strategy, params, keyAt, isHit }
}

/** What warms a key. If time is skipped, it gets only what would be left of its TTL. */
function warmingOf({ store, keyAt, ageMsAt, params }: Cache, index: number): Argument[][] {
  const ageMs = ageMsAt?.(index) ?? params.skippedMs
  const commands = store(keyAt(index), ROW_VALUE)
  if (ageMs) for (const words of commands) (words[words.indexOf('PX') + 1] as number) -= ageMs
  return commands
}

export function* application(cache: Cache): Program {
  const { keys, skippedMs } = cache.params
  if (skippedMs) cache.note(TIME_SKIPPED, { skippedMs })
  if (cache.beforeWarming) yield* cache.beforeWarming(cache)
  let failed = 0
  for (let first = 0; first < keys; first += WARM_BATCH) {
    const batch: Argument[][] = []
    for (let index = first; index < Math.min(keys, first + WARM_BATCH); index++)
      batch.push(...warmingOf(cache, index))
    const replies = yield* cache.redis.pipeline(batch)
    failed += replies.filter((reply) => !isOk(reply)).length
  }
  cache.note(CACHE_WARMED, failed > 0 ? { failed } : {})
  cache.afterWarming?.(cache)
  yield* steadyLoad(cache, cache.params, (random) => cache.read(cache, cache.keyAt(random.below(keys))))
}

export function* reload({ db, redis, store }: Cache, key: string): Program<Answer> {
  const value = yield* db.tryRead(key)
  if (value === 'timed-out') return 'failed'
  yield* redis.pipeline(store(key, value))
  return 'database'
}

export function* cacheAside(cache: Cache, key: string): Program<Answer> {
  if (cache.isHit(yield* cache.redis.call('GET', key))) return 'hit'
  return yield* reload(cache, key)
}

const WARMING_LIMIT_MS = 60_000

/** One application, in front of one Redis and a database. */
export function cachePlan(given: CacheParams, app: (actor: Actor) => Program): Plan {
  return {
    topology: singleNode(),
    database: {
      connections: given.dbConnections,
      queryMs: given.dbQueryMs,
      queueTimeoutMs: given.timeoutMs,
      initialValue: ROW_VALUE,
    },
    clients: { app },
    limitMs: WARMING_LIMIT_MS + given.durationMs + 2 * given.timeoutMs + given.dbQueryMs,
    bucketUs: given.durationMs > 60_000 ? 500_000 : 100_000,
  }
}
