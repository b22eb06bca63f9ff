const FIRST_CAPACITY = 64

function doubled(values: Float64Array): Float64Array {
  const larger = new Float64Array(values.length * 2)
  larger.set(values)
  return larger
}

/** Events by time, and ties in the order they came. A binary heap in columns, so that an event allocates nothing. */
export class EventHeap {
  private timesUs: Float64Array = new Float64Array(FIRST_CAPACITY)
  private orders: Float64Array = new Float64Array(FIRST_CAPACITY)
  private readonly runs: ((() => void) | undefined)[] = []
  private length = 0
  private added = 0

  get nextUs(): number {
    return this.length > 0 ? this.timesUs[0]! : Infinity
  }

  add(atUs: number, run: () => void): void {
    if (this.length === this.timesUs.length) {
      this.timesUs = doubled(this.timesUs)
      this.orders = doubled(this.orders)
    }
    let index = this.length++
    if (index === this.runs.length) this.runs.push(run)
    // The new event is the last of any tie, so time alone decides.
    while (index > 0) {
      const parent = (index - 1) >> 1
      if (this.timesUs[parent]! <= atUs) break
      this.move(parent, index)
      index = parent
    }
    this.timesUs[index] = atUs
    this.orders[index] = this.added++
    this.runs[index] = run
  }

  /** Takes the next event. There must be one. */
  take(): () => void {
    const run = this.runs[0]!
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
    return run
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
