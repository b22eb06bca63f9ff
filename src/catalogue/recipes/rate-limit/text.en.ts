import type { ScenarioText } from '../../../scenario/scenario.ts'

export const en = {
  title: 'A rate limiter lets too many through',
  summary:
    'The limit is {limit} {limit|request|requests} in {windowMs}. Two bursts of {burstSize} come {gapMs} apart, on either side of a window’s edge, and a third comes over a window later.',
  invariant: 'No window of {windowMs} admits more than {limit}.',
  unfair: 'A request that is held up is let through late, among later ones, whichever limiter counted it.',
  variants: {
    'fixed-window': {
      name: 'Fixed window',
      summary: '`INCR` counts the requests of each window of the clock, in a key of its own.',
      caveat:
        'It costs one small key. But the count starts again at each edge, so up to twice the limit can pass around one. A client that resends, as ioredis does by default, can count one request twice.',
    },
    'same-member': {
      name: 'Timestamp as member',
      summary:
        'A sorted set logs the last {windowMs} of requests, with the timestamp as both score and member.',
      caveat:
        'A set holds a member once, so all the requests of one millisecond count as one. A test that sends them one by one will not show it.',
    },
    'sliding-window': {
      name: 'Sliding window',
      summary: 'The same log, with a unique member for each request. One script trims, counts and adds.',
      caveat:
        'It stores an entry for each admitted request, so a large limit costs memory. Servers whose clocks differ should take the time from `TIME` in the script. A restart forgets the window. A client that resends, as ioredis does by default, runs the script twice, and a request may then be refused because of its own entry.',
    },
    'token-bucket': {
      name: 'Token bucket',
      summary:
        'A bucket holds up to {limit} {limit|token|tokens}, and refills evenly over {windowMs}. A script takes one for each request.',
      caveat:
        'It costs one small hash whatever the limit. But it bounds the average rate and the size of a burst, not every window: a full bucket and its refill can pass almost twice the limit in one. A smaller bucket comes closer. A restart fills the bucket, and a client that resends can spend two tokens on one request.',
    },
  },
  params: {
    limit: 'Limit',
    windowMs: 'Window',
    burstSize: 'Requests in a burst',
    gapMs: 'Gap between bursts',
  },
  metrics: { admitted: 'Admitted', refused: 'Refused', mostInWindow: 'Most in one window' },
  phrases: {
    'holds.title': 'The limit held',
    'holds.detail': 'The busiest {windowMs} admitted {mostInWindow}, and the limit is {limit}.',
    'over-limit.title': 'The limit was exceeded',
    'over-limit.detail':
      '{count} requests were admitted within {spanMs}. The limit is {limit} in {windowMs}.',
    stalled: 'Requests that there was room for were not admitted.',
    unanswered:
      'The limiter did not answer both bursts at the window’s edge. Remove the fault that stops A or Redis.',
    'under-limit':
      'No window had more than {limit} {limit|request|requests}, so none had to be refused. Raise “Requests in a burst”, or lower “Limit”.',

    burst: 'At {arrivedMs}, a burst of {burstSize} arrives, and the limiter admits {passed}.',
    'burst.late':
      'The burst of {burstSize} that arrived at {arrivedMs} has waited {waitedMs} for its answers. The limiter admits {passed} now.',
    'burst.failed':
      'Of the burst of {burstSize} that arrived at {arrivedMs}, {failed} {failed|gets|get} no answer from Redis and {failed|is|are} refused. The limiter admits {passed}.',
    'burst.counter':
      'At {arrivedMs}, a burst of {burstSize} arrives, and the limiter admits {passed}. This window’s own counter, `{key}`, stands at {count}.',
    'burst.set':
      'At {arrivedMs}, a burst of {burstSize} arrives, and the limiter admits {passed}. The sorted set now has {members} {members|member|members}.',
    'burst.bucket':
      'At {arrivedMs}, a burst of {burstSize} arrives, and the limiter admits {passed}. That leaves {tokens} {tokens|token|tokens} in the bucket.',
    tally:
      'In all: {admitted} admitted and {refused} refused. The busiest {windowMs} admitted {mostInWindow}.',

    'mark.burst': '{passed} of {burstSize} admitted',
    'mark.edge': 'clock’s window edge',
    'mark.within': '{mostInWindow} in {windowMs}, limit {limit}',
    'mark.over': '{count} in {spanMs}, limit {limit}',
  },
} satisfies ScenarioText
