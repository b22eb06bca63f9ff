import { Fifo } from '../../collections/fifo.ts'
import { isPush, type Command, type Reply } from '../../resp/reply.ts'
import { connectWith, passwordOf } from '../passwords.ts'
import type { Wire } from '../world.ts'
import type { Client } from './client.ts'

/** Something that takes commands and answers each exactly once, in order. */
export interface Route {
  send(command: Command, isTraced: boolean, onReply: (reply: Reply) => void): void
}

/**
 * A client's connection to one server. It dials when it has something to send. When it is closed, or hears nothing
 * for `timeoutMs`, whatever was waiting gets an error reply, and nothing is sent again.
 */
export class Connection implements Route {
  /** Hears RESP3's pushes, and whatever arrives while no reply is due. */
  onPush: ((reply: Reply) => void) | undefined
  onClose: (() => void) | undefined
  private readonly client: Client
  private readonly server: string
  private readonly timeoutMs: number
  private readonly kind: 'command' | 'lookup'
  private readonly waiting = new Fifo<(reply: Reply) => void>()
  private wire: Wire | undefined
  private quietSinceUs = 0
  private isWatching = false

  constructor(client: Client, server: string, timeoutMs: number, kind: 'command' | 'lookup' = 'command') {
    this.client = client
    this.server = server
    this.timeoutMs = timeoutMs
    this.kind = kind
  }

  get isOpen(): boolean {
    return this.wire !== undefined
  }

  send(command: Command, isTraced: boolean, onReply: (reply: Reply) => void): void {
    if (this.waiting.length === 0) this.quietSinceUs = this.client.world.nowUs()
    this.waiting.push(onReply)
    this.wire ??= this.dial()
    this.wire.send(command, isTraced ? this.kind : undefined)
    if (!this.isWatching) this.watch(this.timeoutMs * 1000)
  }

  close(error = `IOERR the connection to ${this.server} was closed`): void {
    this.wire?.close()
    this.wire = undefined
    for (const onReply of this.waiting.drain()) this.client.run(() => onReply({ error }))
    if (this.onClose) this.client.run(this.onClose)
  }

  private dial(): Wire {
    const { client } = this
    const receive = (reply: Reply): unknown => this.wire === wire && this.receive(reply)
    const receiveLater = (reply: Reply): void => client.run(() => receive(reply))
    const wire: Wire = connectWith(
      [passwordOf(client.topology, this.server)],
      client.world,
      client.name,
      this.server,
      {
        onReply: (reply) => (client.state === 'up' ? receive(reply) : receiveLater(reply)),
        onClose: () => client.run(() => this.wire === wire && this.close()),
      },
    )
    return wire
  }

  private receive(reply: Reply): void {
    this.quietSinceUs = this.client.world.nowUs()
    const onReply = isPush(reply) ? this.onPush : (this.waiting.shift() ?? this.onPush)
    onReply?.(reply)
  }

  // One timer for the connection, not one for each command.
  private watch(delayUs: number): void {
    this.isWatching = true
    this.client.after(delayUs, () => {
      this.isWatching = false
      if (this.waiting.length === 0) return
      const leftUs = this.quietSinceUs + this.timeoutMs * 1000 - this.client.world.nowUs()
      if (leftUs > 0) this.watch(leftUs)
      else this.close(`IOERR ${this.server} did not answer within ${this.timeoutMs} ms`)
    })
  }
}
