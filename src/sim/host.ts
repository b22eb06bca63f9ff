import { Fifo } from '../collections/fifo.ts'
import type { ExitCause } from '../faults/fault.ts'
import { Random } from '../random/random.ts'
import type { Recorder } from '../trace/recorder.ts'
import type { Network } from './network.ts'
import type { Scheduler } from './scheduler.ts'
import { Socket, type SocketListener } from './socket.ts'

// After less work than this, a message is recorded at once and just travels that much longer. It saves an event.
const BRIEF_WORK_US = 50
// Input that piles up for this long is taken in an event loop's order. Over less, the order of arrival will do.
const STALL_US = 10_000

interface Input {
  readonly work: () => unknown
  readonly from: Socket | 'timer' | undefined
}

interface Output {
  readonly send: () => void
  /** How far the work had come when it was sent. */
  readonly atUs: number
}

/**
 * How an event loop catches up. Its timers are overdue, so they run before it polls again. It then reads each ready
 * connection to the end. One that it has yet to accept is read only in the turn after, listening port by port.
 */
function inLoopOrder(inputs: readonly Input[]): Input[] {
  // Work that the process queued for itself marks the end of the turn before, which keeps its order.
  const firstIndex = inputs.findLastIndex(({ from }) => from === undefined) + 1
  const groups = new Map<Input['from'], Input[]>([['timer', []]])
  for (const input of inputs.slice(firstIndex)) {
    if (!groups.has(input.from)) groups.set(input.from, [])
    groups.get(input.from)!.push(input)
  }
  const ports: number[] = []
  const turnOf = (from: Input['from']): number => {
    if (from === 'timer' || from?.queuedAtPort === undefined) return 0
    return ports.indexOf(from.queuedAtPort) + 1 || ports.push(from.queuedAtPort)
  }
  const turns = [...groups].map(([from, group]) => ({ turn: turnOf(from), group }))
  turns.sort((one, other) => one.turn - other.turn)
  return [...inputs.slice(0, firstIndex), ...turns.flatMap(({ group }) => group)]
}

/** A machine with one single-threaded process: all that a server's code sees of the world. */
export class Host {
  readonly name: string
  readonly lane: number
  readonly network: Network
  readonly scheduler: Scheduler
  readonly recorder: Recorder
  readonly random: Random
  readonly sockets = new Set<Socket>()
  state: 'up' | 'paused' | 'down' = 'down'
  /** The run has been stopped for a look at it, so the process does only what it is asked to. */
  isFrozen = false
  /** How far this machine's wall clock is from the true time. Timers do not follow it. */
  clockOffsetUs = 0
  /** While this holds, every write to this machine's disk fails. */
  isDiskFull = false
  /** During long work that looks at its input now and then: when it will next have done so twice. */
  secondLookUs: number | undefined = undefined
  /** Set by a process that listens. Without it, connections are refused. */
  onAccept: ((socket: Socket) => SocketListener) | undefined
  /** What listens on any further port. */
  readonly otherPorts = new Map<number, (socket: Socket) => SocketListener>()
  /** Set by whatever keeps a disk on this host, which then forgets what it had not synced. */
  onPowerCut: (() => void) | undefined

  private readonly boot: (host: Host) => void
  private readonly inbox = new Fifo<Input>()
  private readonly outbox = new Fifo<Output>()
  /** The one socket that a blocked process reads, and its input. */
  private awaited: { readonly socket: Socket; readonly inbox: Fifo<Input> } | undefined
  private busyUntilUs = -Infinity
  private isWakeDue = false
  private hasStalled = false
  /** How much of the inbox has been put in order. What comes later waits behind it, so nobody starves. */
  private orderedCount = 0
  /** Rises at each crash, so that the dead process's timers do nothing. */
  private life = 0

  /** `boot` runs at each start. What it keeps outside the process that it builds survives a crash, as a disk does. */
  constructor(network: Network, name: string, boot: (host: Host) => void) {
    this.name = name
    this.network = network
    this.scheduler = network.scheduler
    this.recorder = network.recorder
    this.lane = this.recorder.laneOf(name)
    this.random = new Random(network.seed, `host ${name}`)
    this.boot = boot
  }

  get nowUs(): number {
    return this.scheduler.nowUs
  }

  /** The wall clock as the process reads it, after the work that it has done so far. */
  get unixUs(): number {
    return this.network.startUnixMs * 1000 + this.clockOffsetUs + this.freeAtUs
  }

  get unixMs(): number {
    return Math.floor(this.unixUs / 1000)
  }

  /** When the work in hand is done. */
  get freeAtUs(): number {
    return Math.max(this.scheduler.nowUs, this.busyUntilUs)
  }

  get isBlocked(): boolean {
    return this.awaited !== undefined
  }

  get isReady(): boolean {
    return this.isFree && !this.awaited && this.inbox.length === 0
  }

  get sendsAtOnce(): boolean {
    return this.outbox.length === 0 && this.busyUntilUs - this.scheduler.nowUs <= BRIEF_WORK_US
  }

  /** Work takes time: until it is done, input and timers wait, and what is sent does not leave. */
  spend(workUs: number): void {
    this.busyUntilUs = this.freeAtUs + Math.ceil(workUs)
    if (workUs < STALL_US) return
    this.hasStalled = true
    this.wakeWhenFree()
  }

  /** For work that was done ahead of the clock, and lets input in from `atUs` on. Gives back what it sent after that. */
  beFreeAt(atUs: number): Output[] {
    const sends = this.outbox.drain()
    for (const output of sends) if (output.atUs <= atUs) this.outbox.push(output)
    this.busyUntilUs = atUs
    this.isWakeDue = false
    this.wakeWhenFree()
    return sends.filter((output) => output.atUs > atUs)
  }

  /** A timer of this process. It waits while the process is paused or busy, and dies with it. */
  after(delayUs: number, run: () => void): void {
    const { life } = this
    this.scheduler.at(this.freeAtUs + delayUs, () => life === this.life && this.run(run, 'timer'))
  }

  connect(remote: string, listener: SocketListener, otherPort?: number): Socket {
    return Socket.dial(this, this.network.host(remote), listener, otherPort)
  }

  /** A blocking read: until `unblock`, all other input and all timers wait. Calling it again renews the timeout. */
  blockOn(socket: Socket, timeoutUs: number, onTimeout: () => void): void {
    const awaited = { socket, inbox: this.awaited?.inbox ?? new Fifo<Input>() }
    const isCurrent = (): boolean => this.awaited === awaited
    this.awaited = awaited
    this.scheduler.at(
      this.freeAtUs + timeoutUs,
      () => isCurrent() && this.run(() => isCurrent() && onTimeout(), socket),
    )
  }

  unblock(): void {
    this.awaited = undefined
    this.hasStalled = true
    this.wakeWhenFree()
  }

  /** Runs now if the process is free, and otherwise in its turn. */
  run(work: () => unknown, from?: Input['from']): void {
    if (this.isReady) work()
    else if (this.state !== 'down') {
      const inbox = from && from === this.awaited?.socket ? this.awaited.inbox : this.inbox
      inbox.push({ work, from })
      this.wakeWhenFree()
    }
  }

  sendWhenFree(send: () => void): void {
    this.outbox.push({ send, atUs: this.freeAtUs })
    this.wakeWhenFree()
  }

  start(): void {
    this.state = 'up'
    this.boot(this)
  }

  crash(): void {
    this.state = 'down'
    this.life++
    this.onAccept = this.awaited = this.secondLookUs = undefined
    this.otherPorts.clear()
    this.busyUntilUs = -Infinity
    this.isWakeDue = this.hasStalled = false
    this.orderedCount = 0
    this.inbox.drain()
    this.outbox.drain()
    for (const socket of this.sockets) socket.abort()
    this.sockets.clear()
  }

  /** The process ends of its own accord. */
  exit(cause: ExitCause = 'shutdown'): void {
    if (this.state === 'down') return
    this.crash()
    this.network.onExit?.(this.name, cause)
  }

  cutPower(): void {
    this.crash()
    this.onPowerCut?.()
  }

  /** Every connection is reset at both ends. None is left open by the time that the process hears of the first. */
  resetConnections(): void {
    const notices = [...this.sockets].map((socket) => socket.reset())
    this.sockets.clear()
    for (const notice of notices) this.run(notice)
  }

  /** The kernel still accepts connections and data for a stopped process. */
  pause(): void {
    this.state = 'paused'
  }

  resume(): void {
    this.state = 'up'
    this.hasStalled = true
    this.wakeWhenFree()
  }

  /**
   * Leaves the process idle where it stands, once its events have been dropped. The function that it returns gives back
   * what the process had yet to send, and to read from other servers, since a stream must have no gap.
   */
  freeze(): () => void {
    const sends = this.outbox.drain()
    const isFromServer = ({ from }: Input): boolean =>
      from instanceof Socket && this.network.servers.includes(from.remote.name)
    const inputs = this.inbox.drain().filter(isFromServer)
    this.isFrozen = true
    this.awaited = undefined
    this.busyUntilUs = -Infinity
    this.isWakeDue = this.hasStalled = false
    this.orderedCount = 0
    return () => {
      for (const { send } of sends) this.sendWhenFree(send)
      for (const { work, from } of inputs) this.run(work, from)
    }
  }

  private wakeWhenFree(): void {
    if (this.isWakeDue || this.state !== 'up') return
    this.isWakeDue = true
    const { life } = this
    this.scheduler.at(this.freeAtUs, () => life === this.life && this.wake())
  }

  private get isFree(): boolean {
    return this.state === 'up' && this.busyUntilUs <= this.nowUs
  }

  private get input(): Fifo<Input> {
    return this.awaited?.inbox ?? this.inbox
  }

  private takeInput(): Input {
    const { awaited, inbox } = this
    if (awaited) return awaited.inbox.shift()!
    if (this.hasStalled && this.orderedCount === 0) {
      for (const input of inLoopOrder(inbox.drain())) inbox.push(input)
      this.orderedCount = inbox.length
      this.hasStalled = false
    }
    if (this.orderedCount > 0) this.orderedCount--
    return inbox.shift()!
  }

  private wake(): void {
    while (this.isFree && this.outbox.length > 0) this.outbox.shift()!.send()
    while (this.isFree && this.input.length > 0) this.takeInput().work()
    this.isWakeDue = false
    if (this.isReady) this.hasStalled = false
    if (this.input.length + this.outbox.length > 0) this.wakeWhenFree()
  }
}
