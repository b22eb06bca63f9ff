import type { Reason } from '../../../scenario/server-settings.ts'

const reasons: Record<Reason | 'scenario' | 'script', string> = {
  'no-snapshots': 'A restart loses the same data however long the run has lasted.',
  'prompt-copy': 'A full copy starts at once. A stock master first waits 5 s for more replicas.',
  'prompt-failover': 'The sooner a silent node is suspected, the shorter a run with a failover can be.',
  'prompt-retry': 'A split vote is tried again within seconds.',
  private: 'Each server has its own ports and folder, and only this machine reaches it.',
  proxied: 'Servers reach one another through the proxies that stage lag and partitions.',
  'known-id': 'A real Sentinel gets the id that it has in the model.',
  events: 'A Sentinel logs some events only at the level `verbose`.',
  confined: 'Access rules keep a script’s commands inside the run.',
  user: 'Your configuration sets it.',
  scenario: 'This scenario sets it.',
  script: 'This script sets it.',
}

export const en = {
  servers: 'How these servers differ from a stock Redis',
  columns: { name: 'Setting', value: 'Here', stock: 'Stock', reason: 'Why' },
  reasons,
  only: 'on {nodes}',
  acquainted: 'The Sentinels know the replicas and one another from the start.',
  realOnly:
    'Real servers run in the C locale, and also have their own values of these settings, whose stock values are in brackets:',
  client: 'How this client differs from your library',
  clientNotes: [
    'The client here never resends an unanswered command by itself. If the connection fails before the reply, the command ends in an `IOERR` error, whether or not Redis ran it.',
    'By default ioredis (5.9 and 6.2) reconnects and resends every unanswered command, and so does the Sentinel client of node-redis 6.4. If only the reply was lost, an `INCR` or a script is then applied twice. The plain node-redis client reports an error.',
    'The client here does not wait for ever on a silent server. By default both libraries do, once the command is sent.',
  ],
  sentinelNote:
    'The client here does not listen to the Sentinels, so it stays with a replaced master until that drops or refuses it. So does ioredis by default, for about 10 s if the old master is running and the Sentinels can reach it. node-redis listens, and is on the new master about a second after the switch.',
}
