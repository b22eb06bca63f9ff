import type { Bytes } from '../../resp/bytes.ts'
import { NO_EVENT } from '../../trace/events.ts'
import type { RedisNode } from '../node.ts'
import type { Database } from './database.ts'

/** Every keyspace event, under the letter of `notify-keyspace-events` that turns it on. */
const CLASSES = {
  g: ['del', 'expire', 'persist', 'rename_from', 'rename_to', 'move_from', 'move_to', 'copy_to', 'restore'],
  $: ['set', 'setrange', 'append', 'incrby', 'incrbyfloat', 'setbit', 'pfadd'],
  l: ['lpush', 'rpush', 'lpop', 'rpop', 'linsert', 'lset', 'lrem', 'ltrim', 'sortstore'],
  s: ['sadd', 'srem', 'spop', 'sinterstore', 'sunionstore', 'sdiffstore'],
  h: ['hset', 'hdel', 'hincrby', 'hincrbyfloat'],
  z: [
    ...([
      'zadd',
      'zincr',
      'zrem',
      'zpopmin',
      'zpopmax',
      'zremrangebyscore',
      'zremrangebyrank',
      'zremrangebylex',
    ] as const),
    ...([
      'zrangestore',
      'zinterstore',
      'zunionstore',
      'zdiffstore',
      'georadiusstore',
      'geosearchstore',
    ] as const),
  ],
  t: [
    ...(['xadd', 'xdel', 'xtrim', 'xsetid', 'xgroup-create', 'xgroup-destroy', 'xgroup-setid'] as const),
    ...(['xgroup-createconsumer', 'xgroup-delconsumer'] as const),
  ],
  x: ['expired'],
  e: ['evicted'],
  m: ['keymiss'],
  n: ['new'],
} as const

export type KeyEvent = (typeof CLASSES)[keyof typeof CLASSES][number]

const CLASS_OF = new Map<KeyEvent, string>(
  Object.entries(CLASSES).flatMap(([letter, events]) => events.map((event) => [event, letter] as const)),
)
const OUTSIDE_ALL = 'mn'

/** `notifyKeyspaceEvent`. */
export function notify(node: RedisNode, db: Database, key: Bytes, event: KeyEvent): void {
  const flags = node.config['notify-keyspace-events']
  if (flags === '') return
  const letter = CLASS_OF.get(event)!
  if (!flags.includes(letter) && (!flags.includes('A') || OUTSIDE_ALL.includes(letter))) return
  const isTraced = node.currentClient ? node.currentClient.request !== NO_EVENT : node.host.recorder.admit()
  if (flags.includes('K')) node.pubSub.publish(`__keyspace@${db.index}__:${key}`, event, isTraced)
  if (flags.includes('E')) node.pubSub.publish(`__keyevent@${db.index}__:${event}`, key, isTraced)
}
