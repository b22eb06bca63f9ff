import { once } from 'node:events'
import { connect, createServer, type Socket } from 'node:net'
import { cause } from '../../scenario/text/cause.ts'
import type { Clock } from '../clock.ts'
import type { Links, ProxyPipe } from './links.ts'
import { listenOnLoopback, LOOPBACK } from './loopback.ts'
import type { Traffic } from './quiet.ts'
import { SetupError } from '../setup-error.ts'

/** One side of a proxied connection: a host, the socket that faces it, and what it has sent. */
interface End {
  readonly host: string
  readonly sent: ProxyPipe
  heldBytes: number
  socket?: Socket
  isGone?: boolean
}

/** How much a proxy takes from a sender that it cannot pass on: across a cut, and on its way over a lagging link. */
const CUT_BYTES = 2 ** 16
const WINDOW_BYTES = 2 ** 22

/** A proxy that read without end would hide from a server that its reader has stopped. */
function throttle({ heldBytes, sent, socket }: End, peer: End): void {
  const isFull = heldBytes > (sent.isCut ? CUT_BYTES : WINDOW_BYTES)
  if (isFull || peer.socket?.writableNeedDrain) socket?.pause()
  else socket?.resume()
}

export interface ProxyOptions {
  readonly server: string
  readonly clock: Clock
  readonly links: Links
  readonly callerAt: (address: string | undefined) => string
  readonly onError: (error: unknown) => void
  readonly traffic?: Traffic
}

/** Stands in front of one port of a server, and is the only address that others have for it. */
export class Proxy {
  port = 0
  private readonly options: ProxyOptions
  /** Where the server listens, while it does. */
  private serverPort: number | undefined
  /** Each live end, and the end that it talks to. */
  private readonly peers = new Map<End, End>()
  private readonly sockets = new Set<Socket>()
  private readonly listener = createServer({ noDelay: true }, (socket) => this.own(socket))

  constructor(options: ProxyOptions) {
    this.options = options
  }

  /**
   * Takes a port. While the server is down callers are refused, as a dead process refuses them. A connection to itself
   * keeps the port in use meanwhile, so that the system gives it to no stranger.
   */
  async reserve(): Promise<number> {
    const { listener, options } = this
    this.port = await listenOnLoopback(listener)
    listener.on('error', ({ message }) =>
      options.onError(
        new SetupError(
          cause('port-lost', { port: String(this.port), server: options.server, error: message }),
        ),
      ),
    )
    this.own(connect({ host: LOOPBACK, port: this.port }))
    await once(listener, 'connection')
    listener.on('connection', (socket) => options.clock.enter(() => this.accept(socket)))
    return this.port
  }

  open(serverPort: number): void {
    this.serverPort = serverPort
    if (!this.listener.listening) this.listener.listen(this.port, LOOPBACK)
  }

  refuse(): void {
    this.serverPort = undefined
    this.listener.close()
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

  /** What either end had sent is lost, and both hear of it at once. */
  resetCaller(host: string): void {
    for (const [near, far] of this.peers) {
      if (near.host !== host) continue
      for (const end of [near, far]) {
        end.isGone = true
        end.sent.dropAll()
        end.socket?.destroy()
        this.peers.delete(end)
      }
    }
  }

  close(): void {
    this.listener.close()
    for (const socket of this.sockets) socket.destroy()
  }

  private accept(socket: Socket): void {
    const { server, links, callerAt } = this.options
    const caller = callerAt(socket.remoteAddress)
    const near: End = { host: caller, sent: links.pipe(caller, server), heldBytes: 0 }
    const far: End = { host: server, sent: links.pipe(server, caller), heldBytes: 0 }
    this.relay(socket, near, far)
    this.pass(near, () => {
      const port = this.serverPort
      if (port === undefined) far.sent.push(() => socket.destroy(), 0)
      else this.relay(this.own(connect({ host: LOOPBACK, port, noDelay: true })), far, near)
    })
  }

  private relay(socket: Socket, end: End, peer: End): void {
    const { clock } = this.options
    end.socket = socket
    this.peers.set(end, peer)
    socket.on('data', (chunk) => {
      clock.enter(() => {
        if (end.isGone) return
        end.heldBytes += chunk.length
        this.pass(end, () => {
          end.heldBytes -= chunk.length
          if (peer.socket?.writable) peer.socket.write(chunk)
          throttle(end, peer)
        })
        throttle(end, peer)
      })
    })
    for (const event of ['drain', 'close']) socket.on(event, () => throttle(peer, end))
    socket.on('close', () => {
      clock.enter(() => {
        if (end.isGone) return
        // A dial that a partition swallowed, and that its caller gave up, never reaches the server.
        if (!peer.socket && end.sent.isCut) end.sent.dropAll()
        this.pass(end, () => this.hangUp(end, peer))
      })
    })
  }

  private pass(end: End, deliver: () => void): void {
    const { traffic } = this.options
    if (traffic) traffic.arrivals++
    end.sent.push(() => {
      if (traffic) traffic.arrivals++
      deliver()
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
