import type { ScenarioText } from '../../../scenario/scenario.ts'

export const en = {
  title: 'Count unique visitors',
  summary:
    'Each day, up to {visitors} of {users} {users|user|users} visit, some of them twice. They are counted for {days} {days|day|days}, in a key for each day. The less memory a count takes, the less it can tell.',
  invariant: 'Every day’s count is within {targetRate} of the truth.',
  unfair: 'No structure can count visits that a restart has wiped.',
  variants: {
    hyperloglog: {
      name: 'HyperLogLog',
      summary:
        '`PFADD` keeps 16,384 small registers, at most 12 kB (14 as allocated), however many visitors come.',
      caveat:
        '0.81% is the standard error, and no upper limit: about one large count in three is further off. It cannot say who came.',
    },
    bitmap: {
      name: 'Bitmap',
      summary: 'One bit for each user id, set on a visit. `BITCOUNT` is exact.',
      caveat:
        'Memory follows the highest id, however few come, and a string that grows may reserve as much again. Ids must be small whole numbers.',
    },
    set: {
      name: 'Set',
      summary: '`SADD` keeps every id. `SCARD` is exact, and ids may be any text.',
      caveat: 'Memory grows with every visitor, and a busy day makes a big key.',
    },
  },
  params: {
    visitors: 'Visitors a day',
    users: 'Range of user ids',
    days: 'Days',
    targetRate: 'Error allowed',
  },
  metrics: {
    bytesPerDay: 'Bytes for a day',
    typicalErrorRate: 'Typical error (RMS)',
    worstErrorRate: 'Worst error',
    daysOff: 'Days past the allowed error',
  },
  phrases: {
    'holds.title': 'Every count was as exact as required',
    'holds.detail':
      'The worst error was {worstErrorRate}, and {targetRate} is allowed. A day takes {bytesPerDay} bytes.',
    'count-off.title': 'A count was {worstErrorRate} off',
    'count-off.detail':
      'The error passed {targetRate} on {daysOff} of {days} {days|day|days}, at {bytesPerDay} bytes for a day.',
    stalled: 'Not every day was counted.',
    uncounted:
      'Only {counted} of {days} {days|day was|days were} recorded and counted in full. Remove the fault that stops the app or Redis.',

    none: 'No day could be counted.',
    counted:
      'On day {day}, {visitors} different {visitors|visitor comes|visitors come}. Redis counts {count}.',
    memory: '`MEMORY USAGE` gives {bytes} bytes for that day: {bytesEach} for each visitor.',
    worst:
      'Day {day} is furthest off: {visitors} came and {count} {count|was|were} counted, an error of {worstErrorRate}.',
    exact: 'Every count was exact. The keys take {totalBytes} bytes in all.',
    inexact: 'The typical error was {typicalErrorRate}. The keys take {totalBytes} bytes in all.',

    'mark.count': 'day {day}: {visitors} came, {count} counted',
    'mark.worst': 'day {day}: {visitors} came, {count} counted, {errorRate} off',
    'mark.off': '{errorRate} off',
    'mark.memory': '{bytesPerDay} bytes a day, {totalBytes} in all',
  },
} satisfies ScenarioText
