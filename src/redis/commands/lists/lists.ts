import type { Bytes } from '../../../resp/bytes.ts'
import type { Reply } from '../../../resp/reply.ts'
import type { Call } from '../../call.ts'
import { ListValue } from '../../values/list.ts'

export const PUSH = { left: 'lpush', right: 'rpush' } as const
export const POP = { left: 'lpop', right: 'rpop' } as const

export function createList(call: Call, key: Bytes): ListValue {
  return call.put(key, new ListValue(call.node.config['list-max-listpack-size']))
}

/** Blocks until one of the keys holds a list. A value of another type leaves the client waiting. */
export function awaitList(
  call: Call,
  keys: readonly Bytes[],
  untilMs: number,
  serve: (key: Bytes, list: ListValue) => Reply,
): undefined {
  return call.node.waiters.block(call, keys, untilMs, (key) => {
    const value = call.live(key)?.value
    return value instanceof ListValue ? serve(key, value) : undefined
  })
}
