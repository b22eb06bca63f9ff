import type { Bytes } from '../../../resp/bytes.ts'
import { NIL_ARRAY, type Reply } from '../../../resp/reply.ts'
import { integerBetween } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { fail, NOT_POSITIVE, wrongArity } from '../../errors.ts'
import { blockUntilMs } from '../../numbers/timeout.ts'
import { ListValue, type End } from '../../values/list.ts'
import { parseMultiPop } from '../multi-pop.ts'
import { countedKeys, FIRST_IS_KEY, type CommandSpec } from '../spec.ts'
import { awaitList, createList, POP, PUSH } from './lists.ts'

const pushes = { arity: -3, flags: ['write', 'denyoom', 'fast'], keys: FIRST_IS_KEY } as const
const pops = { arity: -2, flags: ['write', 'fast'], keys: FIRST_IS_KEY } as const
const blocks = { arity: -3, flags: ['write', 'noscript', 'blocking'], keys: { first: 1, last: -2 } } as const

export const END_COMMANDS: readonly CommandSpec[] = [
  { name: 'lpush', ...pushes, run: (call) => push(call, 'left', 'create') },
  { name: 'rpush', ...pushes, run: (call) => push(call, 'right', 'create') },
  { name: 'lpushx', ...pushes, run: (call) => push(call, 'left', 'skip') },
  { name: 'rpushx', ...pushes, run: (call) => push(call, 'right', 'skip') },
  { name: 'lpop', ...pops, run: (call) => pop(call, 'left') },
  { name: 'rpop', ...pops, run: (call) => pop(call, 'right') },
  { name: 'blpop', ...blocks, run: (call) => blockingPop(call, 'left') },
  { name: 'brpop', ...blocks, run: (call) => blockingPop(call, 'right') },
  { name: 'lmpop', arity: -4, flags: ['write'], keys: countedKeys(1), run: (call) => multiPop(call, false) },
  {
    name: 'blmpop',
    arity: -5,
    flags: ['write', 'blocking'],
    keys: countedKeys(2),
    run: (call) => multiPop(call, true),
  },
]

function push(call: Call, end: End, ifAbsent: 'create' | 'skip'): Reply {
  const key = call.arg(1)
  const found = call.value(key, ListValue)
  if (!found && ifAbsent === 'skip') return 0
  const list = found ?? createList(call, key)
  for (let at = 2; at < call.args.length; at++) list.push(end, call.arg(at))
  call.spendOnElements(call.args.length - 2)
  call.countChanges(call.args.length - 2)
  call.changed(key, PUSH[end])
  return list.size
}

function take(call: Call, key: Bytes, list: ListValue, end: End, count: number): Bytes[] {
  const taken = list.pop(end, count)
  call.spendOnElements(taken.length)
  call.countChanges(taken.length)
  call.changed(key, POP[end])
  return taken
}

function pop(call: Call, end: End): Reply {
  if (call.args.length > 3) fail(wrongArity(call.spec.name))
  const key = call.arg(1)
  const count = call.args.length === 3 ? integerBetween(call.arg(2), 0, Infinity, NOT_POSITIVE) : undefined
  const list = call.value(key, ListValue)
  if (count === undefined) return list ? take(call, key, list, end, 1)[0]! : null
  if (!list) return NIL_ARRAY
  return count === 0 ? [] : take(call, key, list, end, count)
}

/** Serves the first key that exists. If none does, waits until `untilMs`, where there is one and waiting is allowed. */
function serveFirst(
  call: Call,
  keys: readonly Bytes[],
  untilMs: number | undefined,
  serve: (key: Bytes, list: ListValue) => Reply,
): Reply | undefined {
  for (const key of keys) {
    const list = call.value(key, ListValue)
    if (list) return serve(key, list)
  }
  return untilMs !== undefined && call.origin === 'client' ? awaitList(call, keys, untilMs, serve) : NIL_ARRAY
}

function blockingPop(call: Call, end: End): Reply | undefined {
  const untilMs = blockUntilMs(call, call.args.at(-1)!, 'seconds')
  return serveFirst(call, call.args.slice(1, -1), untilMs, (key, list) => {
    call.propagateAs([POP[end].toUpperCase(), key])
    return [key, take(call, key, list, end, 1)[0]!]
  })
}

function multiPop(call: Call, isBlocking: boolean): Reply | undefined {
  const { keys, end, count } = parseMultiPop(call, isBlocking ? 2 : 1, ['left', 'right'])
  const untilMs = isBlocking ? blockUntilMs(call, call.arg(1), 'seconds') : undefined
  return serveFirst(call, keys, untilMs, (key, list) => {
    const taken = take(call, key, list, end, count)
    call.propagateAs([POP[end].toUpperCase(), key, String(taken.length)])
    return [key, taken]
  })
}
