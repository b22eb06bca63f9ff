import { connect, type Socket } from 'node:net'
import { encodeCommand, ReplyParser } from '../../resp/codec.ts'
import type { Command, Reply } from '../../resp/reply.ts'
import type { WireListener } from '../../scenario/world.ts'
import type { Clock } from '../clock.ts'
import { LOOPBACK } from './loopback.ts'
import type { Traffic } from './quiet.ts'

/** A TCP connection that speaks RESP. Commands sent in one turn of the event loop leave in one write. */
export class RespSocket {
  private readonly socket: Socket
  private readonly traffic: Traffic | undefined
  private unsent = ''
  private isClosed = false
  private isPaused = false
  private onResume: (() => void) | undefined

  constructor(clock: Clock, port: number, listener: WireListener, localAddress?: string, traffic?: Traffic) {
    this.traffic = traffic
    const parser = new ReplyParser()
    const hear = (replies: Reply[]): void => {
      for (const reply of replies) if (!this.isClosed && !clock.isStopped) listener.onReply(reply)
    }
    this.socket = connect({ host: LOOPBACK, port, localAddress, noDelay: true })
      .setEncoding('latin1')
      .on('data', (bytes: string) => clock.enter(() => hear(parser.push(bytes))))
      .on('data', () => traffic && traffic.arrivals++)
      .on('error', () => {})
      .on('close', () => {
        const tell = (): void => clock.enter(() => this.isClosed || listener.onClose())
        if (this.isPaused) this.onResume = tell
        else tell()
      })
  }

  send(command: Command): void {
    if (this.unsent === '') process.nextTick(() => this.flush())
    const bytes = encodeCommand(command)
    this.unsent += bytes
    if (this.traffic) this.traffic.sentBytes += bytes.length
  }

  /** A paused socket is not read, so what is sent to it backs up. */
  setPaused(isPaused: boolean): void {
    this.isPaused = isPaused
    if (isPaused) return void this.socket.pause()
    this.socket.resume()
    if (this.onResume) setImmediate(this.onResume)
    this.onResume = undefined
  }

  /** What was sent before still arrives. The listener hears nothing more. */
  close(): void {
    this.isClosed = true
    this.flush()
    this.socket.destroySoon()
  }

  private flush(): void {
    if (this.unsent !== '' && this.socket.writable) this.socket.write(this.unsent, 'latin1')
    this.unsent = ''
  }
}
