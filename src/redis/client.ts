import { Fifo } from '../collections/fifo.ts'
import type { Bytes } from '../resp/bytes.ts'
import { inProtocol, type Protocol } from '../resp/protocol.ts'
import { isPush, pushReply, type Command, type Reply } from '../resp/reply.ts'
import type { Socket } from '../sim/socket.ts'
import { NO_EVENT, type EventId } from '../trace/events.ts'
import { gistOfReply } from '../trace/gist.ts'
import { addressOf, formatAddress, ipOf } from './addresses.ts'
import { OutputBuffer } from './buffers.ts'
import type { TableEntry } from './commands/spec.ts'
import type { Database } from './keyspace/database.ts'
import type { Tracker } from './keyspace/tracking.ts'
import type { RedisNode } from './node.ts'
import { sendPush } from './pubsub.ts'

// Linux's range of ports for outgoing connections.
const FIRST_CLIENT_PORT = 32_768
const CLIENT_PORTS = 28_232

/** The only user, since ACLs are not modelled. */
export const USER = 'default'

export const CLIENT_TYPES = new Map<string, Client['type']>([
  ['normal', 'normal'],
  ['pubsub', 'pubsub'],
  ['master', 'master'],
  ['replica', 'replica'],
  ['slave', 'replica'],
])

export interface Transaction {
  readonly queued: { readonly spec: TableEntry; readonly args: Command }[]
  /** What the queue takes. */
  bytes: number
  /** A command was refused while being queued, so EXEC will run none. */
  isSpoiled: boolean
}

/** A connection as a node sees it. */
export class Client {
  readonly id: number
  readonly socket: Socket
  /** What the other end is to this node. */
  role: 'normal' | 'replica' | 'master' = 'normal'
  protocol: Protocol = 2
  db: Database
  name: Bytes | undefined = undefined
  isAuthenticated = true
  transaction: Transaction | undefined = undefined
  readonly channels = new Set<Bytes>()
  readonly patterns = new Set<Bytes>()
  readonly shardChannels = new Set<Bytes>()
  /** The replication offset after its last command, which is what WAIT waits for. */
  writeOffset = 0
  /** From `REPLCONF listening-port`. */
  listeningPort = 0
  /** The trace event of the command that is running or blocked. */
  request: EventId = NO_EVENT
  isBlocked = false
  /** Commands that arrived behind a blocked one. */
  readonly unread = new Fifo<{ readonly command: Command; readonly event: EventId }>()
  unreadBytes = 0
  readonly output: OutputBuffer
  /** Further replies to the running command, which follow the one that it returns. */
  readonly laterReplies: Reply[] = []
  /** While its EXEC runs: how many commands that has, and the replies so far. Redis writes a push among them. */
  exec: { readonly count: number; readonly replies: Reply[] } | undefined = undefined
  closesAfterReply = false
  readonly connectedAtSeconds: number
  /** When it last sent a command, or was answered after a wait. */
  activeAtSeconds: number
  /** Undefined after an unknown one. */
  lastCommand: TableEntry | undefined = undefined
  /** False after CLIENT REPLY OFF. */
  wantsReplies = true
  /** CLIENT REPLY SKIP, for the running command and for the next. */
  skipsReply = false
  skipsNextReply = false
  isNeverEvicted = false
  tracker: Tracker | undefined = undefined
  /** In a cluster: after ASKING, after READONLY, and the slot of the running command. */
  isAsking = false
  readsFromReplica = false
  slot: number | undefined = undefined

  constructor(id: number, socket: Socket, node: RedisNode) {
    this.id = id
    this.socket = socket
    this.db = node.keyspace.databases[0]!
    this.output = socket.buffer = new OutputBuffer(node, this)
    this.connectedAtSeconds = this.activeAtSeconds = node.unixSeconds
  }

  get ip(): string {
    return ipOf(this.socket.host.network, this.socket.remote.name)
  }

  /** A simulated connection has no port of its own, so the port comes from the id. */
  get address(): string {
    return `${this.ip}:${FIRST_CLIENT_PORT + (this.id % CLIENT_PORTS)}`
  }

  get localAddress(): string {
    return formatAddress(addressOf(this.socket.host.network, this.socket.host.name))
  }

  get isSubscribed(): boolean {
    return this.channels.size + this.patterns.size + this.shardChannels.size > 0
  }

  get type(): 'normal' | 'replica' | 'master' | 'pubsub' {
    return this.role === 'normal' && this.isSubscribed ? 'pubsub' : this.role
  }

  /** A replication link carries no replies. CLIENT REPLY does not silence the news of a subscription. */
  reply(reply: Reply): void {
    if (this.role !== 'normal') return
    const isWanted = this.wantsReplies && !this.skipsReply
    if (isWanted || isPush(reply))
      this.socket.answer(inProtocol(reply, this.protocol), this.request, gistOfReply)
  }

  /** Sends what answers no request. In RESP2 that is an array. */
  push(items: readonly Reply[], isTraced: boolean): void {
    if (this.exec) this.exec.replies.push(inProtocol(pushReply(items), this.protocol))
    else sendPush(this, items, isTraced)
  }
}
