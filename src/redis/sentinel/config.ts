export const PING_PERIOD_MS = 1000
export const INFO_PERIOD_MS = 10_000
export const HELLO_PERIOD_MS = 2000
export const LONGEST_ELECTION_MS = 10_000
export const MOST_DESYNC_MS = 1000

/** A Sentinel's configuration file. Nodes are given by host name. */
export interface SentinelConfig {
  readonly masterName: string
  readonly master: string
  readonly quorum: number
  readonly downAfterMs: number
  readonly failoverTimeoutMs: number
  /** For the data nodes. */
  readonly authPass?: string
  /** For its own clients, and for the other Sentinels. */
  readonly requirepass?: string
  /** How many replicas are pointed at a new master at once. By default, one. */
  readonly parallelSyncs?: number
  readonly knownReplicas: readonly string[]
  /** A Sentinel skips its own name, so all of them can share one list. */
  readonly knownSentinels: readonly string[]
}

/** The file as a Sentinel rewrites it. It records the epoch of the last vote, though not who got it. */
export interface SavedConfig extends SentinelConfig {
  readonly epoch: number
  readonly configEpoch: number
  readonly voteEpoch: number
}
