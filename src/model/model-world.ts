import type { NodeFault } from '../faults/fault.ts'
import { DATA_PORT, SENTINEL_PORT } from '../redis/sentinel/config.ts'
import { summariseCommand } from '../resp/format.ts'
import type { Reply } from '../resp/reply.ts'
import type { Wire, WireListener, World } from '../scenario/world.ts'
import type { Network } from '../sim/network.ts'
import type { Socket } from '../sim/socket.ts'
import type { Recorder } from '../trace/recorder.ts'

const QUIET_POLL_US = 20

/** The simulation, as programs see it. */
export class ModelWorld implements World {
  readonly recorder: Recorder
  readonly startUnixMs: number
  private readonly network: Network
  /** The latest connection from each client to each server. */
  private readonly sockets = new Map<string, Socket>()

  constructor(network: Network) {
    this.network = network
    this.recorder = network.recorder
    this.startUnixMs = network.startUnixMs
  }

  nowUs(): number {
    return this.network.scheduler.nowUs
  }

  after(delayUs: number, run: () => void): void {
    this.network.scheduler.after(delayUs, run)
  }

  connect(client: string, server: string, listener: WireListener): Wire {
    const socket = this.network.host(client).connect(server, {
      onMessage: (reply) => listener.onReply(reply as Reply),
      onClose: () => listener.onClose(),
    })
    this.sockets.set(`${client} ${server}`, socket)
    return {
      send: (command, kind) =>
        kind ? socket.send(command, kind, summariseCommand(command)) : socket.sendUntraced(command),
      close: () => socket.close(),
    }
  }

  /** In the model, a server's ip is its name. */
  serverAt(ip: string): string {
    return ip
  }

  addressOf(server: string): [ip: string, port: string] {
    return [server, server.startsWith('sentinel') ? SENTINEL_PORT : DATA_PORT]
  }

  inject(fault: NodeFault): void {
    this.network.inject(fault)
  }

  whenQuiet(run: () => void, delayUs = 0): void {
    this.after(delayUs, () => {
      for (const { isQuiet, remote } of this.sockets.values()) {
        const isWorking = remote.state === 'up' && !(remote.isReady && remote.sendsAtOnce)
        if (isWorking || !isQuiet)
          return this.whenQuiet(run, Math.max(QUIET_POLL_US, remote.freeAtUs - this.nowUs()))
      }
      run()
    })
  }
}
