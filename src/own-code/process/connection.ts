import type { CloseReason } from '../../faults/fault.ts'
import type { Bytes } from '../../resp/bytes.ts'
import type { ByteListener, ByteWire } from '../../scenario/world.ts'
import { CONNECTED, DIALLED, DISCONNECTED, SENT } from '../facts.ts'
import type { ClientProcess } from './process.ts'

/** Linux's ports for outgoing connections. */
const LOCAL_PORTS = { first: 32_768, count: 28_232 }

/** Each is called in a turn of the process, and none after `destroy`. */
export interface ConnectionListener {
  onOpen(): void
  onBytes(bytes: Bytes): void
  onClose(reason: CloseReason): void
}

/** A process's TCP connection to one of the run's servers: the kernel's part, which goes on while the process is paused. */
export class Connection {
  readonly localPort: number
  private readonly process: ClientProcess
  private readonly which: { number: number; server: string }
  /** Not there while the process is blocked. */
  private wire: ByteWire | undefined
  /** What has arrived since the process last read. It comes as one chunk. */
  private unread = ''
  /** Set when the other end is gone, which may be before the process hears of it. */
  private closedFor: CloseReason | undefined
  private hasWrittenInVain = false
  /** The client hung up first, so the server's orderly end is only its answer. */
  private hasLeft = false

  constructor(process: ClientProcess, server: string, listener: ConnectionListener) {
    const { counts, world } = process.machine
    const kind = server.startsWith('sentinel') ? 'lookup' : 'command'
    const hear = (work: () => void): void => process.enqueue(() => process.onEnd.has(this.destroy) && work())
    const read = (): void => {
      const { unread } = this
      this.unread = ''
      process.allowance.countTraffic()
      listener.onBytes(unread)
    }
    this.process = process
    this.which = { number: counts.connections++, server }
    this.localPort = LOCAL_PORTS.first + (this.which.number % LOCAL_PORTS.count)
    process.allowance.countDial()
    process.allowance.countRecord(server)
    process.note(DIALLED, this.which)
    process.onEnd.add(this.destroy)
    const wireListener: ByteListener = {
      onCommand: (command) => {
        this.hasLeft ||= /^quit$/i.test(command[0]!)
        const sent = process.calls.sending(command, this.which.number)
        if (!world.recorder.admit()) return undefined
        world.recorder.note(process.lane, SENT, { connection: this.which.number, ...sent })
        return kind
      },
      onOpen: () =>
        hear(() => {
          process.note(CONNECTED, this.which)
          listener.onOpen()
        }),
      onBytes: (bytes) => {
        if (this.unread === '') hear(read)
        this.unread += bytes
      },
      onClose: (reason) => {
        this.closedFor = reason
        hear(() => {
          this.forget(reason)
          listener.onClose(reason)
        })
      },
    }
    process.act(() => (this.wire = world.dial(process.name, server, wireListener)))
  }

  /** Gives the error's code if the write fails. After an orderly end, it takes one write to learn that nobody reads. */
  write(bytes: Bytes): 'ECONNRESET' | 'EPIPE' | undefined {
    this.process.allowance.countTraffic()
    if (this.closedFor === 'reset') return 'ECONNRESET'
    if (this.hasWrittenInVain) return 'EPIPE'
    if (this.closedFor) this.hasWrittenInVain = true
    else if (this.process.state !== 'down') this.process.act(() => this.closedFor || this.wire!.write(bytes))
    return undefined
  }

  end(): void {
    this.hasLeft ||= !this.closedFor
    this.process.act(() => this.closedFor || this.wire?.end())
  }

  /** What was written still arrives, unless a crash takes the client's machine with it. */
  readonly destroy = (): void => {
    if (this.forget(this.closedFor ?? 'left')) this.process.act(() => this.wire?.destroy())
  }

  /** False if the connection was over already. */
  private forget(how: CloseReason | 'left'): boolean {
    const wasOpen = this.process.onEnd.delete(this.destroy)
    const isLeaving = this.hasLeft && how === 'closed'
    if (wasOpen) this.process.note(DISCONNECTED, { ...this.which, how: isLeaving ? 'left' : how })
    return wasOpen
  }
}
