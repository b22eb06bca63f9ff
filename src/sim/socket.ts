import type { CloseReason } from '../faults/fault.ts'
import { NO_EVENT, type EventId, type MessageKind } from '../trace/events.ts'
import type { Gist } from '../trace/gist.ts'
import type { Host } from './host.ts'
import { Pipe, type PacketType } from './pipe.ts'

export interface SocketListener {
  /** For the end that dialled: a round trip later, the other's kernel has accepted, even if its process is stopped. */
  readonly onOpen?: () => void
  /** `event` is the message's place in the trace, or `NO_EVENT` if it was not recorded. */
  onMessage(message: unknown, event: EventId): void
  /** The other end, or the network, closed the connection. Not called for this end's own `close`. */
  onClose(reason: CloseReason): void
}

/** A process's own buffer in front of a socket. Messages are numbered from 0. */
export interface SendBuffer {
  /** False if this message is not to be sent after all. */
  admit(message: unknown, index: number): boolean
}

/** One end of a TCP-like connection that carries whole messages. Each protocol knows what its messages are. */
export class Socket {
  host: Host
  remote: Host
  isOpen = true
  /** Until the process accepts this connection, the port at which it waits. The main port counts as 0. */
  queuedAtPort: number | undefined = undefined
  buffer: SendBuffer | undefined = undefined
  /** Set by a bridge to a real connection: what this end has taken, and the real reader has not. */
  countBackedUpBytes: (() => number) | undefined = undefined
  private sentCount = 0
  private arrivedCount = 0
  private readCount = 0
  /** The messages from this number on never left the other end. */
  private lostFrom = Infinity
  private listener: SocketListener | undefined
  private other!: Socket
  private readonly outgoing: Pipe

  private constructor(host: Host, remote: Host) {
    this.host = host
    this.remote = remote
    const { scheduler, recorder, network } = host
    this.outgoing = new Pipe(scheduler, recorder, network.link(host, remote), (type, message, event) => {
      this.other.receive(type, message, event)
      if (!this.isOpen && this.outgoing.isEmpty) this.host.sockets.delete(this)
    })
  }

  /** Messages may be sent at once: they follow the packet that opens the connection. */
  static dial(host: Host, remote: Host, listener: SocketListener, otherPort?: number): Socket {
    const near = new Socket(host, remote)
    near.other = new Socket(remote, host)
    near.other.other = near
    near.listener = listener
    host.sockets.add(near)
    near.transmit('open', otherPort)
    return near
  }

  /** Nothing is on its way, in either direction. */
  get isQuiet(): boolean {
    return this.outgoing.isEmpty && this.other.outgoing.isEmpty
  }

  /** Undefined if nothing is on its way that is worth waiting for. */
  waitUs(patienceUs: number): number | undefined {
    return this.outgoing.waitUs(patienceUs) ?? this.other.outgoing.waitUs(patienceUs)
  }

  /** How many of this end's messages the other end's process has read. */
  get readByPeer(): number {
    return this.other.readCount
  }

  get backedUpBytes(): number {
    return this.other.countBackedUpBytes?.() ?? 0
  }

  /** What this end sends is not being read as fast as it could be. */
  get isHeldUp(): boolean {
    return this.remote.state === 'paused' || this.outgoing.isSlow || this.backedUpBytes > 0
  }

  /** Sends a message that the trace does not show. */
  sendUntraced(message: unknown): void {
    if (this.isOpen) this.transmit('data', message)
  }

  /** Sends a message, and puts its gist in the trace. Heartbeats are sampled once the trace is full. */
  send(message: unknown, kind: MessageKind, gist: Gist): void {
    const { recorder, lane } = this.host
    if (kind === 'heartbeat' && !recorder.admit()) return this.sendUntraced(message)
    if (this.isOpen) this.transmit('data', message, () => recorder.send(kind, lane, this.remote.lane, gist))
  }

  /** Sends the answer to a message. It is in the trace if its request is. */
  answer<Message>(message: Message, request: EventId, describe: (message: Message) => Gist): void {
    if (request === NO_EVENT) this.sendUntraced(message)
    else if (this.isOpen) this.transmitAnswer(message, request, describe)
  }

  /** Calls back once the other end has worked through all that was sent so far, and its answers are here. */
  afterRoundTrip(run: () => void): void {
    if (this.isOpen) this.transmit('probe', run)
  }

  /** This end turns out to be another host's, whose lane and faults it has from now on. */
  moveTo(host: Host): void {
    const { other, remote } = this
    if (this.host.sockets.delete(this)) host.sockets.add(this)
    this.host = other.remote = host
    this.outgoing.moveTo(host.network.link(host, remote))
    other.outgoing.moveTo(host.network.link(remote, host))
  }

  /** What was sent before still arrives. */
  close(): void {
    if (!this.isOpen) return
    this.isOpen = false
    if (this.outgoing.isDialStalled) this.discard()
    else this.transmit('close')
  }

  /** Of a closed end: what it had sent and the network has not delivered is lost. */
  discard(): void {
    this.outgoing.dropAll()
    this.host.sockets.delete(this)
  }

  /** Hangs up with messages still in this end's `buffer`: those from number `firstLost` on never arrive. */
  closeLosing(firstLost = Infinity): void {
    if (!this.isOpen) return
    this.isOpen = false
    this.other.lostFrom = firstLost
    this.transmit('reset', 'dropped')
  }

  /** Closes both ends at once, so what the other has yet to read is lost. */
  sever(): void {
    this.close()
    this.other.closeFromAfar('reset', undefined)
  }

  /** What is on its way in either direction is lost, and the other end is told at once. Gives what tells this end. */
  reset(): () => void {
    const { isOpen, other } = this
    this.isOpen = false
    this.outgoing.dropAll()
    other.outgoing.dropAll()
    if (other.isOpen) other.receive('reset', undefined, NO_EVENT)
    else other.host.sockets.delete(other)
    return () => isOpen && this.listener?.onClose('reset')
  }

  /** The host died: what it had sent and the network has not delivered is lost. */
  abort(): void {
    this.isOpen = false
    this.outgoing.dropAll()
    this.outgoing.push('reset', this.host.nowUs)
  }

  // A function that holds a closure allocates on every call, so the rarer paths have functions of their own.
  private transmitAnswer<Message>(
    message: Message,
    request: EventId,
    describe: (message: Message) => Gist,
  ): void {
    this.transmit('data', message, () => this.host.recorder.answer(request, describe(message)))
  }

  private transmit(type: PacketType, message?: unknown, record?: () => EventId): void {
    const { host } = this
    if (type === 'data') {
      if (this.buffer?.admit(message, this.sentCount) === false) return
      this.sentCount++
    }
    if (host.sendsAtOnce) this.outgoing.push(type, host.freeAtUs, message, record?.())
    else this.transmitWhenFree(type, message, record)
  }

  private transmitWhenFree(type: PacketType, message: unknown, record?: () => EventId): void {
    this.host.sendWhenFree(() => this.outgoing.push(type, this.host.nowUs, message, record?.()))
  }

  /** Called by the other end's pipe. */
  receive(type: PacketType, message: unknown, event: EventId): void {
    const { host } = this
    if (type === 'open') return this.accept(message as number | undefined)
    const isWanted = this.isOpen && (type !== 'data' || this.arrivedCount++ < this.lostFrom)
    if (type === 'data') host.recorder.end(event, isWanted ? 'done' : 'lost')
    if (!isWanted) return
    if (type === 'data' && host.isReady) this.read(message, event)
    else this.receiveInTurn(type, message, event)
  }

  private read(message: unknown, event: EventId): void {
    if (this.isOpen && this.readCount++ < this.lostFrom) this.listener?.onMessage(message, event)
  }

  private receiveInTurn(type: Exclude<PacketType, 'open'>, message: unknown, event: EventId): void {
    if (type === 'data') this.host.run(() => this.read(message, event), this)
    else if (type === 'opened') this.host.run(() => this.isOpen && this.listener?.onOpen?.(), this)
    else if (type === 'probe') this.host.run(() => this.isOpen && this.transmit('echo', message), this)
    else if (type === 'echo') this.host.run(() => this.isOpen && (message as () => void)(), this)
    else this.host.run(() => this.closeFromAfar(type, message), this)
  }

  private accept(otherPort: number | undefined): void {
    const { host } = this
    const onAccept = otherPort === undefined ? host.onAccept : host.otherPorts.get(otherPort)
    if (onAccept) {
      host.sockets.add(this)
      if (this.other.listener?.onOpen) this.outgoing.push('opened', host.nowUs)
      this.queuedAtPort = otherPort ?? 0
      host.run(() => {
        this.queuedAtPort = undefined
        this.listener = onAccept(this)
      }, this)
    } else {
      this.isOpen = false
      this.outgoing.push('reset', host.nowUs, 'refused')
    }
  }

  private closeFromAfar(type: 'close' | 'reset', reason: unknown): void {
    if (!this.isOpen) return
    this.isOpen = false
    if (this.outgoing.isEmpty) this.host.sockets.delete(this)
    this.listener?.onClose(type === 'close' ? 'closed' : ((reason as CloseReason | undefined) ?? 'reset'))
  }
}
