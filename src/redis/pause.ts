import type { Command } from '../resp/reply.ts'
import type { Client } from './client.ts'
import type { RedisNode } from './node.ts'

export type PauseMode = 'write' | 'all'

/** CLIENT PAUSE. While it lasts, keys are neither expired nor evicted, so that the data stands still. */
export class Pause {
  mode: PauseMode | undefined = undefined
  /** Each held client's command, in order of arrival. */
  readonly held = new Map<Client, Command>()
  private readonly node: RedisNode
  private untilMs = 0

  constructor(node: RedisNode) {
    this.node = node
  }

  /** A second pause can only lengthen or widen the first. */
  start(mode: PauseMode, untilMs: number): void {
    if (this.mode !== 'all') this.mode = mode
    this.untilMs = Math.max(this.untilMs, untilMs)
  }

  stop(): void {
    this.mode = undefined
    this.untilMs = 0
  }

  hold(client: Client, command: Command): undefined {
    client.isBlocked = true
    // The command starts afresh later, and CLIENT REPLY SKIP must still apply to it.
    client.skipsNextReply = client.skipsReply
    this.held.set(client, command)
  }

  /** At the end of a turn. Like a blocked command's timeout, the end of a pause has no timer of its own. */
  resumeIfOver(): void {
    const { node } = this
    if (this.mode && node.host.unixMs > this.untilMs) this.stop()
    if (this.held.size === 0) return
    for (const [client, command] of this.held) {
      if (this.mode || node.host.isBlocked) return
      this.held.delete(client)
      client.isBlocked = false
      node.serve(client, command, client.request)
      node.serveUnread(client)
    }
  }
}
