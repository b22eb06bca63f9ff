import { connect, createServer, type Socket } from 'node:net'
import type { Clock } from './clock.ts'
import type { Links, Pipe } from './links.ts'
import { listenOnLoopback, LOOPBACK } from './loopback.ts'

/** One side of a proxied connection: a host, the socket that faces it, and what it has sent. */
interface End {
  readonly host: string
  readonly sent: Pipe
  socket?: Socket
  isGone?: boolean
}

export interface ProxyOptions {
  readonly server: string
  readonly clock: Clock
  readonly links: Links
  /** Where the server listens, while it does. */
  readonly serverPort: () => number | undefined
  readonly callerAt: (address: string | undefined) => string
}

/**
 * Stands in front of one server, and is the only address that others have for it. While the server is down the proxy
 * hangs up on callers, but keeps its port, so that no stranger can come to answer there.
 */
export class Proxy {
  port = 0
  private readonly options: ProxyOptions
  /** Each live end, and the end that it talks to. */
  private readonly peers = new Map<End, End>()
  private readonly sockets = new Set<Socket>()
  private readonly listener = createServer({ noDelay: true }, (socket) => {
    this.own(socket)
    this.options.clock.enter(() => this.accept(socket))
  })

  constructor(options: ProxyOptions) {
    this.options = options
  }

  async listen(): Promise<void> {
    this.port = await listenOnLoopback(this.listener)
  }

  /** The host died: what it had sent is lost, and the news does not queue behind that. */
  dropHost(host: string): void {
    for (const [end, peer] of this.peers) {
      if (end.host !== host || !end.socket) continue
      end.isGone = true
      end.socket.destroy()
      end.sent.dropAll()
      end.sent.push(() => this.hangUp(end, peer), 0)
    }
  }

  close(): void {
    this.listener.close()
    for (const socket of this.sockets) socket.destroy()
  }

  private accept(socket: Socket): void {
    const { server, links, serverPort, callerAt } = this.options
    const caller = callerAt(socket.remoteAddress)
    const near: End = { host: caller, sent: links.pipe(caller, server) }
    const far: End = { host: server, sent: links.pipe(server, caller) }
    this.relay(socket, near, far)
    near.sent.push(() => {
      const port = serverPort()
      if (port === undefined) far.sent.push(() => socket.destroy(), 0)
      else this.relay(this.own(connect({ host: LOOPBACK, port, noDelay: true })), far, near)
    })
  }

  private relay(socket: Socket, end: End, peer: End): void {
    const { clock } = this.options
    end.socket = socket
    this.peers.set(end, peer)
    socket.on('data', (chunk) => {
      clock.enter(() => end.isGone || end.sent.push(() => peer.socket?.writable && peer.socket.write(chunk)))
    })
    socket.on('close', () => {
      clock.enter(() => {
        if (end.isGone) return
        // A dial that a partition swallowed, and that its caller gave up, never reaches the server.
        if (!peer.socket && end.sent.isCut) end.sent.dropAll()
        end.sent.push(() => this.hangUp(end, peer))
      })
    })
  }

  private hangUp(end: End, peer: End): void {
    this.peers.delete(end)
    peer.socket?.destroySoon()
  }

  private own(socket: Socket): Socket {
    this.sockets.add(socket)
    // An error is always followed by `close`, which is all that the other side can learn.
    return socket.on('error', () => {}).on('close', () => this.sockets.delete(socket))
  }
}
