import { createHash } from 'node:crypto'
import { quote } from '../resp/format.ts'
import { MASTER_NAME, type NodeSpec, type SentinelSpec, type Topology } from '../scenario/topology.ts'
import { LOOPBACK } from './loopback.ts'

/** How hosts know one another. */
export interface Addresses {
  proxyPort(server: string): number
  /** The address that a host dials from, when the proxies need to tell callers apart. */
  sourceOf(host: string): string | undefined
}

export function sentinelId(name: string): string {
  return createHash('sha1').update(name).digest('hex')
}

export function replicasOf({ nodes }: Topology, master: string): string[] {
  return nodes.filter(({ replicaOf }) => replicaOf === master).map(({ name }) => name)
}

function commonConfig(name: string, addresses: Addresses): string[] {
  const source = addresses.sourceOf(name)
  return [`bind ${LOOPBACK}`, ...(source ? [`bind-source-addr ${source}`] : [])]
}

export function nodeConfig({ name, replicaOf, config = {} }: NodeSpec, addresses: Addresses): string[] {
  return [
    ...commonConfig(name, addresses),
    'save ""',
    'repl-diskless-sync-delay 0',
    `replica-announce-ip ${LOOPBACK}`,
    `replica-announce-port ${addresses.proxyPort(name)}`,
    ...(replicaOf ? [`replicaof ${LOOPBACK} ${addresses.proxyPort(replicaOf)}`] : []),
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
    `myid ${sentinelId(name)}`,
    `announce-ip ${LOOPBACK}`,
    `announce-port ${addresses.proxyPort(name)}`,
    `monitor ${MASTER_NAME} ${at(master)} ${quorum}`,
    `down-after-milliseconds ${MASTER_NAME} ${downAfterMs}`,
    `failover-timeout ${MASTER_NAME} ${failoverTimeoutMs}`,
    ...replicasOf(topology, master).map((replica) => `known-replica ${MASTER_NAME} ${at(replica)}`),
    ...names
      .filter((peer) => peer !== name)
      .map((peer) => `known-sentinel ${MASTER_NAME} ${at(peer)} ${sentinelId(peer)}`),
  ]
  // Some events are logged only at this level.
  return [...commonConfig(name, addresses), 'loglevel verbose', ...settings.map((line) => `sentinel ${line}`)]
}
