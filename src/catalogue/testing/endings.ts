/** Variants that break, and variants that hold or are there for their numbers. */
const row = (violated, holds) =>
  Object.fromEntries(
    Object.entries({ violated, holds }).flatMap(([verdict, names]) =>
      (names.match(/\S+/g) ?? []).map((name) => [name, verdict]),
    ),
  )

/** How each variant should end with its defaults. Only tests know this. */
export const ENDINGS = {
  'lock-loss': row('single-master fencing-from-redis', 'wait redlock fencing zookeeper'),
  avalanche: row('same-ttl', 'jitter refresh-ahead rate-limit queue-lock two-level'),
  'bloom-false-positive': row('overfilled delete-bits', 'sized'),
  'stale-read': row('read-replica', 'read-master wait'),
  'sentinel-failover': row('no-sentinel no-majority', 'quorum'),
  'split-brain': row('default min-replicas', 'wait'),
  resync: row('small-backlog', 'large-backlog'),
  persistence: row('none rdb', 'aof-everysec aof-always'),
  'power-cut': row('aof-everysec', 'aof-always'),
  'master-restart': row('no-persistence', 'aof'),
  'cluster-slots': row('untagged', 'hash-tag'),
  'cluster-reshard': row('naive-client', 'follow-redirects'),
  'cluster-failover': row('no-replica', 'replica'),
}
