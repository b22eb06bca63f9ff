import type { ScenarioText } from '../../../scenario/scenario.ts'
import { withdrawalMetrics, withdrawalPhrases } from '../../parts/locks/text.en.ts'

export const en = {
  title: 'The holder freezes',
  summary:
    'Two clients each withdraw 10 from a balance of 100, under a lock with a lease of {leaseMs}. A’s whole process freezes for {pauseMs}, as in a long garbage collection.',
  invariant: 'No update is lost.',
  variants: {
    watchdog: {
      name: 'Watchdog',
      summary: 'Redisson’s lock, which a timer in the holder’s process renews every third of the lease.',
      caveat:
        'The watchdog freezes with its process, and Redis renews nothing itself. Checking the lock before the write does not help: the pause can come just after the check.',
    },
    redlock: {
      name: 'Redlock',
      summary: 'The lock needs three of five independent masters.',
      caveat:
        'Five servers guard against a server failing, not against a slow client: the lease ends on all of them.',
    },
    zookeeper: {
      name: 'ZooKeeper',
      summary:
        'An abstract model of a ZooKeeper-like service: the lock lasts as long as the client’s session.',
      caveat:
        'A frozen client sends no heartbeats, so it looks dead. The servers agree on who holds the lock, but cannot stop the old holder from writing.',
    },
    fencing: {
      name: 'Fencing token',
      summary:
        'The watchdog’s lock, and a rising token from the database, which refuses any lower than it has seen.',
      caveat:
        'There can still be two holders, and the refused one must redo its work. Every store that the holder writes to has to check the token.',
    },
  },
  params: { pauseMs: 'Pause', pauseAfterMs: 'A freezes after', leaseMs: 'Lease or session', workMs: 'Work' },
  metrics: withdrawalMetrics,
  phrases: {
    ...withdrawalPhrases,
    'freezes-holding':
      '{client} freezes in the middle of its work. Every thread stops, so nothing can renew its lock.',
    'wakes-unaware': '{client} wakes up and carries on where it stopped, as if it still held the lock.',
    'unknown.no-pause':
      'No client froze while it held the lock. Set “A freezes after” below “Work”, or remove the fault that stopped A.',
  },
} satisfies ScenarioText
