import type { Bytes } from '../resp/bytes.ts'
import { summariseReply } from '../resp/format.ts'
import type { Client } from './client.ts'

/** Where Sentinels announce themselves. The trace shows what is published there as heartbeats. */
export const HELLO_CHANNEL = '__sentinel__:hello'

/** Who listens to which channel. */
export class PubSub {
  private readonly subscribers = new Map<Bytes, Set<Client>>()

  subscribe(client: Client, channel: Bytes): void {
    client.channels.add(channel)
    this.subscribers.set(channel, (this.subscribers.get(channel) ?? new Set<Client>()).add(client))
  }

  unsubscribe(client: Client, channel: Bytes): void {
    client.channels.delete(channel)
    const clients = this.subscribers.get(channel)
    if (clients?.delete(client) && clients.size === 0) this.subscribers.delete(channel)
  }

  forget(client: Client): void {
    for (const channel of client.channels) this.unsubscribe(client, channel)
  }

  /** Returns how many clients it was sent to. */
  publish(channel: Bytes, message: Bytes, isTraced: boolean): number {
    const clients = this.subscribers.get(channel)
    if (!clients) return 0
    const push = ['message', channel, message]
    const kind = channel === HELLO_CHANNEL ? 'heartbeat' : 'command'
    for (const { socket } of clients) {
      if (isTraced) socket.send(push, kind, summariseReply(push))
      else socket.sendUntraced(push)
    }
    return clients.size
  }
}
