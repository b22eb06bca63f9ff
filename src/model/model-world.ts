import type { ExitCause, Fault } from '../faults/fault.ts'
import { DATA_PORT, SENTINEL_PORT } from '../redis/addresses.ts'
import { diskOf } from '../redis/persistence/files.ts'
import type { ModelLimit } from '../resp/limits.ts'
import type { Reply } from '../resp/reply.ts'
import { LIMITS } from '../scenario/script/limits.ts'
import { MAX_WAITING } from '../scenario/load.ts'
import { withSetting } from '../scenario/server-settings.ts'
import type { ByteListener, ByteWire, Wire, WireListener, World } from '../scenario/world.ts'
import type { Network } from '../sim/network.ts'
import type { Socket } from '../sim/socket.ts'
import { gistOfCommand } from '../trace/gist.ts'
import type { Recorder } from '../trace/recorder.ts'
import { ByteConnection } from './byte-connection.ts'

/** Above what a load may be expected to reach, so that only a fault or a poor estimate meets it. */
const MOST_TASKS = 1.5 * MAX_WAITING
const QUIET_POLL_US = 20
/** Long enough for a write to reach a replica, and for its acknowledgement to come back. */
const SPREAD_US = 1000

export function modelAddressOf(server: string): [ip: string, port: string] {
  return [server, String(server.startsWith('sentinel') ? SENTINEL_PORT : DATA_PORT)]
}

/** The simulation, as programs see it. */
export class ModelWorld implements World {
  readonly recorder: Recorder
  readonly startUnixMs: number
  readonly mostTasks = MOST_TASKS
  private readonly network: Network
  private readonly hasSeveralServers: boolean
  /** The clients' connections, until they are closed and found empty. */
  private readonly sockets = new Set<Socket>()

  constructor(network: Network) {
    this.network = network
    this.recorder = network.recorder
    this.startUnixMs = network.startUnixMs
    this.hasSeveralServers = network.servers.length > 1
  }

  nowUs(): number {
    return this.network.scheduler.nowUs
  }

  after(delayUs: number, run: () => void): void {
    this.network.scheduler.after(delayUs, run)
  }

  atFaultTime(atMs: number, run: () => void): void {
    this.after(atMs * 1000, run)
  }

  connect(client: string, server: string, listener: WireListener): Wire {
    const socket = this.network.host(client).connect(server, {
      onMessage: (reply) => listener.onReply(reply as Reply),
      onClose: () => listener.onClose(),
    })
    this.sockets.add(socket)
    return {
      send: (command, kind) =>
        kind ? socket.send(command, kind, gistOfCommand(command)) : socket.sendUntraced(command),
      close: () => socket.close(),
    }
  }

  dial(client: string, server: string, listener: ByteListener): ByteWire {
    return new ByteConnection(this.network.host(client), server, listener)
  }

  /** In the model, a server's ip is its name. */
  serverAt(ip: string): string {
    return ip
  }

  addressOf(server: string): [ip: string, port: string] {
    return modelAddressOf(server)
  }

  inject(fault: Fault): void {
    this.network.inject(fault)
  }

  configure(node: string, name: string, value: string): void {
    const disk = diskOf(this.network.host(node))
    disk.addedSettings = withSetting(disk.addedSettings ?? {}, { name, value })
  }

  watchExits(onExit: (server: string, cause: ExitCause) => void): void {
    this.network.onExit = onExit
  }

  watchLimits(onLimit: (limit: ModelLimit) => void): void {
    this.network.onLimit = onLimit
  }

  whenQuiet(run: () => void): void {
    const { network } = this
    // The real runner sees two turns of each server's event loop, and one that is loading takes them seldom.
    const looksUs = network.servers
      .map((name) => network.host(name))
      .map((host) => (host.state === 'up' ? host.secondLookUs : undefined) ?? 0)
    this.whenClientsQuiet(
      this.hasSeveralServers ? () => this.whenClientsQuiet(run, SPREAD_US) : run,
      Math.max(0, Math.max(...looksUs) - Math.max(0, this.nowUs())),
    )
  }

  private whenClientsQuiet(run: () => void, delayUs = 0): void {
    this.after(delayUs, () => {
      for (const socket of this.sockets) {
        const { isQuiet, isOpen, remote } = socket
        const isWorking =
          remote.state === 'up' &&
          remote.secondLookUs === undefined &&
          !(remote.isReady && remote.sendsAtOnce)
        const waitUs = socket.waitUs(LIMITS.patienceMs * 1000)
        if (isWorking || waitUs !== undefined)
          return this.whenClientsQuiet(
            run,
            Math.max(QUIET_POLL_US, waitUs ?? 0, remote.freeAtUs - this.nowUs()),
          )
        if (!isOpen && isQuiet) this.sockets.delete(socket)
      }
      run()
    })
  }
}
