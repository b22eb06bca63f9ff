import type { Bytes } from '../../../resp/bytes.ts'
import { OK, type Command, type Reply } from '../../../resp/reply.ts'
import { integer, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, invalidExpireTime, SYNTAX } from '../../errors.ts'
import { addInt64, multiplyInt64, type Int64 } from '../../int64.ts'
import { StringValue } from '../../values/string.ts'
import { deadlineMs, TIME_FORMS, type TimeForm } from '../keys/expire.ts'
import { FIRST_IS_KEY as keys, type CommandSpec } from '../spec.ts'

const OVERFLOW = err('increment or decrement would overflow')
const DECREMENT_OVERFLOW = err('decrement would overflow')

const reads = { flags: ['readonly'], keys } as const
const writes = { flags: ['write', 'denyoom'], keys } as const

export const STRING_COMMANDS: readonly CommandSpec[] = [
  { name: 'get', arity: 2, ...reads, run: get },
  { name: 'set', arity: -3, ...writes, run: set },
  { name: 'strlen', arity: 2, ...reads, run: (call) => call.value(call.arg(1), StringValue)?.length ?? 0 },
  { name: 'incr', arity: 2, ...writes, run: (call) => increment(call, 1) },
  { name: 'decr', arity: 2, ...writes, run: (call) => increment(call, -1) },
  { name: 'incrby', arity: 3, ...writes, run: (call) => increment(call, integer(call.arg(2))) },
  { name: 'decrby', arity: 3, ...writes, run: decrementBy },
]

function get(call: Call): Bytes | null {
  const value = call.value(call.arg(1), StringValue)
  if (!value) return null
  call.spendOnBytes(value.length)
  return value.bytes
}

interface SetOptions {
  condition?: 'nx' | 'xx'
  returnsOld?: boolean
  lifetime?: TimeForm | 'keepttl'
  time?: Bytes
}

/** An option may be repeated, but not joined by a rival. */
function parseSetOptions(args: Command): SetOptions {
  const options: SetOptions = {}
  for (let at = 3; at < args.length; at++) {
    const word = keyword(args[at]!)
    if (word === 'get') options.returnsOld = true
    else if (word === 'nx' || word === 'xx') {
      if ((options.condition ??= word) !== word) fail(SYNTAX)
    } else if (word === 'keepttl' || Object.hasOwn(TIME_FORMS, word)) {
      if ((options.lifetime ??= word as TimeForm | 'keepttl') !== word) fail(SYNTAX)
      if (word !== 'keepttl') options.time = args[++at] ?? fail(SYNTAX)
    } else fail(SYNTAX)
  }
  return options
}

function futureDeadlineMs(call: Call, form: TimeForm, argument: Bytes): Int64 {
  const time = integer(argument)
  return time > 0 ? deadlineMs(call, form, time) : fail(invalidExpireTime(call.spec.name))
}

function set(call: Call): Reply {
  const key = call.arg(1)
  const bytes = call.arg(2)
  const { condition, returnsOld, lifetime, time } = parseSetOptions(call.args)
  const expiresAtMs = lifetime && lifetime !== 'keepttl' ? futureDeadlineMs(call, lifetime, time!) : undefined
  const old = returnsOld ? get(call) : null
  const item = call.item(key)
  if (condition === (item ? 'nx' : 'xx')) return old

  call.put(key, new StringValue(bytes), lifetime === 'keepttl' ? item?.expiresAtMs : expiresAtMs)
  call.changed(key, 'set')
  call.spendOnBytes(bytes.length)
  // A replica gets the deadline as a moment, so that it is the same however late the command arrives.
  if (expiresAtMs !== undefined) call.propagateAs(['SET', key, bytes, 'PXAT', String(expiresAtMs)])
  else if (returnsOld) call.propagateAs(call.args.filter((word, at) => at < 3 || keyword(word) !== 'get'))
  return returnsOld ? old : OK
}

function increment(call: Call, amount: Int64): Reply {
  const key = call.arg(1)
  const old = call.value(key, StringValue)
  const sum = addInt64(old ? integer(old.bytes) : 0, amount) ?? fail(OVERFLOW)
  call.put(key, new StringValue(String(sum)), call.item(key)?.expiresAtMs)
  call.changed(key, 'set')
  return sum
}

function decrementBy(call: Call): Reply {
  return increment(call, multiplyInt64(integer(call.arg(2)), -1) ?? fail(DECREMENT_OVERFLOW))
}
