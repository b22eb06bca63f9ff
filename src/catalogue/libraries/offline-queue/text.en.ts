import type { ScenarioText } from '../../../scenario/scenario.ts'

export const en = {
  title: 'Requests wait for a cache that is down',
  summary:
    'A shop reads a price through the real ioredis, and asks its database if the cache misses or fails. Redis is down for {outageMs}.',
  invariant: 'Each request is answered within {deadlineMs}.',
  variants: {
    default: {
      name: 'Default options',
      summary:
        'With no connection, ioredis keeps commands in its offline queue. The shop’s fallback waits for an error that does not come.',
      caveat:
        'ioredis rejects the queue only after 20 retries have failed, which takes about 10 s at first and longer later.',
    },
    'fail-fast': {
      name: 'Fail fast',
      summary:
        'With `enableOfflineQueue: false`, a command fails at once if there is no connection. `commandTimeout` covers those that were already sent.',
      caveat:
        'The database takes all the load meanwhile. Commands also fail before the first connection is ready, and one that timed out may still run.',
    },
  },
  params: { outageMs: 'Redis is down for', deadlineMs: 'Longest acceptable wait', requests: 'Requests' },
  metrics: { answered: 'Requests answered', lateRequests: 'Late requests', longestWaitMs: 'Longest wait' },
  phrases: {
    'holds.title': 'Every request was answered in time',
    'holds.detail': 'Redis was down, and no request waited longer than {longestWaitMs}.',
    'late.title': 'Requests waited too long',
    'late.detail':
      '{lateRequests} {lateRequests|request|requests} waited longer than {deadlineMs}. The first waited for {waitedMs}.',
    'unknown.unfinished': '{client} did not answer all its requests. Remove whichever fault stops it.',
    'unknown.client-frozen': 'A request was late while the shop itself was frozen. Remove the shop’s pause.',
    'unknown.no-outage': 'No request came while Redis was down. Make the outage longer.',
    stalled: 'The shop did not answer all its requests.',

    asked: 'Request {number} comes while Redis is down, and the shop asks ioredis for the price.',
    overdue: 'Request {number} has waited for {deadlineMs}, and has no answer yet.',
    reconnects: 'ioredis connects to redis1 again.',
    'answered-after': 'Only now is request {number} answered, after {waitedMs}.',
    'answered-without': 'The shop answers request {number} after {waitedMs}, while Redis is still down.',
    answered: 'The shop answers request {number}, after {waitedMs}.',

    'mark.waits': 'waits {waitedMs}',
  },
} satisfies ScenarioText
