import type { Scheduler } from '../../sim/scheduler.ts'

// A timer is good to a millisecond at best, so anything nearer is polled for, as long as a client may be waiting.
const POLL_WITHIN_US = 1000
const POLL_FOR_US = 2000

/** Holds a simulation's clock to the wall clock. */
export class WallClock {
  private readonly scheduler: Scheduler
  private readonly startMs: number
  private timer: NodeJS.Timeout | undefined
  private timerDueUs = Infinity
  private pollUntilUs = 0
  private isPolling = false

  /** `startMs` is what `performance.now` read at time 0. */
  constructor(scheduler: Scheduler, startMs: number) {
    this.scheduler = scheduler
    this.startMs = startMs
  }

  /** Acts on the simulation at the present moment, and runs all that is then due. */
  readonly act = (action: () => void): void => {
    this.scheduler.runUntil(this.wallUs)
    action()
    this.pollUntilUs = this.wallUs + POLL_FOR_US
    this.catchUp()
  }

  private get wallUs(): number {
    return Math.floor((performance.now() - this.startMs) * 1000)
  }

  private catchUp(): void {
    const { scheduler } = this
    while (scheduler.nextUs <= this.wallUs) scheduler.runNext()
    const { nextUs } = scheduler
    const waitUs = nextUs - this.wallUs
    if (waitUs <= POLL_WITHIN_US && nextUs <= this.pollUntilUs) this.poll()
    else if (nextUs < this.timerDueUs) {
      clearTimeout(this.timer)
      this.timerDueUs = nextUs
      this.timer = setTimeout(
        () => {
          this.timerDueUs = Infinity
          this.catchUp()
        },
        Math.max(0, waitUs) / 1000,
      ).unref()
    }
  }

  private poll(): void {
    if (this.isPolling) return
    this.isPolling = true
    setImmediate(() => {
      this.isPolling = false
      this.catchUp()
    })
  }
}
