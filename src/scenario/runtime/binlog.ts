/** A committed change: the row, and what it now holds. */
export interface RowChange {
  readonly row: string
  readonly value: number
}

/** Every change that the database has committed, in order. A follower keeps its own position, counted from 0. */
export class Binlog {
  private readonly changes: RowChange[] = []
  private waiting: (() => void)[] = []

  append(change: RowChange): void {
    this.changes.push(change)
    const woken = this.waiting
    this.waiting = []
    for (const wake of woken) wake()
  }

  /** Calls back as soon as the log reaches `position`. */
  read(position: number, onChange: (change: RowChange) => void): void {
    const change = this.changes[position]
    if (change) onChange(change)
    else this.waiting.push(() => this.read(position, onChange))
  }
}
