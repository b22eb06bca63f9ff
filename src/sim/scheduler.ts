const FIRST_CAPACITY = 64

function doubled(values: Float64Array): Float64Array {
  const larger = new Float64Array(values.length * 2)
  larger.set(values)
  return larger
}

/** The clock and the event queue. Time is whole microseconds, and ties run in the order they were scheduled. */
export class Scheduler {
  nowUs: number
  // A binary heap in three columns, so that an event allocates nothing.
  private timesUs: Float64Array = new Float64Array(FIRST_CAPACITY)
  private orders: Float64Array = new Float64Array(FIRST_CAPACITY)
  private readonly runs: ((() => void) | undefined)[] = []
  private length = 0
  private scheduled = 0

  constructor(nowUs = 0) {
    this.nowUs = nowUs
  }

  /** When the next event is due, or Infinity. */
  get nextUs(): number {
    return this.length > 0 ? this.timesUs[0]! : Infinity
  }

  /** A time that has passed means now. */
  at(atUs: number, run: () => void): void {
    if (this.length === this.timesUs.length) {
      this.timesUs = doubled(this.timesUs)
      this.orders = doubled(this.orders)
    }
    const dueUs = Math.max(this.nowUs, Math.round(atUs))
    let index = this.length++
    if (index === this.runs.length) this.runs.push(run)
    // The new event is the last of any tie, so time alone decides.
    while (index > 0) {
      const parent = (index - 1) >> 1
      if (this.timesUs[parent]! <= dueUs) break
      this.move(parent, index)
      index = parent
    }
    this.timesUs[index] = dueUs
    this.orders[index] = this.scheduled++
    this.runs[index] = run
  }

  after(delayUs: number, run: () => void): void {
    this.at(this.nowUs + delayUs, run)
  }

  /** Runs the next event. False if there is none. */
  runNext(): boolean {
    if (this.length === 0) return false
    const run = this.runs[0]!
    this.nowUs = this.timesUs[0]!
    const last = --this.length
    let index = 0
    for (let child = 1; child < last; child = index * 2 + 1) {
      if (child + 1 < last && this.isBefore(child + 1, child)) child++
      if (!this.isBefore(child, last)) break
      this.move(child, index)
      index = child
    }
    this.move(last, index)
    this.runs[last] = undefined
    run()
    return true
  }

  /** Runs every event due by `atUs`, and leaves the clock there. */
  runUntil(atUs: number): void {
    while (this.nextUs <= atUs) this.runNext()
    this.nowUs = Math.max(this.nowUs, atUs)
  }

  private isBefore(one: number, other: number): boolean {
    const { timesUs, orders } = this
    return (
      timesUs[one]! < timesUs[other]! || (timesUs[one] === timesUs[other] && orders[one]! < orders[other]!)
    )
  }

  private move(from: number, to: number): void {
    this.timesUs[to] = this.timesUs[from]!
    this.orders[to] = this.orders[from]!
    this.runs[to] = this.runs[from]
  }
}
