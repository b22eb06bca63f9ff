import { Fifo } from '../../collections/fifo.ts'
import { Random } from '../../random/random.ts'
import type { FactType } from '../../trace/fact.ts'
import { REPORTER, type Place, type UncaughtOrigin } from '../code.ts'
import { EXITED, FAILED, STARTED } from '../facts.ts'
import { CodeProblem, missingModule, ModuleNotFound, placeBeside } from '../problem.ts'
import type { problemsEn } from '../problems.en.ts'
import type { Values } from '../../scenario/text/phrase.ts'
import { Blocking } from './blocking.ts'
import { Calls } from './calls.ts'
import { Allowance } from './limits.ts'
import type { Machine } from './machine.ts'

const MOST_MESSAGE_LETTERS = 2000
/** V8 quotes the code in some messages, as in `f(...).g is not a function`. */
const REPORTS = new RegExp(`${REPORTER}\\.\\w+\\(\\.\\.\\.\\)`, 'g')
/** How long a file, a name or a hash takes to come back from Node's thread pool. */
const BACKGROUND_US = 100

/** Anything can be thrown, and some of it cannot even be printed. */
function describe(error: unknown): string {
  try {
    const { name, message, code } = Object(error) as Partial<Error> & { code?: unknown }
    if (typeof message === 'string')
      return `${name ?? 'Error'}: ${message || (typeof code === 'string' ? code : '')}`.replace(/: $/, '')
    return typeof error === 'object' ? JSON.stringify(error) : String(error as string)
  } catch {
    return Object.prototype.toString.call(error)
  }
}

/** One life of one client. The stand-ins for timers, clocks and sockets are all built on this. */
export class ClientProcess {
  readonly name: string
  readonly lane: number
  readonly machine: Machine
  readonly random: Random
  readonly calls: Calls
  readonly blocking: Blocking
  /** What lets go of each thing that the process has open, when it ends. */
  readonly onEnd = new Set<() => void>()
  readonly allowance: Allowance = new Allowance(this)
  state: 'up' | 'paused' | 'down' = 'up'
  /** How far its wall clock is from the true time. */
  skewMs = 0
  /** Says whether a listener of the process's own took the error. */
  handlesUncaught: (error: unknown, origin: UncaughtOrigin, promise: unknown) => boolean = () => false
  /** Makes a callback run in its caller's asynchronous context, once the code has any. */
  keepContext = (work: () => void): (() => void) => work
  private readonly inbox = new Fifo<() => void>()
  /** After a stall, Node runs the timers that are due before it reads its sockets. */
  private readonly dueTimers = new Fifo<() => void>()
  /** Real work that the current turn began. Simulated time stands still until it is done. */
  private readonly background: Promise<unknown>[] = []
  private readonly startedUs: number
  private swap = (): void => {}

  constructor(machine: Machine, name: string, restarts: number) {
    this.machine = machine
    this.name = name
    this.lane = machine.world.recorder.laneOf(name)
    this.random = new Random(machine.seed, `process ${name} ${restarts}`)
    this.blocking = new Blocking(machine.world, () => this.goOn())
    this.calls = new Calls(machine)
    this.startedUs = machine.world.nowUs()
    this.note(STARTED, {})
  }

  get uptimeUs(): number {
    return this.blocking.readClockUs() - this.startedUs
  }

  /** Whether a stand-in has begun real work, which the simulation waits for. */
  get hasBackground(): boolean {
    return this.background.length > 0
  }

  get unixMs(): number {
    return Math.floor(this.machine.world.startUnixMs + this.blocking.readClockUs() / 1000) + this.skewMs
  }

  /** Whatever the code does to the world goes through this. It happens at once, unless the code has blocked in this turn. */
  act(effect: () => void): void {
    if (this.state === 'down') effect()
    else this.blocking.act(effect)
  }

  /** Code can run on to the end of its turn after `process.exit`, and none of that counts. */
  note<Fields>(type: FactType<Fields>, fields: NoInfer<Fields>): void {
    if (this.state !== 'down') this.act(() => this.machine.world.recorder.note(this.lane, type, fields))
  }

  /** The only way into the user's code. The work waits while the process is paused, and is dropped when it ends. */
  enqueue(work: () => void, queue: Fifo<() => void> = this.inbox): void {
    if (this.state === 'down') return
    queue.push(work)
    if (this.state === 'up') this.machine.schedule(this)
  }

  /** A timer. It takes no turn if it is no longer wanted by then. */
  after(delayUs: number, work: () => void, isWanted?: () => boolean): void {
    if (this.state === 'down') return
    this.machine.onTimer?.(delayUs / 1000)
    this.allowance.noticeTimer()
    this.machine.world.after(
      this.blocking.aheadUs + delayUs,
      () => isWanted?.() === false || this.enqueue(work, this.dueTimers),
    )
  }

  /** Calls back as Node's thread pool would, and always after the same simulated time, however long `realWork` takes. */
  afterBackground(work: () => void, realWork?: Promise<unknown>): void {
    if (realWork) this.background.push(realWork.catch(() => {}))
    const inContext = this.keepContext(work)
    this.machine.world.after(this.blocking.aheadUs + BACKGROUND_US, () => this.enqueue(inContext))
  }

  /** From within a turn: calls `swap` now, and then as each turn ends and as the next begins. */
  onTurn(swap: () => void): void {
    this.swap = swap
    swap()
  }

  async takeTurn(): Promise<void> {
    await this.machine.code.turn(
      this,
      () => {
        this.swap()
        if (this.state === 'up' && !this.blocking.isBlocked)
          (this.dueTimers.shift() ?? this.inbox.shift())?.()
      },
      (error, origin, promise) =>
        this.state === 'down' ||
        this.handlesUncaught(error, origin, promise) ||
        this.fail(error, false, promise),
    )
    this.swap()
    this.blocking.endTurn()
    if (this.background.length > 0) {
      await Promise.all(this.background)
      this.background.length = 0
    }
  }

  pause(): void {
    if (this.state === 'up') this.state = 'paused'
  }

  resume(): void {
    if (this.state !== 'paused') return
    this.state = 'up'
    this.goOn()
  }

  /** After a pause, or after the code has blocked. */
  private goOn(): void {
    if (this.state !== 'up') return
    this.blocking.catchUp()
    if (this.blocking.isBlocked) return
    for (let count = this.inbox.length + this.dueTimers.length; count > 0; count--)
      this.machine.schedule(this)
  }

  /** `promise` is the one that the error rejected. */
  fail(error: unknown, isAssertion = false, promise?: unknown): void {
    const { code } = this.machine
    // What is not installed is no finding about the code.
    if (error instanceof ModuleNotFound && this.state !== 'down')
      this.machine.abort(missingModule(error.specifier, this.placeToShow(error)))
    const [stacked, met] = [code.placeOf(error), this.calls.placeOfError(error, promise)]
    // A socket's error has the stack of the code that connected, which says less than the call that it failed.
    const place = 'syscall' in Object(error) ? (met ?? stacked) : (stacked ?? met)
    this.note(FAILED, {
      isAssertion,
      message: code.portable(describe(error)).replace(REPORTS, '(...)').trim().slice(0, MOST_MESSAGE_LETTERS),
      ...(place ?? { file: code.name }),
    })
    this.act(() => this.end())
  }

  exit(code: number): void {
    this.note(EXITED, { code, ...this.calls.place })
    this.act(() => this.end())
  }

  /** The code asked for what a simulation cannot give. That ends the run, and this throws so that the code goes no further. */
  refuse(key: keyof typeof problemsEn, values: Values, origin: Error = new Error(), setting?: string): never {
    const problem = new CodeProblem(key, values, this.placeToShow(origin, setting))
    if (this.state !== 'down') this.machine.abort(problem)
    throw problem
  }

  /** The user's own line in an error's stack, or else the one that gave `setting`, as a message names it. */
  placeToShow(origin: unknown, setting?: string): Place {
    const { code } = this.machine
    const place =
      code.placeOf(origin) ?? this.calls.place ?? (setting ? this.calls.placeOfSetting(setting) : undefined)
    return placeBeside(code.path, place ?? { file: code.name })
  }

  end(): void {
    if (this.state === 'down') return
    this.state = 'down'
    this.inbox.drain()
    this.dueTimers.drain()
    this.blocking.drop()
    for (const letGo of this.onEnd) letGo()
    this.onEnd.clear()
  }
}
