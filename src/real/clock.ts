import TinyQueue from 'tinyqueue'

// Node's timers are good to about a millisecond, so the last stretch before a deadline is polled.
const POLLED_US = 2000
// Polling naps, since a process that spins is the first to be kept waiting on a busy machine.
const NAP_US = 100
const NEVER_SIGNALLED = new Int32Array(new SharedArrayBuffer(4))
const HEARTBEAT_MS = 4
const BEFORE_START_US = 3_600_000_000

interface Timer {
  readonly dueUs: number
  readonly order: number
  readonly run: () => void
}

export interface ClockListener {
  /** Hears, after time 0, how long the process went without looking at its timers and sockets. */
  onGap(gapMs: number, sinceMs: number): void
  /** Hears how long the run's time stood still for `skipTurn`. */
  onSkip?(skippedMs: number, atMs: number): void
  onError(error: unknown): void
}

/**
 * A real run's time, and its one queue of timers. A timer runs as soon as it is due, and reads the time that it was
 * due at, so a chain of timers never adds up their lateness. Input first lets every earlier timer run.
 */
export class Clock {
  startUnixMs = 0
  isStopped = false
  private readonly listener: ClockListener
  private readonly timers = new TinyQueue<Timer>(
    [],
    (one, other) => one.dueUs - other.dueUs || one.order - other.order,
  )
  private readonly heartbeat = setInterval(() => this.enter(), HEARTBEAT_MS)
  private skippedUs = 0
  private isSkipping = false
  private isEntered = false
  private readingUs = this.machineUs()
  private originUs = this.readingUs + BEFORE_START_US
  private timersSet = 0
  private alarm: { readonly forUs: number; readonly cancel: () => void } | undefined

  constructor(listener: ClockListener) {
    this.listener = listener
  }

  nowUs(): number {
    return this.readingUs - this.originUs
  }

  /** Makes the present reading time 0. */
  start(): void {
    this.originUs = this.readingUs
    this.startUnixMs = Date.now()
  }

  after(delayUs: number, run: () => void): void {
    const dueUs = this.readingUs + Math.max(0, Math.round(delayUs))
    this.timers.push({ dueUs, order: this.timersSet++, run })
    if (!this.isEntered && !this.isStopped) this.setAlarm()
  }

  /** The time until the next `enter` is left out of the run's. The wall clock keeps up with the servers'. */
  skipTurn(): void {
    this.isSkipping = true
  }

  /** All that comes from outside passes through here. */
  enter(work?: () => void): void {
    if (this.isStopped) return
    this.isEntered = true
    try {
      if (this.isSkipping) this.skip()
      this.catchUp()
      if (!this.isStopped) work?.()
      if (!this.isStopped) this.setAlarm()
    } catch (error) {
      this.listener.onError(error)
    } finally {
      this.isEntered = false
    }
  }

  /** After this, nothing runs. */
  stop(): void {
    this.isStopped = true
    clearInterval(this.heartbeat)
    this.alarm?.cancel()
  }

  private machineUs(): number {
    return Math.floor(performance.now() * 1000) - this.skippedUs
  }

  private skip(): void {
    const lostUs = this.machineUs() - this.readingUs
    this.isSkipping = false
    this.skippedUs += lostUs
    this.startUnixMs += Math.round(lostUs / 1000)
    this.listener.onSkip?.(lostUs / 1000, this.nowUs() / 1000)
  }

  private catchUp(): void {
    const { timers } = this
    const untilUs = this.machineUs()
    if (this.nowUs() >= 0) this.listener.onGap((untilUs - this.readingUs) / 1000, this.nowUs() / 1000)
    while (!this.isStopped && (timers.peek()?.dueUs ?? Infinity) <= untilUs) {
      const { dueUs, run } = timers.pop()!
      this.readingUs = dueUs
      run()
    }
    this.readingUs = untilUs
  }

  private setAlarm(): void {
    const forUs = this.timers.peek()?.dueUs ?? Infinity
    if (forUs >= (this.alarm?.forUs ?? Infinity)) return
    this.alarm?.cancel()
    const ring = (): void => {
      this.alarm = undefined
      this.enter()
    }
    const leftUs = forUs - this.machineUs()
    if (leftUs > POLLED_US) {
      const timeout = setTimeout(ring, leftUs / 1000 - 1)
      this.alarm = { forUs, cancel: () => clearTimeout(timeout) }
    } else {
      const immediate = setImmediate(() => {
        Atomics.wait(NEVER_SIGNALLED, 0, 0, Math.min(NAP_US, forUs - this.machineUs()) / 1000)
        ring()
      })
      this.alarm = { forUs, cancel: () => clearImmediate(immediate) }
    }
  }
}
