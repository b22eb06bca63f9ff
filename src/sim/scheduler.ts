interface Entry {
  readonly atUs: number
  readonly order: number
  readonly run: () => void
}

function isBefore(one: Entry, other: Entry): boolean {
  return one.atUs < other.atUs || (one.atUs === other.atUs && one.order < other.order)
}

/** The clock and the event queue. Time is whole microseconds, and ties run in the order they were scheduled. */
export class Scheduler {
  nowUs: number
  private readonly heap: Entry[] = []
  private scheduled = 0

  constructor(nowUs = 0) {
    this.nowUs = nowUs
  }

  /** When the next event is due, or Infinity. */
  get nextUs(): number {
    return this.heap[0]?.atUs ?? Infinity
  }

  /** A time that has passed means now. */
  at(atUs: number, run: () => void): void {
    const { heap } = this
    const entry = { atUs: Math.max(this.nowUs, Math.round(atUs)), order: this.scheduled++, run }
    let index = heap.length
    while (index > 0) {
      const parent = (index - 1) >> 1
      if (!isBefore(entry, heap[parent]!)) break
      heap[index] = heap[parent]!
      index = parent
    }
    heap[index] = entry
  }

  after(delayUs: number, run: () => void): void {
    this.at(this.nowUs + delayUs, run)
  }

  /** Runs the next event. False if there is none. */
  runNext(): boolean {
    const { heap } = this
    const next = heap[0]
    if (!next) return false
    const last = heap.pop()!
    if (heap.length > 0) {
      let index = 0
      for (let child = 1; child < heap.length; child = index * 2 + 1) {
        if (child + 1 < heap.length && isBefore(heap[child + 1]!, heap[child]!)) child++
        if (!isBefore(heap[child]!, last)) break
        heap[index] = heap[child]!
        index = child
      }
      heap[index] = last
    }
    this.nowUs = next.atUs
    next.run()
    return true
  }

  /** Runs every event due by `atUs`, and leaves the clock there. */
  runUntil(atUs: number): void {
    while (this.nextUs <= atUs) this.runNext()
    this.nowUs = Math.max(this.nowUs, atUs)
  }
}
