import type { Bytes } from '../resp/bytes.ts'
import { encodeReply } from '../resp/codec.ts'
import type { Command, Reply } from '../resp/reply.ts'
import { ProtocolError, RequestParser } from '../resp/request-parser.ts'
import { withoutPasswords } from '../scenario/passwords.ts'
import type { ByteListener, ByteWire } from '../scenario/world.ts'
import type { Host } from '../sim/host.ts'
import type { Socket } from '../sim/socket.ts'
import { gistOfCommand } from '../trace/gist.ts'

// A web page can make a browser send HTTP to a port, with commands in its body. Redis hangs up on these too.
const HTTP_WORD = /^(post|host:)$/i

/** A connection to a server of the model, for a client that speaks RESP itself: bytes go in, and bytes come out. */
export class ByteConnection implements ByteWire {
  readonly socket: Socket
  private readonly listener: ByteListener
  private readonly parser = new RequestParser((command) => this.send(command))
  private isEnding = false

  constructor(client: Host, server: string, listener: ByteListener) {
    this.listener = listener
    this.socket = client.connect(server, {
      onOpen: listener.onOpen && (() => listener.onOpen!()),
      onMessage: (reply) => listener.onBytes(encodeReply(reply as Reply)),
      onClose: (reason) => listener.onClose(reason),
    })
  }

  /** Broken bytes get Redis's error, and end the connection. */
  write(bytes: Bytes): void {
    try {
      if (!this.isEnding) this.parser.push(bytes)
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error
      this.closeAfterReplies({ error: `ERR Protocol error: ${error.message.replace('\r', ' ')}` })
    }
  }

  end(): void {
    this.closeAfterReplies()
  }

  destroy(): void {
    this.isEnding = true
    this.socket.close()
  }

  private send(command: Command): void {
    if (HTTP_WORD.test(command[0]!)) this.closeAfterReplies()
    if (this.isEnding) return
    const kind = this.listener.onCommand?.(command)
    if (kind) this.socket.send(command, kind, gistOfCommand(withoutPasswords(command)))
    else this.socket.sendUntraced(command)
  }

  private closeAfterReplies(lastWord?: Reply): void {
    if (this.isEnding) return
    this.isEnding = true
    this.socket.afterRoundTrip(() => {
      if (lastWord) this.listener.onBytes(encodeReply(lastWord))
      this.socket.close()
      this.listener.onClose('closed')
    })
  }
}
