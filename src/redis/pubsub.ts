import type { Bytes } from '../resp/bytes.ts'
import { sizeOf } from '../resp/limits.ts'
import { inProtocol } from '../resp/protocol.ts'
import { pushReply, type Reply } from '../resp/reply.ts'
import { gistOfPush } from '../trace/gist.ts'
import type { Client } from './client.ts'
import { matchesGlob } from './glob.ts'

/** Where Sentinels announce themselves. The trace shows what is published there as heartbeats. */
export const HELLO_CHANNEL = '__sentinel__:hello'

/** Subscribers share a message, but each takes about this much to send it to. */
const DELIVERY_BYTES = 256

const SUBSCRIPTION_KINDS = ['channels', 'patterns', 'shardChannels'] as const
export type SubscriptionKind = (typeof SUBSCRIPTION_KINDS)[number]

type Subscriber = Pick<Client, SubscriptionKind | 'push'>

export function sendPush(
  { socket, protocol }: Pick<Client, 'socket' | 'protocol'>,
  items: readonly Reply[],
  isTraced: boolean,
): void {
  const push = inProtocol(pushReply(items), protocol)
  if (isTraced) socket.send(push, items.at(-2) === HELLO_CHANNEL ? 'heartbeat' : 'command', gistOfPush(items))
  else socket.sendUntraced(push)
}

/** Who listens to which channel, pattern and shard channel. */
export class PubSub {
  readonly channels = new Map<Bytes, Set<Subscriber>>()
  readonly patterns = new Map<Bytes, Set<Subscriber>>()
  readonly shardChannels = new Map<Bytes, Set<Subscriber>>()
  private readonly mayPush: (bytes: number) => boolean

  constructor(mayPush: (bytes: number) => boolean = () => true) {
    this.mayPush = mayPush
  }

  subscribe(client: Subscriber, kind: SubscriptionKind, name: Bytes): void {
    client[kind].add(name)
    this[kind].set(name, (this[kind].get(name) ?? new Set<Subscriber>()).add(client))
  }

  unsubscribe(client: Subscriber, kind: SubscriptionKind, name: Bytes): void {
    client[kind].delete(name)
    const clients = this[kind].get(name)
    if (clients?.delete(client) && clients.size === 0) this[kind].delete(name)
  }

  forget(client: Subscriber): void {
    for (const kind of SUBSCRIPTION_KINDS)
      for (const name of client[kind]) this.unsubscribe(client, kind, name)
  }

  /** Returns how many copies were sent. */
  publish(channel: Bytes, message: Bytes, isTraced: boolean): number {
    let copies = this.deliver(this.channels.get(channel), ['message', channel, message], isTraced)
    for (const [pattern, clients] of this.patterns) {
      if (matchesGlob(pattern, channel))
        copies += this.deliver(clients, ['pmessage', pattern, channel, message], isTraced)
    }
    return copies
  }

  publishToShard(channel: Bytes, message: Bytes, isTraced: boolean): number {
    return this.deliver(this.shardChannels.get(channel), ['smessage', channel, message], isTraced)
  }

  private deliver(clients: ReadonlySet<Subscriber> | undefined, push: Bytes[], isTraced: boolean): number {
    if (!clients || !this.mayPush(sizeOf(push) + clients.size * DELIVERY_BYTES)) return 0
    for (const client of clients) client.push(push, isTraced)
    return clients.size
  }
}
