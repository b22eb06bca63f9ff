import type { Bytes } from '../../../resp/bytes.ts'
import { NIL_ARRAY, type Reply } from '../../../resp/reply.ts'
import { integerBetween, parseMultiPop } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { fail, NOT_POSITIVE, SYNTAX } from '../../errors.ts'
import { blockUntilMs } from '../../numbers/timeout.ts'
import { SortedSetValue, type Scored } from '../../values/sorted-set.ts'
import { countedKeys, FIRST_IS_KEY, type CommandSpec } from '../spec.ts'
import { removeEntries, showEntries, showEntry } from './entries.ts'

const ENDS = ['min', 'max'] as const

type End = (typeof ENDS)[number]
type Serve = (key: Bytes, set: SortedSetValue) => Reply

export const POP_COMMANDS: readonly CommandSpec[] = [
  ...ENDS.flatMap((end): CommandSpec[] => [
    {
      name: `zpop${end}`,
      arity: -2,
      flags: ['write', 'fast'],
      keys: FIRST_IS_KEY,
      run: (call) => pop(call, end),
    },
    {
      name: `bzpop${end}`,
      arity: -3,
      flags: ['write', 'noscript', 'blocking', 'fast'],
      keys: { first: 1, last: -2 },
      run: (call) => blockingPop(call, end),
    },
  ]),
  {
    name: 'zmpop',
    arity: -4,
    flags: ['write'],
    keys: countedKeys(1),
    run(call) {
      const { keys, serve } = multiPop(call, 1)
      return serveFirst(call, keys, serve) ?? NIL_ARRAY
    },
  },
  {
    name: 'bzmpop',
    arity: -5,
    flags: ['write', 'blocking'],
    keys: countedKeys(2),
    run(call) {
      const { keys, serve } = multiPop(call, 2)
      return serveOrBlock(call, keys, call.arg(1), serve)
    },
  },
]

function take(call: Call, key: Bytes, set: SortedSetValue, end: End, count: number): Scored[] {
  const entries = set.slice(0, count, end === 'max')
  removeEntries(call, key, set, entries, `zpop${end}`)
  return entries
}

function pop(call: Call, end: End): Reply {
  if (call.args.length > 3) fail(SYNTAX)
  const count = integerBetween(call.args[2] ?? '1', 0, Infinity, NOT_POSITIVE)
  const set = call.value(call.arg(1), SortedSetValue)
  const entries = set ? take(call, call.arg(1), set, end, count) : []
  return call.args.length === 3 ? showEntries(entries, true) : entries.flatMap(showEntry)
}

function blockingPop(call: Call, end: End): Reply | undefined {
  return serveOrBlock(call, call.args.slice(1, -1), call.args.at(-1)!, (key, set) => {
    call.propagateAs([`ZPOP${end.toUpperCase()}`, key])
    return [key, ...take(call, key, set, end, 1).flatMap(showEntry)]
  })
}

function multiPop(call: Call, keyCountAt: number): { keys: readonly Bytes[]; serve: Serve } {
  const { keys, end, count } = parseMultiPop(call, keyCountAt, ENDS)
  const serve: Serve = (key, set) => {
    const entries = take(call, key, set, end, count)
    call.propagateAs([`ZPOP${end.toUpperCase()}`, key, String(entries.length)])
    return [key, entries.map(showEntry)]
  }
  return { keys, serve }
}

function serveFirst(call: Call, keys: readonly Bytes[], serve: Serve): Reply | undefined {
  for (const key of keys) {
    const set = call.value(key, SortedSetValue)
    if (set) return serve(key, set)
  }
  return undefined
}

function serveOrBlock(call: Call, keys: readonly Bytes[], timeout: Bytes, serve: Serve): Reply | undefined {
  const untilMs = blockUntilMs(call, timeout, 'seconds')
  const reply = serveFirst(call, keys, serve)
  if (reply !== undefined || call.origin !== 'client') return reply ?? NIL_ARRAY
  // A key that comes to hold another type is no error to a client that is already waiting.
  return call.node.waiters.block(call, keys, untilMs, (key) =>
    call.live(key)?.value instanceof SortedSetValue ? serveFirst(call, [key], serve) : undefined,
  )
}
