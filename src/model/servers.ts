import { Random } from '../random/random.ts'
import type { clusterJoiner } from '../redis/cluster/cluster.ts'
import { startRedisNode, type RedisNode, type RedisNodeOptions } from '../redis/node.ts'
import { startSentinel } from '../redis/sentinel/sentinel.ts'
import { startUpSettings } from '../scenario/server-settings.ts'
import { authPassOf } from '../scenario/passwords.ts'
import { MASTER_NAME, type Topology } from '../scenario/topology.ts'
import type { Host } from '../sim/host.ts'
import type { Network } from '../sim/network.ts'
import { startMember } from './lock-service/member.ts'

/** Servers start this long before the clients, in the order that the real runner uses: data nodes, then Sentinels. */
export const WARM_UP_US = 3_000_000
const SENTINELS_START_US = -1_500_000
// Processes never start in the same instant, so their timers are out of step.
const START_SPREAD_US = 100_000
const FIRST_SYNC_US = 500_000
const SECOND_US = 1_000_000

interface Parts extends Pick<RedisNodeOptions, 'lua' | 'follows'> {
  /** Needed only for a cluster. */
  readonly clusterJoiner?: typeof clusterJoiner
}

const modulo = (value: number, period: number): number => ((value % period) + period) % period

/** A server that has long been up is anywhere in its second. The seed says where, or else the real run does. */
function cronPhaseOf({ name, network, nowUs }: Host, realStartUs: number | undefined): number {
  const startUs = realStartUs ?? new Random(network.seed, `cron ${name}`).below(SECOND_US)
  return modulo(nowUs - startUs, SECOND_US) / SECOND_US
}

/** A run starts in sync, so the first full copy does not wait for `repl-diskless-sync-delay`, however long that is. */
function warmUp(node: RedisNode): void {
  const { config, cluster, host, replication } = node
  const delaySeconds = config['repl-diskless-sync-delay']
  config['repl-diskless-sync-delay'] = 0
  host.after(FIRST_SYNC_US, () => {
    config['repl-diskless-sync-delay'] = delaySeconds
    if (!cluster) return
    // A cluster hides a replica at offset 0 from its clients, so this puts something in the stream.
    replication.write(['ping'], false)
    node.endTurn()
  })
}

/** Adds a topology's servers to a network that is in its warm-up, and schedules their starts. */
export function addServers(
  network: Network,
  topology: Topology,
  { clusterJoiner: joinerOf, ...shared }: Parts,
): void {
  const { nodes, cluster, sentinels, members = [] } = topology
  const add = (name: string, startsUs: number, boot: (host: Host) => void, spreadUs?: number): void => {
    const host = network.add(name, boot)
    const drawnUs = host.random.below(START_SPREAD_US)
    network.scheduler.at(startsUs + (spreadUs ?? drawnUs), () => host.start())
  }
  for (const spec of nodes) {
    const { name, replicaOf, fsyncMs } = spec
    const config = startUpSettings(topology, spec)
    const joinCluster = cluster && joinerOf!(nodes)
    const earliestUs = -WARM_UP_US + (replicaOf === undefined ? 0 : START_SPREAD_US)
    const uptimeMs = shared.follows?.uptimesMs?.get(name)
    const realStartUs = uptimeMs === undefined ? undefined : -uptimeMs * 1000
    const boot = (host: Host): void => {
      const isFirstLife = host.nowUs < 0
      const cronPhase = isFirstLife ? cronPhaseOf(host, realStartUs) : 0
      const node = startRedisNode(host, { replicaOf, joinCluster, config, cronPhase, fsyncMs, ...shared })
      if (isFirstLife) warmUp(node)
    }
    const spreadUs = realStartUs === undefined ? undefined : modulo(realStartUs, START_SPREAD_US)
    add(name, earliestUs, boot, spreadUs)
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
    const config = {
      ...settings,
      authPass: authPassOf(topology),
      masterName: MASTER_NAME,
      master,
      knownReplicas,
      knownSentinels,
    }
    add(name, SENTINELS_START_US, (host) => startSentinel(host, config))
  }
}
