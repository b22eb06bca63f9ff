import type { Reply } from '../../../resp/reply.ts'
import { integer } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, NOT_A_FLOAT, OVERFLOW } from '../../errors.ts'
import { addInt64, multiplyInt64, type Int64 } from '../../int64.ts'
import { addFloats, longDoubleBits } from '../../numbers/long-double.ts'
import { plainString, StringValue } from '../../values/string.ts'
import { FIRST_IS_KEY as keys, type CommandSpec } from '../spec.ts'

const DECREMENT_OVERFLOW = err('decrement would overflow')

const writes = { flags: ['write', 'denyoom', 'fast'], keys } as const

export const COUNTER_COMMANDS: readonly CommandSpec[] = [
  { name: 'incr', arity: 2, ...writes, run: (call) => increment(call, 1) },
  { name: 'decr', arity: 2, ...writes, run: (call) => increment(call, -1) },
  { name: 'incrby', arity: 3, ...writes, run: (call) => increment(call, integer(call.arg(2))) },
  { name: 'decrby', arity: 3, ...writes, run: decrementBy },
  {
    name: 'incrbyfloat',
    arity: 3,
    ...writes,
    differs: 'Adds as Redis does on arm64. On x86-64 the last digits can differ.',
    run: incrementByFloat,
  },
]

/** Keeps the key's deadline. */
function update(call: Call, value: StringValue, event: 'incrby' | 'incrbyfloat'): void {
  const key = call.arg(1)
  const item = call.db.items.get(key)
  if (item) item.value = value
  else call.put(key, value)
  call.changed(key, event)
}

function increment(call: Call, amount: Int64): Reply {
  const old = call.value(call.arg(1), StringValue)
  const sum = addInt64(old ? integer(old.bytes) : 0, amount) ?? fail(OVERFLOW)
  update(call, new StringValue(String(sum), 'int'), 'incrby')
  return sum
}

function decrementBy(call: Call): Reply {
  return increment(call, multiplyInt64(integer(call.arg(2)), -1) ?? fail(DECREMENT_OVERFLOW))
}

function incrementByFloat(call: Call): Reply {
  const key = call.arg(1)
  const old = call.value(key, StringValue)?.bytes ?? '0'
  const sum = addFloats(old, call.arg(2), longDoubleBits(call.node), NOT_A_FLOAT)
  update(call, plainString(sum), 'incrbyfloat')
  // A replica on another platform might round the sum otherwise.
  call.propagateAs(['SET', key, sum, 'KEEPTTL'])
  return sum
}
