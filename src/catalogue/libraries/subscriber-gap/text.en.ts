import type { ScenarioText } from '../../../scenario/scenario.ts'

export const en = {
  title: 'A subscriber misses messages',
  summary:
    'A producer sends {messages} messages, and a follower takes them through the real ioredis. The follower’s connection breaks, and it cannot reach Redis for {gapMs}.',
  invariant: 'The follower gets every message.',
  variants: {
    pubsub: {
      name: 'Pub/Sub',
      summary: '`PUBLISH` and `SUBSCRIBE`. After it reconnects, ioredis subscribes again by itself.',
      caveat:
        'Redis keeps nothing for a subscriber that is away. The subscription looks healthy again, and nothing says what was missed.',
    },
    stream: {
      name: 'A stream',
      summary: '`XADD`, and an `XREAD` that names the last entry that the follower saw.',
      caveat:
        'The stream grows until it is trimmed, and a resent `XADD` adds its message twice. A follower that restarts needs its last id stored, or a consumer group.',
    },
  },
  params: { gapMs: 'The follower is cut off for', messages: 'Messages' },
  metrics: { sent: 'Messages sent', received: 'Messages received', missed: 'Messages missed for good' },
  phrases: {
    'holds.title': 'Every message arrived',
    'holds.detail': 'The follower got all {sent} messages, including what was sent while it was away.',
    'missed.title': 'Messages were missed',
    'missed.detail':
      '{missed} of {sent} {sent|message|messages} will never reach the follower, beginning with message {number}.',
    'unknown.unfinished': '{client} did not send all its messages. Remove whichever fault stops it.',
    'unknown.undelivered':
      'The last messages had not arrived when the run ended, and might only be late. Send more messages, or remove whichever fault stops the follower.',
    'unknown.no-gap': 'No message was sent while the follower was away. Cut it off for longer.',
    stalled: 'The last message never reached the follower.',

    unheard:
      'The producer publishes message {number}. Redis answers 0: nobody is subscribed, and it keeps no copy.',
    published: 'The producer publishes message {number}, and Redis keeps no copy.',
    stored: 'The producer adds message {number} to the stream.',
    reconnects: 'The follower’s ioredis connects again.',
    'catches-up': 'The follower gets message {number}.',
    skips: 'The follower gets message {next}. It never gets message {number}.',

    'mark.missed': 'never arrives',
  },
} satisfies ScenarioText
