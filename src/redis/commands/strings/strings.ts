import type { Bytes } from '../../../resp/bytes.ts'
import { OK, type Reply } from '../../../resp/reply.ts'
import { keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { wrongArity } from '../../errors.ts'
import type { Int64 } from '../../int64.ts'
import type { Item } from '../../keyspace/database.ts'
import { StringValue } from '../../values/string.ts'
import { expireAt, removeDeadline } from '../keys/expire.ts'
import { ALL_ARE_KEYS, FIRST_IS_KEY as keys, positions, type CommandSpec } from '../spec.ts'
import { deadlineOf, parseOptions, type Options } from './options.ts'
import { checkOwnLimit } from './size.ts'

const KEY_US = 0.2

const writes = { flags: ['write', 'denyoom'], keys } as const
const writesFast = { flags: ['write', 'denyoom', 'fast'], keys } as const
const writesPairs = { ...writes, keys: { ...ALL_ARE_KEYS, step: 2 } }

export const STRING_COMMANDS: readonly CommandSpec[] = [
  { name: 'get', arity: 2, flags: ['readonly', 'fast'], keys, run: get },
  { name: 'getex', arity: -2, flags: ['write', 'fast'], keys, run: getAndExpire },
  { name: 'getdel', arity: 2, flags: ['write', 'fast'], keys, run: getAndDelete },
  { name: 'getset', arity: 3, ...writesFast, run: getAndSet },
  { name: 'mget', arity: -2, flags: ['readonly', 'fast'], keys: ALL_ARE_KEYS, run: getMany },
  { name: 'set', arity: -3, ...writes, run: (call) => set(call, call.arg(2), parseOptions(call)) },
  {
    name: 'setnx',
    arity: 3,
    ...writesFast,
    run: (call) => (set(call, call.arg(2), { condition: 'nx' }) ? 1 : 0),
  },
  {
    name: 'setex',
    arity: 4,
    ...writes,
    run: (call) => set(call, call.arg(3), { lifetime: 'ex', time: call.arg(2) }),
  },
  {
    name: 'psetex',
    arity: 4,
    ...writes,
    run: (call) => set(call, call.arg(3), { lifetime: 'px', time: call.arg(2) }),
  },
  { name: 'mset', arity: -3, ...writesPairs, run: (call) => setMany(call, false) },
  { name: 'msetnx', arity: -3, ...writesPairs, run: (call) => setMany(call, true) },
]

function read(call: Call, value: StringValue): Bytes {
  call.spendOnBytes(value.length)
  return value.bytes
}

function get(call: Call): Bytes | null {
  const value = call.value(call.arg(1), StringValue, true)
  return value ? read(call, value) : null
}

function getAndExpire(call: Call): Reply {
  const key = call.arg(1)
  const options = parseOptions(call)
  const bytes = get(call)
  if (bytes === null) return null
  const item = call.db.items.get(key)!
  const atMs = deadlineOf(call, options)
  if (atMs !== undefined) expireAt(call, item, atMs)
  else if (options.lifetime === 'persist' && removeDeadline(call, item)) call.propagateAs(['PERSIST', key])
  return bytes
}

function getAndDelete(call: Call): Reply {
  const key = call.arg(1)
  const bytes = get(call)
  if (bytes === null) return null
  call.db.delete(key)
  call.changed(key, 'del')
  call.propagateAs([call.node.config['lazyfree-lazy-user-del'] ? 'UNLINK' : 'DEL', key])
  return bytes
}

function getAndSet(call: Call): Reply {
  const old = set(call, call.arg(2), { returnsOld: true })
  call.propagateAs(['SET', call.arg(1), call.arg(2)])
  return old
}

function getMany(call: Call): Reply {
  call.spend(call.args.length * KEY_US)
  return call.args.slice(1).map((key) => {
    const value = call.item(key)?.value
    return value instanceof StringValue ? read(call, value) : null
  })
}

/** The old value is freed on the spot, so overwriting a large collection is as slow as deleting it. */
function replace(call: Call, key: Bytes, old: Item | undefined, bytes: Bytes, expiresAtMs?: Int64): void {
  if (old) call.spendOnFreeing(old.value.parts)
  call.put(key, new StringValue(bytes), expiresAtMs)
  call.changed(key, 'set')
  call.spendOnBytes(bytes.length)
}

function set(call: Call, bytes: Bytes, options: Options): Reply {
  const key = call.arg(1)
  const { condition, returnsOld, lifetime } = options
  const expiresAtMs = deadlineOf(call, options)
  checkOwnLimit(bytes.length)
  const old = returnsOld ? get(call) : null
  const item = call.item(key, false)
  if (condition === (item ? 'nx' : 'xx')) return old

  replace(call, key, item, bytes, lifetime === 'keepttl' ? item?.expiresAtMs : expiresAtMs)
  if (expiresAtMs !== undefined) {
    call.notify(key, 'expire')
    // A replica gets the deadline as a moment, so that it is the same however late the command arrives.
    if (call.node.effects.areKept) call.propagateAs(['SET', key, bytes, 'PXAT', String(expiresAtMs)])
  } else if (returnsOld) call.propagateAs(call.args.filter((word, at) => at < 3 || keyword(word) !== 'get'))
  return returnsOld ? old : OK
}

function setMany(call: Call, onlyIfAllNew: boolean): Reply {
  const { args } = call
  if (args.length % 2 === 0) return wrongArity(call.spec.name)
  call.spend(args.length * KEY_US)
  const pairs = positions(1, args.length - 1, 2).map((at) => [call.arg(at), call.arg(at + 1)] as const)
  for (const [, bytes] of pairs) checkOwnLimit(bytes.length)
  if (onlyIfAllNew && pairs.some(([key]) => call.item(key))) return 0
  for (const [key, bytes] of pairs) replace(call, key, call.item(key), bytes)
  call.countChanges(pairs.length)
  return onlyIfAllNew ? 1 : OK
}
