import type { ScenarioText } from '../../../scenario/scenario.ts'
import { outageEn } from '../../parts/outage/text.en.ts'

export const en = {
  title: 'One shard dies, and every shard refuses',
  summary:
    'A cluster has three masters. A writes to the shard of redis1, and B to that of redis2. Then redis1 is killed, and both keep trying for {watchMs}.',
  invariant: 'The dead master’s slots are served again, and stay so.',
  variants: {
    'no-replica': {
      name: 'No replicas',
      summary: 'Three masters, with nobody to take over.',
      caveat:
        'Other masters never adopt a dead one’s slots. `cluster-require-full-coverage no` keeps the healthy shards serving, but not this one.',
    },
    replica: {
      name: 'A replica each',
      summary: 'Each master has a replica, which the other masters can elect in its place.',
      caveat:
        'It doubles the servers, and replicas serve no reads until a client sends `READONLY`. Writes not yet replicated are lost. With most masters down, nobody can be elected.',
    },
  },
  params: {
    nodeTimeoutMs: 'Node timeout',
    watchMs: 'Keep trying for',
    mastersCrashed: 'Masters that crash',
    requireFullCoverage: 'Require full coverage',
  },
  metrics: {
    failoverMs: 'Crash to promotion',
    outageMs: 'Crash to A’s next write',
    refusedElsewhere: 'B’s writes refused',
  },
  phrases: {
    ...outageEn,
    'holds.title': 'The dead master’s slots were served again',
    'holds.detail':
      'A wrote again {outageMs} after the crash. On another shard, B got `CLUSTERDOWN` {refusedElsewhere} {refusedElsewhere|time|times}.',
    'never-resumed.title': 'Writes to the dead master’s slots did not resume',
    'stopped-again.title': 'Writes resumed, and then stopped for good',
    'stopped-again.detail':
      'A wrote again {outageMs} after the crash, but its last {failed} {failed|write|writes} failed, over {forMs}.',
    'unknown.gave-up':
      '{client} stopped trying before the run could show whether writes resume. Raise “Keep trying for”, or lower “Node timeout”.',
    stalled: 'The two clients were not both writing at the end.',

    agreed:
      'A majority of masters agree that redis1 is down (FAIL), {afterMs} after the fault. The node timeout is {nodeTimeoutMs}.',
    'refuses-uncovered':
      '{node} is alive and has B’s key, yet answers `CLUSTERDOWN`. By default, while any slot has no working master, every shard refuses.',
    'refuses-in-minority':
      '{node} answers B with `CLUSTERDOWN`: it cannot reach a majority of the masters. Without one, no replica can be elected either.',
    refuses: '{node} answers B with `CLUSTERDOWN`.',
    elected: 'The masters vote for {node}, which takes over redis1’s slots {failoverMs} after the fault.',
    'never-agreed':
      'The masters have not agreed that redis1 is down (FAIL), which takes a majority of them. Until they do, nobody can take its place.',
  },
} satisfies ScenarioText
