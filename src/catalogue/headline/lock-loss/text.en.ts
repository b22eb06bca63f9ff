import type { ScenarioText } from '../../../scenario/scenario.ts'
import { withdrawalPhrases } from '../../parts/locks/text.en.ts'

export const en = {
  symptoms: 'two lock holders, lost update, distributed lock, Redlock, fencing token, failover',
  title: 'A lock is lost in a failover',
  summary:
    'Two clients each withdraw 10 from a balance of 100, under one lock. The server that holds the lock crashes.',
  invariant: 'No update is lost.',
  variants: {
    'single-master': {
      name: 'One master',
      summary: 'The lock is `SET NX PX` on the master. Sentinel promotes a replica if the master dies.',
      caveat: 'Replication is asynchronous: the master says OK before any replica has the key.',
    },
    'fencing-from-redis': {
      name: 'Token from INCR',
      summary: 'The holder takes a fencing token with `INCR`, and the database refuses lower tokens.',
      caveat: 'The counter lives beside the lock, so the same failover can lose both.',
    },
    wait: {
      name: 'WAIT',
      summary: 'The lock counts as taken only once `WAIT` says that a replica has it.',
      caveat:
        'It costs a round trip to a replica. It still fails if Sentinel promotes a replica that did not confirm, or if the work outlasts the lease.',
    },
    redlock: {
      name: 'Redlock',
      summary: 'The lock needs three of five independent masters, with no replication between them.',
      caveat:
        'It costs five servers. It still fails if a master restarts empty, or if the holder stalls past its lease.',
    },
    fencing: {
      name: 'Fencing token',
      summary: 'The holder takes a rising token from the database, which refuses any lower than it has seen.',
      caveat:
        'The lock can still be lost, and the refused client must redo its work. Every store that the holder writes to has to check the token.',
    },
    zookeeper: {
      name: 'ZooKeeper',
      summary:
        'An abstract model of a ZooKeeper-like service: a lock is granted only once a majority has it, and lasts as long as the session.',
      caveat:
        'No majority, no lock: crash two servers and nobody can work. It still fails if the holder stalls past its session.',
    },
  },
  params: {
    replicationLagMs: 'Replication lag',
    crashAfterMs: 'Crash after',
    leaseMs: 'Lease',
    workMs: 'Work',
    downAfterMs: 'Sentinel down-after',
    serversCrashed: 'Servers that crash',
  },
  metrics: {
    failoverMs: 'Crash to +switch-master',
    lostUpdates: 'Lost updates',
    balance: 'Final balance',
    rightBalance: 'Right balance',
  },
  phrases: {
    ...withdrawalPhrases,

    takes: '{client} takes the lock on {node}.',
    'takes-confirmed': '{client} takes the lock on {node}, and `WAIT` confirms that a replica has it.',
    'takes-majority': '{client} takes the lock on {granted} of {asked} masters.',
    'takes-committed': 'A majority commits the request, and {node} gives {client} the lock.',
    unconfirmed:
      '{node} grants {client} the lock, but {client} first waits for a replica to confirm it. None does, so {client} does not start work.',
    uncommitted:
      '{client} asks {node} for the lock. {node} will not grant it until a majority has the request.',
    crash: '{nodes} {count|dies|die} after {atMs}.',
    'crash-before-copy': '{nodes} {count|dies|die} after {atMs}, with the write still on its way.',
    'crash-after-copy': '{nodes} {count|dies|die} after {atMs}. The lock had already been replicated.',
    promoted: 'The Sentinels promote {node}, {afterMs} after the crash.',
    elected: 'The survivors elect {node}, {afterMs} after the crash.',
    'kept-out': '{client} asks {node} for the lock, is refused, and keeps trying.',
    'takes-too':
      '{client} asks {node} for the lock, and gets it: {node} never saw {other}’s key. {other} is still working.',
    'takes-lapsed': '{other}’s lease has run out, so {client} gets the lock. {other} is still working.',
    'takes-forgotten':
      '{client} gets the lock: {node} has restarted, and came back without {other}’s key. {other} is still working.',
    'takes-gone': '{client} gets the lock: {node} no longer has {other}’s key. {other} is still working.',
    'takes-over': '{client} gets the lock, which {other} held when it crashed.',
    'takes-in-turn': '{client} gets the lock, now that {other} is done with it.',
    'same-token': '`INCR` gives {client} token {token}, the same as {other}’s: the counter was lost too.',
    'higher-token': '{client} reads with token {token}, which raises the row’s fence.',

    'mark.two-holders': 'two holders for {forMs}',
    'mark.never-replicated': 'never replicated',
  },
} satisfies ScenarioText
