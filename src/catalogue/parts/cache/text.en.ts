export const en = {
  unfair: 'A frozen application, or a link slower than the timeout, fails requests whatever the cache does.',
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
    stalled: 'Most requests got no fresh, real answer.',

    warmed: 'The application warms the cache with {keys} {keys|key|keys}.',
    expiring: 'Keys begin to expire, up to {count} in one second.',
    refreshed: 'The TTL passes and no key expires: each was rewritten in time.',
    degraded: 'Misses beyond the limit are turned away: {count} {count|gets|get} a degraded reply.',
    waited: '{count} {count|request waits|requests wait} for another’s rebuild, in place of a query.',
    stale: '{count} {count|miss is|misses are} answered from the old copy.',
    overloaded:
      'The database is asked {peakDbQps} {peakDbQps|query|queries} in one second. It can serve {capacity}.',
    coping:
      'The database is asked at most {peakDbQps} {peakDbQps|query|queries} in a second. It can serve {capacity}.',
    'first-timeout': 'A request has waited more than {timeoutMs}: the first timeout.',
    recovered: 'The cache has filled again, after {count} {count|timeout|timeouts}.',
    'all-hits': 'No request reached the database.',

    'mark.timeouts': '{count} timed out',
  },
}
