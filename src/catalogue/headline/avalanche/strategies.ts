import { isOk } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { TIMED_OUT } from '../../../scenario/database-client.ts'
import type { Answer } from '../../../scenario/load.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import { tokenBucket } from '../../parts/token-bucket.ts'
import { cacheAside, isHit, KEY_PREFIX, reload, reloadQuietly, type Cache, type Strategy } from './cache.ts'
import { dbCapacityQps, type Given } from './params.ts'

const POLL_MS = 100
const COPY_TTL_FACTOR = 10

export function sameTtl({ ttlMs }: Given): Strategy {
  return { store: (key, value) => [['SET', key, value, 'PX', ttlMs]], read: cacheAside }
}

export function jitter({ ttlMs, jitterMs }: Given, { random }: Actor): Strategy {
  return {
    store: (key, value) => [['SET', key, value, 'PX', ttlMs + random.between(0, jitterMs)]],
    read: cacheAside,
  }
}

/** Each key is reloaded once in four fifths of its TTL, by as few workers as that takes, on at most half the pool. */
export function refreshPace({ keys, ttlMs, dbQueryMs, dbConnections }: Given): {
  gapMs: number
  workers: number
} {
  const gapMs = (0.8 * ttlMs) / keys
  return { gapMs, workers: Math.min(keys, Math.ceil(dbConnections / 2), Math.ceil((dbQueryMs + 2) / gapMs)) }
}

// Walks the keys at an even pace, so that each is rewritten before it expires.
function* refresher(cache: Cache, worker: number): Program {
  const { gapMs, workers } = refreshPace(cache.params)
  const startMs = cache.elapsedMs()
  for (let turn = worker; ; turn += workers) {
    yield* sleep(Math.max(0, startMs + turn * gapMs - cache.elapsedMs()))
    yield* reloadQuietly(cache, KEY_PREFIX + (turn % cache.params.keys))
  }
}

export function refreshAhead(params: Given): Strategy {
  const { workers } = refreshPace(params)
  return {
    ...sameTtl(params),
    afterWarming: (cache) => {
      for (let worker = 0; worker < workers; worker++) cache.background(refresher(cache, worker))
    },
  }
}

// Misses may use four fifths of the database's capacity. The rest are answered at once, with no data.
export function rateLimit(params: Given, { elapsedMs }: Actor): Strategy {
  const mayQuery = tokenBucket(0.8 * dbCapacityQps(params), params.dbConnections, elapsedMs)
  function* read(cache: Cache, key: string): Program<Answer> {
    if (isHit(yield* cache.redis.call('GET', key))) return 'hit'
    return mayQuery() ? yield* reload(cache, key) : 'degraded'
  }
  return { ...sameTtl(params), read }
}

// The lease is longer than any reload can take, so its holder may release it with a plain DEL.
function* mayRebuild({ redis, params }: Cache, key: string): Program<boolean> {
  const leaseMs = params.timeoutMs + params.dbQueryMs + 1000
  return isOk(yield* redis.call('SET', `lock:${key}`, 1, 'NX', 'PX', leaseMs))
}

// One request rebuilds a missing key. The others wait for it.
function* readInTurn(cache: Cache, key: string): Program<Answer> {
  const { redis, elapsedMs, params } = cache
  const deadlineMs = elapsedMs() + params.timeoutMs
  if (isHit(yield* redis.call('GET', key))) return 'hit'
  while (!(yield* mayRebuild(cache, key))) {
    if (elapsedMs() > deadlineMs) throw TIMED_OUT
    yield* sleep(POLL_MS)
    if (isHit(yield* redis.call('GET', key))) return 'waited'
  }
  try {
    return isHit(yield* redis.call('GET', key)) ? 'waited' : yield* reload(cache, key)
  } finally {
    yield* redis.call('DEL', `lock:${key}`)
  }
}

export function queueLock(params: Given): Strategy {
  return { ...sameTtl(params), read: readInTurn }
}

function* rebuild(cache: Cache, key: string): Program {
  if (!(yield* mayRebuild(cache, key))) return
  yield* reloadQuietly(cache, key)
  yield* cache.redis.call('DEL', `lock:${key}`)
}

// A miss is answered from a long-lived copy, while the key is rebuilt behind it.
function* readOrCopy(cache: Cache, key: string): Program<Answer> {
  if (isHit(yield* cache.redis.call('GET', key))) return 'hit'
  if (!isHit(yield* cache.redis.call('GET', `copy:${key}`))) return yield* reload(cache, key)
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
