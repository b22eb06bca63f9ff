import type { Cluster } from './cluster.ts'
import type { Member } from './member.ts'
import type { Header } from './messages.ts'

/** Time for the FAIL to reach every master, and a random share so that replicas do not ask together. */
const FIXED_DELAY_MS = 500
const RANDOM_DELAY_MS = 500
const RANK_DELAY_MS = 1000
const LEAST_ATTEMPT_MS = 2000

interface Attempt {
  startsAtMs: number
  rank: number
  /** Set once the votes have been asked for. */
  epoch?: number
  votes: number
}

/** A replica's bid for its failed master's slots, and a master's vote on such bids. */
export class Election {
  private readonly cluster: Cluster
  private attempt: Attempt | undefined = undefined

  constructor(cluster: Cluster) {
    this.cluster = cluster
  }

  /** `clusterHandleSlaveFailover`. */
  advance(): void {
    if (!this.mayStand()) return
    const { bus, handover, nowMs, ownership, timeoutMs, view } = this.cluster
    const attemptMs = Math.max(2 * timeoutMs, LEAST_ATTEMPT_MS)
    if (!this.attempt || nowMs - this.attempt.startsAtMs > 2 * attemptMs) this.attempt = this.plan()
    const { attempt } = this
    if (attempt.epoch === undefined && !handover.isUnderWay) {
      const rank = Math.max(attempt.rank, this.rank())
      attempt.startsAtMs += (rank - attempt.rank) * RANK_DELAY_MS
      attempt.rank = rank
    }
    if (nowMs < attempt.startsAtMs || nowMs - attempt.startsAtMs > attemptMs) return

    if (attempt.epoch === undefined) {
      attempt.epoch = ++view.currentEpoch
      this.cluster.log('cluster-election', view.myself)
      this.cluster.changed()
      bus.send(view.peers, { type: 'auth-req', isManual: handover.isUnderWay })
    } else if (attempt.votes >= view.majority) {
      view.myself.configEpoch = Math.max(view.myself.configEpoch, attempt.epoch)
      ownership.replaceMaster()
    }
  }

  /** `clusterSendFailoverAuthIfNeeded`. A refusal is silence. */
  hearRequest(candidate: Member, request: Header, isManual: boolean): void {
    const { bus, nowMs, ownership, timeoutMs, view } = this.cluster
    const { master } = candidate
    if (!view.voters.includes(view.myself)) return
    if (request.currentEpoch < view.currentEpoch || view.lastVoteEpoch === view.currentEpoch) return
    if (!master || (master.health !== 'fail' && !isManual)) return
    if (nowMs - master.votedAtMs < 2 * timeoutMs) return
    if (ownership.newerOwner(request.slots, request.configEpoch)) return
    view.lastVoteEpoch = view.currentEpoch
    master.votedAtMs = nowMs
    this.cluster.log('cluster-vote', candidate)
    this.cluster.changed()
    bus.send([candidate], { type: 'auth-ack' })
  }

  hearVote(voter: Member, epoch: number): void {
    const { attempt } = this
    if (attempt?.epoch === undefined || epoch < attempt.epoch) return
    if (!this.cluster.view.voters.includes(voter)) return
    attempt.votes++
    this.advance()
  }

  private mayStand(): boolean {
    const { handover, node, view } = this.cluster
    const { master } = view.myself
    if (!master?.hasSlots) return false
    if (handover.isReady) return true
    return master.health === 'fail' && !node.config['cluster-replica-no-failover'] && this.hasFreshData()
  }

  /** A replica that has not been linked since it started has data of unknown age. */
  private hasFreshData(): boolean {
    const { node, timeoutMs } = this.cluster
    const { config, replication, unixSeconds } = node
    const factor = config['cluster-replica-validity-factor']
    const { upstream } = replication
    const heardAtSeconds = upstream?.isUp ? upstream.heardAtSeconds : upstream?.downSinceSeconds
    const allowedMs = config['repl-ping-replica-period'] * 1000 + (factor + 1) * timeoutMs
    return factor === 0 || (unixSeconds - (heardAtSeconds ?? 0)) * 1000 <= allowedMs
  }

  private plan(): Attempt {
    const { bus, handover, node, nowMs } = this.cluster
    bus.announce(this.siblings())
    if (handover.isUnderWay) return { startsAtMs: nowMs, rank: 0, votes: 0 }
    const rank = this.rank()
    const delayMs = FIXED_DELAY_MS + node.host.random.below(RANDOM_DELAY_MS) + rank * RANK_DELAY_MS
    return { startsAtMs: nowMs + delayMs, rank, votes: 0 }
  }

  private siblings(): Member[] {
    const { myself, peers } = this.cluster.view
    return peers.filter(({ master }) => master === myself.master)
  }

  /** How many other replicas of the same master have more of its writes. */
  private rank(): number {
    return this.siblings().filter(({ neverStands, offset }) => !neverStands && offset > this.cluster.offset)
      .length
  }
}
