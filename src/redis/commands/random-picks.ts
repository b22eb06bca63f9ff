import type { Random } from '../../random/random.ts'
import type { Bytes } from '../../resp/bytes.ts'
import { MODEL_LIMITS } from '../../resp/limits.ts'
import { pairsReply, type Reply } from '../../resp/reply.ts'
import { integer, keyword } from '../arguments.ts'
import type { Call } from '../call.ts'
import { err, fail, SYNTAX } from '../errors.ts'
import { INT64_MAX, INT64_MIN } from '../int64.ts'
import type { Value, ValueType } from '../values/value.ts'

const OUT_OF_RANGE = err(`value is out of range, value must between ${-INT64_MAX} and ${INT64_MAX}`)
const PAIRS_OUT_OF_RANGE = err('value is out of range')

/** A collection to pick from. It is never empty. */
export interface Pool<Item> extends Iterable<Item> {
  readonly size: number
  pick(random: Random): Item
}

export interface PickForm<Item> {
  name(item: Item): Bytes
  /** The option, in lower case, that puts a second element after each name. */
  readonly paired?: { readonly option: string; value(item: Item): Reply }
  /** A count that covers the pool gets it from its last item to its first. */
  readonly isListedBackwards?: boolean
}

/** SRANDMEMBER, HRANDFIELD and ZRANDMEMBER: `key [count [option]]`. A negative count allows repeats. */
export function randomPicks<Item>(
  call: Call,
  type: ValueType<Value & Pool<Item>>,
  form: PickForm<Item>,
): Reply {
  const { random } = call.node.host
  if (call.args.length === 2) {
    const pool = call.value(call.arg(1), type)
    return pool ? form.name(pool.pick(random)) : null
  }
  const count = parseCount(call, form.paired?.option)
  const paired = call.args.length === 4 ? form.paired : undefined
  const pool = call.value(call.arg(1), type)
  if (!pool) return []
  if (-count * (paired ? 2 : 1) > MODEL_LIMITS.replyElements) call.failPast('too-large-reply')

  const items = count < 0 ? repeatedPicks(pool, -count, random) : distinctPicks(pool, count, random, form)
  if (count > 0 && form.isListedBackwards) items.reverse()
  const reply: Reply[] = []
  for (const item of items) {
    reply.push(form.name(item))
    if (paired) reply.push(paired.value(item))
  }
  call.spendOnElements(reply.length)
  return paired ? pairsReply(reply) : reply
}

function parseCount({ args }: Call, option: string | undefined): number {
  if (option === undefined && args.length > 3) fail(SYNTAX)
  const count = integer(args[2]!)
  if (count === INT64_MIN) fail(OUT_OF_RANGE)
  if (args.length > 3) {
    if (args.length > 4 || keyword(args[3]!) !== option) fail(SYNTAX)
    if (count < -INT64_MAX / 2n || count > INT64_MAX / 2n) fail(PAIRS_OUT_OF_RANGE)
  }
  return Number(count)
}

function repeatedPicks<Item>(pool: Pool<Item>, count: number, random: Random): Item[] {
  // An array is far quicker to pick from than a table, once there are picks enough to pay for it.
  const all = count > pool.size ? [...pool] : undefined
  return Array.from({ length: count }, () => (all ? all[random.below(all.length)]! : pool.pick(random)))
}

/** A count that covers the pool gives all of it, in its own order. */
export function distinctPicks<Item>(
  pool: Pool<Item>,
  count: number,
  random: Random,
  form: PickForm<Item>,
): Item[] {
  if (count >= pool.size) return [...pool]
  if (count * 3 > pool.size) {
    const all = [...pool]
    return Array.from({ length: count }, () => {
      const at = random.below(all.length)
      const item = all[at]!
      all[at] = all.at(-1)!
      all.pop()
      return item
    })
  }
  const picked = new Map<Bytes, Item>()
  while (picked.size < count) {
    const item = pool.pick(random)
    picked.set(form.name(item), item)
  }
  return [...picked.values()]
}
