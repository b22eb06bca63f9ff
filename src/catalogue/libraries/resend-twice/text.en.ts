import type { ScenarioText } from '../../../scenario/scenario.ts'

export const en = {
  title: 'A payment is counted twice',
  summary:
    'A shop counts {payments} payments in Redis, through the real ioredis. A reply is slow, and the connection is reset {resetAfterMs} after the second payment is sent.',
  invariant: 'Each payment is counted once.',
  variants: {
    default: {
      name: 'Default options',
      summary:
        'One `INCR` for each payment, and no retry in the shop’s code. After it reconnects, ioredis itself sends every unanswered command again.',
      caveat:
        'A client cannot tell a lost command from a lost reply. Without the resend, the shop would still not know whether the payment was counted.',
    },
    'request-id': {
      name: 'An id for each payment',
      summary: 'A Lua script marks the payment’s id with `SET NX`, and counts it only if the id is new.',
      caveat:
        'Each id takes memory for a day, and a repeat after that is counted again. In a cluster, the counter and the ids must share a slot.',
    },
  },
  params: {
    payments: 'Payments',
    replyLagMs: 'Delay of the reply',
    resetAfterMs: 'Reset, after the second payment',
  },
  metrics: {
    paid: 'Payments confirmed',
    counted: 'Payments counted in Redis',
    resent: 'Commands sent again',
  },
  phrases: {
    'holds.title': 'Each payment was counted once',
    'holds.detail':
      'A payment reached Redis more than once, and the count is still {counted} for {paid} payments.',
    'too-many.title': 'A payment was counted more than once',
    'too-many.detail': 'The shop made {begun} {begun|payment|payments}, and Redis counts {counted}.',
    'too-few.title': 'A confirmed payment is missing',
    'too-few.detail': 'Redis confirmed {paid} {paid|payment|payments}, and now counts {counted}.',
    'unknown.unfinished': '{client} did not finish its payments. Remove whichever fault stops it.',
    'unknown.no-count': 'The counter could not be read at the end. Bring redis1 back.',
    'unknown.no-repeat':
      'Redis ran no payment twice, so nothing was put to the test. Let the reset come while the reply is on its way: sooner than the reply’s delay.',
    stalled: 'The shop did not finish its payments.',

    ran: 'Redis runs the `{command}` of payment {number}, and answers {answer}.',
    'reply-lost': 'The shop’s connection is gone, and it has no answer for payment {number}.',
    resent: 'ioredis has reconnected, and sends the `{command}` again. The shop’s code did not ask for that.',
    'ran-again': 'Redis runs it again, and answers {answer}.',
    recognised: 'The script finds that it has seen payment {number}, and counts nothing.',
    tally: 'The counter ends at {counted}, and the shop has {paid} confirmed {paid|payment|payments}.',

    'mark.again': 'sent again',
  },
} satisfies ScenarioText
