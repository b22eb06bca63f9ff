import type { Command } from '../resp/reply.ts'
import type { Client } from './client.ts'
import type { RedisNode } from './node.ts'

export type PauseMode = 'write' | 'all'
/** Each has a pause of its own, which the others neither end nor lengthen. */
type Purpose = 'command' | 'failover' | 'shutdown'

/** CLIENT PAUSE. While it lasts, keys are neither expired nor evicted, so that the data stands still. */
export class Pause {
  mode: PauseMode | undefined = undefined
  /** Each held client's command, in order of arrival. */
  readonly held = new Map<Client, Command>()
  private readonly node: RedisNode
  private readonly pauses = new Map<Purpose, { readonly mode: PauseMode; readonly untilMs: number }>()
  private hasEased = false

  constructor(node: RedisNode) {
    this.node = node
  }

  /** A second pause can only lengthen or widen the first. */
  start(purpose: Purpose, mode: PauseMode, untilMs: number): void {
    const first = this.pauses.get(purpose)
    this.pauses.set(purpose, {
      mode: first?.mode === 'all' ? 'all' : mode,
      untilMs: Math.max(first?.untilMs ?? 0, untilMs),
    })
    this.takeStrictest()
  }

  stop(purpose: Purpose): void {
    this.pauses.delete(purpose)
    this.takeStrictest()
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
    if (this.mode)
      for (const [purpose, { untilMs }] of this.pauses) if (node.host.unixMs > untilMs) this.stop(purpose)
    if (this.held.size === 0 || (this.mode && !this.hasEased)) return
    this.hasEased = false
    // A command that a lesser pause still covers is held again, behind the others.
    for (const [client, command] of Array.from(this.held)) {
      if (node.host.isBlocked || node.longWork.isOn) return
      if (!this.held.delete(client)) continue
      client.isBlocked = false
      node.serve(client, command, client.request)
      node.serveUnread(client)
    }
  }

  private takeStrictest(): void {
    const modes = [...this.pauses.values()].map(({ mode }) => mode)
    const mode = modes.includes('all') ? 'all' : modes[0]
    if (this.mode === 'all' && mode === 'write') this.hasEased = true
    this.mode = mode
  }
}
