import { Fifo } from '../../collections/fifo.ts'
import { modelAddressOf } from '../../model/model-world.ts'
import type { Controls } from '../../scenario/plan.ts'
import { MASTER_NAME, serverLanes } from '../../scenario/topology.ts'
import type { World } from '../../scenario/world.ts'
import type { Code } from '../code.ts'
import type { Address, Servers } from '../definition.ts'
import { supervisor } from './limits.ts'
import type { ClientProcess } from './process.ts'

/** Where code that was written for production looks for Redis. */
const USUAL_HOSTS = ['localhost', '127.0.0.1', '::1']
const USUAL_PORT = 6379
/** The servers' names resolve to addresses in here, which no real network routes. */
const SERVER_SUBNET = '127.63.79'

/** What the processes of one run share: a world, its servers' addresses, and the one thread on which they take turns. */
export class Machine {
  readonly world: World
  readonly code: Code
  readonly seed: number
  readonly onTimer: Controls['onTimer']
  readonly faults: Controls['faults']
  /** Set while processes have turns to take. Simulated time must not move until it settles. */
  working: Promise<void> | undefined
  isAborted = false
  /** How many connections, holds and calls the run has had. */
  readonly counts = { connections: 0, holds: 0, calls: 0 }
  private readonly topology: Controls['topology']
  private readonly serverNames: readonly string[]
  private readonly turns = new Fifo<ClientProcess>()

  constructor(code: Code, { world, topology, seed, faults, onTimer }: Controls) {
    this.code = code
    this.world = world
    this.topology = topology
    this.serverNames = serverLanes(topology).map(({ name }) => name)
    this.seed = seed
    this.onTimer = onTimer
    this.faults = faults
  }

  /** A new copy for each process, since libraries reorder what they are given. */
  servers(): Servers {
    const { nodes, sentinels } = this.topology
    return {
      master: this.addressOf(nodes[0]!.name),
      nodes: nodes.map(({ name }) => this.addressOf(name)),
      sentinels: (sentinels?.names ?? []).map((name) => this.addressOf(name)),
      masterName: MASTER_NAME,
    }
  }

  /** What a host's name resolves to. Undefined for every host but this one and the run's own servers. */
  ipOf(host: string): string | undefined {
    const name = host.toLowerCase()
    if (USUAL_HOSTS.includes(name)) return name === 'localhost' ? '127.0.0.1' : name
    const ips = this.serverNames.map((_, at) => `${SERVER_SUBNET}.${at + 1}`)
    return ips.find((ip, at) => name === ip || name === this.serverNames[at])
  }

  /** Undefined for every address but those of the run's own servers. In both worlds, a server also goes by its name. */
  serverAt({ host, port }: Address): string | undefined {
    const ip = this.ipOf(host)
    if (ip === undefined) return undefined
    const isHere = USUAL_HOSTS.includes(ip)
    if (isHere && port === USUAL_PORT) return this.topology.nodes[0]!.name
    return this.serverNames.find((name) => {
      const own = this.addressOf(name)
      if (isHere) return USUAL_HOSTS.includes(own.host) && own.port === port
      return this.ipOf(name) === ip && (own.port === port || Number(modelAddressOf(name)[1]) === port)
    })
  }

  /** The server that a process means by this address. Any other address ends the run, at the line of `origin`. */
  reach(process: ClientProcess, address: Address, origin: Error): string {
    const { host, port } = address
    const setting = this.ipOf(host) === undefined ? host : String(port)
    return (
      this.serverAt(address) ?? process.refuse('other-host', { address: `${host}:${port}` }, origin, setting)
    )
  }

  /** Gives the process one turn, after those that are already due. */
  schedule(process: ClientProcess): void {
    this.turns.push(process)
    this.working ??= this.takeTurns()
  }

  /** Ends the whole run with this error, whatever the code catches. */
  abort(error: Error): void {
    this.isAborted = true
    this.world.after(0, () => {
      throw error
    })
  }

  private addressOf(server: string): Address {
    const [host, port] = this.world.addressOf(server)
    return { host, port: Number(port) }
  }

  private async takeTurns(): Promise<void> {
    while (this.turns.length > 0) {
      const process = this.turns.shift()!
      process.allowance.countTurn()
      supervisor?.onTurn(process)
      await process.takeTurn()
      supervisor?.onTurn()
    }
    this.working = undefined
  }
}
