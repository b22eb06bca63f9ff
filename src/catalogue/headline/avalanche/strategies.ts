import type { Actor } from '../../../scenario/actor.ts'
import type { Answer } from '../../../scenario/load.ts'
import type { Program } from '../../../scenario/program.ts'
import { cacheAside, reload, type Cache, type Strategy } from '../../parts/cache/cache.ts'
import { rebuild } from '../../parts/cache/strategies.ts'
import type { Given } from './params.ts'

const COPY_TTL_FACTOR = 10

export function jitter({ ttlMs, jitterMs }: Given, { random }: Actor): Strategy {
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

export function twoLevel({ ttlMs }: Given): Strategy {
  return {
    store: (key, value) => [
      ['SET', key, value, 'PX', ttlMs],
      ['SET', `copy:${key}`, value, 'PX', COPY_TTL_FACTOR * ttlMs],
    ],
    read: readOrCopy,
  }
}
