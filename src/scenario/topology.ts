import type { Lane } from '../trace/events.ts'

export const MASTER_NAME = 'mymaster'
export const DATABASE = 'database'

export interface SentinelSpec {
  readonly names: readonly string[]
  readonly quorum: number
  readonly downAfterMs: number
  readonly failoverTimeoutMs: number
}

export interface NodeSpec {
  readonly name: string
  readonly replicaOf?: string
  /** Start-up settings, by their names in redis.conf. */
  readonly config?: Readonly<Record<string, string>>
}

/** The servers of a run. They start in sync, with no persistence. The first node is where clients write. */
export interface Topology {
  readonly nodes: readonly NodeSpec[]
  /** They watch the first node. */
  readonly sentinels?: SentinelSpec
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

/** A master, two replicas and three Sentinels. The short failover timeout gets a split vote retried soon. */
export function withSentinels(downAfterMs: number): Topology {
  return {
    nodes: [
      { name: 'redis1' },
      { name: 'redis2', replicaOf: 'redis1' },
      { name: 'redis3', replicaOf: 'redis1' },
    ],
    sentinels: { names: numbered('sentinel', 3), quorum: 2, downAfterMs, failoverTimeoutMs: 3000 },
  }
}

export function lockService(): Topology {
  return { nodes: [], members: numbered('zk', 3) }
}

export function serverLanes({ nodes, sentinels, members = [] }: Topology): Lane[] {
  return [
    ...nodes.map(({ name }): Lane => ({ name, kind: 'redis' })),
    ...(sentinels?.names ?? []).map((name): Lane => ({ name, kind: 'sentinel' })),
    ...members.map((name): Lane => ({ name, kind: 'member' })),
  ]
}
