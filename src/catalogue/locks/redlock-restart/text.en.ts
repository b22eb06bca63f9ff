import type { ScenarioText } from '../../../scenario/scenario.ts'
import { holdPhrases } from '../../parts/locks/text.en.ts'

export const en = {
  symptoms: 'Redlock, two lock holders, node restart, delayed restart, appendfsync always',
  title: 'A Redlock node forgets its vote',
  summary:
    'Redlock needs three of five masters. A gets just three, for {workMs} of work. One of those crashes and restarts, and B asks for the lock.',
  invariant: 'One holder at a time.',
  variants: {
    'no-persistence': {
      name: 'Restart at once',
      summary: 'The nodes keep nothing on disk, and the one that crashes is back after {downMs}.',
      caveat:
        'Any two majorities share a node, but that helps only if the node remembers. This one grants the same lock twice.',
    },
    'delayed-restart': {
      name: 'Delayed restart',
      summary: 'A crashed node stays away for a whole lease, {leaseMs}, and {downMs} more.',
      caveat:
        'The delay must exceed the longest lease that any client uses, and a supervisor that restarts Redis at once undoes it. With three nodes waiting, nobody can lock anything.',
    },
    'fsync-always': {
      name: 'fsync always',
      summary: 'With `appendfsync always`, a node has the key on disk before it says OK.',
      caveat:
        'Every lock and release waits for the disk. `everysec` is not enough: a power cut can lose the last second or two of keys.',
    },
  },
  params: { leaseMs: 'Lease', workMs: 'Work', crashAtMs: 'Crash after', downMs: 'Time to restart' },
  metrics: { overlapMs: 'Time with two holders', firstVotes: 'Nodes that the first holder had' },
  phrases: {
    ...holdPhrases,
    leftovers: 'An old key of C’s is still on {nodes}, and is about to expire.',
    majority: '{client} gets {granted} of 5 ({nodes}), and holds the lock.',
    'majority-too': '{client} gets {granted} of 5 too ({nodes}), while {other} is still working.',
    minority: '{client} gets only {granted} of 5, gives back what it got, and keeps trying.',
    crashes: '{node} crashes.',
    'back-empty': '{node} is back after {afterMs}, with no memory of any lock that it granted.',
    'back-with-keys':
      '{node} is back after {afterMs}, and reloads its keys and their deadlines from the AOF.',
    'back-late': '{node} is back only after {afterMs}. Every lease that it granted has run out by now.',
    'no-second-holder': 'The run ends before both clients have had the lock.',
  },
} satisfies ScenarioText
