import type { Bytes } from '../../../resp/bytes.ts'
import type { Reply } from '../../../resp/reply.ts'
import type { Call } from '../../call.ts'
import { matchesKeyPattern } from '../../glob.ts'
import { fairRandomEntry } from '../../keyspace/sampling.ts'
import { ALL_ARE_KEYS as keys, FIRST_IS_KEY, type CommandSpec } from '../spec.ts'

const KEY_US = 0.2
const MATCH_US = 0.15
/** A value of more parts than this is worth handing to the background thread. */
const LAZY_FREE_PARTS = 64
const REPLICA_TRIES = 100

const readsFast = { flags: ['readonly', 'fast'], keys } as const

export const KEY_COMMANDS: readonly CommandSpec[] = [
  {
    name: 'del',
    arity: -2,
    flags: ['write'],
    keys,
    run: (call) => remove(call, call.node.config['lazyfree-lazy-user-del']),
  },
  { name: 'unlink', arity: -2, flags: ['write', 'fast'], keys, run: (call) => remove(call, true) },
  { name: 'exists', arity: -2, ...readsFast, run: (call) => countKeys(call, (key) => call.peek(key)) },
  { name: 'touch', arity: -2, ...readsFast, run: (call) => countKeys(call, (key) => call.item(key)) },
  {
    name: 'type',
    arity: 2,
    ...readsFast,
    keys: FIRST_IS_KEY,
    run: (call) => ({ status: call.peek(call.arg(1))?.value.type ?? 'none' }),
  },
  { name: 'keys', arity: 2, flags: ['readonly'], run: matchingKeys },
  { name: 'randomkey', arity: 1, flags: ['readonly'], run: randomKey },
]

function countKeys(call: Call, counts: (key: Bytes) => unknown): number {
  call.spend(call.args.length * KEY_US)
  return call.args.slice(1).filter(counts).length
}

function remove(call: Call, isLazy: boolean): Reply {
  return countKeys(call, (key) => {
    const item = call.live(key)
    if (!item) return false
    const { parts } = item.value
    if (!isLazy || parts <= LAZY_FREE_PARTS) call.spendOnFreeing(parts)
    call.db.delete(key)
    call.countChanges(1)
    call.changed(key, 'del')
    return true
  })
}

/** Hides keys that are past their deadline, but does not delete them. */
function matchingKeys(call: Call): Reply {
  const { db, node } = call
  const found: Bytes[] = []
  for (const { key, value: item } of db.items)
    if (matchesKeyPattern(call.arg(1), key) && !node.keyspace.isDead(item)) found.push(key)
  call.spend(db.items.size * MATCH_US)
  call.spendOnElements(found.length)
  return found
}

function randomKey(call: Call): Reply {
  const { db, node } = call
  // A replica cannot delete the dead keys that it draws, so if all might be dead it settles for one.
  const mayGiveUp = node.replication.upstream !== undefined && db.items.size === db.expires.size
  for (let tries = 1; db.items.size > 0; tries++) {
    const { key } = fairRandomEntry(db.items, node.host.random)
    if ((mayGiveUp && tries === REPLICA_TRIES) || call.live(key)) return key
    call.spend(1)
  }
  return null
}
