import { fieldsReply, mapReply, verbatimReply, type Reply } from '../../../resp/reply.ts'
import { SLOT_COUNT } from '../../../resp/slot.ts'
import { integer } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { BUS_PORT_OFFSET } from '../../cluster/bus.ts'
import type { Cluster } from '../../cluster/cluster.ts'
import type { Member } from '../../cluster/member.ts'
import { MESSAGE_TYPES } from '../../cluster/messages.ts'
import type { Health } from '../../cluster/nodes-conf.ts'
import { formatRange } from '../../cluster/slots.ts'
import { err } from '../../errors.ts'
import { memberWithId } from './arguments.ts'

const PORT_COUNT = 65_536

export function info({ availability, bus, view }: Cluster): Reply {
  const countSlots = (health?: Health): number =>
    view
      .runs()
      .filter(({ owner }) => health === undefined || owner.health === health)
      .reduce((sum, { range: [first, last] }) => sum + last - first + 1, 0)
  const traffic = (['sent', 'received'] as const).flatMap((way) => [
    ...MESSAGE_TYPES.filter((type) => bus[way].has(type)).map(
      (type) => `cluster_stats_messages_${type}_${way}:${bus[way].get(type)}`,
    ),
    `cluster_stats_messages_${way}:${[...bus[way].values()].reduce((sum, count) => sum + count, 0)}`,
  ])
  const lines = [
    `cluster_state:${availability.isOk ? 'ok' : 'fail'}`,
    `cluster_slots_assigned:${countSlots()}`,
    ...(['ok', 'pfail', 'fail'] as const).map((health) => `cluster_slots_${health}:${countSlots(health)}`),
    `cluster_known_nodes:${view.members.length}`,
    `cluster_size:${view.voters.length}`,
    `cluster_current_epoch:${view.currentEpoch}`,
    `cluster_my_epoch:${view.myself.head.configEpoch}`,
    ...traffic,
    'total_cluster_links_buffer_limit_exceeded:0\r\n',
  ]
  return verbatimReply(lines.join('\r\n'))
}

function describe(cluster: Cluster, member: Member): string {
  const { node, view } = cluster
  const { host, port } = cluster.addressOf(member)
  const { id, master, health, head, link, pingedAtMs, pongAtMs, ranges } = member
  const isMyself = member === view.myself
  const flags = [
    isMyself && 'myself',
    master ? 'slave' : 'master',
    health === 'pfail' && 'fail?',
    health === 'fail' && 'fail',
    (isMyself ? node.config['cluster-replica-no-failover'] : member.neverStands) && 'nofailover',
  ]
  const moves = [...new Set([...view.migrating.keys(), ...view.importing.keys()])]
    .toSorted((one, other) => one - other)
    .map((slot) => {
      const target = view.migrating.get(slot)
      return target ? `[${slot}->-${target.id}]` : `[${slot}-<-${view.importing.get(slot)!.id}]`
    })
  return [
    id,
    `${host}:${port}@${(port + BUS_PORT_OFFSET) % PORT_COUNT}`,
    flags.filter(Boolean).join(','),
    master?.id ?? '-',
    pingedAtMs ?? 0,
    pongAtMs,
    head.configEpoch,
    link || isMyself ? 'connected' : 'disconnected',
    ...ranges.map(formatRange),
    ...(isMyself ? moves : []),
  ].join(' ')
}

export function nodes(cluster: Cluster): Reply {
  return verbatimReply(cluster.view.members.map((member) => `${describe(cluster, member)}\n`).join(''))
}

export function replicas(cluster: Cluster, call: Call): Reply {
  const master = memberWithId(cluster, call.arg(2))
  if (master.master) return err('The specified node is not a master')
  return cluster.view.replicasOf(master).map((replica) => describe(cluster, replica))
}

function offsetOf(cluster: Cluster, member: Member): number {
  return member === cluster.view.myself ? cluster.offset : member.offset
}

/** Redis takes a replica at offset 0 to be still loading, and so leaves it out. */
export function slots(cluster: Cluster): Reply {
  const { view } = cluster
  const entryOf = (member: Member): Reply => {
    const { host, port } = cluster.addressOf(member)
    return [host, port, member.id, mapReply([])]
  }
  return view.runs().map(({ owner, range }) => {
    const usable = view
      .replicasOf(owner)
      .filter((each) => each.health !== 'fail' && offsetOf(cluster, each) > 0)
    return [...range, ...[owner, ...usable].map(entryOf)]
  })
}

export function shards(cluster: Cluster): Reply {
  const { view } = cluster
  const details = (member: Member): Reply => {
    const { id, master } = member
    const { host, port } = cluster.addressOf(member)
    const offset = offsetOf(cluster, member)
    const whileUp = master && offset === 0 ? 'loading' : 'online'
    return fieldsReply({
      id,
      port,
      ip: host,
      endpoint: host,
      role: master ? 'replica' : 'master',
      'replication-offset': offset,
      health: member.health === 'fail' ? 'fail' : whileUp,
    })
  }
  return view.members
    .filter(({ master }) => !master)
    .map((head) =>
      fieldsReply({ slots: head.ranges.flat(), nodes: [head, ...view.replicasOf(head)].map(details) }),
    )
}

export function countKeysInSlot({ keys }: Cluster, call: Call): Reply {
  const slot = Number(integer(call.arg(2)))
  return slot < 0 || slot >= SLOT_COUNT ? err('Invalid slot') : keys.count(slot)
}

export function getKeysInSlot({ keys }: Cluster, call: Call): Reply {
  const slot = Number(integer(call.arg(2)))
  const limit = Number(integer(call.arg(3)))
  if (slot < 0 || slot >= SLOT_COUNT || limit < 0) return err('Invalid slot or number of keys')
  const found = keys.newest(slot, limit)
  call.spendOnElements(found.length)
  return found
}
