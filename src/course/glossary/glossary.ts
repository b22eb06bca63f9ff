import type { Language } from '../../scenario/text/phrase.ts'
import { SPELLINGS, type TermId } from './spellings.ts'
import { en } from './terms.en.ts'
import { zh } from './terms.zh.ts'

/** The ids of the lesson and the scenario that teach a term. */
interface TaughtIn {
  readonly lesson?: string
  readonly scenario?: string
}

const GROUPS = {
  types: {
    string: { lesson: 'data-types', scenario: 'counter' },
    hash: { lesson: 'data-types', scenario: 'shopping-cart' },
    list: { lesson: 'data-types', scenario: 'latest-items' },
    set: { lesson: 'data-types', scenario: 'likes-follows' },
    'sorted-set': { lesson: 'data-types', scenario: 'leaderboard' },
    bitmap: { lesson: 'data-types', scenario: 'sign-in-bitmap' },
    hyperloglog: { lesson: 'data-types', scenario: 'unique-visitors' },
    stream: { lesson: 'data-types', scenario: 'message-queue' },
    'pub-sub': { lesson: 'your-client', scenario: 'subscriber-gap' },
  },
  commands: {
    atomic: { lesson: 'building-a-lock', scenario: 'oversell' },
    lua: { lesson: 'building-a-lock', scenario: 'lua-no-rollback' },
    transaction: { scenario: 'oversell' },
    pipeline: { scenario: 'pipelining' },
    'big-key': { scenario: 'slow-command' },
  },
  memory: {
    ttl: { lesson: 'expiry-and-eviction', scenario: 'expiry' },
    'lazy-expiry': { lesson: 'expiry-and-eviction', scenario: 'expiry' },
    'active-expiry': { lesson: 'expiry-and-eviction', scenario: 'expiry' },
    maxmemory: { lesson: 'expiry-and-eviction', scenario: 'eviction' },
    eviction: { lesson: 'expiry-and-eviction', scenario: 'eviction' },
    lru: { lesson: 'expiry-and-eviction', scenario: 'eviction' },
    lfu: { lesson: 'expiry-and-eviction', scenario: 'eviction' },
  },
  caches: {
    'cache-aside': { lesson: 'cache-consistency', scenario: 'double-write' },
    'hit-ratio': { lesson: 'expiry-and-eviction', scenario: 'eviction' },
    'hot-key': { lesson: 'cache-failures', scenario: 'breakdown' },
    penetration: { lesson: 'cache-failures', scenario: 'penetration' },
    breakdown: { lesson: 'cache-failures', scenario: 'breakdown' },
    avalanche: { lesson: 'cache-failures', scenario: 'avalanche' },
    warming: { lesson: 'cache-failures', scenario: 'avalanche' },
    jitter: { lesson: 'cache-failures', scenario: 'avalanche' },
    'logical-expiry': { lesson: 'cache-failures', scenario: 'breakdown' },
    'circuit-breaker': { lesson: 'cache-failures', scenario: 'cache-outage' },
    'double-delete': { lesson: 'cache-consistency', scenario: 'double-write' },
    binlog: { lesson: 'cache-consistency', scenario: 'invalidation-lost' },
    'bloom-filter': { lesson: 'bloom-filters', scenario: 'bloom-false-positive' },
    'false-positive': { lesson: 'bloom-filters', scenario: 'bloom-false-positive' },
    p99: { lesson: 'cache-failures', scenario: 'avalanche' },
  },
  locks: {
    lease: { lesson: 'building-a-lock', scenario: 'lock-lease-overrun' },
    watchdog: { lesson: 'building-a-lock', scenario: 'lock-lease-overrun' },
    reentrant: { lesson: 'building-a-lock', scenario: 'lock-reentrant' },
    'fencing-token': { lesson: 'locks-ap-or-cp', scenario: 'lock-pause' },
    redlock: { lesson: 'locks-ap-or-cp', scenario: 'lock-loss' },
    zookeeper: { lesson: 'locks-ap-or-cp', scenario: 'lock-loss' },
    'ap-cp': { lesson: 'locks-ap-or-cp', scenario: 'lock-loss' },
    'clock-skew': { lesson: 'locks-ap-or-cp', scenario: 'lock-clock-skew' },
  },
  replication: {
    master: { lesson: 'failover', scenario: 'stale-read' },
    replica: { lesson: 'failover', scenario: 'stale-read' },
    'replication-lag': { lesson: 'failover', scenario: 'stale-read' },
    offset: { lesson: 'failover', scenario: 'resync' },
    backlog: { lesson: 'failover', scenario: 'resync' },
    'full-sync': { lesson: 'failover', scenario: 'resync' },
    'partial-sync': { lesson: 'failover', scenario: 'resync' },
    wait: { lesson: 'failover', scenario: 'stale-read' },
    partition: { lesson: 'failover', scenario: 'split-brain' },
    'split-brain': { lesson: 'failover', scenario: 'split-brain' },
  },
  sentinel: {
    sentinel: { lesson: 'failover', scenario: 'sentinel-failover' },
    failover: { lesson: 'failover', scenario: 'sentinel-failover' },
    'down-after': { lesson: 'failover', scenario: 'sentinel-failover' },
    sdown: { lesson: 'failover', scenario: 'sentinel-failover' },
    odown: { lesson: 'failover', scenario: 'sentinel-failover' },
    quorum: { lesson: 'failover', scenario: 'sentinel-failover' },
    election: { lesson: 'failover', scenario: 'sentinel-failover' },
    epoch: { lesson: 'failover', scenario: 'sentinel-failover' },
    promotion: { lesson: 'failover', scenario: 'sentinel-failover' },
    'switch-master': { lesson: 'failover', scenario: 'sentinel-failover' },
  },
  cluster: {
    cluster: { lesson: 'cluster', scenario: 'cluster-slots' },
    'hash-slot': { lesson: 'cluster', scenario: 'cluster-slots' },
    'hash-tag': { lesson: 'cluster', scenario: 'cluster-slots' },
    moved: { lesson: 'cluster', scenario: 'cluster-reshard' },
    ask: { lesson: 'cluster', scenario: 'cluster-reshard' },
    'node-timeout': { lesson: 'cluster', scenario: 'cluster-failover' },
    pfail: { lesson: 'cluster', scenario: 'cluster-failover' },
    fail: { lesson: 'cluster', scenario: 'cluster-failover' },
    clusterdown: { lesson: 'cluster', scenario: 'cluster-failover' },
  },
  disk: {
    rdb: { scenario: 'persistence' },
    aof: { scenario: 'persistence' },
    fsync: { scenario: 'power-cut' },
    misconf: { scenario: 'disk-full' },
  },
  clients: {
    'connection-pool': { lesson: 'your-client', scenario: 'connection-pool' },
    'offline-queue': { lesson: 'your-client', scenario: 'offline-queue' },
    'output-buffer': { scenario: 'output-buffer' },
    idempotent: { lesson: 'your-client', scenario: 'resend-twice' },
  },
  faultline: {
    variant: {},
    invariant: {},
    verdict: {},
    beat: {},
    seed: {},
    receipt: {},
  },
} satisfies Record<string, Partial<Record<TermId, TaughtIn>>>

export type TermGroup = keyof typeof GROUPS

export interface GlossaryEntry extends TaughtIn {
  readonly id: TermId
  readonly group: TermGroup
  readonly name: string
  /** For a reader of Chinese, unless the name holds it already. */
  readonly englishName?: string
  /** In both languages. */
  readonly spellings: readonly string[]
  /** What stands between backticks is code. */
  readonly definition: string
}

/** Every term, in the order of the glossary's page. */
export function glossaryIn(language: Language): GlossaryEntry[] {
  return Object.entries(GROUPS).flatMap(([group, terms]) =>
    (Object.entries(terms) as [TermId, TaughtIn][]).map(([id, taughtIn]) => {
      const words = { en, zh }[language][id]
      const isNamed = words.name.toLowerCase().includes(en[id].name.toLowerCase())
      return {
        id,
        group: group as TermGroup,
        ...words,
        englishName: isNamed ? undefined : en[id].name,
        spellings: SPELLINGS[id].split('|').filter(Boolean),
        ...taughtIn,
      }
    }),
  )
}
