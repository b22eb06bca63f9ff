import { perform } from '../../../scenario/program.ts'
import type { Held, Lock } from '../../parts/locks/lock.ts'

/** A lock in one process's memory, as Java's `synchronized` is. Tasks get it in the order in which they asked. */
export function createMutex(): Lock {
  const turns: (() => void)[] = []
  const held: Held = {
    release: () =>
      perform((task) => {
        turns.shift()
        turns[0]?.()
        task.client.after(0, task.resume)
      }),
  }
  return () =>
    perform((task) => {
      const grant = (): void => task.client.after(0, () => task.resume(held))
      if (turns.push(grant) === 1) grant()
    })
}
