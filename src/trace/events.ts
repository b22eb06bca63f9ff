import type { Fault } from '../faults/fault.ts'
import type { Bytes } from '../resp/bytes.ts'
import type { SlotRange } from '../resp/slot.ts'
import type { Gist } from './gist.ts'

/** An event's place in its trace. Ids rise with time. */
export type EventId = number
export const NO_EVENT: EventId = -1

/** A message travels from `lane` to `peer`. An answer has the kind of its request, and names it as its `cause`. */
export const MESSAGE_KINDS = [
  /** A client's command to a node. */
  'command',
  /** A client asks a Sentinel where the master is. */
  'lookup',
  /** A write, a snapshot or a requested acknowledgement between a master and a replica. */
  'replication',
  /** Servers agree on something or reconfigure one another: votes, REPLICAOF, handshakes. */
  'control',
  /** Periodic chatter: pings, INFO, hellos, routine acknowledgements. */
  'heartbeat',
  /** A client's query to the modelled database. */
  'query',
] as const
export type MessageKind = (typeof MESSAGE_KINDS)[number]

export type FactValue = string | number | boolean | readonly number[]

export interface NodeState {
  readonly role: 'master' | 'replica'
  /** The node that a replica follows. */
  readonly master?: string
  readonly isLinkUp?: boolean
  readonly offset: number
}

export interface SentinelState {
  /** The node that this Sentinel names when a client asks for the master. */
  readonly master: string
  readonly health: 'ok' | 'sdown' | 'odown'
  readonly epoch: number
  /** Whom it voted for in `epoch`. */
  readonly votedFor?: string
  readonly isLeader: boolean
}

/** States in which a running node refuses commands, each named for the error that it then gives. */
export const CONDITIONS = ['busy', 'loading', 'misconf'] as const
export type Condition = (typeof CONDITIONS)[number]

/** The cluster as one node sees it. */
export interface ClusterState {
  readonly isOk: boolean
  readonly epoch: number
  readonly owners: readonly { readonly node: string; readonly slots: SlotRange }[]
  /** Nodes that it suspects (PFAIL), and nodes that a majority agrees are down (FAIL). */
  readonly suspected: readonly string[]
  readonly failed: readonly string[]
  readonly migrating: readonly { readonly slot: number; readonly to: string }[]
  readonly importing: readonly { readonly slot: number; readonly from: string }[]
}

/** How many of a node's writes, counted from the start of the run, have come how far. Only with persistence on. */
export interface DiskState {
  readonly mode: 'rdb' | 'aof'
  readonly applied: number
  /** In a file: these survive a kill. */
  readonly written: number
  /** On the disk itself: these survive a power cut. */
  readonly synced: number
}

/** A member of the abstract lock service. `holder` is the client that its committed log gives the lock to. */
export interface MemberState {
  readonly role: 'leader' | 'follower' | 'candidate'
  readonly term: number
  readonly holder?: string
}

/** The start of a value: enough to draw it. `size` is the whole value's. */
export type ValuePreview = { readonly size: number } & (
  | {
      readonly type: 'string'
      readonly head: Bytes
      /** It was last written by a bit command. */ readonly isBitmap?: true
    }
  /** `tail` is the last few elements, and is empty if `head` has them all. */
  | { readonly type: 'list'; readonly head: readonly Bytes[]; readonly tail: readonly Bytes[] }
  | { readonly type: 'set'; readonly members: readonly Bytes[] }
  | { readonly type: 'hash'; readonly fields: readonly (readonly [field: Bytes, value: Bytes])[] }
  /** The highest scores, highest first, each as Redis prints it. */
  | { readonly type: 'zset'; readonly members: readonly (readonly [member: Bytes, score: string])[] }
  /** The newest entries, oldest first. */
  | {
      readonly type: 'stream'
      readonly entries: readonly (readonly [id: string, fields: readonly Bytes[]])[]
      readonly groups: readonly GroupPreview[]
    }
)

export interface GroupPreview {
  readonly name: Bytes
  readonly lastDeliveredId: string
  readonly pendingCount: number
  /** The oldest few. */
  readonly pending: readonly (readonly [id: string, consumer: Bytes, deliveries: number])[]
}

export type KeyChange =
  /** The key as it now is. `expiresAtUs` is a reading of its node's `WallClock`. */
  | { readonly db: number; readonly key: Bytes; readonly value: ValuePreview; readonly expiresAtUs?: number }
  | { readonly db: number; readonly key: Bytes; readonly removed: 'deleted' | 'expired' | 'evicted' }
  /** Every key of one database is gone, or of all when `db` is absent. */
  | { readonly db?: number; readonly flushed: true }

/** What each kind of event other than a message says. All of it is plain JSON. */
export interface Details {
  /** A stretch of a client's life that its program names. A `lock` span lasts while the client believes it holds. */
  span: { readonly name: string; readonly validMs?: number }
  /** A task waits at `file:line` under `src/catalogue/`. It lasts until the task goes on. */
  line: string
  /** Lasts until the fault is undone. Faults that undo others are instants. */
  fault: Fault
  /** Something a program or the database reports for the checkers. Each has a declared `FactType`. */
  fact: { readonly name: string; readonly [field: string]: FactValue }
  /** A server's own announcement, such as `+sdown`. `about` is the node that it concerns. */
  log: { readonly name: string; readonly about?: string }
  /** Lasts until the node is out of it, and is `lost` if the node died in it. */
  condition: { readonly name: Condition }
  node: NodeState
  sentinel: SentinelState
  member: MemberState
  cluster: ClusterState
  disk: DiskState
  key: KeyChange
  /** One pass of active expiry over one database's table of deadlines, which then has `left` keys. */
  sweep: {
    readonly cycle: 'slow' | 'fast'
    readonly db: number
    readonly fromBucket: number
    readonly buckets: number
    readonly bucketCount: number
    /** With `bucketCount`, it gives each key's bucket. */
    readonly hashSeed: number
    readonly sampled: number
    readonly expired: number
    readonly left: number
  }
  /**
   * The victim, the keys sampled for it, and the pool that it leaves behind, worst first. A score is idle seconds,
   * 255 less the LFU counter, or the deadline in milliseconds of the trace's clock, negated.
   */
  eviction: {
    readonly policy: string
    readonly db: number
    readonly key: Bytes
    readonly score: number
    readonly sample: readonly (readonly [key: Bytes, score: number])[]
    readonly pool: readonly (readonly [key: Bytes, score: number])[]
  }
}
export type DetailKind = keyof Details

export type EventKind = MessageKind | DetailKind
export const EVENT_KINDS: readonly EventKind[] = [
  ...MESSAGE_KINDS,
  'span',
  'line',
  'fault',
  'fact',
  'log',
  'node',
  'sentinel',
  'member',
  'cluster',
  'disk',
  'key',
  'sweep',
  'eviction',
  'condition',
]

/** How an event that lasts came to its end. `open` means that the run ended first. */
export const FATES = ['done', 'open', 'lost'] as const
export type Fate = (typeof FATES)[number]

export interface Lane {
  readonly name: string
  readonly kind: 'client' | 'redis' | 'sentinel' | 'member' | 'database'
}

interface EventBase {
  readonly id: EventId
  readonly atUs: number
  /** Equal to `atUs` for an instant. */
  readonly endUs: number
  readonly fate: Fate
  readonly lane: string
}

export interface MessageEvent extends EventBase, Gist {
  readonly kind: MessageKind
  readonly peer: string
  /** The request that this answers, or `NO_EVENT`. */
  readonly cause: EventId
}

export interface DetailEvent<Kind extends DetailKind> extends EventBase {
  readonly kind: Kind
  readonly detail: Details[Kind]
}

export type TraceEvent = MessageEvent | { [Kind in DetailKind]: DetailEvent<Kind> }[DetailKind]
