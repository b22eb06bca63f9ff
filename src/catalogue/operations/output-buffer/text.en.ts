import type { ScenarioText } from '../../../scenario/scenario.ts'

export const en = {
  title: 'A replica that never finishes its copy',
  summary:
    'A replica needs {copyMs} to load a full copy. Meanwhile its master takes {writesPerSecond} {writesPerSecond|write|writes} of {valueKb} KB a second, and must keep them all for it.',
  invariant: 'The replica gets in sync while the writes go on.',
  variants: {
    'small-limit': {
      name: 'Small limit',
      summary:
        '`client-output-buffer-limit` lets the master keep {limitMb} MB for a replica. The default is 256 MB, or 64 MB for over a minute, which a copy of minutes can pass.',
      caveat:
        'If the writes of one copy pass the limit, so will those of the next. The master forks and sends all its data again and again, and has no replica to fail over to.',
    },
    'large-limit': {
      name: 'Large limit',
      summary:
        'The master may keep {limitMb} MB. Size the hard and the soft limit as the write rate times the time that a copy takes, with room to spare.',
      caveat:
        'The master needs that much memory beyond `maxmemory`. More data or a burst of writes brings the loop back.',
    },
  },
  params: {
    limitMb: 'Buffer limit (MB)',
    copyMs: 'Time to load',
    writesPerSecond: 'Writes',
    valueKb: 'Value size (KB)',
  },
  metrics: { fullSyncs: 'Full copies', drops: 'Times dropped' },
  phrases: {
    'holds.title': 'The replica got in sync',
    'holds.detail': 'It took {fullSyncs} full {fullSyncs|copy|copies}, under a limit of {limitMb} MB.',
    'never-in-sync.title': 'The replica never got in sync',
    'never-in-sync.detail':
      'redis1 began {fullSyncs} full {fullSyncs|copy|copies}. The replica was dropped {drops} times for passing the limit of {limitMb} MB.',
    'unknown.never-caught-up':
      'The replica was seen neither to catch up nor to be dropped again and again. Remove the fault that holds up redis1, redis2 or the monitor.',
    'unknown.no-load':
      'No full copy was finished while A was writing at its rate. Raise “Time to load” or “Writes”, and keep A and both servers running.',
    stalled: 'The replica never confirmed that it had caught up.',

    copy: 'redis2 cannot resume from the backlog, so redis1 sends all its data. Until redis2 has loaded that, new writes wait in its output buffer on redis1.',
    drops: 'That buffer passes {limitMb} MB. redis1 closes the connection, and throws the buffer away.',
    'copy-again': 'redis2 reconnects. The backlog does not have what it missed, so a full copy starts again.',
    'drops-again': 'The buffer passes {limitMb} MB again, and redis2 is dropped again.',
    'caught-up': '`WAIT` confirms that redis2 has caught up.',
    'gives-up': 'The monitor gives up: `WAIT` has never confirmed that redis2 caught up.',
  },
} satisfies ScenarioText
