import type { Bytes } from '../../resp/bytes.ts'
import { mapReply, OK, type Reply } from '../../resp/reply.ts'
import { integer } from '../arguments.ts'
import type { Call } from '../call.ts'
import { err, fail, NOT_A_FLOAT, OVERFLOW, wrongArity } from '../errors.ts'
import { addInt64 } from '../int64.ts'
import type { KeyEvent } from '../keyspace/notifications.ts'
import { addFloats, isShortDecimal, longDoubleBits, parseLongDouble } from '../numbers/long-double.ts'
import { HashValue, type Field } from '../values/hash.ts'
import { randomPicks, type PickForm } from './random-picks.ts'
import { scanValue } from './scan.ts'
import { FIRST_IS_KEY as keys, type CommandSpec } from './spec.ts'

const PICK_FORM: PickForm<Field> = {
  name: ({ key }) => key,
  paired: { option: 'withvalues', value: ({ value }) => value },
}

const reads = { flags: ['readonly'], keys } as const
const looksUp = { flags: ['readonly', 'fast'], keys } as const

const READ_COMMANDS: readonly CommandSpec[] = [
  { name: 'hget', arity: 3, ...looksUp, run: getOne },
  { name: 'hmget', arity: -3, ...looksUp, run: getMany },
  { name: 'hexists', arity: 3, ...looksUp, run: (call) => Number(get(call) !== undefined) },
  { name: 'hstrlen', arity: 3, ...looksUp, run: (call) => get(call)?.length ?? 0 },
  { name: 'hlen', arity: 2, ...looksUp, run: (call) => call.value(call.arg(1), HashValue)?.size ?? 0 },
  { name: 'hkeys', arity: 2, ...reads, run: (call) => getAll(call, 'key') },
  { name: 'hvals', arity: 2, ...reads, run: (call) => getAll(call, 'value') },
  { name: 'hgetall', arity: 2, ...reads, run: (call) => getAll(call, 'both') },
  {
    name: 'hrandfield',
    arity: -2,
    ...reads,
    run: (call) => randomPicks(call, HashValue, PICK_FORM),
  },
  { name: 'hscan', arity: -3, ...reads, run: scan },
]

function get(call: Call): Bytes | undefined {
  return call.value(call.arg(1), HashValue)?.get(call.arg(2))
}

function getOne(call: Call): Bytes | null {
  const value = get(call) ?? null
  call.spendOnBytes(value?.length ?? 0)
  return value
}

function getMany(call: Call): (Bytes | null)[] {
  const hash = call.value(call.arg(1), HashValue)
  const values = call.args.slice(2).map((field) => hash?.get(field) ?? null)
  spendOnReply(call, values)
  return values
}

function getAll(call: Call, part: keyof Field | 'both'): Reply {
  const reply = call.value(call.arg(1), HashValue)?.list(part) ?? []
  spendOnReply(call, reply)
  return part === 'both' ? mapReply(reply) : reply
}

function spendOnReply(call: Call, reply: readonly (Bytes | null)[]): void {
  call.spendOnElements(reply.length)
  call.spendOnBytes(reply.reduce((bytes, element) => bytes + (element?.length ?? 0), 0))
}

function scan(call: Call): Reply {
  return scanValue<HashValue, Bytes>(
    call,
    HashValue,
    (hash) => hash.table ?? hash,
    ({ key, value }) => [key, value],
  )
}

const FIELD_NOT_AN_INTEGER = err('hash value is not an integer')
const FIELD_NOT_A_FLOAT = err('hash value is not a float')
const INFINITE_AMOUNT = err('value is NaN or Infinity')

const writes = { flags: ['write', 'denyoom', 'fast'], keys } as const

const WRITE_COMMANDS: readonly CommandSpec[] = [
  { name: 'hset', arity: -4, ...writes, run: set },
  { name: 'hmset', arity: -4, ...writes, run: setAndConfirm },
  { name: 'hsetnx', arity: 4, ...writes, run: setIfAbsent },
  { name: 'hincrby', arity: 4, ...writes, run: increment },
  { name: 'hincrbyfloat', arity: 4, ...writes, differs: 'As INCRBYFLOAT.', run: incrementByFloat },
  { name: 'hdel', arity: -3, flags: ['write', 'fast'], keys, run: remove },
]

function set(call: Call): number {
  const { args, node } = call
  if (args.length % 2 === 1) fail(wrongArity(call.spec.name))
  const hash = call.value(call.arg(1), HashValue) ?? call.put(call.arg(1), new HashValue())
  const { size } = hash
  for (let at = 2; at < args.length; at += 2) hash.set(args[at]!, args[at + 1]!, node)
  call.spendOnElements(args.length - 2)
  call.countChanges(args.length / 2 - 1)
  call.changed(call.arg(1), 'hset')
  return hash.size - size
}

function setAndConfirm(call: Call): Reply {
  set(call)
  return OK
}

/** Writes the command's one field. The key is made only now, so that an error leaves no empty hash behind. */
function setField(call: Call, found: HashValue | undefined, value: Bytes, event: KeyEvent): void {
  const hash = found ?? call.put(call.arg(1), new HashValue())
  hash.set(call.arg(2), value, call.node)
  call.changed(call.arg(1), event)
}

function setIfAbsent(call: Call): Reply {
  const hash = call.value(call.arg(1), HashValue)
  if (hash?.get(call.arg(2)) !== undefined) return 0
  setField(call, hash, call.arg(3), 'hset')
  return 1
}

function increment(call: Call): Reply {
  const amount = integer(call.arg(3))
  const hash = call.value(call.arg(1), HashValue)
  const sum = addInt64(integer(hash?.get(call.arg(2)) ?? '0', FIELD_NOT_AN_INTEGER), amount) ?? fail(OVERFLOW)
  setField(call, hash, String(sum), 'hincrby')
  return sum
}

function incrementByFloat(call: Call): Reply {
  const bits = longDoubleBits(call.node)
  const amount = call.arg(3)
  if (!isShortDecimal(amount) && !(parseLongDouble(amount, bits) ?? fail(NOT_A_FLOAT)).isFinite)
    fail(INFINITE_AMOUNT)
  const hash = call.value(call.arg(1), HashValue)
  const sum = addFloats(hash?.get(call.arg(2)) ?? '0', amount, bits, FIELD_NOT_A_FLOAT)
  setField(call, hash, sum, 'hincrbyfloat')
  // A replica on another platform might round otherwise, so it is given the result.
  call.propagateAs(['HSET', call.arg(1), call.arg(2), sum])
  return sum
}

function remove(call: Call): Reply {
  const hash = call.value(call.arg(1), HashValue)
  const removed = call.countArgs(2, (field) => hash?.delete(field))
  call.spendOnElements(call.args.length - 2)
  call.countChanges(removed)
  if (removed > 0) call.changed(call.arg(1), 'hdel')
  return removed
}

export const HASH_FAMILY: readonly CommandSpec[] = [...READ_COMMANDS, ...WRITE_COMMANDS]
