import { serverId } from '../../random/random.ts'
import { quote } from '../../resp/format.ts'
import { authPassOf } from '../../scenario/passwords.ts'
import { sentinelSettings, startUpSettings, type RealOnlySetting } from '../../scenario/server-settings.ts'
import {
  MASTER_NAME,
  replicasOf,
  type NodeSpec,
  type SentinelSpec,
  type Topology,
} from '../../scenario/topology.ts'
import { LOOPBACK } from '../network/loopback.ts'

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

/** Only a setting that users are told of can be given. */
function realOnly(values: Partial<Record<RealOnlySetting, string | number>>): string[] {
  return Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : [`${name} ${value}`]))
}

/** Quoting escapes every line break, so a setting stays one line. */
function settingLine(setting: readonly [name: string, value: string]): string {
  return setting.map(quote).join(' ')
}

function commonConfig(name: string, addresses: Addresses): string[] {
  return realOnly({ bind: LOOPBACK, 'bind-source-addr': addresses.sourceOf(name) })
}

function clusterConfig(name: string, addresses: Addresses): string[] {
  return [
    'cluster-enabled yes',
    ...realOnly({
      'cluster-announce-ip': LOOPBACK,
      'cluster-announce-port': addresses.proxyPort(name),
      'cluster-announce-bus-port': addresses.busPort(name),
    }),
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

export function nodeConfig(node: NodeSpec, topology: Topology, addresses: Addresses): string[] {
  const { name, replicaOf } = node
  const { cluster } = topology
  return [
    ...commonConfig(name, addresses),
    ...realOnly({ 'replica-announce-ip': LOOPBACK, 'replica-announce-port': addresses.proxyPort(name) }),
    ...(cluster ? clusterConfig(name, addresses) : []),
    ...(replicaOf && !cluster ? [`replicaof ${LOOPBACK} ${addresses.proxyPort(replicaOf)}`] : []),
    ...Object.entries(startUpSettings(topology, node)).map(settingLine),
  ]
}

/** For the end of a config file. Redis adds the save points of a later line to the earlier ones. */
export function overridingConfig(name: string, value: string): string[] {
  return [...(name === 'save' ? [settingLine([name, ''])] : []), settingLine([name, value])]
}

/** Replicas and peers are listed, which saves the seconds that discovery takes and leaves a failover as it is. */
export function sentinelConfig(
  name: string,
  sentinels: SentinelSpec,
  topology: Topology,
  addresses: Addresses,
): string[] {
  const { names, quorum } = sentinels
  const master = topology.nodes[0]!.name
  const authPass = authPassOf(topology)
  const at = (server: string): string => `${LOOPBACK} ${addresses.proxyPort(server)}`
  const settings = [
    `monitor ${MASTER_NAME} ${at(master)} ${quorum}`,
    ...sentinelSettings(sentinels).map(({ name: option, value }) => `${option} ${MASTER_NAME} ${value}`),
    ...(authPass ? [`auth-pass ${MASTER_NAME} ${quote(authPass)}`] : []),
    ...replicasOf(topology, master).map((replica) => `known-replica ${MASTER_NAME} ${at(replica)}`),
    ...names
      .filter((peer) => peer !== name)
      .map((peer) => `known-sentinel ${MASTER_NAME} ${at(peer)} ${idOf(peer)}`),
  ]
  return [
    ...commonConfig(name, addresses),
    ...realOnly({
      loglevel: 'verbose',
      'sentinel myid': idOf(name),
      'sentinel announce-ip': LOOPBACK,
      'sentinel announce-port': addresses.proxyPort(name),
    }),
    ...settings.map((line) => `sentinel ${line}`),
  ]
}
