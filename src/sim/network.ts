import type { ExitCause, Fault } from '../faults/fault.ts'
import { Random } from '../random/random.ts'
import type { ModelLimit } from '../resp/limits.ts'
import type { Lane } from '../trace/events.ts'
import { Recorder } from '../trace/recorder.ts'
import { Host } from './host.ts'
import { Link, type Latency } from './link.ts'
import { Scheduler } from './scheduler.ts'

/** 2027-01-01 00:00 UTC. */
export const DEFAULT_START_UNIX_MS = 1_798_761_600_000
const DATA_CENTRE_LATENCY: Latency = { leastUs: 100, mostUs: 200 }

export interface Address {
  readonly host: string
  readonly port: number
}

export interface NetworkOptions {
  readonly seed: number
  readonly lanes: readonly Lane[]
  /** The wall clock at time 0. */
  readonly startUnixMs?: number
  /** The clock begins this long before time 0, for servers to start up unrecorded. */
  readonly warmUpUs?: number
  readonly bucketUs?: number
  /** Of the links between clients and servers. */
  readonly clientLatency?: Latency
  /** For servers that share one machine with their clients: where each listens, by its name. */
  readonly addresses?: ReadonlyMap<string, Address>
  readonly keepsNothing?: boolean
}

/** One simulation: its clock, its trace, its hosts, the links between them, and what faults do to those. */
export class Network {
  readonly seed: number
  readonly startUnixMs: number
  readonly scheduler: Scheduler
  readonly recorder: Recorder
  readonly servers: readonly string[]
  readonly addresses: ReadonlyMap<string, Address>
  onExit: ((host: string, cause: ExitCause) => void) | undefined
  /** Hears that a server has passed a limit of the model, however that server goes on. */
  onLimit: ((limit: ModelLimit) => void) | undefined
  /** False where the ranges of a scenario's parameters bound the data, in place of the model's limit. */
  limitsData = true
  private readonly clientLatency: Latency
  private readonly hosts = new Map<string, Host>()
  private readonly links = new Map<string, Link>()

  constructor(options: NetworkOptions) {
    const { lanes, bucketUs, keepsNothing } = options
    const scheduler = new Scheduler(0 - (options.warmUpUs ?? 0))
    this.seed = options.seed
    this.startUnixMs = options.startUnixMs ?? DEFAULT_START_UNIX_MS
    this.clientLatency = options.clientLatency ?? DATA_CENTRE_LATENCY
    this.addresses = options.addresses ?? new Map()
    this.scheduler = scheduler
    this.recorder = new Recorder({ lanes, bucketUs, keepsNothing, nowUs: () => scheduler.nowUs })
    this.servers = lanes
      .filter(({ kind }) => kind !== 'client' && kind !== 'database')
      .map(({ name }) => name)
  }

  /** Adds a host, which is down until it is started. */
  add(name: string, boot: (host: Host) => void = () => {}): Host {
    const host = new Host(this, name, boot)
    this.hosts.set(name, host)
    return host
  }

  has(name: string): boolean {
    return this.hosts.has(name)
  }

  host(name: string): Host {
    const host = this.hosts.get(name)
    if (!host) throw new Error(`No host is named ${name}`)
    return host
  }

  link(from: Host, to: Host): Link {
    const name = `link ${from.name} ${to.name}`
    let link = this.links.get(name)
    if (link) return link
    const isOfServers = this.servers.includes(from.name) && this.servers.includes(to.name)
    link = new Link(isOfServers ? DATA_CENTRE_LATENCY : this.clientLatency, new Random(this.seed, name))
    this.links.set(name, link)
    return link
  }

  inject(fault: Fault): void {
    switch (fault.kind) {
      case 'crash':
        return this.host(fault.target).crash()
      case 'power-cut':
        return this.host(fault.target).cutPower()
      case 'restart':
        return this.host(fault.target).start()
      case 'pause':
        return this.host(fault.target).pause()
      case 'resume':
        return this.host(fault.target).resume()
      case 'partition':
        return this.partition(fault.nodes)
      case 'lag':
        this.link(this.host(fault.from), this.host(fault.to)).lagUs = fault.delayMs * 1000
        return
      case 'reset':
        return this.reset(this.host(fault.target))
      case 'skew':
        this.host(fault.target).clockOffsetUs = fault.offsetMs * 1000
        return
      case 'disk-full':
        this.host(fault.target).isDiskFull = true
        return
      case 'heal':
        for (const host of this.hosts.values()) host.isDiskFull = false
        for (const link of this.links.values()) link.heal()
    }
  }

  private reset(target: Host): void {
    // The target has forgotten a connection that it closed, but replies may still be on their way over it.
    for (const { sockets } of this.hosts.values())
      for (const socket of sockets) if (socket.remote === target && !socket.isOpen) socket.discard()
    target.resetConnections()
  }

  private partition(names: readonly string[]): void {
    const others = this.servers.filter((name) => !names.includes(name)).map((name) => this.host(name))
    for (const inside of names.map((name) => this.host(name))) {
      for (const outside of others) this.link(inside, outside).isCut = this.link(outside, inside).isCut = true
    }
  }
}
