import type { Actor } from '../../../scenario/actor.ts'
import { FENCED_OFF } from '../../../scenario/database-client.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { DatabaseSpec } from '../../../scenario/runtime/database.ts'
import { RETRY_MS, type Lock } from './lock.ts'

export const OPENING_BALANCE = 100
export const AMOUNT = 10
export const BANK: DatabaseSpec = {
  connections: 2,
  queryMs: 2,
  queueTimeoutMs: 1000,
  initialValue: OPENING_BALANCE,
  isAudited: true,
}

export interface Recipe {
  readonly lock: Lock
  /** Where a fencing token comes from, if the database is to check one. */
  readonly takeToken?: (actor: Actor) => Program<number>
}

interface Times {
  readonly leaseMs: number
  readonly workMs: number
}

function* withdraw(actor: Actor, { lock, takeToken }: Recipe, { leaseMs, workMs }: Times): Program {
  const held = yield* lock(actor, leaseMs)
  const endHold = actor.span({ name: 'lock', validMs: held.validMs })
  try {
    const token = takeToken && (yield* takeToken(actor))
    const balance = yield* actor.db.read('balance', token)
    yield* sleep(workMs)
    yield* actor.db.write('balance', balance - AMOUNT, token)
  } finally {
    endHold()
    yield* held.release()
  }
}

export function* customer(actor: Actor, startMs: number, recipe: Recipe, times: Times): Program {
  if (startMs > 0) yield* sleep(startMs)
  while (true) {
    try {
      return yield* withdraw(actor, recipe, times)
    } catch (error) {
      if (error !== FENCED_OFF) throw error // Refused for an old token: start again.
    }
  }
}

export function* tokenFromDatabase({ db }: Actor): Program<number> {
  return yield* db.nextToken()
}

export function* tokenFromRedis({ redis }: Actor): Program<number> {
  while (true) {
    const token = yield* redis.call('INCR', 'token')
    if (typeof token === 'number') return token
    yield* sleep(RETRY_MS)
  }
}
