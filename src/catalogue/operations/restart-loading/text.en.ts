import type { ScenarioText } from '../../../scenario/scenario.ts'

export const en = {
  title: 'A restarted server answers LOADING',
  summary:
    'A shop reads from a replica, and from the master while the replica is out. The replica restarts, and needs about {loadMs} to read its snapshot. A delay on each key stands in for a large data set.',
  invariant: 'No server refuses one of the shop’s reads.',
  variants: {
    'route-at-once': {
      name: 'Any answer will do',
      summary:
        'The shop goes back to the replica as soon as it gets any answer from it, as a check of the port would.',
      caveat: 'Redis opens its port before it loads its data. The more data it has, the longer it refuses.',
    },
    'wait-until-ready': {
      name: 'Wait for PONG',
      summary: 'The shop goes back only when `PING` gives `PONG`.',
      caveat:
        'The master bears all the reads meanwhile. A server can also start to load between two reads, after a quick restart or for a full copy, so a read that gets `LOADING` should be tried elsewhere too.',
    },
  },
  params: { loadMs: 'Time to load the data' },
  metrics: { refusedReads: 'Refused reads', loadingMs: 'Time spent loading' },
  phrases: {
    'holds.title': 'No read was refused',
    'holds.detail': 'redis2 loaded for {loadingMs}, and no read got an error.',
    'error-reply.title': 'Reads went to a server that was not ready',
    'error-reply.detail':
      '{refusedReads} {refusedReads|read was|reads were} refused, the first with `{code}`.',
    'unknown.no-load':
      'redis2 never finished loading the shop’s data. Remove whichever fault stops it, or keeps the data from its disk.',
    'unknown.no-shop':
      'The shop was not reading all through the load, or some reads reached no server. Remove whichever fault stops the shop or redis1.',
    stalled: 'The shop did not get back to redis2, or some of its reads did not succeed.',

    'took-out': 'A read cannot reach redis2, so the shop turns to redis1.',
    'put-back-early':
      'redis2 answers `PING` with `{code}`. That is an answer, so the shop sends its reads there again.',
    'put-back': 'redis2 answers `PING` with `PONG`, and the shop sends its reads there again.',
    refused: '{node} refuses a `GET` with `LOADING`.',
    loaded: 'redis2 has its data, after {loadingMs} of loading.',
    'not-loaded': 'The run ends, and redis2’s load of the shop’s data was cut short or never began.',

    'mark.refused': '{count} × {code}',
  },
} satisfies ScenarioText
