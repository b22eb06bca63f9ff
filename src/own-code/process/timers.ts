import type { ClientProcess } from './process.ts'

type Callback = (...args: unknown[]) => void

const MOST_DELAY_MS = 2 ** 31 - 1
/** A turn of the event loop takes time, so that code which polls with `setImmediate` lets the world go on. */
const IMMEDIATE_US = 10

class Timer {
  private readonly process: ClientProcess
  private readonly run: () => void
  private readonly delayUs: number
  private readonly repeats: boolean
  /** Rises whenever the timer is set again or cleared, which outdates what was scheduled. */
  private setting = 0
  private isCleared = false
  private isReferenced = true

  constructor(process: ClientProcess, run: () => void, delayUs: number, repeats: boolean) {
    this.process = process
    this.run = run
    this.delayUs = delayUs
    this.repeats = repeats
    this.refresh()
  }

  refresh(): this {
    const setting = ++this.setting
    const isCurrent = (): boolean => setting === this.setting && !this.isCleared
    const fire = (): void => {
      if (!isCurrent()) return
      if (this.repeats) this.refresh()
      this.run()
    }
    this.process.machine.world.after(this.delayUs, () => isCurrent() && this.process.enqueue(fire))
    return this
  }

  close(): this {
    this.isCleared = true
    return this
  }

  ref(): this {
    this.isReferenced = true
    return this
  }

  unref(): this {
    this.isReferenced = false
    return this
  }

  hasRef(): boolean {
    return this.isReferenced
  }
}

/** Node's `timers`, in simulated time. */
export function timersOf(process: ClientProcess): Record<string, unknown> {
  const delayUsOf = (ms: unknown): number =>
    (Number(ms) >= 1 && Number(ms) <= MOST_DELAY_MS ? Math.trunc(Number(ms)) : 1) * 1000
  const clear = (timer: unknown): void => {
    if (timer instanceof Timer) timer.close()
  }
  return {
    setTimeout: (run: Callback, ms?: number, ...args: unknown[]) =>
      new Timer(process, () => run(...args), delayUsOf(ms), false),
    setInterval: (run: Callback, ms?: number, ...args: unknown[]) =>
      new Timer(process, () => run(...args), delayUsOf(ms), true),
    setImmediate: (run: Callback, ...args: unknown[]) =>
      new Timer(process, () => run(...args), IMMEDIATE_US, false),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  }
}
