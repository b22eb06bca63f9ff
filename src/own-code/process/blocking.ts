import { Fifo } from '../../collections/fifo.ts'
import type { World } from '../../scenario/world.ts'

/** Code that reads the clock more often than this in one turn is taken to be waiting for it. */
const FREE_READS = 20_000
const READ_US = 10

/**
 * A process that blocks its event loop. The world cannot move during a turn, so the process's clock runs ahead of it, and
 * what the process does meanwhile takes effect when the world gets there.
 */
export class Blocking {
  /** How often the clock has been read in this turn. */
  reads = 0
  private readonly world: World
  private readonly onDue: () => void
  private untilUs = -Infinity
  private readonly effects = new Fifo<{ atUs: number; run: () => void }>()
  private isCatchingUp = false

  /** `onDue` is to call `catchUp`, as soon as the process may run. */
  constructor(world: World, onDue: () => void) {
    this.world = world
    this.onDue = onDue
  }

  get aheadUs(): number {
    return Math.max(0, this.untilUs - this.world.nowUs())
  }

  get isBlocked(): boolean {
    return this.effects.length > 0
  }

  readClockUs(): number {
    if (++this.reads > FREE_READS) this.block(READ_US)
    return Math.max(this.untilUs, this.world.nowUs())
  }

  block(forUs: number): void {
    this.untilUs = Math.max(this.untilUs, this.world.nowUs()) + forUs
  }

  act(run: () => void): void {
    if (this.isCatchingUp || (!this.isBlocked && this.aheadUs === 0)) return run()
    this.effects.push({ atUs: this.untilUs, run })
    if (this.effects.length === 1) this.world.after(this.aheadUs, this.onDue)
  }

  /** Keeps the next turn back until the world has caught up. */
  endTurn(): void {
    this.reads = 0
    if (this.aheadUs > 0) this.act(() => {})
  }

  catchUp(): void {
    this.isCatchingUp = true
    while (this.isBlocked && this.effects.peek()!.atUs <= this.world.nowUs()) this.effects.shift()!.run()
    this.isCatchingUp = false
    if (this.isBlocked)
      this.world.after(Math.max(0, this.effects.peek()!.atUs - this.world.nowUs()), this.onDue)
  }

  /** The process has ended, and what it had yet to do never happens. */
  drop(): void {
    this.effects.drain()
    this.untilUs = -Infinity
  }
}
