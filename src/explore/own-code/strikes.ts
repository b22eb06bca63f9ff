import type { Fault } from '../../faults/fault.ts'
import type { TargetedKind } from '../../faults/kinds.ts'
import type { Random } from '../../random/random.ts'
import type { NodeSpec, Topology } from '../../scenario/topology.ts'
import type { Incident } from '../incident.ts'
import type { Phase } from './reading.ts'

/** Whom a search may strike, and with what. */
export interface Field {
  readonly topology: Topology
  readonly clients: readonly string[]
  /** The clients that may be crashed and started again. */
  readonly restartable: readonly string[]
  readonly kinds: readonly TargetedKind[]
}

/** Where one strike lands. `server` and `node` are the same, unless the phase concerns a Sentinel. */
export interface Shot {
  readonly atMs: number
  readonly forMs: number
  readonly client: string
  readonly server: string
  readonly node: string
  readonly field: Field
  readonly random: Random
}

/** One thing that goes wrong in production. It may take several faults, and each that lasts is mended. */
export interface Strike {
  readonly name: string
  /** Its share of first strikes, and of those that follow another. */
  readonly weights: readonly [first: number, later: number]
  readonly needs: readonly TargetedKind[]
  readonly fits?: (field: Field) => boolean
  /** The phases that it favours as a first strike, if not those of the clients' work. */
  readonly suits?: (phase: Phase) => boolean
  readonly incidents: (shot: Shot) => Incident[]
}

/** How long before a master's crash its replicas stop hearing from it. */
const LAG_LEADS_MS = [5, 100, 1000]
/** A process that is started again at once is back before most clients have noticed. */
const QUICK_RESTART_MS = 10
const SERVER_RESTART: readonly TargetedKind[] = ['crash:servers', 'restart:servers']

const nodesOf = ({ topology }: Field): string[] => topology.nodes.map(({ name }) => name)
const hasSeveralNodes = ({ topology }: Field): boolean => topology.nodes.length > 1
const hasSentinels = ({ topology }: Field): boolean => topology.sentinels !== undefined
export const hasFailover = (field: Field): boolean =>
  hasSentinels(field) || field.topology.cluster !== undefined

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[random.below(items.length)]!
}

function lasting({ atMs, forMs }: Pick<Shot, 'atMs' | 'forMs'>, ...faults: Fault[]): Incident[] {
  return faults.map((fault) => ({ fault: { ...fault, atMs }, forMs }))
}

function each(kind: 'crash' | 'pause', targets: readonly string[]): Fault[] {
  return targets.map((target) => ({ kind, target }))
}

function reset(target: string, atMs: number): Incident {
  return { fault: { kind: 'reset', target, atMs } }
}

/** The node, and each other with even odds, or else all of them: a quorum is lost only when several go together. */
function severalNodes({ node, field, random }: Shot): string[] {
  const isAll = random.below(3) === 0
  return nodesOf(field).filter((name) => isAll || name === node || random.below(2) === 0)
}

function sentinelsAway(kind: 'crash' | 'pause', shot: Shot): Incident[] {
  return lasting(shot, ...each(kind, shot.field.topology.sentinels!.names))
}

/** From just before the shot, so that the write at which it aims reaches no replica. */
function replicasLag({ atMs, forMs, node, field }: Shot, delayMs: number): Incident[] {
  const { nodes } = field.topology
  // After a failover, any node of a shard may be its master.
  const shardOf = ({ name, replicaOf = name }: NodeSpec): string => replicaOf
  const shard = shardOf(nodes.find(({ name }) => name === node)!)
  const followers = nodes.filter((other) => other.name !== node && shardOf(other) === shard)
  return lasting(
    { atMs: Math.max(0, Math.floor(atMs) - 1), forMs },
    ...followers.map(({ name }): Fault => ({ kind: 'lag', from: node, to: name, delayMs })),
  )
}

function lossyFailover(shot: Shot): Incident[] {
  const { atMs, forMs, node, random } = shot
  const leadMs = pick(random, LAG_LEADS_MS)
  return [
    ...replicasLag({ ...shot, forMs: leadMs + forMs }, leadMs + 1000),
    ...lasting({ atMs: atMs + leadMs, forMs }, { kind: 'crash', target: node }),
  ]
}

function skew(target: string, shot: Shot): Incident[] {
  const { atMs, forMs, random } = shot
  const offsetMs = pick(random, [forMs, -forMs])
  return lasting({ atMs, forMs: Math.max(1000, forMs) }, { kind: 'skew', target, offsetMs })
}

export const STRIKES: readonly Strike[] = [
  {
    name: 'reset',
    weights: [30, 50],
    needs: ['reset:clients'],
    suits: ({ isReply }) => isReply === true,
    incidents: ({ client, atMs }) => [reset(client, atMs)],
  },
  {
    name: 'quick restart',
    weights: [5, 5],
    needs: SERVER_RESTART,
    incidents: ({ atMs, server }) =>
      lasting({ atMs, forMs: QUICK_RESTART_MS }, { kind: 'crash', target: server }),
  },
  {
    name: 'outage',
    weights: [14, 18],
    needs: SERVER_RESTART,
    incidents: (shot) => lasting(shot, { kind: 'crash', target: shot.server }),
  },
  {
    name: 'wide outage',
    weights: [5, 2],
    needs: SERVER_RESTART,
    fits: hasSeveralNodes,
    incidents: (shot) => lasting(shot, ...each('crash', severalNodes(shot))),
  },
  {
    name: 'frozen server',
    weights: [10, 7],
    needs: ['pause:servers'],
    incidents: (shot) => lasting(shot, { kind: 'pause', target: shot.server }),
  },
  {
    name: 'frozen servers',
    weights: [2, 1],
    needs: ['pause:servers'],
    fits: hasSeveralNodes,
    incidents: (shot) => lasting(shot, ...each('pause', severalNodes(shot))),
  },
  {
    name: 'frozen client',
    weights: [10, 4],
    needs: ['pause:clients'],
    incidents: (shot) => lasting(shot, { kind: 'pause', target: shot.client }),
  },
  {
    name: 'client cut off',
    weights: [8, 6],
    needs: ['partition:clients'],
    incidents: (shot) => lasting(shot, { kind: 'partition', nodes: [shot.client] }),
  },
  {
    name: 'client cut off and reset',
    weights: [5, 2],
    needs: ['partition:clients', 'reset:clients'],
    incidents: (shot) => [
      ...lasting(shot, { kind: 'partition', nodes: [shot.client] }),
      reset(shot.client, shot.atMs + pick(shot.random, [0, Math.floor(shot.forMs / 2)])),
    ],
  },
  {
    name: 'server cut off',
    weights: [4, 2],
    needs: ['partition:servers'],
    fits: hasFailover,
    incidents: (shot) => lasting(shot, { kind: 'partition', nodes: [shot.node] }),
  },
  {
    name: 'split brain',
    weights: [3, 1],
    needs: ['partition:servers', 'partition:clients'],
    fits: hasSeveralNodes,
    incidents: (shot) => lasting(shot, { kind: 'partition', nodes: [shot.client, shot.node] }),
  },
  {
    name: 'slow link',
    weights: [6, 3],
    needs: ['lag:clients'],
    incidents({ atMs, forMs: delayMs, client, server, random }) {
      const [from, to] = random.below(3) === 0 ? [client, server] : [server, client]
      return lasting({ atMs, forMs: delayMs * random.between(1, 2) }, { kind: 'lag', from, to, delayMs })
    },
  },
  {
    name: 'stale replicas',
    weights: [2, 1],
    needs: ['lag:servers'],
    fits: ({ topology }) => topology.nodes.some(({ replicaOf }) => replicaOf),
    incidents: (shot) => replicasLag(shot, shot.forMs),
  },
  {
    name: 'lossy failover',
    weights: [8, 2],
    needs: ['lag:servers', ...SERVER_RESTART],
    fits: hasFailover,
    incidents: lossyFailover,
  },
  {
    name: 'no Sentinel, and a reset',
    weights: [8, 2],
    needs: [...SERVER_RESTART, 'reset:clients'],
    fits: hasSentinels,
    incidents: (shot) => [...sentinelsAway('crash', shot), reset(shot.client, shot.atMs)],
  },
  {
    name: 'frozen Sentinels, and a reset',
    weights: [3, 1],
    needs: ['pause:servers', 'reset:clients'],
    fits: hasSentinels,
    incidents: (shot) => [...sentinelsAway('pause', shot), reset(shot.client, shot.atMs)],
  },
  {
    name: 'no Sentinel',
    weights: [3, 3],
    needs: SERVER_RESTART,
    fits: hasSentinels,
    incidents: (shot) => [
      ...sentinelsAway('crash', shot),
      ...(shot.random.below(2) === 0 ? lasting(shot, { kind: 'crash', target: shot.node }) : []),
    ],
  },
  {
    name: 'client restart',
    weights: [5, 2],
    needs: ['crash:clients', 'restart:clients'],
    incidents({ client, field: { restartable }, random, ...span }) {
      const target = restartable.includes(client) ? client : pick(random, restartable)
      return lasting(span, { kind: 'crash', target })
    },
    fits: ({ restartable }) => restartable.length > 0,
  },
  {
    name: 'client clock',
    weights: [5, 2],
    needs: ['skew:clients'],
    incidents: (shot) => skew(shot.client, shot),
  },
  {
    name: 'server clock',
    weights: [5, 2],
    needs: ['skew:servers'],
    incidents: (shot) => skew(shot.node, shot),
  },
  {
    name: 'full disk',
    weights: [5, 2],
    needs: ['disk-full:servers'],
    fits: ({ topology }) => persists(topology),
    incidents: (shot) => lasting(shot, { kind: 'disk-full', target: shot.node }),
  },
]

export function persists({ nodes }: Topology): boolean {
  return nodes.some(({ config }) => config?.appendonly === 'yes' || config?.save)
}

export function strikesOn(field: Field): Strike[] {
  return STRIKES.filter(
    ({ needs, fits }) => needs.every((kind) => field.kinds.includes(kind)) && (fits?.(field) ?? true),
  )
}
