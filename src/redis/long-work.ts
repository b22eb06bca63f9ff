import type { ErrorReply } from '../resp/reply.ts'
import type { RedisNode } from './node.ts'

export const BUSY: ErrorReply = {
  error: 'BUSY Redis is busy running a script. You can only call SCRIPT KILL or SHUTDOWN NOSAVE.',
}
export const LOADING: ErrorReply = { error: 'LOADING Redis is loading the dataset in memory' }

/**
 * `processEventsWhileBlocked`. In the middle of a long script or of loading, a node reads its connections, mostly to
 * refuse what they ask. Its timers, and the work at the end of each turn, wait until it is done.
 */
export class LongWork {
  private readonly node: RedisNode
  private readonly deferred: (() => void)[] = []

  constructor(node: RedisNode) {
    this.node = node
  }

  get isOn(): boolean {
    return this.node.longScript.isRunning || this.node.loading.isOn
  }

  whenOver(run: () => void): void {
    if (this.isOn) this.deferred.push(run)
    else run()
  }

  /** A timer of the event loop. */
  after(delayUs: number, run: () => void): void {
    this.node.host.after(delayUs, () => this.whenOver(run))
  }

  catchUp(): void {
    for (const run of this.deferred.splice(0)) this.whenOver(run)
    this.node.endTurn()
  }
}
