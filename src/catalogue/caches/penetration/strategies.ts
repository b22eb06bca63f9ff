import type { Actor } from '../../../scenario/actor.ts'
import type { Answer } from '../../../scenario/load.ts'
import type { Program } from '../../../scenario/program.ts'
import { bitsOf, mightContain, writeBits } from '../../parts/bloom-filter.ts'
import { cacheAside, reload, type Cache, type Strategy } from '../../parts/cache/cache.ts'
import { rateLimit } from '../../parts/cache/strategies.ts'
import type { Given } from './params.ts'
import { idOf, NO_ROW } from './shop.ts'

const HASHES = 7
const FILTER_BATCH = 200

// TTLs are spread out, so a few honest requests always need the database. A missing row leaves nothing to cache.
export function unguarded({ ttlMs }: Given, { random }: Actor): Strategy {
  return {
    store: (key, value) => (value === NO_ROW ? [] : [['SET', key, value, 'PX', random.between(1, ttlMs)]]),
    read: cacheAside,
  }
}

function* readIfWellFormed(cache: Cache, key: string): Program<Answer> {
  if (!Number.isInteger(idOf(key)) || idOf(key) < 0) return 'degraded'
  return yield* cacheAside(cache, key)
}

export function idCheck(given: Given, actor: Actor): Strategy {
  return { ...unguarded(given, actor), read: readIfWellFormed }
}

// An empty string says that the row does not exist. The next request for it is a hit.
export function cacheNull(given: Given, actor: Actor): Strategy {
  const { store, read } = unguarded(given, actor)
  return {
    store: (key, value) => (value === NO_ROW ? [['SET', key, '', 'PX', given.nullTtlMs]] : store(key, value)),
    read,
  }
}

export function bloom(given: Given, actor: Actor): Strategy {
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

export function limitMisses(given: Given, actor: Actor): Strategy {
  return { ...unguarded(given, actor), read: rateLimit(given, actor).read }
}
