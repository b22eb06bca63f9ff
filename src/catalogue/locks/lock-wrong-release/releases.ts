import type { Actor } from '../../../scenario/actor.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { Lock } from '../../parts/locks/lock.ts'
import { redisLock, releaseIfMine } from '../../parts/locks/redis-lock.ts'

/** Each stalls at the worst moment, just before its last command, as in a garbage collection. */
export type Release = (actor: Actor, stallMs: number) => Program

export function* plainDel({ redis }: Actor, stallMs: number): Program {
  yield* sleep(stallMs)
  yield* redis.call('DEL', 'lock')
}

export function* getThenDel({ redis, me }: Actor, stallMs: number): Program {
  if ((yield* redis.call('GET', 'lock')) !== me) return
  yield* sleep(stallMs)
  yield* redis.call('DEL', 'lock')
}

export function* compareAndDel({ redis, me }: Actor, stallMs: number): Program {
  yield* sleep(stallMs)
  yield* releaseIfMine(redis, me)
}

export function releasedBy(release: Release, stallMs: number): Lock {
  return function* (actor, leaseMs) {
    return { ...(yield* redisLock(actor, leaseMs)), release: () => release(actor, stallMs) }
  }
}
