import { Fifo } from '../../collections/fifo.ts'
import type { Controls } from '../../scenario/plan.ts'
import { MASTER_NAME, serverLanes } from '../../scenario/topology.ts'
import type { World } from '../../scenario/world.ts'
import type { Code } from '../code.ts'
import type { Address, Servers } from '../definition.ts'
import type { ClientProcess } from './process.ts'

/** Where code that was written for production looks for Redis. */
const USUAL_HOSTS = ['localhost', '127.0.0.1', '::1']
const USUAL_PORT = 6379

/** What the processes of one run share: a world, its servers' addresses, and the one thread on which they take turns. */
export class Machine {
  readonly world: World
  readonly code: Code
  readonly seed: number
  /** Set while processes have turns to take. Simulated time must not move until it settles. */
  working: Promise<void> | undefined
  /** How many connections and holds the run has had. */
  readonly counts = { connections: 0, holds: 0 }
  private readonly topology: Controls['topology']
  private readonly turns = new Fifo<ClientProcess>()

  constructor(code: Code, { world, topology, seed }: Controls) {
    this.code = code
    this.world = world
    this.topology = topology
    this.seed = seed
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

  /** Undefined for every address but those of the run's own servers. */
  serverAt({ host, port }: Address): string | undefined {
    const isUsual = USUAL_HOSTS.includes(host)
    if (isUsual && port === USUAL_PORT) return this.topology.nodes[0]!.name
    return serverLanes(this.topology).find(({ name }) => {
      const own = this.addressOf(name)
      return own.port === port && (own.host === host || (isUsual && USUAL_HOSTS.includes(own.host)))
    })?.name
  }

  /** Gives the process one turn, after those that are already due. */
  schedule(process: ClientProcess): void {
    this.turns.push(process)
    this.working ??= this.takeTurns()
  }

  /** Ends the whole run with this error, whatever the code catches. */
  abort(error: Error): void {
    this.world.after(0, () => {
      throw error
    })
  }

  private addressOf(server: string): Address {
    const [host, port] = this.world.addressOf(server)
    return { host, port: Number(port) }
  }

  private async takeTurns(): Promise<void> {
    while (this.turns.length > 0) await this.turns.shift()!.takeTurn()
    this.working = undefined
  }
}
