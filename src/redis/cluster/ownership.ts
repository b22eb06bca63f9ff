import { slotOf } from '../../resp/slot.ts'
import { addressOf } from '../addresses.ts'
import type { Cluster } from './cluster.ts'
import type { Member } from './member.ts'
import type { Header } from './messages.ts'
import { hasSlot, NO_SLOTS, rangesOf, slotsBetween, type Slots } from './slots.ts'

/** Who owns which slots and who follows whom, and how claims to those are settled by their epochs. */
export class Ownership {
  private readonly cluster: Cluster
  /** Slots that their owner has stopped claiming. Any claim to one wins. */
  private disowned = NO_SLOTS

  constructor(cluster: Cluster) {
    this.cluster = cluster
  }

  /** With no owner, the slots are left unserved. */
  assign(slots: Slots, owner: Member | undefined): void {
    const { members, myself } = this.cluster.view
    this.dropShardChannels(slots & myself.head.slots)
    for (const member of members)
      member.setSlots(member === owner ? member.slots | slots : member.slots & ~slots)
    this.disowned &= ~slots
    this.cluster.changed()
  }

  /** What a ping or a pong says about its sender's role and slots. */
  hearHeader(sender: Member, { master, slots, configEpoch }: Header): void {
    const { bus, view } = this.cluster
    const { myself } = view
    if (sender.master?.name !== master) {
      if (master) this.assign(sender.slots, undefined)
      sender.master = master === undefined ? undefined : view.named(master)
      this.cluster.changed()
    }
    if (sender.head.slots !== slots) {
      if (!sender.master) this.hearClaim(sender, slots, configEpoch)
      const owner = this.newerOwner(slots & ~sender.slots, configEpoch)
      if (owner) {
        const update = { owner: owner.name, configEpoch: owner.configEpoch, slots: owner.slots }
        bus.send([sender], { type: 'update', ...update })
      }
    }
    // Two masters with one epoch could not settle a dispute, so the one with the lesser id moves on.
    if (!myself.master && !sender.master && configEpoch === myself.configEpoch && myself.id < sender.id)
      this.takeNewEpoch()
  }

  hearUpdate(owner: Member, slots: Slots, configEpoch: number): void {
    if (owner.configEpoch >= configEpoch) return
    owner.master = undefined
    owner.configEpoch = configEpoch
    this.cluster.changed()
    if (owner !== this.cluster.view.myself) this.hearClaim(owner, slots, configEpoch)
  }

  /** A node that holds any of these slots in a later epoch. */
  newerOwner(slots: Slots, configEpoch: number): Member | undefined {
    return this.cluster.view.members.find(
      (member) => member.configEpoch > configEpoch && (member.slots & slots & ~this.disowned) !== NO_SLOTS,
    )
  }

  /** Makes this node's epoch the highest that it knows of, without a vote. False if it already is. */
  bumpEpoch(): boolean {
    const { currentEpoch, members, myself } = this.cluster.view
    const highest = Math.max(currentEpoch, ...members.map(({ configEpoch }) => configEpoch))
    if (myself.configEpoch === highest) return false
    this.takeNewEpoch()
    return true
  }

  /** `clusterSetMaster`. */
  follow(master: Member): void {
    const { handover, node, view } = this.cluster
    view.migrating.clear()
    view.importing.clear()
    view.myself.master = master
    node.replication.follow(addressOf(node.host.network, master.name))
    handover.reset()
    this.cluster.changed()
  }

  /** This replica takes its master's slots, and tells everybody. */
  replaceMaster(): void {
    const { bus, handover, node, view } = this.cluster
    const { myself } = view
    const { slots } = myself.head
    myself.master = undefined
    node.replication.promote()
    this.assign(slots, myself)
    this.cluster.log('cluster-promoted', myself)
    handover.reset()
    bus.announce(view.peers)
  }

  /** A master that starts with keys outside its slots takes the slot if it is free, and otherwise imports it. */
  adoptStrayKeys(): void {
    const { keys, view } = this.cluster
    if (view.myself.master) return
    for (const slot of keys.slots()) {
      const owner = view.ownerOf(slot)
      if (owner === view.myself || view.importing.has(slot)) continue
      if (owner) view.importing.set(slot, owner)
      else this.assign(slotsBetween(slot), view.myself)
    }
  }

  private takeNewEpoch(): void {
    const { view } = this.cluster
    view.myself.configEpoch = ++view.currentEpoch
    this.cluster.changed()
  }

  /** `clusterUpdateSlotsConfigWith`. */
  private hearClaim(claimant: Member, claimed: Slots, configEpoch: number): void {
    const { node, view } = this.cluster
    const { myself } = view
    const { head } = myself
    this.disowned = (this.disowned & ~claimant.slots) | (claimant.slots & ~claimed)
    let won = claimed & ~claimant.slots
    for (const slot of view.importing.keys()) won &= ~slotsBetween(slot)
    for (const member of view.members)
      if (member.configEpoch >= configEpoch) won &= ~(member.slots & ~this.disowned)
    const lostByShard = won & head.slots
    if (won !== NO_SLOTS) this.assign(won, claimant)

    const isReplaced = lostByShard !== NO_SLOTS && !head.hasSlots
    const grandmaster = myself.master?.master
    if (isReplaced && (node.config['cluster-allow-replica-migration'] || lostByShard === claimed))
      this.follow(claimant)
    else if (grandmaster && grandmaster !== myself) this.follow(grandmaster)
    else if (head === myself) this.deleteKeys(lostByShard)
  }

  private deleteKeys(slots: Slots): void {
    const { keys, node } = this.cluster
    const db = node.keyspace.databases[0]!
    for (const [first, last] of rangesOf(slots)) {
      for (let slot = first; slot <= last; slot++) {
        for (const key of keys.newest(slot, Infinity)) {
          db.delete(key)
          node.keyspace.changed(db, key)
          node.effects.add(0, ['DEL', key])
          node.effects.propagate(true)
        }
      }
    }
  }

  private dropShardChannels(slots: Slots): void {
    const { pubSub } = this.cluster.node
    for (const [channel, clients] of pubSub.shardChannels) {
      if (!hasSlot(slots, slotOf(channel))) continue
      for (const client of clients) {
        pubSub.unsubscribe(client, 'shardChannels', channel)
        const push = ['sunsubscribe', channel, client.shardChannels.size]
        client.push(push, true)
      }
    }
  }
}
