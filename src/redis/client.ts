import { Fifo } from '../collections/fifo.ts'
import type { Bytes } from '../resp/bytes.ts'
import { summariseReply } from '../resp/format.ts'
import type { Command, Reply } from '../resp/reply.ts'
import type { Socket } from '../sim/socket.ts'
import { NO_EVENT, type EventId } from '../trace/events.ts'
import type { CommandSpec } from './commands/spec.ts'
import type { Database } from './keyspace/database.ts'

export interface Transaction {
  readonly queued: { readonly spec: CommandSpec; readonly args: Command }[]
  /** A command was refused while being queued, so EXEC will run none. */
  isSpoiled: boolean
}

/** A connection as a node sees it. */
export class Client {
  readonly id: number
  readonly socket: Socket
  /** What the other end is to this node. */
  role: 'normal' | 'replica' | 'master' = 'normal'
  db: Database
  name: Bytes | undefined = undefined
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
  /** Further replies to the running command, which follow the one that it returns. */
  readonly laterReplies: Reply[] = []
  closesAfterReply = false

  constructor(id: number, socket: Socket, db: Database) {
    this.id = id
    this.socket = socket
    this.db = db
  }

  get isSubscribed(): boolean {
    return this.channels.size + this.patterns.size + this.shardChannels.size > 0
  }

  get type(): 'normal' | 'replica' | 'master' | 'pubsub' {
    return this.role === 'normal' && this.isSubscribed ? 'pubsub' : this.role
  }

  /** A replication link carries no replies. */
  reply(reply: Reply): void {
    if (this.role === 'normal') this.socket.answer(reply, this.request, summariseReply)
  }
}
