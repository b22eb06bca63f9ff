import type { Cluster } from './cluster.ts'
import { ALL_SLOTS, NO_SLOTS } from './slots.ts'

const START_DELAY_MS = 2000
const LEAST_REJOIN_DELAY_MS = 500
const MOST_REJOIN_DELAY_MS = 5000

/** `cluster_state`: whether this node serves keys at all. */
export class Availability {
  isOk = false
  private readonly cluster: Cluster
  /** A master that starts or rejoins waits, in case it is about to hear that it was replaced. */
  private masterWaitsUntilMs: number

  constructor(cluster: Cluster) {
    this.cluster = cluster
    this.masterWaitsUntilMs = cluster.nowMs + START_DELAY_MS
  }

  /** `clusterUpdateState`. True if the state changed. */
  update(): boolean {
    const { node, nowMs, timeoutMs, view } = this.cluster
    const hasMajority = view.voters.filter(({ health }) => health === 'ok').length >= view.majority
    if (!hasMajority) {
      const delayMs = Math.min(Math.max(timeoutMs, LEAST_REJOIN_DELAY_MS), MOST_REJOIN_DELAY_MS)
      this.masterWaitsUntilMs = Math.max(this.masterWaitsUntilMs, nowMs + delayMs)
    }
    const isOk = hasMajority && (!node.config['cluster-require-full-coverage'] || this.isCovered())
    if (isOk === this.isOk || (isOk && !view.myself.master && nowMs < this.masterWaitsUntilMs)) return false
    this.isOk = isOk
    this.cluster.log(isOk ? 'cluster-ok' : 'cluster-down')
    return true
  }

  private isCovered(): boolean {
    let served = NO_SLOTS
    for (const { health, slots } of this.cluster.view.members) if (health !== 'fail') served |= slots
    return served === ALL_SLOTS
  }
}
