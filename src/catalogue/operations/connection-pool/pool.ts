import { Fifo } from '../../../collections/fifo.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { TIMED_OUT } from '../../../scenario/database-client.ts'
import { POOL_SUMS } from '../../../scenario/load.ts'
import { perform, type Program } from '../../../scenario/program.ts'
import type { RedisClient } from '../../../scenario/redis-client.ts'

export interface Pool {
  /** Throws `TIMED_OUT` if no connection comes free in time. */
  borrow(): Program<{ connection: RedisClient; hasWaited: boolean }>
  giveBack(connection: RedisClient): void
}

/** Lends each connection to one borrower at a time, in order of arrival. */
export function poolOf({ redis, count }: Actor, size: number, maxWaitMs: number): Pool {
  const idle = Array.from({ length: size }, () => redis.ownConnection())
  const waiters = new Fifo<(connection: RedisClient) => boolean>()

  const waitInLine = (): Program<RedisClient | undefined> =>
    perform((task) => {
      let isWaiting = true
      const wake = (connection?: RedisClient): boolean => {
        if (!isWaiting) return false
        isWaiting = false
        task.client.after(0, () => task.resume(connection))
        return true
      }
      waiters.push(wake)
      task.client.after(maxWaitMs * 1000, () => wake())
    })

  return {
    *borrow() {
      count(POOL_SUMS.asked)
      const hasWaited = idle.length === 0
      const connection = idle.pop() ?? (yield* waitInLine())
      count(connection ? POOL_SUMS.started : POOL_SUMS.timedOut)
      if (!connection) throw TIMED_OUT
      return { connection, hasWaited }
    },
    giveBack(connection) {
      while (waiters.length > 0) if (waiters.shift()!(connection)) return
      idle.push(connection)
    },
  }
}
