import type { ScenarioText } from '../../../scenario/scenario.ts'
import { holdPhrases } from '../../parts/locks/text.en.ts'

export const en = {
  symptoms: 'reentrant lock, self-deadlock, nested lock, recursive lock, Redisson, HINCRBY',
  title: 'A holder waits for itself',
  summary: 'While A holds a lock, it calls a method that takes the same lock. B wants it too.',
  invariant: 'A holder does not block itself.',
  variants: {
    plain: {
      name: 'SET NX PX',
      summary: 'The lock is a string, set only if the key does not exist.',
      caveat:
        '`NX` does not look at whose key it is. The wait ends only with the lease, which leaves the outer method unprotected. With a watchdog renewing it, it would never end.',
    },
    'hash-counter': {
      name: 'Hash and counter',
      summary:
        'As in Redisson, the lock is a hash of holder to count. A script lets the holder in again, and the key goes when the count is back at 0.',
      caveat:
        'Every lock needs its unlock. The holder’s name must tell threads apart, so work handed to another thread still blocks.',
    },
  },
  params: { depth: 'Methods that lock', leaseMs: 'Lease', workMs: 'Each step of work' },
  metrics: { selfRefusals: 'Refused by its own lock', overlapMs: 'Time with two holders' },
  phrases: {
    ...holdPhrases,
    'holds.title': 'No holder blocked itself',
    'holds.detail': 'No client was refused because of its own lock.',
    'self-blocked.title': '{client} blocked itself',
    'self-blocked.detail':
      '{client} was refused {selfRefusals} {selfRefusals|time|times} by a lock that it held itself.',

    'blocks-itself':
      '{client} asks for the lock again, and is refused: the key exists. It is waiting for itself.',
    'takes-anew': 'A’s inner method gets the lock.',
    reenters:
      'A’s inner method asks for the lock. The script finds A in the hash, adds 1 to its count, and answers nil, for yes.',
    'counts-down': 'An inner method releases. The count drops by 1, and A keeps the lock.',
    'counts-to-zero': 'A releases again. The count reaches 0, and the script deletes the key.',
    deletes: 'A releases, and the key is deleted at once.',

    'mark.self-blocked': 'waits for its own lock',
  },
} satisfies ScenarioText
