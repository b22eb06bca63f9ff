import { clientsOf, lanesOf, type Plan } from '../../scenario/plan.ts'
import { LIMITS } from '../../scenario/script/limits.ts'
import { serverLanes } from '../../scenario/topology.ts'
import type { Clock } from '../clock.ts'
import { idOf, type Addresses } from '../processes/config.ts'
import { Links } from './links.ts'
import { Proxy } from './proxy.ts'
import type { Traffic } from './quiet.ts'
import type { Ports } from '../processes/server-process.ts'
import { needsSourceAddresses } from '../staging.ts'

/** The network of a real run: a proxy for each port that a server listens on, and who is at which address. */
export class RealNetwork implements Addresses {
  readonly links: Links
  readonly traffic: Traffic = { sentBytes: 0, arrivals: 0 }
  /** The server that each port and each id belongs to. */
  readonly names = new Map<string, string>()
  private readonly plan: Plan
  private readonly fronts = new Map<string, { readonly data: Proxy; readonly bus?: Proxy }>()
  private readonly sources = new Map<string, string>()
  /** For each node, the last one that was told to MIGRATE to it. */
  private readonly migrators = new Map<string, string>()

  constructor(plan: Plan, clock: Clock, onError: (error: unknown) => void) {
    this.plan = plan
    const links = (this.links = new Links(clock))
    for (const { name: server } of serverLanes(plan.topology)) {
      const callerAt = (address: string | undefined): string =>
        [...this.sources].find(([, source]) => source === address)?.[0] ?? this.migrators.get(server) ?? ''
      const options = { server, clock, links, callerAt, onError }
      this.fronts.set(server, {
        data: new Proxy({ ...options, traffic: this.traffic }),
        bus: plan.topology.cluster && new Proxy(options),
      })
      this.names.set(idOf(server), server)
    }
    if (!needsSourceAddresses(plan)) return
    lanesOf(plan).forEach(({ name }, lane) =>
      this.sources.set(name, `127.0.${(lane + 2) >> 8}.${(lane + 2) & 255}`),
    )
  }

  /** Whether lag is holding back something that a client sent, or that was sent to one. */
  get delaysClients(): boolean {
    return this.links.movesAny(clientsOf(this.plan), LIMITS.patienceMs * 1000)
  }

  async reserve(): Promise<void> {
    for (const [server, { data, bus }] of this.fronts) {
      for (const proxy of bus ? [data, bus] : [data]) this.names.set(String(await proxy.reserve()), server)
    }
  }

  open(server: string, ports: Ports): void {
    const { data, bus } = this.frontOf(server)
    for (const port of Object.values(ports)) this.names.set(String(port), server)
    data.open(ports.data)
    bus?.open(ports.bus!)
  }

  dropServer(server: string): void {
    const { data, bus } = this.frontOf(server)
    data.refuse()
    bus?.refuse()
    for (const proxy of this.all()) proxy.dropHost(server)
  }

  resetClient(client: string): void {
    for (const proxy of this.all()) proxy.resetCaller(client)
  }

  close(): void {
    for (const proxy of this.all()) proxy.close()
  }

  proxyPort(server: string): number {
    return this.frontOf(server).data.port
  }

  busPort(server: string): number | undefined {
    return this.frontOf(server).bus?.port
  }

  sourceOf(host: string): string | undefined {
    return this.sources.get(host)
  }

  serverAt(port: string): string {
    const server = this.names.get(port)
    if (server === undefined) throw new Error(`Redis named port ${port}, where no server of this run listens`)
    return server
  }

  /** MIGRATE alone ignores `bind-source-addr`, so the target's proxy has to be told who is about to call. */
  expectMigration(from: string, toPort: string): void {
    const to = this.names.get(toPort)
    if (to !== undefined) this.migrators.set(to, from)
  }

  private all(): Proxy[] {
    return [...this.fronts.values()].flatMap(({ data, bus }) => (bus ? [data, bus] : [data]))
  }

  private frontOf(server: string): { readonly data: Proxy; readonly bus?: Proxy } {
    const front = this.fronts.get(server)
    if (!front) throw new Error(`No server is named ${server}`)
    return front
  }
}
