import type { Buffer as NodeBuffer } from 'buffer'
import type { Duplex, DuplexOptions } from 'stream'
import type { CloseReason } from '../../faults/fault.ts'
import type { Address } from '../definition.ts'
import { Connection } from './connection.ts'
import type { ClientProcess } from './process.ts'
import {
  addressIn,
  codedError,
  familyOf,
  readConnectArguments,
  systemError,
  type ConnectOptions,
} from './tcp.ts'

type Done = (error?: Error | null) => void
type Chunk = { chunk: NodeBuffer }

/** What a socket needs of the engine that it runs on. */
export interface SocketParts {
  readonly Duplex: typeof Duplex
  readonly Buffer: typeof NodeBuffer
  readonly nextTick: (work: () => void) => void
  /** Gives a function that runs any work in the asynchronous context of this call. */
  readonly keepContext: () => (work: () => void) => void
}

export interface SocketOptions extends DuplexOptions {
  /** Takes what is read, in place of the stream. */
  readonly onread?: {
    readonly buffer: Uint8Array | (() => Uint8Array)
    readonly callback: (length: number, buffer: Uint8Array) => unknown
  }
}

export type SocketClass = new (options?: SocketOptions) => Duplex & {
  connect(...args: unknown[]): Duplex
  setTimeout(ms: number): Duplex
}

/** Node emits `close` at the end of a turn of its loop, after that turn's immediates. */
const CLOSE_US = 15

/** Node's `net.Socket`, over the connections of one process. */
export function socketClassOf(process: ClientProcess, parts: SocketParts): SocketClass {
  const { Duplex, Buffer, nextTick, keepContext } = parts
  const { machine } = process

  return class Socket extends Duplex {
    connecting = false
    bytesRead = 0
    timeout: number | undefined
    readonly #onread: SocketOptions['onread']
    /** From `connect` until `destroy`. It runs a callback in the context that `connect` was called in. */
    #enter: ((work: () => void) => void) | undefined
    #connection: Connection | undefined
    #peer: Address | undefined
    /** As in Node, a closed socket knows its peer only if it was asked while it was open. */
    #knownPeer: Address | undefined
    #sentBytes = 0
    #waitingBytes = 0
    #isEndedByPeer = false
    #activeAtUs = 0
    /** Identifies the idle timer that is running, if one is. */
    #idleTimer: object | undefined

    constructor(options: SocketOptions = {}) {
      const allowHalfOpen = Boolean(options.allowHalfOpen)
      super({ ...options, allowHalfOpen, emitClose: false, autoDestroy: true, decodeStrings: true })
      this.#onread = options.onread
      this.on('end', () => (this.#isEndedByPeer = !this.allowHalfOpen))
    }

    get pending(): boolean {
      return !this.#enter || this.connecting
    }

    get readyState(): string {
      if (this.connecting) return 'opening'
      if (this.readable) return this.writable ? 'open' : 'readOnly'
      return this.writable ? 'writeOnly' : 'closed'
    }

    get bufferSize(): number | undefined {
      return this.#enter && this.writableLength
    }

    get bytesWritten(): number {
      return this.#sentBytes + Math.max(this.#waitingBytes, this.writableLength)
    }

    get remoteAddress(): string | undefined {
      return (this.#knownPeer ??= this.#peer)?.host
    }

    get remotePort(): number | undefined {
      return (this.#knownPeer ??= this.#peer)?.port
    }

    get remoteFamily(): string | undefined {
      return this.remoteAddress && `IPv${familyOf(this.remoteAddress)}`
    }

    get localAddress(): string | undefined {
      return this.address().address
    }

    get localPort(): number | undefined {
      return this.address().port
    }

    get localFamily(): string | undefined {
      return this.address().family
    }

    address(): { address?: string; family?: string; port?: number } {
      const port = this.#connection?.localPort
      return port === undefined ? {} : { address: '127.0.0.1', family: 'IPv4', port }
    }

    connect(...args: unknown[]): this {
      const { options, onConnect } = readConnectArguments(args)
      const address = addressIn(process, options)
      if (onConnect) this.once('connect', onConnect)
      if (this.destroyed) {
        ;(this as unknown as { _undestroy(): void })._undestroy()
        this.#knownPeer = undefined
        this.bytesRead = this.#sentBytes = 0
        this.#isEndedByPeer = false
      }
      const isInUse = this.#enter !== undefined
      const enter = (this.#enter ??= keepContext())
      const origin = new Error()
      const goOn = (work: () => void): void => process.enqueue(() => this.#enter === enter && enter(work))
      const code = this.connecting ? 'EALREADY' : 'EISCONN'
      this.connecting = true
      this.#touch()
      if (isInUse) goOn(() => this.destroy(systemError(code, 'connect', origin, address)))
      else this.#resolve(address, options, origin, goOn)
      return this
    }

    setTimeout(ms: number, onTimeout?: () => void): this {
      if (this.destroyed) return this
      if (typeof ms !== 'number')
        throw codedError('ERR_INVALID_ARG_TYPE', 'The "msecs" argument must be of type number.', TypeError)
      if (!(ms >= 0 && ms < Infinity))
        throw codedError('ERR_OUT_OF_RANGE', 'The value of "msecs" is out of range.', RangeError)
      this.timeout = ms
      this.#idleTimer = undefined
      this.#touch()
      if (onTimeout) this[ms === 0 ? 'off' : 'once']('timeout', onTimeout)
      return this
    }

    setNoDelay(): this {
      return this
    }

    /** A partition is silent for as long as it lasts: the kernel's own timeouts are not simulated. */
    setKeepAlive(): this {
      return this
    }

    /** A process lives until the run ends, whatever it has open. */
    ref(): this {
      return this
    }

    unref(): this {
      return this
    }

    destroySoon(): void {
      if (this.writable) this.end()
      if (this.writableFinished) this.destroy()
      else this.once('finish', () => this.destroy())
    }

    resetAndDestroy(): this {
      if (!this.#enter) return this.destroy(codedError('ERR_SOCKET_CLOSED', 'Socket is closed'))
      if (this.connecting) return this.once('connect', () => this.resetAndDestroy())
      return this.destroy()
    }

    override write(chunk: unknown, ...rest: unknown[]): boolean {
      if (!this.#isEndedByPeer || !this.writableEnded) return super.write(chunk, ...(rest as []))
      const error = codedError('EPIPE', 'This socket has been ended by the other party')
      const done = rest.find((each) => typeof each === 'function') as Done | undefined
      if (done) nextTick(() => done(error))
      this.destroy(error)
      return false
    }

    override _read(): void {}

    override _write(chunk: NodeBuffer, _: string, done: Done): void {
      this._writev([{ chunk }], done)
    }

    override _writev(chunks: Chunk[], done: Done): void {
      if (this.connecting) return this.#writeOnceConnected(chunks, done)
      this.#waitingBytes = 0
      if (!this.#connection) return done(codedError('ERR_SOCKET_CLOSED', 'Socket is closed'))
      const bytes = chunks.map(({ chunk }) => chunk.toString('latin1')).join('')
      const failure = this.#connection.write(bytes)
      if (failure) return done(systemError(failure, 'write', new Error()))
      this.#sentBytes += bytes.length
      this.#touch()
      done()
    }

    override _final(done: Done): void {
      if (this.pending) return void this.once('connect', () => this._final(done))
      this.#connection!.end()
      const enter = keepContext()
      process.enqueue(() => enter(done))
    }

    override _destroy(error: Error | null, done: Done): void {
      const enter = this.#enter
      this.#connection?.destroy()
      this.connecting = false
      this.#enter = this.#connection = this.#peer = this.#idleTimer = undefined
      done(error)
      if (enter) process.after(CLOSE_US, () => enter(() => this.emit('close', Boolean(error))))
      else nextTick(() => this.emit('close'))
    }

    #writeOnceConnected(chunks: Chunk[], done: Done): void {
      const fail = (): void =>
        done(
          codedError(
            'ERR_SOCKET_CLOSED_BEFORE_CONNECTION',
            'Socket closed before the connection was established',
          ),
        )
      this.#waitingBytes = this.writableLength
      this.once('close', fail).once('connect', () => this.off('close', fail)._writev(chunks, done))
    }

    /** `goOn` runs its work in a later turn, unless the socket has been destroyed by then. */
    #resolve(
      address: Address,
      options: ConnectOptions,
      origin: Error,
      goOn: (work: () => void) => void,
    ): void {
      const { host, port } = address
      const dial = (ip: string): void => {
        const server = machine.reach(process, { host: ip, port }, origin)
        goOn(() => this.#dial(server, { host: ip, port }, origin))
      }
      const onLookup = (error: Error | null, found: string | { address: string }[]): void =>
        goOn(() => {
          const ip = Array.isArray(found) ? found[0]!.address : found
          this.emit('lookup', error, ip, error ? undefined : familyOf(ip), host)
          if (error) this.destroy(error)
          else dial(ip)
        })
      if (familyOf(host)) dial(host)
      else if (options.lookup) options.lookup(host, { family: options.family, all: true }, onLookup)
      else {
        machine.reach(process, address, origin)
        onLookup(null, machine.ipOf(host)!)
      }
    }

    #dial(server: string, address: Address, origin: Error): void {
      const { host, port } = address
      const enter = this.#enter!
      const family = familyOf(host) || 4
      const onOpen = (): void => {
        this.connecting = false
        this.#peer = address
        this.#touch()
        this.emit('connect')
        this.emit('ready')
      }
      const onClose = (reason: CloseReason): void => {
        if (this.connecting) {
          const code = reason === 'refused' ? 'ECONNREFUSED' : 'ECONNRESET'
          const error = systemError(code, 'connect', origin, address)
          this.connecting = false
          this.emit('connectionAttemptFailed', host, port, family, error)
          this.destroy(error)
        } else if (reason === 'closed' || reason === 'dropped') {
          this.push(null)
          this.read(0)
        } else this.destroy(systemError('ECONNRESET', 'read', origin))
      }
      this.#connection = new Connection(process, server, {
        onOpen: () => enter(onOpen),
        onBytes: (bytes) => enter(() => this.#receive(Buffer.from(bytes, 'latin1'))),
        onClose: (reason) => enter(() => onClose(reason)),
      })
      this.emit('connectionAttempt', host, port, family)
    }

    #receive(bytes: NodeBuffer): void {
      this.bytesRead += bytes.length
      this.#touch()
      if (!this.#onread) return void this.push(bytes)
      const { buffer, callback } = this.#onread
      for (let at = 0; at < bytes.length && !this.destroyed;) {
        const target = typeof buffer === 'function' ? buffer() : buffer
        const length = bytes.copy(target, 0, at)
        at += length
        callback.call(this, length, target)
      }
    }

    /** Activity puts off the idle timeout, and starts it again once it has fired. */
    #touch(): void {
      this.#activeAtUs = machine.world.nowUs()
      if (!this.timeout || this.#idleTimer) return
      const timer = (this.#idleTimer = {})
      const enter = keepContext()
      const idleUs = Math.max(1, Math.trunc(this.timeout)) * 1000
      const look = (): void => {
        if (this.#idleTimer !== timer) return
        const leftUs = this.#activeAtUs + idleUs - machine.world.nowUs()
        if (leftUs > 0) return process.after(leftUs, look)
        this.#idleTimer = undefined
        enter(() => this.emit('timeout'))
      }
      process.after(idleUs, look)
    }
  }
}
