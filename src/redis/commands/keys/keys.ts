import type { Bytes } from '../../../resp/bytes.ts'
import type { Reply } from '../../../resp/reply.ts'
import type { Call } from '../../call.ts'
import { err } from '../../errors.ts'
import { matchesKeyPattern } from '../../glob.ts'
import type { Item } from '../../keyspace/database.ts'
import { fairRandomEntry } from '../../keyspace/dict.ts'
import { frequency, idleSeconds, usesFrequency } from '../../memory/access.ts'
import { isShared } from '../../memory/usage.ts'
import type { RedisNode } from '../../node.ts'
import { LAZY_FREE_PARTS } from '../../values/value.ts'
import { ALL_ARE_KEYS as keys, FIRST_IS_KEY, helpCommand, type CommandSpec } from '../spec.ts'
import { EXPIRE_COMMANDS } from './expire.ts'
import { SORT_COMMANDS } from './sort.ts'
import { TRANSFER_COMMANDS } from './transfer.ts'

const KEY_US = 0.2
const MATCH_US = 0.15
const REPLICA_TRIES = 100

const readsFast = { flags: ['readonly', 'fast'], keys } as const

const KEY_COMMANDS: readonly CommandSpec[] = [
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

const SWITCHING =
  'Please note that when switching between policies at runtime LRU and LFU data will take some time to adjust.'
const NO_IDLE_TIME = err(`An LFU maxmemory policy is selected, idle time not tracked. ${SWITCHING}`)
const NO_FREQUENCY = err(
  `An LFU maxmemory policy is not selected, access frequency not tracked. ${SWITCHING}`,
)

/** The count of an object that is never freed. */
const SHARED_REFCOUNT = 2 ** 31 - 1
const OWN_RECORD =
  'Each key has its own record of use. In Redis, keys that share a small integer share that too.'

const OBJECT_COMMANDS: readonly CommandSpec[] = [
  inspection('encoding', (_, { value }) => value.encoding),
  {
    ...inspection('refcount', (node, { value }) => (isShared(node, value) ? SHARED_REFCOUNT : 1)),
    differs: 'Leaves out the reference that a running transaction holds to a value that it has set.',
  },
  {
    ...inspection('idletime', (node, item) => (usesFrequency(node) ? NO_IDLE_TIME : idleSeconds(node, item))),
    differs: OWN_RECORD,
  },
  {
    ...inspection('freq', (node, item) => (usesFrequency(node) ? frequency(node, item) : NO_FREQUENCY)),
    differs: OWN_RECORD,
  },
  helpCommand('object', ['ENCODING <key>', 'FREQ <key>', 'IDLETIME <key>', 'REFCOUNT <key>']),
]

/** The look counts as a hit or a miss, but is no use of the key and sends no `keymiss`. */
function inspection(name: string, answer: (node: RedisNode, item: Item) => Reply): CommandSpec {
  return {
    name: `object|${name}`,
    arity: 3,
    flags: ['readonly'],
    keys: { first: 2, last: 2 },
    run(call) {
      const item = call.live(call.arg(2))
      call.node.stats[item ? 'keyspaceHits' : 'keyspaceMisses']++
      return item ? answer(call.node, item) : null
    },
  }
}

export const KEY_FAMILY: readonly CommandSpec[] = [
  ...EXPIRE_COMMANDS,
  ...KEY_COMMANDS,
  ...OBJECT_COMMANDS,
  ...SORT_COMMANDS,
  ...TRANSFER_COMMANDS,
]
