import type { NodeFault } from '../faults/fault.ts'
import type { Reply } from '../resp/reply.ts'
import { lanesOf, type Plan } from '../scenario/plan.ts'
import { serverLanes } from '../scenario/topology.ts'
import type { Details } from '../trace/events.ts'
import type { Clock } from './clock.ts'
import { nodeConfig, sentinelConfig, sentinelId, type Addresses } from './config.ts'
import { CONFINEMENT } from './confinement.ts'
import { Links } from './links.ts'
import { nodeLogReader } from './node-log.ts'
import { Proxy } from './proxy.ts'
import { replicasInSync, sentinelsInTouch, type Ask } from './readiness.ts'
import { RespSocket } from './resp-socket.ts'
import { parseSentinelEvent } from './sentinel-log.ts'
import { ServerProcess } from './server-process.ts'
import { SetupError } from './setup-error.ts'
import { needsProxies, needsSourceAddresses } from './staging.ts'
import { Workspace } from './workspace.ts'

const CPU_SAMPLE_MS = 20

export interface ServersOptions {
  readonly binary: string
  readonly clock: Clock
  readonly onEvent: (sentinel: string, event: Details['log']) => void
  readonly onError: (error: unknown) => void
}

/** A plan's servers as real processes, each behind its proxy, and what faults do to them. */
export class Servers implements Addresses {
  readonly names = new Map<string, string>()
  private readonly plan: Plan
  private readonly options: ServersOptions
  private readonly workspace = new Workspace()
  private readonly links: Links
  private readonly processes = new Map<string, ServerProcess>()
  private readonly proxies: Proxy[] = []
  private readonly proxyPorts = new Map<string, number>()
  private readonly sources = new Map<string, string>()
  private restarts: Promise<unknown> = Promise.resolve()
  private sampling: NodeJS.Timeout | undefined

  constructor(plan: Plan, options: ServersOptions) {
    this.plan = plan
    this.options = options
    this.links = new Links(options.clock)
    if (!needsSourceAddresses(plan)) return
    lanesOf(plan).forEach(({ name }, lane) =>
      this.sources.set(name, `127.0.${(lane + 2) >> 8}.${(lane + 2) & 255}`),
    )
  }

  /** Masters, then replicas, then Sentinels: in any other order they find each other seconds later. */
  async start(): Promise<void> {
    const { topology } = this.plan
    const { nodes, sentinels } = topology
    await Promise.all(serverLanes(topology).map(({ name }) => this.addProxy(name)))
    const confinement = this.plan.directed ? CONFINEMENT : []
    for (const node of nodes)
      await this.addProcess(node.name, [...nodeConfig(node, this), ...confinement], false)
    await replicasInSync(topology, this.ask)
    if (!sentinels) return
    for (const name of sentinels.names) {
      await this.addProcess(name, sentinelConfig(name, sentinels, topology, this), true)
    }
    await sentinelsInTouch(topology, this.ask)
  }

  /** From now on, reports the longest that any server has been kept waiting for a core. */
  watchCpuWaits(onWait: (waitMs: number, sinceMs: number) => void): void {
    const { clock } = this.options
    const takeWaitMs = (): number =>
      Math.max(...[...this.processes.values()].map((server) => server.takeCpuWaitMs()))
    const sample = (): void => {
      const waitMs = takeWaitMs()
      onWait(waitMs, Math.max(0, clock.nowUs() / 1000 - waitMs - CPU_SAMPLE_MS))
    }
    takeWaitMs()
    this.sampling = setInterval(() => clock.enter(sample), CPU_SAMPLE_MS)
  }

  async close(): Promise<void> {
    clearInterval(this.sampling)
    for (const server of this.processes.values()) server.crash()
    for (const proxy of this.proxies) proxy.close()
    await this.workspace.close()
  }

  proxyPort(server: string): number {
    const port = this.proxyPorts.get(server)
    if (port === undefined) throw new Error(`No server is named ${server}`)
    return port
  }

  sourceOf(host: string): string | undefined {
    return this.sources.get(host)
  }

  clientPort(server: string): number {
    return (needsProxies(this.plan) ? undefined : this.process(server).port) ?? this.proxyPort(server)
  }

  /** Of the servers that run, once those that are restarting listen again. */
  async listeningPorts(): Promise<number[]> {
    await this.restarts
    return [...this.processes.values()].flatMap(({ port, isPaused }) => (port && !isPaused ? [port] : []))
  }

  serverAt(port: number): string {
    for (const [name, proxyPort] of this.proxyPorts) if (proxyPort === port) return name
    throw new Error(`Redis named port ${port}, where no server of this run listens`)
  }

  inject(fault: NodeFault): void {
    switch (fault.kind) {
      case 'crash':
        this.process(fault.target).crash()
        return this.proxies.forEach((proxy) => proxy.dropHost(fault.target))
      case 'restart':
        this.restarts = Promise.all([
          this.restarts,
          this.process(fault.target).start().catch(this.options.onError),
        ])
        return
      case 'pause':
      case 'resume':
        return this.process(fault.target).setPaused(fault.kind === 'pause')
      case 'partition':
        for (const outside of this.processes.keys()) {
          if (!fault.nodes.includes(outside)) fault.nodes.forEach((inside) => this.links.cut(inside, outside))
        }
        return
      case 'lag':
        return this.links.lag(fault.from, fault.to, fault.delayMs)
      case 'heal':
        return this.links.heal()
    }
  }

  private process(name: string): ServerProcess {
    const server = this.processes.get(name)
    if (!server) throw new Error(`No server is named ${name}`)
    return server
  }

  private async addProxy(server: string): Promise<void> {
    const proxy = new Proxy({
      server,
      clock: this.options.clock,
      links: this.links,
      serverPort: () => this.processes.get(server)?.port,
      callerAt: (address) => [...this.sources].find(([, source]) => source === address)?.[0] ?? '',
    })
    this.proxies.push(proxy)
    await proxy.listen()
    this.proxyPorts.set(server, proxy.port)
    this.names.set(String(proxy.port), server).set(sentinelId(server), server)
  }

  private addProcess(name: string, config: string[], isSentinel: boolean): Promise<void> {
    const { binary, clock, onEvent, onError } = this.options
    const readNodeLine = nodeLogReader(name, this.names)
    const onLogLine = (line: string): void => {
      const event = isSentinel ? parseSentinelEvent(line, this.proxyPorts) : readNodeLine(line)
      if (event) clock.enter(() => onEvent(name, event))
    }
    const server = new ServerProcess(this.workspace, {
      name,
      binary,
      config,
      isSentinel,
      onLogLine,
      onDeath: onError,
    })
    this.processes.set(name, server)
    return server.start()
  }

  private readonly ask: Ask = (server, ...commands) =>
    new Promise<Reply>((resolve, reject) => {
      let left = commands.length
      const socket = new RespSocket(this.options.clock, this.proxyPort(server), {
        onReply: (reply) => {
          if (--left > 0) return
          socket.close()
          resolve(reply)
        },
        onClose: () => reject(new SetupError(`${server} hung up while the servers were starting.`)),
      })
      for (const command of commands) socket.send(command)
    })
}
