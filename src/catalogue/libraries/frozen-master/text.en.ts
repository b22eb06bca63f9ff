import type { ScenarioText } from '../../../scenario/scenario.ts'

export const en = {
  title: 'Writes wait on a frozen master',
  summary:
    'A shop writes its orders through the real ioredis, which finds the master by Sentinel. The master freezes for {freezeMs}, and its connections stay open.',
  invariant: 'Writes resume within {deadlineMs}.',
  variants: {
    default: {
      name: 'Default options',
      summary:
        'ioredis asks the Sentinels for the master only when it connects, and waits for a reply without limit.',
      caveat:
        'A crash closes the connection, so a failover test with `kill` passes. A frozen process closes nothing, and its kernel still answers TCP keep-alives.',
    },
    'failover-detector': {
      name: 'Listen for the failover',
      summary:
        'With `failoverDetector: true`, ioredis subscribes to `+switch-master` on the Sentinels, and reconnects when it hears it. It first gives the old connection 2 s to close.',
      caveat:
        'It takes a connection to each Sentinel, and the client goes on waiting if it misses the message, or if the Sentinels cannot fail over. The unanswered write is sent again, so it must be safe to repeat.',
    },
    'socket-timeout': {
      name: 'Time out the socket',
      summary:
        'With `socketTimeout`, ioredis drops a connection that owes a reply and is silent for {socketTimeoutMs}. It then asks the Sentinels again.',
      caveat:
        'It also cuts off slow and blocking commands, such as a long `BLPOP`, and is no help if the Sentinels cannot fail over. The unanswered write is sent again, so it must be safe to repeat.',
    },
  },
  params: {
    freezeMs: 'The master is frozen for',
    deadlineMs: 'Longest acceptable wait',
    socketTimeoutMs: 'Socket timeout',
    orders: 'Orders',
  },
  metrics: { longestWaitMs: 'Longest wait for a write', written: 'Orders written' },
  phrases: {
    'holds.title': 'Writes resumed in time',
    'holds.detail':
      'The Sentinels replaced the frozen master, and no write waited longer than {longestWaitMs}.',
    'late.title': 'Writes did not resume in time',
    'late.detail': 'Order {number} waited for {waitedMs}, and the limit is {deadlineMs}.',
    'unknown.unfinished': '{client} did not write all its orders. Remove whichever fault stops it.',
    'unknown.client-frozen': 'A write was late while the shop itself was frozen. Remove the shop’s pause.',
    'unknown.no-failover':
      'The Sentinels did not replace redis1 during a freeze that held up a write. Freeze it for longer, or remove whichever fault stops them.',
    stalled: 'The shop did not write all its orders.',

    sent: 'The shop sends order {number} to {node}.',
    'hangs-up': 'ioredis gives up its connection to {node}.',
    'still-there':
      'Order {number} has waited for {deadlineMs}. ioredis is still on the same connection to {node}, with no reply and no error.',
    overdue: 'Order {number} has waited for {deadlineMs}, and is still not confirmed.',
    written: '{node} confirms order {number}, after {waitedMs}.',
    'written-old':
      '{node} confirms order {number}, after {waitedMs}. But the Sentinels have made another node the master, so this write is not safe.',

    'mark.waits': 'waits {waitedMs}',
  },
} satisfies ScenarioText
