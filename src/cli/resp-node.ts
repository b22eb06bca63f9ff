import { randomInt } from 'node:crypto'
import type { Lua } from '../redis/lua/load.ts'
import { startRedisNode } from '../redis/node.ts'
import type { Host } from '../sim/host.ts'
import { Network } from '../sim/network.ts'
import { ByteConnection, type ByteListener } from '../model/byte-connection.ts'
import { LOOPBACK } from '../real/network/loopback.ts'

const NODE = 'redis1'
// A timer is good to a millisecond at best, so anything nearer is polled for.
const POLL_WITHIN_US = 1000

/** The model's Redis node, in a simulation whose clock is held to the wall clock. */
export class WallClockNode {
  private readonly network: Network
  private readonly callers: Host
  private onShutDown: (() => void) | undefined
  private readonly startMs = performance.now()
  private timer: NodeJS.Timeout | undefined
  private timerDueUs = Infinity
  private isPolling = false

  /** `onShutDown` is called once a client's SHUTDOWN has ended the node. */
  constructor(lua: Lua, onShutDown: () => void) {
    this.onShutDown = onShutDown
    this.network = new Network({
      seed: randomInt(2 ** 32),
      lanes: [
        { name: LOOPBACK, kind: 'client' },
        { name: NODE, kind: 'redis' },
      ],
      startUnixMs: Date.now(),
      latency: { leastUs: 0, mostUs: 0 },
      keepsNothing: true,
    })
    this.callers = this.network.add(LOOPBACK)
    this.callers.start()
    this.network.add(NODE, (host) => startRedisNode(host, { lua, neverRestarts: true })).start()
    this.catchUp()
  }

  connect(listener: ByteListener): ByteConnection {
    return new ByteConnection(this.callers, NODE, listener)
  }

  /** Acts on the simulation at the present moment, and runs all that is then due. */
  act(action: () => void): void {
    this.network.scheduler.runUntil(this.wallUs)
    action()
    this.catchUp()
  }

  private get wallUs(): number {
    return Math.floor((performance.now() - this.startMs) * 1000)
  }

  private catchUp(): void {
    const { scheduler } = this.network
    while (scheduler.nextUs <= this.wallUs) scheduler.runNext()
    if (this.network.host(NODE).state === 'down') {
      this.onShutDown?.()
      this.onShutDown = undefined
    }
    if (scheduler.nextUs === Infinity) return
    const waitUs = scheduler.nextUs - this.wallUs
    if (waitUs <= POLL_WITHIN_US) this.poll()
    else if (scheduler.nextUs < this.timerDueUs) {
      clearTimeout(this.timer)
      this.timerDueUs = scheduler.nextUs
      this.timer = setTimeout(() => {
        this.timerDueUs = Infinity
        this.catchUp()
      }, waitUs / 1000).unref()
    }
  }

  private poll(): void {
    if (this.isPolling) return
    this.isPolling = true
    setImmediate(() => {
      this.isPolling = false
      this.catchUp()
    })
  }
}
