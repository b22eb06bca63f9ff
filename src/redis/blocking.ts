import { Fifo } from '../collections/fifo.ts'
import type { Bytes } from '../resp/bytes.ts'
import { isError, type ErrorReply, type Reply } from '../resp/reply.ts'
import type { Client } from './client.ts'
import type { RedisNode } from './node.ts'

const DEMOTED: ErrorReply = {
  error: 'UNBLOCKED force unblock from blocking operation, instance state changed (master -> replica?)',
}

export interface Block {
  /** Unix time, or Infinity. */
  readonly untilMs: number
  /** The first key that it waits on, if it waits on keys. */
  readonly key?: Bytes
  timeoutReply(): Reply
  /** The block is over, for whatever reason: forget the client. */
  onEnd(): void
}

/** Clients whose command waits. What they wait for is the business of whoever blocked them. */
export class Blocking {
  /** Released clients, which may have commands waiting behind the one that blocked. */
  readonly released = new Fifo<Client>()
  private readonly node: RedisNode
  private readonly blocks = new Map<Client, Block>()
  private earliestMs = Infinity

  constructor(node: RedisNode) {
    this.node = node
  }

  get count(): number {
    return this.blocks.size
  }

  countWithTimeout(): number {
    return [...this.blocks.values()].filter(({ untilMs }) => untilMs < Infinity).length
  }

  *waitingForKeys(): Generator<[Client, Bytes]> {
    for (const [client, { key }] of this.blocks) if (key !== undefined) yield [client, key]
  }

  block(client: Client, block: Block): void {
    client.isBlocked = true
    this.blocks.set(client, block)
    this.earliestMs = Math.min(this.earliestMs, block.untilMs)
  }

  release(client: Client, reply: Reply): void {
    this.forget(client)
    if (isError(reply)) this.node.stats.countLateFailure(client.lastCommand!, reply)
    client.activeAtSeconds = this.node.unixSeconds
    client.reply(reply)
    this.released.push(client)
  }

  /** Ends a wait early, with an error or as if it had timed out. False if the client was not waiting. */
  interrupt(client: Client, error?: ErrorReply): boolean {
    const block = this.blocks.get(client)
    if (block) this.release(client, error ?? block.timeoutReply())
    return block !== undefined
  }

  forget(client: Client): void {
    this.blocks.get(client)?.onEnd()
    this.blocks.delete(client)
    client.isBlocked = false
  }

  /** Redis has no timer for these. It looks when its event loop turns, which on an idle node is at a cron tick. */
  releaseTimedOut(): void {
    if (this.blocks.size === 0) return
    const nowMs = this.node.host.unixMs
    if (nowMs <= this.earliestMs) return
    this.earliestMs = Infinity
    for (const [client, block] of this.blocks) {
      if (nowMs > block.untilMs) this.release(client, block.timeoutReply())
      else this.earliestMs = Math.min(this.earliestMs, block.untilMs)
    }
  }

  /** `disconnectAllBlockedClients`, when the node is told to follow a master. */
  disconnectAll(): void {
    for (const client of this.blocks.keys()) {
      client.reply(DEMOTED)
      this.node.disconnect(client)
    }
  }
}
