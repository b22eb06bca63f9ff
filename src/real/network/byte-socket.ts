import { connect, type Socket } from 'node:net'
import type { CloseReason } from '../../faults/fault.ts'
import { Fifo } from '../../collections/fifo.ts'
import type { Step } from '../../own-code/steps.ts'
import type { Bytes } from '../../resp/bytes.ts'
import { encodeCommand, encodeReply, ReplyParser } from '../../resp/codec.ts'
import { isError, isPush, itemsOf, type Command, type Reply } from '../../resp/reply.ts'
import { ProtocolError, RequestParser } from '../../resp/request-parser.ts'
import { headOf } from '../../scenario/script/script.ts'
import { withoutPasswords } from '../../scenario/passwords.ts'
import type { ByteListener, ByteWire } from '../../scenario/world.ts'
import { NO_EVENT, type EventId } from '../../trace/events.ts'
import { gistOfCommand, gistOfPush, gistOfReply } from '../../trace/gist.ts'
import type { Recorder } from '../../trace/recorder.ts'
import type { Clock } from '../clock.ts'
import { AT_ONCE, type Gate, type Permit, type Prompter } from '../prompter.ts'
import type { ProxyPipe } from './links.ts'
import { LOOPBACK } from './loopback.ts'
import type { RealNetwork } from './real-network.ts'

const SUBSCRIBING = /^[ps]?(un)?subscribe$/
const PUBLISHED = /^[ps]?message$/

/** What a socket needs of its run. */
export interface Surroundings {
  readonly clock: Clock
  readonly recorder: Recorder
  readonly network: RealNetwork
  readonly prompter: Prompter
  /** Where its server listens. A socket never learns the address that the code asked for. */
  port(): number
  /** Gives what may be sent in the command's place, if anything. */
  vet(command: Command): Command | undefined
  onReply(command: Command, reply: Reply): void
  onGone(): void
}

interface Request {
  readonly command: Command
  readonly event: EventId
  answers: number
}

/** A TCP connection for a client that speaks RESP itself. Each command is vetted, recorded, and may be held back. */
export class ByteSocket implements ByteWire {
  readonly client: string
  readonly server: string
  private readonly run: Surroundings
  private readonly requests = new RequestParser((command) => this.send(command))
  private readonly unanswered = new Fifo<Request>()
  /** The events of the messages that are on their way. */
  private readonly travelling = new Set<EventId>()
  private readonly outgoing: Gate = new Fifo()
  private readonly incoming: Gate = new Fifo()
  /** A proxy accepts at once, so these give a dial its round trip. The second also keeps what was held behind a cut. */
  private readonly there: ProxyPipe
  private readonly back: ProxyPipe
  private listener: ByteListener | undefined
  private socket: Socket | undefined
  private subscription: Request | undefined
  private lastWord: Bytes | undefined
  private isSubscribed = false
  private isPaused = false
  private isOver = false
  private isEnding = false

  constructor(run: Surroundings, client: string, server: string, listener: ByteListener) {
    this.run = run
    this.client = client
    this.server = server
    this.listener = listener
    this.there = run.network.links.pipe(client, server)
    this.back = run.network.links.pipe(server, client)
    run.prompter.pass(
      this.outgoing,
      () => this.socket !== undefined,
      () => {},
    )
    this.there.push(() => this.dial())
  }

  /** Broken bytes cannot be vetted, so no server gets them. They get Redis's error, and end the connection. */
  write(bytes: Bytes): void {
    try {
      if (!this.isEnding && !this.isOver) this.requests.push(bytes)
    } catch (error) {
      if (!(error instanceof ProtocolError)) throw error
      this.lastWord = encodeReply({ error: `ERR Protocol error: ${error.message.replace('\r', ' ')}` })
      this.end()
    }
  }

  end(): void {
    this.isEnding = true
    this.run.prompter.pass(this.outgoing, AT_ONCE, () => this.socket?.end())
  }

  destroy(): void {
    this.listener = undefined
    this.isEnding = true
    // A dial that a partition swallowed, and that its caller gave up, never reaches the server.
    if (!this.socket && this.there.isCut) return this.cutOff()
    this.run.prompter.pass(this.outgoing, AT_ONCE, () => this.socket?.destroySoon())
  }

  /** A paused socket is not read, so what is sent to it backs up. */
  setPaused(isPaused: boolean): void {
    this.isPaused = isPaused
    if (isPaused) this.socket?.pause()
    else this.socket?.resume()
  }

  /** What is on its way is lost. The client hears of it at once, unless the news has to cross a cut. */
  reset({ crossesLink = false } = {}): void {
    if (crossesLink && !this.socket) return
    this.cutOff()
    const tell = (): void => this.tellClosed('reset')
    if (crossesLink) this.back.push(tell, 0)
    else tell()
  }

  private dial(): void {
    const { clock, network, prompter } = this.run
    const { client, server } = this
    const replies = new ReplyParser()
    const hear = (work: () => void): void => clock.enter(() => this.isOver || work())
    let reason: CloseReason = 'refused'
    const port = this.run.port()
    this.socket = connect({ host: LOOPBACK, port, localAddress: network.sourceOf(client), noDelay: true })
      .setEncoding('latin1')
      .on('connect', () => {
        reason = 'closed'
        const open = (): void =>
          this.deliver(prompter.take({ kind: 'open', client, server }), () => this.listener?.onOpen?.())
        hear(() => this.back.push(open))
      })
      .on('data', (bytes: string) => hear(() => replies.push(bytes).forEach((reply) => this.receive(reply))))
      .on('error', () => reason === 'closed' && (reason = 'reset'))
      .on('close', () =>
        hear(() => this.back.push(() => this.deliver(AT_ONCE, () => this.hangUp(reason)), 0)),
      )
    this.setPaused(this.isPaused)
    prompter.drain(this.outgoing)
  }

  private send(command: Command): void {
    const { recorder, prompter } = this.run
    const { client, server } = this
    const vetted = this.run.vet(command)
    if (!vetted) return
    const gist = gistOfCommand(withoutPasswords(command))
    const kind = this.listener?.onCommand?.(command)
    const event = kind
      ? recorder.send(kind, recorder.laneOf(client), recorder.laneOf(server), gist)
      : NO_EVENT
    this.travelling.add(event)
    this.unanswered.push({ command, event, answers: 0 })
    const permit = prompter.take({ kind: 'send', client, server, command: gist.command })
    prompter.pass(this.outgoing, permit, () => this.transmit(encodeCommand(vetted)))
  }

  /** A pipeline leaves in one write, as its client sent it. */
  private transmit(bytes: Bytes): void {
    const socket = this.socket!
    if (!socket.writable) return
    socket.cork()
    socket.write(bytes, 'latin1')
    process.nextTick(() => socket.uncork())
  }

  /** Undefined for a push. A command that subscribes is answered once for each channel. */
  private requestOf(reply: Reply): Request | undefined {
    const items = itemsOf(reply) ?? []
    const word = typeof items[0] === 'string' ? items[0] : ''
    const next = this.unanswered.peek()
    const isAsked = next !== undefined && headOf(next.command) === word
    if (!SUBSCRIBING.test(word) || !(isAsked || isPush(reply) || this.isSubscribed))
      return isPush(reply) || (this.isSubscribed && PUBLISHED.test(word))
        ? undefined
        : this.unanswered.shift()
    this.isSubscribed = !isPush(reply) && items[2] !== 0
    const last = this.subscription
    if (isAsked && (!last || last.answers >= last.command.length - 1))
      this.subscription = this.unanswered.shift()
    return this.subscription
  }

  /** When a command reached its server cannot be seen from here, so it lasts until its reply. */
  private receive(reply: Reply): void {
    const { recorder, prompter } = this.run
    const { client, server } = this
    const request = this.requestOf(reply)
    let event = NO_EVENT
    let step: Step | undefined
    if (request) {
      const command = headOf(request.command).toUpperCase()
      if (request.answers++ === 0) step = { kind: 'reply', client, server, command }
      this.land(request.event)
      if (request.event !== NO_EVENT) event = recorder.answer(request.event, gistOfReply(reply))
      this.run.onReply(request.command, reply)
    } else if (!isError(reply)) {
      step = { kind: 'push', client, server }
      const gist = gistOfPush(itemsOf(reply) ?? [])
      event = recorder.send('command', recorder.laneOf(server), recorder.laneOf(client), gist)
    }
    this.travelling.add(event)
    this.deliver(step ? prompter.take(step) : AT_ONCE, () => {
      if (!this.listener) return
      this.land(event)
      this.listener.onBytes(encodeReply(reply))
    })
  }

  private land(event: EventId): void {
    if (this.travelling.delete(event)) this.run.recorder.end(event)
  }

  private deliver(permit: Permit, work: () => void): void {
    this.run.prompter.pass(this.incoming, permit, () => this.back.push(work, 0))
  }

  private hangUp(reason: CloseReason): void {
    if (this.lastWord && reason === 'closed') this.listener?.onBytes(this.lastWord)
    this.cutOff()
    this.tellClosed(reason)
  }

  private cutOff(): void {
    this.isOver = true
    for (const gate of [this.outgoing, this.incoming]) gate.drain()
    for (const pipe of [this.there, this.back]) pipe.dropAll()
    for (const event of this.travelling) this.run.recorder.end(event, 'lost')
    this.travelling.clear()
    this.socket?.destroy()
    this.run.onGone()
  }

  private tellClosed(reason: CloseReason): void {
    const { listener } = this
    this.listener = undefined
    listener?.onClose(reason)
  }
}
