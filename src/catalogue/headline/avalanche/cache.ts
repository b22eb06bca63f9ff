import type { Actor } from '../../../scenario/actor.ts'
import { TIMED_OUT } from '../../../scenario/database-client.ts'
import { steadyLoad, type Answer } from '../../../scenario/load.ts'
import type { Program } from '../../../scenario/program.ts'
import type { Argument } from '../../../scenario/redis-client.ts'
import type { Given } from './params.ts'

export const KEY_PREFIX = 'item:'
export const ROW_VALUE = 42
const WARM_BATCH = 1000

/** A way to run the cache: what it writes for a row, and how it answers a request. */
export interface Strategy {
  readonly store: (key: string, value: number) => Argument[][]
  readonly read: (cache: Cache, key: string) => Program<Answer>
  readonly afterWarming?: (cache: Cache) => void
}

export type Cache = Actor & Strategy & { readonly params: Given }

export function* application(cache: Cache): Program {
  const { keys } = cache.params
  for (let first = 0; first < keys; first += WARM_BATCH) {
    const batch = Array.from({ length: Math.min(WARM_BATCH, keys - first) }, (_, index) => first + index)
    yield* cache.redis.pipeline(batch.flatMap((id) => cache.store(KEY_PREFIX + id, ROW_VALUE)))
  }
  cache.note({ name: 'cache-warmed' })
  cache.afterWarming?.(cache)
  yield* steadyLoad(cache, cache.params, (random) => cache.read(cache, KEY_PREFIX + random.below(keys)))
}

export function isHit(reply: unknown): boolean {
  return typeof reply === 'string'
}

export function* reload({ db, redis, store }: Cache, key: string): Program<Answer> {
  const value = yield* db.read(key)
  yield* redis.pipeline(store(key, value))
  return 'database'
}

export function* cacheAside(cache: Cache, key: string): Program<Answer> {
  if (isHit(yield* cache.redis.call('GET', key))) return 'hit'
  return yield* reload(cache, key)
}

// Nobody waits for this reload, so a timeout only leaves the key as it was.
export function* reloadQuietly(cache: Cache, key: string): Program {
  try {
    yield* reload(cache, key)
  } catch (error) {
    if (error !== TIMED_OUT) throw error
  }
}
