import type { Bytes } from '../../resp/bytes.ts'
import type { Command, Reply } from '../../resp/reply.ts'
import type { Socket } from '../../sim/socket.ts'
import type { Watch } from './watch.ts'

/** A client's connection, as a Sentinel sees it. */
export class Session {
  readonly id: number
  readonly socket: Socket
  name: Bytes | undefined
  readonly channels = new Set<Bytes>()
  readonly patterns = new Set<Bytes>()
  readonly shardChannels = new Set<Bytes>()
  /** Further replies to the running command, which follow the one that it returns. */
  laterReplies: Reply[] = []

  constructor(id: number, socket: Socket) {
    this.id = id
    this.socket = socket
  }

  get subscriptions(): number {
    return this.channels.size + this.patterns.size
  }
}

export interface Handler {
  /** The number of words, as COMMAND INFO gives it: negative for "at least". */
  readonly arity: number
  readonly run: (watch: Watch, command: Command, session: Session) => Reply
}
