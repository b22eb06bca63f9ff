import { isArray, isError } from '../../resp/reply.ts'
import type { Actor } from '../../scenario/actor.ts'
import { sleep, type Program } from '../../scenario/program.ts'
import type { RedisClient } from '../../scenario/redis-client.ts'

const KEY = 'orders'
const RETRY_MS = 100

/** Stores one order. Gives why it cannot count as stored, or nothing if it can. */
export type Write = (redis: RedisClient, key: string, order: number) => Program<string | undefined>

export interface Writing {
  readonly writesPerSecond: number
  readonly untilMs: number
  /** The set that the orders go in. */
  readonly key?: string
  readonly write?: Write
}

export function* addOrder(redis: RedisClient, key: string, order: number): Program<string | undefined> {
  const reply = yield* redis.call('SADD', key, order)
  return isError(reply) ? reply.error : undefined
}

// One order at a time. An order that fails is reported, and is not sent again.
export function* steadyWriter({ redis, note, elapsedMs }: Actor, writing: Writing): Program {
  const { writesPerSecond, untilMs, key = KEY, write = addOrder } = writing
  for (let order = 1, dueMs = 0; dueMs < untilMs; order++) {
    const error = yield* write(redis, key, order)
    note(error ? { name: 'write-failed', order, error } : { name: 'write-acknowledged', order })
    dueMs = Math.max(dueMs + 1000 / writesPerSecond, elapsedMs())
    yield* sleep(Math.max(0, Math.ceil(dueMs - elapsedMs())))
  }
}

export function* readBack({ redis, note }: Actor, key = KEY): Program {
  redis.hangUp() // An old connection may lead to a master that has been replaced.
  while (true) {
    const orders = yield* redis.call('SMEMBERS', key)
    if (isArray(orders)) return note({ name: 'read-back', orders: orders.map(Number) })
    yield* sleep(RETRY_MS)
  }
}

export function* writeThenReadBack(actor: Actor, writing: Writing): Program {
  yield* steadyWriter(actor, writing)
  yield* readBack(actor, writing.key)
}
