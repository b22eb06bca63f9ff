import type { clusterJoiner } from '../redis/cluster/join.ts'
import { startRedisNode, type RedisNode, type RedisNodeOptions } from '../redis/node.ts'
import { startSentinel } from '../redis/sentinel/sentinel.ts'
import { MASTER_NAME, type Topology } from '../scenario/topology.ts'
import type { Host } from '../sim/host.ts'
import type { Network } from '../sim/network.ts'
import { startMember } from './lock-service/member.ts'

/** Servers start this long before the clients, in the order that the real runner uses: data nodes, then Sentinels. */
export const WARM_UP_US = 3_000_000
const SENTINELS_START_US = -1_500_000
// Processes never start in the same instant, so their timers are out of step.
const START_SPREAD_US = 100_000
const FIRST_PING_US = 500_000

interface Parts extends Pick<RedisNodeOptions, 'lua' | 'follows'> {
  /** Needed only for a cluster. */
  readonly clusterJoiner?: typeof clusterJoiner
}

/** A cluster hides a replica at offset 0 from its clients, so the warm-up puts something in the stream. */
function pingReplicas(node: RedisNode): void {
  node.replication.write(['ping'], false)
  node.endTurn()
}

/** Adds a topology's servers to a network that is in its warm-up, and schedules their starts. */
export function addServers(
  network: Network,
  topology: Topology,
  { clusterJoiner: joinerOf, ...shared }: Parts,
): void {
  const { nodes, cluster, sentinels, members = [] } = topology
  const add = (name: string, startsUs: number, boot: (host: Host) => void): void => {
    const host = network.add(name, boot)
    network.scheduler.at(startsUs + host.random.below(START_SPREAD_US), () => host.start())
  }
  for (const { name, replicaOf, fsyncMs, config: own } of nodes) {
    const timeout = cluster && { 'cluster-node-timeout': `${cluster.nodeTimeoutMs}` }
    const config = { save: '', 'repl-diskless-sync-delay': '0', ...timeout, ...own }
    const joinCluster = cluster && joinerOf!(nodes)
    const startsUs = -WARM_UP_US + (replicaOf === undefined ? 0 : START_SPREAD_US)
    add(name, startsUs, (host) => {
      const node = startRedisNode(host, { replicaOf, joinCluster, config, fsyncMs, ...shared })
      if (cluster && host.nowUs < 0) host.after(FIRST_PING_US, () => pingReplicas(node))
    })
  }
  for (const name of members) {
    add(name, -WARM_UP_US, (host) => startMember(host, { peers: members.filter((peer) => peer !== name) }))
  }
  if (!sentinels) return
  const { names, ...settings } = sentinels
  const master = nodes[0]!.name
  const knownReplicas = nodes.filter(({ replicaOf }) => replicaOf === master).map(({ name }) => name)
  for (const name of names) {
    const knownSentinels = names.filter((peer) => peer !== name)
    const config = { ...settings, masterName: MASTER_NAME, master, knownReplicas, knownSentinels }
    add(name, SENTINELS_START_US, (host) => startSentinel(host, config))
  }
}
