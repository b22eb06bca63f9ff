import { isError, isOk, type Reply } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { RedisClient } from '../../../scenario/redis-client.ts'
import { factType } from '../../../trace/fact.ts'

export const CHANGED = factType<{ price: number }>('price-set')
export const SERVED = factType<{ price: number; isCached: boolean }>('price-served')
export const INVALIDATED = factType<object>('invalidated')
export const DISCONNECTED = factType<object>('disconnected')
export const RECONNECTED = factType<{ kept: number }>('reconnected')

export const READ_EVERY_MS = 200
const KEY = 'price'

export interface Policy {
  readonly reconnectMs: number
  readonly flushes: boolean
}

/** What the application keeps in its own memory. */
interface Local {
  readonly cache: Map<string, string>
  connection?: RedisClient
}

export function* serve(actor: Actor, policy: Policy, untilMs: number): Program {
  const local: Local = { cache: new Map() }
  yield* connect(actor, local, policy)
  yield* sleep(READ_EVERY_MS / 2)
  while (actor.elapsedMs() < untilMs) {
    const cached = local.cache.get(KEY)
    // Redis remembers that this connection has read the key, and will push one invalidation to it.
    const price = cached ?? (local.connection && (yield* local.connection.call('GET', KEY)))
    if (typeof price === 'string') {
      local.cache.set(KEY, price)
      actor.note(SERVED, { price: Number(price), isCached: cached !== undefined })
    }
    yield* sleep(READ_EVERY_MS)
  }
}

function* connect(actor: Actor, local: Local, policy: Policy): Program<boolean> {
  const connection = actor.redis.ownConnection({
    onPush: ([, keys]) => invalidate(actor, local, keys),
    onClose() {
      if (local.connection) actor.note(DISCONNECTED, {})
      local.connection = undefined
      actor.background(reconnect(actor, local, policy))
    },
  })
  const replies = yield* connection.pipeline([
    ['HELLO', 3],
    ['CLIENT', 'TRACKING', 'ON'],
  ])
  if (replies.some(isError)) actor.redis.hangUp()
  else local.connection = connection
  return local.connection !== undefined
}

function* reconnect(actor: Actor, local: Local, policy: Policy): Program {
  yield* sleep(policy.reconnectMs)
  if (!(yield* connect(actor, local, policy))) return
  // Redis tracks nothing for the new connection, so no invalidation will come for what is cached.
  if (policy.flushes) local.cache.clear()
  actor.note(RECONNECTED, { kept: local.cache.size })
}

// In place of a list of keys, a null means that Redis was flushed.
function invalidate({ note }: Actor, { cache }: Local, keys: Reply | undefined): void {
  if (Array.isArray(keys)) for (const key of keys) cache.delete(key)
  else cache.clear()
  note(INVALIDATED, {})
}

/** Prices only rise, so a writer that is restarted leaves out the changes that it has missed. */
export function* changePrice(
  { redis, note, elapsedMs }: Actor,
  changes: readonly { atMs: number; price: number }[],
): Program {
  const startMs = elapsedMs()
  for (const { atMs, price } of changes.filter((each) => each.atMs >= startMs)) {
    yield* sleep(Math.max(0, atMs - elapsedMs()))
    if (isOk(yield* redis.call('SET', KEY, price))) note(CHANGED, { price })
  }
}
