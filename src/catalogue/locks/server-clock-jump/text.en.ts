import type { ScenarioText } from '../../../scenario/scenario.ts'
import { withdrawalMetrics, withdrawalPhrases } from '../../parts/locks/text.en.ts'

export const en = {
  title: 'Redis’s clock jumps',
  summary:
    'Two clients each withdraw 10 from a balance of 100, under a lock with a lease of {leaseMs}. After {jumpAfterMs}, redis1’s clock steps {jumpMs} forward, as when NTP or an operator corrects it.',
  invariant: 'No update is lost.',
  variants: {
    'single-node': {
      name: 'One Redis',
      summary: '`SET NX PX` on one node, which stores the lease as a deadline on its wall clock.',
      caveat:
        'A step forward shortens every TTL at once, and a step back lengthens it. Have NTP slew the clock, and never step it on a running server.',
    },
    redlock: {
      name: 'Redlock',
      summary:
        'The lock needs three of five masters. A reaches only three in time, and one of those has the clock that jumps.',
      caveat:
        'Redlock allows for clocks that drift a little, not for one that jumps. A holder with a bare majority loses it to a single node.',
    },
    fencing: {
      name: 'Fencing token',
      summary:
        'The lock on one Redis, and a rising token from the database, which refuses any lower than it has seen.',
      caveat:
        'There can still be two holders, and the refused one must redo its work. The token has to come from a counter, never from a clock.',
    },
  },
  params: { jumpMs: 'Jump', jumpAfterMs: 'Clock jumps after', leaseMs: 'Lease', workMs: 'Work' },
  metrics: withdrawalMetrics,
  phrases: {
    ...withdrawalPhrases,
    'unknown.no-jump':
      'No server’s clock stepped forward under a holder’s key. Move “Clock jumps after” into A’s work, or remove the fault that stopped A.',
    'unknown.no-rival':
      'No rival’s request reached Redis between the jump and the end of the holder’s work. Make the work longer, or remove the fault that held the rival up.',
  },
} satisfies ScenarioText
