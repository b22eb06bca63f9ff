export const en = {
  unfair:
    'A frozen application or Redis, or a link slower than the timeout, fails requests whatever the cache does.',
  outageIsUnfair: 'A Redis that stays down is the subject of `cache-outage`.',
  params: {
    requestsPerSecond: 'Requests',
    durationMs: 'Duration',
    dbConnections: 'DB connections',
    dbQueryMs: 'DB query time',
    timeoutMs: 'Request timeout',
  },

  metrics: {
    requests: 'Requests',
    failedRequests: 'Timed out',
    degradedRequests: 'Degraded replies',
    staleAnswers: 'Stale answers',
    hitRate: 'Hit ratio',
    peakDbQps: 'Peak DB queries a second',
    p99LatencyMs: 'p99 latency',
  },
  phrases: {
    'holds.title': 'No request timed out',
    'holds.detail': 'Of {requests} {requests|request|requests}, 99% were answered within {p99LatencyMs}.',
    'timed-out.title': '{failed} {failed|request|requests} timed out',
    'timed-out.detail': '{failed} of {requests} got no answer within {timeoutMs}.',
    'unknown.unanswered':
      'The application died with {ended} of {planned} {planned|request|requests} finished. Remove its crash, or move it past the load.',
    'unknown.too-short': 'The load is too short to show whether a queue builds up. Raise “Duration”.',
    'unknown.queue-growing':
      'The load stopped while queries were arriving faster than the database could serve them, with {queued} waiting. Raise “Duration” to see how that ends.',
    'unknown.climbing':
      'The load stopped while the database’s queries were still climbing towards its capacity. Raise “Duration” to see how that ends.',
    'unknown.late-expiry':
      'The load lasts {durationMs}, too short to show what follows a TTL of {ttlMs}. Raise “Duration”, or lower “TTL”.',
    'unknown.no-miss': 'No request came upon an expired key. Raise “Duration” or “Requests”.',
    stalled: 'Most requests got no fresh, real answer.',

    warmed: 'The application warms the cache with {keys} {keys|key|keys}.',
    skipped:
      'The cache was warmed {skippedMs} ago. No key can expire in that time, so it is not simulated, and the clock starts here.',
    'warmed-earlier':
      'The load starts. The cache holds {keys} {keys|key|keys}, written with what would be left of the TTL.',
    'not-warmed': 'The application tries to warm the cache, but {count} of its writes {count|fails|fail}.',
    'expiring-uncounted': 'Keys begin to expire.',
    expiring: 'Keys begin to expire, up to {count} in one second.',
    refreshed: 'The TTL passes and no key expires: each was rewritten in time.',
    degraded: 'Misses beyond the limit are turned away: {count} {count|gets|get} a degraded reply.',
    waited: '{count} {count|request waits|requests wait} for another’s rebuild, in place of a query.',
    stale: '{count} {count|miss is|misses are} answered from the old copy.',
    overloaded:
      'The database is asked {peakDbQps} {peakDbQps|query|queries} within {spanMs}. It can serve {capacity} a second.',
    coping:
      'The database is asked at most {peakDbQps} {peakDbQps|query|queries} in a second. It can serve {capacity}.',
    'first-timeout': 'A request has waited more than {timeoutMs}: the first timeout.',
    recovered: 'The timeouts stop, after {count} in all. In the next second, the hit ratio is {nextHitRate}.',
    'all-hits': 'No request reached the database.',

    'mark.timeouts': '{count} timed out',
  },
}
