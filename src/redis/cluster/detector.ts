import type { Cluster } from './cluster.ts'
import type { Member } from './member.ts'
import type { Rumour } from './messages.ts'

const TICKS_PER_EXTRA_PING = 10
const EXTRA_PING_DRAWS = 5
const LEAST_RUMOURS = 3
const DRAWS_PER_RUMOUR = 3
/** In node timeouts: how long a report counts, and how long a master with slots stays FAIL. */
const REPORT_TIMEOUTS = 2
const MOST_CLOCK_LEAD_MS = 500
const FAIL_TIMEOUTS = 2

/** Finds out which nodes are down: first by its own pings (PFAIL), then by the masters' gossip (FAIL). */
export class Detector {
  private readonly cluster: Cluster
  private ticks = 0

  constructor(cluster: Cluster) {
    this.cluster = cluster
  }

  cron(): void {
    const { bus, view } = this.cluster
    for (const peer of view.peers) if (!peer.link) bus.connect(peer)
    if (++this.ticks % TICKS_PER_EXTRA_PING === 0) this.pingStalest()
    for (const peer of view.peers) this.watch(peer)
  }

  /** A few nodes at random, and every suspect, so that reports gather quickly. */
  gossip(): Rumour[] {
    const { members, myself, peers } = this.cluster.view
    let untold = members.length - 2
    const wanted = Math.min(untold, Math.max(LEAST_RUMOURS, Math.floor(members.length / 10)))
    const chosen = new Set<Member>()
    for (let draws = wanted * DRAWS_PER_RUMOUR; draws > 0 && untold > 0 && chosen.size < wanted; draws--) {
      const member = this.draw()
      if (member === myself || member.health === 'pfail' || chosen.has(member)) continue
      if (member.link || member.hasSlots) chosen.add(member)
      untold--
    }
    return [...chosen, ...peers.filter(({ health }) => health === 'pfail')].map(
      ({ name, health, pongAtMs }) => ({ about: name, health, pongAtSeconds: Math.floor(pongAtMs / 1000) }),
    )
  }

  hearGossip(sender: Member, gossip: readonly Rumour[]): void {
    const { nowMs, view } = this.cluster
    for (const { about, health, pongAtSeconds } of gossip) {
      const member = view.named(about)
      if (member === view.myself) continue
      if (health !== 'ok') {
        if (sender.master) continue
        member.reports.set(sender, nowMs)
        this.failIfAgreed(member)
        continue
      }
      if (!sender.master) member.reports.delete(sender)
      // Somebody else's recent pong saves a ping, unless their clock is well ahead of this one.
      const isBelievable = pongAtSeconds * 1000 <= nowMs + MOST_CLOCK_LEAD_MS
      if (member.pingedAtMs === undefined && this.countReports(member) === 0 && isBelievable)
        member.pongAtMs = Math.max(member.pongAtMs, pongAtSeconds * 1000)
    }
  }

  /** The answer to this node's own ping. A master with slots stays FAIL for a while, to let a replica take over. */
  hearPong(peer: Member): void {
    const { nowMs, timeoutMs } = this.cluster
    peer.pongAtMs = nowMs
    peer.pingedAtMs = undefined
    if (peer.health === 'ok') return
    if (peer.health === 'fail' && peer.hasSlots && nowMs - peer.failedAtMs <= FAIL_TIMEOUTS * timeoutMs)
      return
    peer.health = 'ok'
    this.cluster.changed()
  }

  markFailed(member: Member): void {
    const { cluster } = this
    if (member.health === 'fail' || member === cluster.view.myself) return
    member.health = 'fail'
    member.failedAtMs = cluster.nowMs
    cluster.log('cluster-fail', member)
    cluster.changed()
  }

  countReports({ reports }: Member): number {
    const { nowMs, timeoutMs } = this.cluster
    for (const [reporter, atMs] of reports)
      if (nowMs - atMs > REPORT_TIMEOUTS * timeoutMs) reports.delete(reporter)
    return reports.size
  }

  private failIfAgreed(member: Member): void {
    const { bus, view } = this.cluster
    if (member.health !== 'pfail') return
    if (this.countReports(member) + (view.myself.master ? 0 : 1) < view.majority) return
    this.markFailed(member)
    bus.send(view.peers, { type: 'fail', about: member.name })
  }

  private draw(): Member {
    const { node, view } = this.cluster
    return view.members[node.host.random.below(view.members.length)]!
  }

  private pingStalest(): void {
    const [stalest] = Array.from({ length: EXTRA_PING_DRAWS }, () => this.draw())
      .filter(({ link, pingedAtMs }) => link && pingedAtMs === undefined)
      .toSorted((one, other) => one.pongAtMs - other.pongAtMs)
    if (stalest) this.cluster.bus.ping(stalest)
  }

  private watch(peer: Member): void {
    const { bus, handover, nowMs, timeoutMs } = this.cluster
    if (peer === handover.successor) return bus.ping(peer)
    if (peer.pingedAtMs === undefined) {
      if (nowMs - peer.pongAtMs > timeoutMs / 2) bus.ping(peer)
      return
    }
    const silentMs = nowMs - Math.max(peer.pingedAtMs, peer.heardAtMs)
    // The fault may be in the connection alone, so a new one gets a chance first.
    if (silentMs > timeoutMs / 2 && nowMs - peer.linkedAtMs > timeoutMs) bus.disconnect(peer)
    if (silentMs <= timeoutMs || peer.health !== 'ok') return
    peer.health = 'pfail'
    this.cluster.log('cluster-pfail', peer)
    this.cluster.changed()
  }
}
