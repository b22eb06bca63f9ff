import { randomInt } from 'node:crypto'
import type { Socket } from 'node:net'
import type { Fault, TimedFault } from '../../faults/fault.ts'
import type { Recorded } from '../../model/session/record.ts'
import { Session, type SessionOptions } from '../../model/session/session.ts'
import { InputError } from '../../scenario/input-error.ts'
import { notesOnConfigSet } from '../../source/config/notes.ts'
import { UsageError } from '../choices.ts'
import { bridge } from './bridge.ts'
import { aim, expectedClients, labelOf, refusalOf, type TypedFault } from './faults.ts'
import { Ports } from './ports.ts'
import { WallClock } from './wall-clock.ts'

/** The announcements that the terminal passes on. `by` made it, and it concerns `about`. */
const NEWS: Readonly<Record<string, (by: string, about: string) => string>> = {
  'endless-script': (by) =>
    `A script on ${by} has passed Faultline's limit on steps, and is taken to be endless.`,
  '+sdown': (by, about) => `${by} takes ${about} to be down.`,
  '+tilt': (by) => `${by} distrusts its clock, and does nothing for 30 s (TILT).`,
  '+elected-leader': (by) => `${by} leads a failover.`,
  '+promoted-slave': (by, about) => `Failover: ${by} has promoted ${about} to master.`,
  '+switch-master': (by, about) => `${by} tells its subscribers that the master is ${about}.`,
  '+convert-to-slave': (by, about) => `${by} tells ${about} to become a replica.`,
  '-failover-abort-not-elected': (by) => `${by} gives up a failover: it was not elected.`,
  '-failover-abort-no-good-slave': (by) => `${by} gives up a failover: no replica is fit for it.`,
  'cluster-election': (by) => `${by} asks for votes to replace its master.`,
  'cluster-promoted': (by) => `Failover: ${by} is now a master, with its old master's slots.`,
  'cluster-down': (by) => `${by} takes the cluster to be down.`,
  'cluster-ok': (by) => `${by} takes the cluster to be up.`,
}

export interface ServiceOptions extends Pick<SessionOptions, 'topology' | 'lua' | 'isRecorded'> {
  readonly schedule: readonly TimedFault[]
  /** Hears what happens, a line at a time. */
  readonly say: (line: string) => void
  readonly complain: (line: string) => void
  /** Clients have shut every server down. */
  readonly onOver: () => void
}

/** The mistakes that a user is told of, and that do not end the service. */
export function messageOfMistake(error: unknown): string {
  if (error instanceof InputError || error instanceof UsageError) return error.message
  throw error
}

/** A session of the model on loopback ports and the wall clock. It starts at the first connection or fault. */
export class Service {
  readonly ports = new Ports((server, tcp) => this.accept(server, tcp))
  private readonly options: ServiceOptions
  private running: { readonly session: Session; readonly clock: WallClock } | undefined
  private firstConnectionUs: number | undefined
  /** The faults that wait for the first connection. */
  private readonly waiting: TimedFault[]

  constructor(options: ServiceOptions) {
    this.options = options
    this.waiting = [...options.schedule]
  }

  /** Throws an `InputError` or a `UsageError` if it can already tell that the fault makes no sense. */
  add({ fault, time }: TypedFault): void {
    const { session, clock } = this.start()
    const { scheduler, servers } = session.network
    clock.act(() => {
      if (!time) return this.strike(fault)
      aim(fault, servers, [...session.clients, ...expectedClients(fault)])
      const fromUs = time.isFromNow ? scheduler.nowUs : this.firstConnectionUs
      if (fromUs === undefined) {
        this.waiting.push({ ...fault, atMs: time.ms })
        return this.tell(`${labelOf(fault)} waits for the first connection.`)
      }
      const atUs = fromUs + time.ms * 1000
      if (atUs <= scheduler.nowUs) return this.strike(fault)
      this.strikeAt(atUs, fault)
      this.tell(`${labelOf(fault)} is due at ${secondsOf(atUs)}.`)
    })
  }

  finish(): Recorded {
    const { session, clock } = this.start()
    clock.act(() => {})
    return session.record.finish()
  }

  get startUnixMs(): number {
    return this.start().session.network.startUnixMs
  }

  private start(): { readonly session: Session; readonly clock: WallClock } {
    if (this.running) return this.running
    const { topology, lua, isRecorded } = this.options
    const { addresses } = this.ports
    const [startMs, startUnixMs] = [performance.now(), Date.now()]
    const session = new Session(
      { topology, lua, isRecorded, addresses, seed: randomInt(2 ** 32), startUnixMs },
      {
        onClient: (name) => this.tell(`A client named "${name}" is here.`),
        onCommand: (command) => notesOnConfigSet(command, 'en').forEach((note) => this.tell(note)),
        onFault: (fault) => this.onFault(fault),
        onLog: (server, name, about = server) => NEWS[name] && this.tell(NEWS[name](server, about)),
        onFull: () => this.tell('The record is full, so the saved run ends here. The servers go on.'),
      },
    )
    return (this.running = { session, clock: new WallClock(session.network.scheduler, startMs) })
  }

  private accept(server: string, tcp: Socket): void {
    const isFirstOfAll = !this.running
    const { session, clock } = this.start()
    clock.act(() => {
      if (this.firstConnectionUs === undefined) {
        this.firstConnectionUs = isFirstOfAll ? 0 : session.network.scheduler.nowUs
        for (const { atMs, ...fault } of this.waiting)
          this.strikeAt(this.firstConnectionUs + atMs * 1000, fault)
      }
      bridge(tcp, (listener) => session.connect(server, listener), clock.act)
    })
  }

  private strikeAt(atUs: number, fault: Fault): void {
    this.start().session.network.scheduler.at(atUs, () => {
      try {
        this.strike(fault)
      } catch (error) {
        this.options.complain(`Skipped ${messageOfMistake(error)}`)
      }
    })
  }

  private strike(typed: Fault): void {
    const { session } = this.start()
    const { servers } = session.network
    const fault = aim(typed, servers, [...session.clients])
    const nonsense = session.inject(fault)
    if (nonsense) throw refusalOf(fault, nonsense, [...servers, ...session.clients])
  }

  private onFault(fault: Fault): void {
    const what = `Fault: ${labelOf(fault)}.`
    if (fault.kind !== 'crash' && fault.kind !== 'power-cut' && fault.kind !== 'restart')
      return this.tell(what)
    const { target } = fault
    const { port } = this.ports.addresses.get(target)!
    if (fault.kind === 'restart') {
      this.ports.reopen(target, () =>
        this.options.complain(
          `Another program has taken port ${port}. ${target} will listen once it is free.`,
        ),
      )
      return this.tell(`${what} Port ${port} opens again.`)
    }
    this.ports.close(target)
    const cause = 'isShutdown' in fault ? `${target} shuts down, as a client told it to.` : what
    this.tell(`${cause} Port ${port} refuses connections.`)
    if (this.start().session.isOver) setImmediate(this.options.onOver)
  }

  private tell(news: string): void {
    this.options.say(`${secondsOf(this.start().session.network.scheduler.nowUs).padStart(10)}  ${news}`)
  }
}

function secondsOf(us: number): string {
  return `${(us / 1e6).toFixed(3)} s`
}
