import { Fifo } from '../../../collections/fifo.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { TIMED_OUT } from '../../../scenario/database-client.ts'
import { POOL_SUMS } from '../../../scenario/load.ts'
import { perform, type Program } from '../../../scenario/program.ts'

export interface Pool {
  /** Gives whether the borrower had to wait. Throws `TIMED_OUT` if it waited too long. */
  borrow(): Program<boolean>
  giveBack(): void
}

/** Lends each connection to one borrower at a time, in order of arrival. */
export function poolOf({ count }: Actor, size: number, maxWaitMs: number): Pool {
  const waiters = new Fifo<(isServed: boolean) => boolean>()
  let idle = size

  const waitInLine = (): Program<boolean> =>
    perform((task) => {
      let isWaiting = true
      const wake = (isServed: boolean): boolean => {
        if (!isWaiting) return false
        isWaiting = false
        task.client.after(0, () => task.resume(isServed))
        return true
      }
      waiters.push(wake)
      task.client.after(maxWaitMs * 1000, () => wake(false))
    })

  return {
    *borrow() {
      count(POOL_SUMS.asked)
      const mustWait = idle === 0
      if (!mustWait) idle--
      else if (!(yield* waitInLine())) {
        count(POOL_SUMS.timedOut)
        throw TIMED_OUT
      }
      count(POOL_SUMS.started)
      return mustWait
    },
    giveBack() {
      while (waiters.length > 0) if (waiters.shift()!(true)) return
      idle++
    },
  }
}
