import { Task } from './runtime/task.ts'

/** Something that takes time. Once started, it later calls `task.resume` with its result. */
export interface Effect {
  start(task: Task): void
}

/** What a client does. It waits with `yield*`, so it runs unchanged on a simulated clock and on a real one. */
export type Program<Result = void> = IterableIterator<Effect, Result, unknown>

/** An effect that yields itself, and returns its result. A generator that does the same costs several times as much. */
export abstract class SingleEffect<Result> implements Program<Result>, Effect {
  done = false
  value: unknown = this
  private isStarted = false

  abstract start(task: Task): void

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

class Performed<Result> extends SingleEffect<Result> {
  readonly start: Effect['start']

  constructor(start: Effect['start']) {
    super()
    this.start = start
  }
}

export function perform<Result>(start: Effect['start']): Program<Result> {
  return new Performed(start)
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
