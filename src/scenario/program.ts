import { Task } from './runtime/task.ts'

/** Starts something that takes time, and later calls `task.resume` with its result. */
export type Effect = (task: Task) => void

/** What a client does. It waits with `yield*`, so it runs unchanged on a simulated clock and on a real one. */
export type Program<Result = void> = IterableIterator<Effect, Result, unknown>

/** Yields one effect, and returns its result. A generator that does the same costs several times as much. */
export class SingleEffect<Result> implements Program<Result> {
  done = false
  value: unknown
  private isStarted = false

  constructor(effect: Effect) {
    this.value = effect
  }

  next(result?: unknown): IteratorResult<Effect, Result> {
    if (this.isStarted) {
      this.done = true
      this.value = result
    }
    this.isStarted = true
    return this as IteratorResult<Effect, Result>
  }

  [Symbol.iterator](): this {
    return this
  }
}

export function perform<Result>(effect: Effect): Program<Result> {
  return new SingleEffect(effect)
}

export function sleep(ms: number): Program {
  return perform((task) => task.client.after(ms * 1000, task.resume))
}

/** Runs programs side by side, and gives their results once all have ended. */
export function all<Result>(programs: readonly Program<Result>[]): Program<Result[]> {
  return perform((task) => {
    const results: Result[] = []
    let left = programs.length
    if (left === 0) task.client.after(0, () => task.resume(results))
    programs.forEach((program, index) => {
      const child = new Task(task.client, program, task.isTraced, (result) => {
        results[index] = result as Result
        if (--left === 0) task.client.after(0, () => task.resume(results))
      })
      child.resume()
    })
  })
}
