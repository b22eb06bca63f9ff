import type { Fault } from '../../faults/fault.ts'
import { FaultState, namesIn, type Nonsense } from '../../faults/fault-state.ts'
import { clusterJoiner } from '../../redis/cluster/cluster.ts'
import type { Lua } from '../../redis/lua/load.ts'
import type { Command } from '../../resp/reply.ts'
import { FaultLog } from '../../scenario/runtime/fault-log.ts'
import { headOf } from '../../scenario/script/script.ts'
import { serverLanes, type Topology } from '../../scenario/topology.ts'
import type { ByteListener } from '../../scenario/world.ts'
import type { Host } from '../../sim/host.ts'
import { Network, type Address } from '../../sim/network.ts'
import type { Lane } from '../../trace/events.ts'
import { ByteConnection } from '../byte-connection.ts'
import { addServers, WARM_UP_US } from '../servers.ts'
import { ClientNames, introductionIn, isGreeting, UNNAMED } from './client-names.ts'
import { SessionRecord } from './record.ts'

const BUCKET_US = 1_000_000

export interface SessionOptions {
  readonly topology: Topology
  readonly addresses: ReadonlyMap<string, Address>
  readonly seed: number
  readonly startUnixMs: number
  readonly lua: Lua
  readonly isRecorded: boolean
}

export interface SessionListener {
  /** A client has sent its first command past the greeting. */
  onClient(name: string): void
  /** Hears each command past a greeting, before its server does. */
  onCommand(command: Command): void
  /** A fault has struck, or a server has ended at a SHUTDOWN. */
  onFault(fault: Fault): void
  onLog(server: string, name: string, about: string | undefined): void
  /** The record takes no more. */
  onFull(): void
}

/** A topology that runs with no end, for clients that are outside the model. Its owner moves the clock. */
export class Session {
  readonly network: Network
  readonly record: SessionRecord
  /** Those that have got past their greeting. */
  readonly clients = new Set<string>()
  private readonly listener: SessionListener
  /** The recorder shares this list, to which each new client is added. */
  private readonly lanes: Lane[]
  private readonly names = new ClientNames()
  private readonly faultState: FaultState
  private readonly faultLog: FaultLog
  private readonly hasPassword: boolean
  private readonly shutDown = new Set<string>()

  constructor({ topology, lua, isRecorded, ...options }: SessionOptions, listener: SessionListener) {
    const lanes = (this.lanes = serverLanes(topology))
    const network = (this.network = new Network({
      ...options,
      lanes,
      warmUpUs: WARM_UP_US,
      bucketUs: BUCKET_US,
      // A client has a real network of its own.
      clientLatency: { leastUs: 0, mostUs: 0 },
      keepsNothing: !isRecorded,
    }))
    this.listener = listener
    this.hasPassword = topology.nodes.some(({ config }) => config?.requirepass || config?.masterauth)
    this.faultState = new FaultState(lanes)
    this.faultLog = new FaultLog(network.recorder)
    addServers(network, topology, { lua, clusterJoiner })
    network.scheduler.runUntil(0)
    this.record = new SessionRecord(network, () => listener.onFull())
    network.recorder.onLog = ({ name, about }, lane) => listener.onLog(lanes[lane]!.name, name, about)
    network.onExit = (target) => {
      const fault = { kind: 'crash', target, isShutdown: true } as const
      this.shutDown.add(target)
      this.admit(fault)
      listener.onFault(fault)
    }
  }

  /** Clients have told every server to shut down. */
  get isOver(): boolean {
    return this.shutDown.size === this.network.servers.length
  }

  /** The connection is the unnamed client's, until its greeting says otherwise. */
  connect(server: string, listener: ByteListener): ByteConnection {
    const kind = this.lanes.some((lane) => lane.name === server && lane.kind === 'sentinel')
      ? 'lookup'
      : 'command'
    let hasOwnName = false
    const onCommand = (command: Command): typeof kind | undefined => {
      const { socket } = connection
      this.record.commands++
      if (isGreeting(command)) {
        const { name, isOwn = false } = introductionIn(command) ?? {}
        if (name === undefined || (hasOwnName && !isOwn)) return undefined
        hasOwnName = isOwn
        socket.moveTo(this.hostOf(this.names.nameFor(name)))
        return undefined
      }
      const { name } = socket.host
      if (!this.clients.has(name)) this.listener.onClient(name)
      this.clients.add(name)
      this.listener.onCommand(command)
      // Its words or its reply may hold a password.
      if (this.hasPassword && headOf(command) === 'config') return undefined
      return this.record.admits(name) ? kind : undefined
    }
    this.record.connections++
    const connection = new ByteConnection(this.hostOf(this.names.nameFor(UNNAMED)), server, {
      ...listener,
      onCommand,
      // A process that exits closes its connections in order.
      onClose: (reason) => listener.onClose(this.shutDown.has(server) ? 'closed' : reason),
    })
    return connection
  }

  /** Strikes, unless the fault makes no sense now. */
  inject(fault: Fault): Nonsense | undefined {
    const nonsense = this.admit(fault)
    if (nonsense) return nonsense
    if (fault.kind === 'restart') this.shutDown.delete(fault.target)
    this.listener.onFault(fault)
    this.network.inject(fault)
    return undefined
  }

  private admit(fault: Fault): Nonsense | undefined {
    const nonsense = this.faultState.apply(fault)
    if (nonsense) return nonsense
    this.faultLog.record(fault)
    this.record.lookCloser(namesIn(fault))
    return undefined
  }

  private hostOf(client: string): Host {
    if (!this.network.has(client)) {
      this.lanes.push({ name: client, kind: 'client' })
      this.faultState.addClient(client)
      this.network.add(client).start()
    }
    return this.network.host(client)
  }
}
