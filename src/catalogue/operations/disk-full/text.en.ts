import type { ScenarioText } from '../../../scenario/scenario.ts'

export const en = {
  title: 'A full disk stops every write',
  summary:
    'Redis takes a snapshot once the last is over {saveSeconds} s old, and A stores {writesPerSecond} {writesPerSecond|order|orders} a second. The disk is full for {fullForMs}.',
  invariant: 'No write is refused.',
  variants: {
    default: {
      name: 'Stop on error',
      summary: '`stop-writes-on-bgsave-error` is `yes`, as it is by default.',
      caveat:
        'One failed snapshot turns every write, and `PING`, into a `MISCONF` error until a snapshot succeeds. Sentinel takes such a master for down.',
    },
    'keep-writing': {
      name: 'Keep writing',
      summary: 'With `stop-writes-on-bgsave-error no`, a failed snapshot stops nothing.',
      caveat:
        'Nothing is being saved, and no client is told: a crash loses all since the last good snapshot. Alert on `rdb_last_bgsave_status`. With `appendonly yes`, a full disk still stops writes.',
    },
  },
  params: { saveSeconds: 'Save point (s)', fullForMs: 'Disk full for', writesPerSecond: 'Writes' },
  metrics: {
    refused: 'Writes refused',
    failedSaves: 'Failed snapshots',
    unsaved: 'Most writes in no snapshot',
  },
  phrases: {
    'holds.title': 'No write was refused',
    'holds.detail':
      '{failedSaves} {failedSaves|snapshot|snapshots} failed, and Redis went on. Up to {unsaved} acknowledged {unsaved|write was|writes were} in memory alone.',
    'refused.title': 'Redis refused writes',
    'refused.detail': '{refused} {refused|write|writes} got `MISCONF`, because a snapshot had failed.',
    'unknown.no-failure':
      'No snapshot was tried while the disk was full. Raise “Disk full for” above the save point, and keep A and redis1 running.',
    'unknown.no-write':
      'No write was seen to reach Redis while its snapshot stood as failed. Remove the fault that holds up A or redis1.',
    stalled: 'But most writes failed for other reasons.',

    'save-fails': 'A snapshot is due, and cannot be written. `rdb_last_bgsave_status` is now `err`.',
    refuses: 'A’s write gets `MISCONF`. Reads would still work, but `PING` would not.',
    takes: 'A’s write is acknowledged as usual. It is in memory alone, and A cannot tell.',
    'still-refuses':
      'The disk has room, but writes are still refused: only a snapshot that succeeds ends that, and Redis waits over 5 s between tries.',
    saves: 'A snapshot succeeds, {afterMs} after the first failure.',

    'mark.saved': 'saved again',
  },
} satisfies ScenarioText
