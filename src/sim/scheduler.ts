import { EventHeap } from './event-heap.ts'

const SOON_US = 1000
const MOST_SOON = 32

/**
 * The clock and the event queue. Time is whole microseconds, and ties run in the order they were scheduled.
 * Most events are messages, due in a moment. They wait in a short sorted list, which is quicker than the timers' heap.
 */
export class Scheduler {
  nowUs: number
  private readonly later = new EventHeap()
  // The next is last. In a tie with the heap, the heap's event is the older: see `at`.
  private readonly soonUs = new Float64Array(MOST_SOON)
  private readonly soonRuns = Array.from<(() => void) | undefined>({ length: MOST_SOON })
  private soonCount = 0

  constructor(nowUs = 0) {
    this.nowUs = nowUs
  }

  /** When the next event is due, or Infinity. */
  get nextUs(): number {
    const laterUs = this.later.nextUs
    return this.soonCount > 0 ? Math.min(laterUs, this.soonUs[this.soonCount - 1]!) : laterUs
  }

  /** A time that has passed means now. */
  at(atUs: number, run: () => void): void {
    const dueUs = Math.max(this.nowUs, Math.round(atUs))
    // All that the list holds is due before this, so a tie never has its newer event in the heap.
    if (dueUs >= this.nowUs + SOON_US) return this.later.add(dueUs, run)
    if (this.soonCount === MOST_SOON) this.spill()
    const { soonUs, soonRuns } = this
    let index = this.soonCount++
    for (; index > 0 && soonUs[index - 1]! <= dueUs; index--) {
      soonUs[index] = soonUs[index - 1]!
      soonRuns[index] = soonRuns[index - 1]
    }
    soonUs[index] = dueUs
    soonRuns[index] = run
  }

  after(delayUs: number, run: () => void): void {
    this.at(this.nowUs + delayUs, run)
  }

  /** Runs the next event. False if there is none. */
  runNext(): boolean {
    const { nextUs, later } = this
    if (nextUs === Infinity) return false
    this.nowUs = nextUs
    const run = later.nextUs === nextUs ? later.take() : this.takeSoon()
    run()
    return true
  }

  /** Runs every event due by `atUs`, and leaves the clock there. */
  runUntil(atUs: number): void {
    while (this.nextUs <= atUs) this.runNext()
    this.nowUs = Math.max(this.nowUs, atUs)
  }

  private takeSoon(): () => void {
    const run = this.soonRuns[--this.soonCount]!
    this.soonRuns[this.soonCount] = undefined
    return run
  }

  /** Moves the whole list to the heap, in order. */
  private spill(): void {
    while (this.soonCount > 0) this.later.add(this.soonUs[this.soonCount - 1]!, this.takeSoon())
  }
}
