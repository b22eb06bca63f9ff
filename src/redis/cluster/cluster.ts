import type { Bytes } from '../../resp/bytes.ts'
import { NO_EVENT, type ClusterState } from '../../trace/events.ts'
import type { RedisNode } from '../node.ts'
import type { Address } from '../../sim/network.ts'
import { addressOf } from '../addresses.ts'
import { Availability } from './availability.ts'
import { Bus, type Arrival } from './bus.ts'
import { Detector } from './detector.ts'
import { Election } from './election.ts'
import { Handover } from './handover.ts'
import type { Member } from './member.ts'
import type { Message } from './messages.ts'
import { firstNodesConf, type Health, type NodesConf } from './nodes-conf.ts'
import { Ownership } from './ownership.ts'
import { redirectBlockedClients } from './routing.ts'
import { SlotKeys } from './slot-keys.ts'
import { ClusterView } from './view.ts'

const TICK_US = 100_000
/** Redis sleeps in whole milliseconds, rounded up, so each tick is a little late and nodes drift apart. */
const TICK_LATENESS_US = 1000

/** The part of a data node that makes it a member of a Redis Cluster. */
export class Cluster {
  readonly node: RedisNode
  readonly view: ClusterView
  readonly bus: Bus
  readonly availability: Availability
  readonly detector: Detector = new Detector(this)
  readonly ownership: Ownership = new Ownership(this)
  readonly election: Election = new Election(this)
  readonly handover: Handover = new Handover(this)
  readonly keys = new SlotKeys()
  private hasChanged = false
  private recorded = ''

  constructor(node: RedisNode, file: NodesConf) {
    this.node = node
    this.view = new ClusterView(file, node.host.name, this.nowMs)
    this.bus = new Bus(this)
    this.availability = new Availability(this)
    node.config.texts = { ...node.config.texts, 'cluster-enabled': 'yes' }
    // By then the node has loaded its data.
    node.longWork.after(0, () => {
      this.ownership.adoptStrayKeys()
      this.changed()
      this.cron()
    })
  }

  get nowMs(): number {
    return this.node.host.unixMs
  }

  get timeoutMs(): number {
    return this.node.config['cluster-node-timeout']
  }

  addressOf({ name }: Member): Address {
    return addressOf(this.node.host.network, name)
  }

  get masterAddress(): Address | undefined {
    const { master } = this.view.myself
    return master && this.addressOf(master)
  }

  /** A replica that has nothing from its master yet counts as 0. */
  get offset(): number {
    const { canResume, history, upstream } = this.node.replication
    return upstream && !canResume ? 0 : history.offset
  }

  /** Call it after any change to the view. The turn then ends by judging the state and saving nodes.conf. */
  changed(): void {
    this.hasChanged = true
  }

  log(name: string, about?: Member): void {
    const { recorder, lane } = this.node.host
    recorder.instant('log', lane, { name, about: about?.name })
  }

  /** A message goes to every node, and a shard's to the nodes of that shard. */
  publish(channel: Bytes, text: Bytes, isSharded: boolean, isTraced: boolean): void {
    const { myself, peers } = this.view
    const audience = isSharded ? peers.filter(({ head }) => head === myself.head) : peers
    this.bus.send(audience, { type: isSharded ? 'publishshard' : 'publish', channel, text }, isTraced)
  }

  /** `clusterProcessPacket`. */
  receive({ header, body }: Message, arrival: Arrival): void {
    const { bus, detector, election, handover, node, ownership, view } = this
    const sender = view.named(header.sender)
    sender.heardAtMs = this.nowMs
    sender.offset = header.offset
    sender.neverStands = header.neverStands
    if (header.currentEpoch > view.currentEpoch || header.configEpoch > sender.configEpoch) this.changed()
    view.currentEpoch = Math.max(view.currentEpoch, header.currentEpoch)
    sender.configEpoch = Math.max(sender.configEpoch, header.configEpoch)
    handover.hearHeader(sender, header)

    switch (body.type) {
      case 'ping':
      case 'pong':
        if (body.type === 'ping') bus.pong(arrival)
        else if (arrival.socket === sender.link) detector.hearPong(sender)
        ownership.hearHeader(sender, header)
        return detector.hearGossip(sender, body.gossip)
      case 'fail':
        return detector.markFailed(view.named(body.about))
      case 'update':
        return ownership.hearUpdate(view.named(body.owner), body.slots, body.configEpoch)
      case 'auth-req':
        return election.hearRequest(sender, header, body.isManual)
      case 'auth-ack':
        return election.hearVote(sender, header.currentEpoch)
      case 'mfstart':
        return handover.hearStart(sender)
      case 'publish':
        return void node.pubSub.publish(body.channel, body.text, arrival.event !== NO_EVENT)
      case 'publishshard':
        return void node.pubSub.publishToShard(body.channel, body.text, arrival.event !== NO_EVENT)
    }
  }

  /** `clusterBeforeSleep`. */
  endTurn(): void {
    this.handover.advance()
    if (!this.hasChanged) return
    this.hasChanged = false
    this.availability.update()
    const file = this.view.save()
    // Whatever is recorded during the warm-up stands at time 0.
    if (this.availability.isOk || this.node.host.nowUs >= 0) this.record(file)
  }

  private record({ members, currentEpoch, migrating, importing }: NodesConf): void {
    const named = (wanted: Health): string[] =>
      members.filter(({ health }) => health === wanted).map(({ name }) => name)
    const state: ClusterState = {
      isOk: this.availability.isOk,
      epoch: currentEpoch,
      owners: this.view.runs().map(({ owner, range }) => ({ node: owner.name, slots: range })),
      suspected: named('pfail'),
      failed: named('fail'),
      migrating: migrating.map(([slot, to]) => ({ slot, to })),
      importing: importing.map(([slot, from]) => ({ slot, from })),
    }
    const text = JSON.stringify(state)
    if (text !== this.recorded) this.node.host.recorder.instant('cluster', this.node.host.lane, state)
    this.recorded = text
  }

  /** `clusterCron`. */
  private readonly cron = (): void => {
    const { availability, node } = this
    redirectBlockedClients(this)
    this.detector.cron()
    this.election.advance()
    if (!availability.isOk && availability.update()) this.changed()
    const tickUs = Math.max(TICK_US, Math.floor(1e6 / node.config.hz))
    node.longWork.after(tickUs + node.host.random.below(TICK_LATENESS_US), this.cron)
    node.endTurn()
  }
}

/** For one node of a new cluster. Each of its starts finds the nodes.conf that the last one left. */
export function clusterJoiner(nodes: Parameters<typeof firstNodesConf>[0]): (node: RedisNode) => Cluster {
  const nodesConf = firstNodesConf(nodes)
  return (node) => new Cluster(node, nodesConf)
}
