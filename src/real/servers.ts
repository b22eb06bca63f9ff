import { randomUUID } from 'node:crypto'
import type { ExitCause, Fault } from '../faults/fault.ts'
import type { Reply } from '../resp/reply.ts'
import { logIns, passwordOf } from '../scenario/passwords.ts'
import { filledDisks } from '../scenario/obstacle.ts'
import type { Plan } from '../scenario/plan.ts'
import { cause } from '../scenario/text/cause.ts'
import type { Condition, Details } from '../trace/events.ts'
import { LIBRARY_COMMANDS } from './confinement/allow-lists.ts'
import { allowanceMiB } from './confinement/memory-limit.ts'
import type { Clock } from './clock.ts'
import { clusterTable, nodeConfig, overridingConfig, sentinelConfig } from './processes/config.ts'
import { nodeConfinement, sentinelConfinement } from './confinement/acl.ts'
import { nodeLogReader, parseCondition, parseSentinelEvent } from './processes/log-events.ts'
import { RealNetwork } from './network/real-network.ts'
import { untilQuiet, watchBusy } from './network/quiet.ts'
import { clusterInTouch, replicasInSync, sentinelsInTouch, type Ask } from './processes/readiness.ts'
import { RespSocket } from './network/resp-socket.ts'
import { ServerProcess, type ServerOptions } from './processes/server-process.ts'
import { SetupError } from './setup-error.ts'
import { needsProxies } from './staging.ts'
import { Workspace } from './processes/workspace.ts'

const CPU_SAMPLE_MS = 20

export interface ServersOptions {
  readonly binary: string
  readonly clock: Clock
  readonly onEvent: (server: string, event: Details['log']) => void
  readonly onCondition: (server: string, name: Condition, holds: boolean) => void
  readonly onError: (error: unknown) => void
}

/** A plan's servers as real processes, each behind its proxy, and what faults do to them. */
export class Servers {
  readonly network: RealNetwork
  onExit: ((server: string, cause: ExitCause) => void) | undefined
  private readonly plan: Plan
  private readonly options: ServersOptions
  private readonly workspace: Workspace
  private readonly processes = new Map<string, ServerProcess>()
  /** For each node that has been busy, the way to ask whether it still is. */
  private readonly busyProbes = new Map<string, () => void>()
  private readonly isProxied: boolean
  private sampling: NodeJS.Timeout | undefined

  constructor(plan: Plan, options: ServersOptions) {
    this.plan = plan
    this.options = options
    this.network = new RealNetwork(plan, options.clock, options.onError)
    this.isProxied = needsProxies(plan)
    this.workspace = new Workspace()
  }

  /** Masters, then replicas, then Sentinels: in any other order they find each other seconds later. */
  async start(): Promise<void> {
    const { network, ask } = this
    const { topology, confinement } = this.plan
    const { nodes, sentinels, cluster } = topology
    const password = randomUUID()
    const extra = this.plan.processes ? LIBRARY_COMMANDS : []
    await network.reserve()
    for (const node of nodes) {
      const confining = confinement ? nodeConfinement(confinement, node, topology, password, extra) : []
      const config = [...nodeConfig(node, topology, network), ...confining]
      const table = cluster && clusterTable(node.name, topology, network)
      await this.addProcess({ name: node.name, config, clusterTable: table, isSentinel: false })
    }
    await replicasInSync(topology, ask)
    if (cluster) await clusterInTouch(topology, ask)
    if (!sentinels) return
    for (const name of sentinels.names) {
      const config = sentinelConfig(name, sentinels, topology, network)
      if (confinement) config.push(...sentinelConfinement(password, extra))
      await this.addProcess({ name, config, isSentinel: true })
    }
    await sentinelsInTouch(topology, ask)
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
    this.network.close()
    await this.workspace.close()
  }

  uptimeMs(server: string): number {
    return Math.round(performance.now() - this.process(server).listeningSinceMs)
  }

  clientPort(server: string): number {
    return (this.isProxied ? undefined : this.process(server).port) ?? this.network.proxyPort(server)
  }

  untilQuiet(): Promise<void> {
    const { network, processes, options } = this
    return untilQuiet(
      network.traffic,
      () => {
        // Otherwise a run could end before the next poll, with a finished script still on record as running.
        for (const probe of this.busyProbes.values()) probe()
        return Promise.all([...processes.values()].map((server) => server.nextTurn()))
      },
      () => !options.clock.isStopped && network.delaysClients,
    )
  }

  inject(fault: Fault): void {
    const { links } = this.network
    switch (fault.kind) {
      case 'crash':
        this.process(fault.target).crash()
        return this.network.dropServer(fault.target)
      case 'power-cut':
      case 'skew':
        throw new Error(`A ${fault.kind} cannot be staged on real processes`)
      case 'disk-full':
        return this.process(fault.target).setDiskFull(true)
      case 'reset':
        return this.network.resetClient(fault.target)
      case 'restart':
        return void this.process(fault.target).start().catch(this.options.onError)
      case 'pause':
      case 'resume':
        return this.process(fault.target).setPaused(fault.kind === 'pause')
      case 'partition':
        for (const outside of this.processes.keys()) {
          if (!fault.nodes.includes(outside)) fault.nodes.forEach((inside) => links.cut(inside, outside))
        }
        return
      case 'lag':
        return links.lag(fault.from, fault.to, fault.delayMs)
      case 'heal':
        for (const server of this.processes.values()) server.setDiskFull(false)
        return links.heal()
    }
  }

  configure(node: string, name: string, value: string): void {
    this.process(node).addConfig(overridingConfig(name, value))
  }

  /** A replica that panics would first spend seconds on its crash report. */
  private bury(server: string): void {
    this.inject({ kind: 'crash', target: server })
    this.onExit?.(server, 'disk-full')
  }

  private process(name: string): ServerProcess {
    const server = this.processes.get(name)
    if (!server) throw new Error(`No server is named ${name}`)
    return server
  }

  private addProcess(
    spec: Pick<ServerOptions, 'name' | 'config' | 'clusterTable' | 'isSentinel'>,
  ): Promise<void> {
    const { name, isSentinel } = spec
    const { binary, clock, onEvent, onCondition, onError } = this.options
    const { names } = this.network
    const readNodeLine = nodeLogReader(name, names)
    const server = new ServerProcess(this.workspace, {
      ...spec,
      binary,
      allowanceMiB: this.plan.confinement && allowanceMiB(this.plan.topology),
      onListening: (ports) => this.network.open(name, ports),
      onLogLine: (line) => {
        const event = isSentinel ? parseSentinelEvent(line, names) : readNodeLine(line)
        if (event) clock.enter(() => onEvent(name, event))
        const condition = parseCondition(line)
        if (condition) clock.enter(() => onCondition(name, ...condition))
        if (condition?.[0] === 'busy' && condition[1]) this.watchScript(name)
      },
      onDeath: onError,
      onGivingUp: filledDisks(this.plan).includes(name)
        ? () => clock.enter(() => this.bury(name))
        : undefined,
    })
    this.processes.set(name, server)
    return server.start()
  }

  /** A script that ends by itself leaves no line in the log, so the node is asked, past its proxy. */
  private watchScript(node: string): void {
    const { clock, onCondition } = this.options
    const server = this.process(node)
    const { port } = server
    const logIn = logIns([passwordOf(this.plan.topology, node)])
    const onFree = (): void => {
      if (server.port === port) clock.enter(() => onCondition(node, 'busy', false))
    }
    if (port !== undefined) this.busyProbes.set(node, watchBusy(port, logIn, onFree))
  }

  private readonly ask: Ask = (server, ...asked) =>
    new Promise<Reply>((resolve, reject) => {
      const commands = [...logIns([passwordOf(this.plan.topology, server)]), ...asked]
      let left = commands.length
      const socket = new RespSocket(this.options.clock, this.network.proxyPort(server), {
        onReply: (reply) => {
          if (--left > 0) return
          socket.close()
          resolve(reply)
        },
        onClose: () => reject(new SetupError(cause('hung-up', { server }))),
      })
      for (const command of commands) socket.send(command)
    })
}
