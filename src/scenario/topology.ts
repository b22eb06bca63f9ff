import type { Command } from '../resp/reply.ts'
import { SLOT_COUNT, slotOf, type SlotRange } from '../resp/slot.ts'
import type { Lane } from '../trace/events.ts'

export const MASTER_NAME = 'mymaster'
export const DATABASE = 'database'
export const DATABASE_REPLICA = 'db-replica'

export interface SentinelSpec {
  readonly names: readonly string[]
  readonly quorum: number
  readonly downAfterMs: number
  readonly failoverTimeoutMs: number
  /** Their password for the data nodes. Without it, they have the master's `requirepass`. */
  readonly authPass?: string
  readonly requirepass?: string
  readonly parallelSyncs?: number
}

export interface NodeSpec {
  readonly name: string
  readonly replicaOf?: string
  /** Start-up settings, by their names in redis.conf. */
  readonly config?: Readonly<Record<string, string>>
  /** In a cluster, the slots that this master starts with. */
  readonly slots?: SlotRange
  /** How long its disk takes over an fsync, if it is a slow one. Only the model can stage that. */
  readonly fsyncMs?: number
}

/** The servers of a run. They start in sync, with no persistence. The first node is where clients write. */
export interface Topology {
  readonly nodes: readonly NodeSpec[]
  /** They watch the first node. */
  readonly sentinels?: SentinelSpec
  /** The nodes form a Redis Cluster. */
  readonly cluster?: { readonly nodeTimeoutMs: number }
  /** Members of the abstract lock service, which exists in the model alone. */
  readonly members?: readonly string[]
}

function numbered(prefix: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${prefix}${index + 1}`)
}

export function independentMasters(count: number): Topology {
  return { nodes: numbered('redis', count).map((name) => ({ name })) }
}

export function singleNode(): Topology {
  return independentMasters(1)
}

export function withReplicas(count: number): Topology {
  return {
    nodes: numbered('redis', count + 1).map((name, index) =>
      index === 0 ? { name } : { name, replicaOf: 'redis1' },
    ),
  }
}

/** The same start-up settings on every node. */
export function configured(topology: Topology, config: Readonly<Record<string, string>>): Topology {
  return {
    ...topology,
    nodes: topology.nodes.map((node) => ({ ...node, config: { ...node.config, ...config } })),
  }
}

/** Masters with the slots that redis-cli gives them, and unless told otherwise a replica for each. */
export function cluster({ nodeTimeoutMs = 1000, hasReplicas = true, shards = 3 } = {}): Topology {
  const firstSlotOf = (shard: number): number => Math.round((shard * SLOT_COUNT) / shards)
  const masters = numbered('redis', shards).map((name, shard): NodeSpec => ({
    name,
    slots: [firstSlotOf(shard), firstSlotOf(shard + 1) - 1],
  }))
  const replicas = masters.map(({ name }, shard) => ({ name: `redis${shards + shard + 1}`, replicaOf: name }))
  return { nodes: hasReplicas ? [...masters, ...replicas] : masters, cluster: { nodeTimeoutMs } }
}

/** A master, two replicas and their Sentinels. The short failover timeout gets a split vote retried soon. */
export function withSentinels(downAfterMs: number, count = 3, quorum = Math.floor(count / 2) + 1): Topology {
  return {
    ...withReplicas(2),
    sentinels: { names: numbered('sentinel', count), quorum, downAfterMs, failoverTimeoutMs: 3000 },
  }
}

export function lockService(): Topology {
  return { nodes: [], members: numbered('zk', 3) }
}

export function replicasOf({ nodes }: Topology, master: string): string[] {
  return nodes.filter(({ replicaOf }) => replicaOf === master).map(({ name }) => name)
}

/**
 * How each master shows that its replicas get its writes: it takes `write`, and answers `wait` with `replicaCount`.
 * Emptying an empty database is a write that needs no slot and no memory, and counts towards no save point.
 */
export function replicationProofs(
  topology: Topology,
  timeoutMs: number,
): { master: string; replicaCount: number; write: Command; wait: Command }[] {
  return topology.nodes.flatMap(({ name: master }) => {
    const replicaCount = replicasOf(topology, master).length
    const wait = ['WAIT', String(replicaCount), String(timeoutMs)]
    return replicaCount === 0 ? [] : [{ master, replicaCount, write: ['FLUSHDB'], wait }]
  })
}

export function serverLanes({ nodes, sentinels, members = [] }: Topology): Lane[] {
  return [
    ...nodes.map(({ name }): Lane => ({ name, kind: 'redis' })),
    ...(sentinels?.names ?? []).map((name): Lane => ({ name, kind: 'sentinel' })),
    ...members.map((name): Lane => ({ name, kind: 'member' })),
  ]
}

/** The master that starts with a key's slot. */
export function masterOf({ nodes }: Topology, key: string): string {
  const slot = slotOf(key)
  return nodes.find(({ slots }) => slots && slots[0] <= slot && slot <= slots[1])!.name
}
