import type { Fault } from '../../../faults/fault.ts'
import type { Reply } from '../../../resp/reply.ts'
import { Network } from '../../../sim/network.ts'
import { Trace } from '../../../trace/trace.ts'
import { startRedisNode } from '../../node.ts'
import { startSentinel, type SentinelConfig } from '../sentinel.ts'

export const NODES = ['redis1', 'redis2', 'redis3']
export const SENTINELS = ['sentinel1', 'sentinel2', 'sentinel3']

/** A master, two replicas and three Sentinels that have been up for 1.5 s at time 0. */
export class Deployment {
  readonly network: Network

  constructor(seed: number, overrides: Partial<SentinelConfig> = {}, startUnixMs?: number) {
    const lanes = [
      ...NODES.map((name) => ({ name, kind: 'redis' as const })),
      ...SENTINELS.map((name) => ({ name, kind: 'sentinel' as const })),
      { name: 'app', kind: 'client' as const },
    ]
    const network = (this.network = new Network({ seed, lanes, startUnixMs, warmUpUs: 3_000_000 }))
    network.add('app').start()
    for (const name of NODES) {
      const replicaOf = name === 'redis1' ? undefined : 'redis1'
      const config = { 'repl-diskless-sync-delay': '0' }
      network.add(name, (host) => startRedisNode(host, { replicaOf, config })).start()
    }
    const config: SentinelConfig = {
      masterName: 'mymaster',
      master: 'redis1',
      quorum: 2,
      downAfterMs: 1000,
      failoverTimeoutMs: 3000,
      knownReplicas: NODES.slice(1),
      knownSentinels: SENTINELS,
      ...overrides,
    }
    for (const name of SENTINELS) {
      const host = network.add(name, () => startSentinel(host, config))
      network.scheduler.at(-1_500_000 + host.random.below(30_000), () => host.start())
    }
    network.scheduler.runUntil(0)
  }

  get trace(): Trace {
    return new Trace(this.network.recorder.finish())
  }

  wait(ms: number): this {
    const { scheduler } = this.network
    scheduler.runUntil(scheduler.nowUs + ms * 1000)
    return this
  }

  inject(...faults: Fault[]): this {
    for (const fault of faults) this.network.inject(fault)
    return this
  }

  crash(...targets: string[]): this {
    return this.inject(...targets.map((target) => ({ kind: 'crash' as const, target })))
  }

  /** Runs until any Sentinel announces `event`, and returns how long that took, or Infinity. */
  msUntil(event: string, limitMs = 120_000): number {
    const { scheduler, recorder } = this.network
    const fromUs = scheduler.nowUs
    let tookMs = Infinity
    recorder.onLog = ({ name }) => {
      if (name === event) tookMs = (scheduler.nowUs - fromUs) / 1000
    }
    while (tookMs === Infinity && scheduler.nextUs <= fromUs + limitMs * 1000) scheduler.runNext()
    return tookMs
  }

  ask(server: string, line: string): Reply | undefined {
    let answer: Reply | undefined
    const onMessage = (reply: unknown): unknown => (answer = reply as Reply)
    const socket = this.network.host('app').connect(server, { onMessage, onClose() {} })
    socket.sendUntraced(line.split(' '))
    this.wait(10)
    socket.close()
    return answer
  }

  /** The master that each Sentinel gives out. */
  masters(): unknown[] {
    return SENTINELS.map(
      (name) => (this.ask(name, 'SENTINEL get-master-addr-by-name mymaster') as Reply[])[0],
    )
  }
}
