import type { Bytes } from '../../../resp/bytes.ts'
import type { Reply } from '../../../resp/reply.ts'
import type { Call } from '../../call.ts'
import { HashValue, type Field } from '../../values/hash.ts'
import { PICKS_DIFFER, randomPicks, type PickForm } from '../random-picks.ts'
import { scanValue } from '../scan.ts'
import { FIRST_IS_KEY as keys, type CommandSpec } from '../spec.ts'

const PICK_FORM: PickForm<Field> = {
  name: ({ key }) => key,
  paired: { option: 'withvalues', value: ({ value }) => value },
}

const reads = { flags: ['readonly'], keys } as const
const looksUp = { flags: ['readonly', 'fast'], keys } as const

export const READ_COMMANDS: readonly CommandSpec[] = [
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
    differs: PICKS_DIFFER,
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
  return reply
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
