import { isOk } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import type { Answer } from '../../../scenario/load.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import { cacheAside, dbCapacityQps, reload, type Cache, type CacheParams, type Strategy } from './cache.ts'

/** An in-process rate limiter. Each call of the result takes a token, if there is one. */
function tokenBucket(perSecond: number, burst: number, elapsedMs: () => number): () => boolean {
  let tokens = burst
  let filledMs = elapsedMs()
  return () => {
    const nowMs = elapsedMs()
    tokens = Math.min(burst, tokens + ((nowMs - filledMs) * perSecond) / 1000)
    filledMs = nowMs
    if (tokens < 1) return false
    tokens--
    return true
  }
}

export const POLL_MS = 100

export function sameTtl({ ttlMs }: CacheParams): Strategy {
  return { store: (key, value) => [['SET', key, value, 'PX', ttlMs]], read: cacheAside }
}

/** What a reload takes beyond its query: the round trips to the database and to Redis. */
const ROUND_TRIPS_MS = 0.7

interface RefreshPace {
  readonly workers: number
  /** From one reload to the next: as planned, and as the workers manage. */
  readonly gapMs: number
  readonly actualGapMs: number
  /** The reloads that were finished in the time that the run skips. */
  readonly skippedTurns: number
}

/** Each key is reloaded once in four fifths of its TTL, by as few workers as that takes, on at most half the pool. */
export function refreshPace({
  keys,
  ttlMs,
  dbQueryMs,
  dbConnections,
  skippedMs = 0,
}: CacheParams): RefreshPace {
  const gapMs = (0.8 * ttlMs) / keys
  const workers = Math.min(keys, Math.ceil(dbConnections / 2), Math.ceil((dbQueryMs + 2) / gapMs))
  const reloadMs = dbQueryMs + ROUND_TRIPS_MS
  const actualGapMs = Math.max(gapMs, reloadMs / workers)
  return {
    workers,
    gapMs,
    actualGapMs,
    skippedTurns: Math.max(0, Math.ceil((skippedMs - reloadMs) / actualGapMs)),
  }
}

// Walks the keys at an even pace, so that each is rewritten before it expires.
function* refresher(cache: Cache, worker: number): Program {
  const { gapMs, workers, skippedTurns } = refreshPace(cache.params)
  const startMs = cache.elapsedMs() - (cache.params.skippedMs ?? 0)
  for (let turn = skippedTurns + worker; ; turn += workers) {
    yield* sleep(Math.max(0, startMs + turn * gapMs - cache.elapsedMs()))
    yield* reload(cache, cache.keyAt(turn % cache.params.keys))
  }
}

export function refreshAhead(params: CacheParams): Strategy {
  const { keys, dbQueryMs, skippedMs = 0 } = params
  const { workers, actualGapMs, skippedTurns } = refreshPace(params)
  return {
    ...sameTtl(params),
    ageMsAt: (index) => {
      if (index >= skippedTurns) return skippedMs
      const lastTurn = skippedTurns - 1 - ((skippedTurns - 1 - index) % keys)
      return Math.floor(skippedMs - lastTurn * actualGapMs - dbQueryMs)
    },
    afterWarming: (cache) => {
      for (let worker = 0; worker < workers; worker++) cache.background(refresher(cache, worker))
    },
  }
}

/** Lets queries use four fifths of the database's capacity. */
export function queryBudget(params: CacheParams, { elapsedMs }: Actor): () => boolean {
  return tokenBucket(0.8 * dbCapacityQps(params), params.dbConnections, elapsedMs)
}

// Misses beyond the budget are answered at once, with no data.
export function rateLimit(params: CacheParams, actor: Actor): Strategy {
  const mayQuery = queryBudget(params, actor)
  function* read(cache: Cache, key: string): Program<Answer> {
    if (cache.isHit(yield* cache.redis.call('GET', key))) return 'hit'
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
  const { redis, isHit, elapsedMs, params } = cache
  const deadlineMs = elapsedMs() + params.timeoutMs
  if (isHit(yield* redis.call('GET', key))) return 'hit'
  while (!(yield* mayRebuild(cache, key))) {
    if (elapsedMs() > deadlineMs) return 'failed'
    yield* sleep(POLL_MS)
    if (isHit(yield* redis.call('GET', key))) return 'waited'
  }
  const answer = isHit(yield* redis.call('GET', key)) ? 'waited' : yield* reload(cache, key)
  yield* redis.call('DEL', `lock:${key}`)
  return answer
}

export function mutex(params: CacheParams): Strategy {
  return { ...sameTtl(params), read: readInTurn }
}

export function* rebuild(cache: Cache, key: string): Program {
  if (!(yield* mayRebuild(cache, key))) return
  yield* reload(cache, key)
  yield* cache.redis.call('DEL', `lock:${key}`)
}
