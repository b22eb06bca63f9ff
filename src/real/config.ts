import { serverId } from '../random/server-id.ts'
import { quote } from '../resp/format.ts'
import { MASTER_NAME, type NodeSpec, type SentinelSpec, type Topology } from '../scenario/topology.ts'
import { LOOPBACK } from './loopback.ts'

/** How hosts know one another. */
export interface Addresses {
  proxyPort(server: string): number
  /** In a cluster, the proxy in front of a node's bus. */
  busPort(server: string): number | undefined
  /** The address that a host dials from, when the proxies need to tell callers apart. */
  sourceOf(host: string): string | undefined
}

/** A cluster node's id has the form of a Sentinel's. */
export const idOf = serverId

export function replicasOf({ nodes }: Topology, master: string): string[] {
  return nodes.filter(({ replicaOf }) => replicaOf === master).map(({ name }) => name)
}

function commonConfig(name: string, addresses: Addresses): string[] {
  const source = addresses.sourceOf(name)
  return [`bind ${LOOPBACK}`, ...(source ? [`bind-source-addr ${source}`] : [])]
}

function clusterConfig(name: string, nodeTimeoutMs: number, addresses: Addresses): string[] {
  return [
    'cluster-enabled yes',
    `cluster-node-timeout ${nodeTimeoutMs}`,
    `cluster-announce-ip ${LOOPBACK}`,
    `cluster-announce-port ${addresses.proxyPort(name)}`,
    `cluster-announce-bus-port ${addresses.busPort(name)}`,
  ]
}

/** The nodes.conf of a cluster that has just been created, in which each node took the next epoch. */
export function clusterTable(me: string, { nodes }: Topology, addresses: Addresses): string[] {
  const rows = nodes.map(({ name, replicaOf, slots }, index) => [
    idOf(name),
    `${LOOPBACK}:${addresses.proxyPort(name)}@${addresses.busPort(name)}`,
    `${name === me ? 'myself,' : ''}${replicaOf ? `slave ${idOf(replicaOf)}` : 'master -'}`,
    `0 0 ${index + 1} connected`,
    ...(slots ? [slots.join('-')] : []),
  ])
  return [...rows.map((row) => row.join(' ')), `vars currentEpoch ${nodes.length} lastVoteEpoch 0`]
}

export function nodeConfig(
  { name, replicaOf, config = {} }: NodeSpec,
  { cluster }: Topology,
  addresses: Addresses,
): string[] {
  return [
    ...commonConfig(name, addresses),
    'save ""',
    'repl-diskless-sync-delay 0',
    `replica-announce-ip ${LOOPBACK}`,
    `replica-announce-port ${addresses.proxyPort(name)}`,
    ...(cluster ? clusterConfig(name, cluster.nodeTimeoutMs, addresses) : []),
    ...(replicaOf && !cluster ? [`replicaof ${LOOPBACK} ${addresses.proxyPort(replicaOf)}`] : []),
    // Quoting escapes every line break, so a setting stays one line.
    ...Object.entries(config).map((setting) => setting.map(quote).join(' ')),
  ]
}

/** Replicas and peers are listed, which saves the seconds that discovery takes and leaves a failover as it is. */
export function sentinelConfig(
  name: string,
  { names, quorum, downAfterMs, failoverTimeoutMs }: SentinelSpec,
  topology: Topology,
  addresses: Addresses,
): string[] {
  const master = topology.nodes[0]!.name
  const at = (server: string): string => `${LOOPBACK} ${addresses.proxyPort(server)}`
  const settings = [
    `myid ${idOf(name)}`,
    `announce-ip ${LOOPBACK}`,
    `announce-port ${addresses.proxyPort(name)}`,
    `monitor ${MASTER_NAME} ${at(master)} ${quorum}`,
    `down-after-milliseconds ${MASTER_NAME} ${downAfterMs}`,
    `failover-timeout ${MASTER_NAME} ${failoverTimeoutMs}`,
    ...replicasOf(topology, master).map((replica) => `known-replica ${MASTER_NAME} ${at(replica)}`),
    ...names
      .filter((peer) => peer !== name)
      .map((peer) => `known-sentinel ${MASTER_NAME} ${at(peer)} ${idOf(peer)}`),
  ]
  // Some events are logged only at this level.
  return [...commonConfig(name, addresses), 'loglevel verbose', ...settings.map((line) => `sentinel ${line}`)]
}
