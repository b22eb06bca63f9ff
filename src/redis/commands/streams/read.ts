import type { Bytes } from '../../../resp/bytes.ts'
import { NIL_ARRAY, type Command, type Reply } from '../../../resp/reply.ts'
import { integer, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { err, fail, SYNTAX, untilNul } from '../../errors.ts'
import { blockUntilMs } from '../../numbers/timeout.ts'
import type { Consumer, ConsumerGroup } from '../../values/stream-group.ts'
import { formatId, MAX_ID, type StreamId } from '../../values/stream-id.ts'
import { StreamValue } from '../../values/stream.ts'
import { positions, type CommandSpec } from '../spec.ts'
import { activeConsumer, measure, propagate, propagateClaim, propagatePosition } from './effects.ts'
import { strictId } from './ids.ts'
import { entriesReply, entryReply, noKeyOrGroup } from './replies.ts'

const UNBALANCED = err(
  "Unbalanced XREAD list of streams: for each stream key an ID or '$' must be specified.",
)
const MISSING_GROUP = err('Missing GROUP option for XREADGROUP')
const DOLLAR_IN_GROUP = err(
  'The $ ID is meaningless in the context of XREADGROUP: you want to read the history of this consumer by specifying ' +
    'a proper ID, or use the > ID to get new messages. The $ ID would just return an empty result set.',
)
const NEW_WITHOUT_GROUP = err(
  'The > ID can be specified only when calling XREADGROUP using the GROUP <group> <consumer> option.',
)
const KEY_IS_GONE = { error: 'UNBLOCKED the stream key no longer exists' }
const GROUP_IS_GONE = { error: 'NOGROUP the consumer group this client was blocked on no longer exists' }

/** How many entries a woken reader gets if it gave no COUNT. */
const WOKEN_COUNT = 1000
/** What `>` stands for. Redis takes the greatest id, written out, to mean the same. */
const UNDELIVERED = MAX_ID
const OPTION_WORDS = new Map(Object.entries({ block: 2, count: 2, group: 3, noack: 1 }))

const keys = { first: 0, last: 0, find: findKeys }

export const READ_COMMANDS: readonly CommandSpec[] = [
  { name: 'xread', arity: -4, flags: ['readonly', 'blocking'], keys, run: read },
  { name: 'xreadgroup', arity: -7, flags: ['write', 'blocking'], keys, run: read },
]

function findKeys(args: Command): number[] {
  let at = 1
  while (OPTION_WORDS.has(keyword(args[at] ?? ''))) at += OPTION_WORDS.get(keyword(args[at]!))!
  const count = (args.length - at - 1) / 2
  return keyword(args[at] ?? '') === 'streams' && Number.isInteger(count) ? positions(at + 1, at + count) : []
}

interface Options {
  count?: number
  untilMs?: number
  member?: { readonly group: Bytes; readonly consumer: Bytes }
  skipsAck?: boolean
}

/** One of the streams that a command reads. */
interface Source {
  readonly key: Bytes
  readonly after: StreamId
  readonly stream: StreamValue | undefined
  readonly group: ConsumerGroup | undefined
  readonly wakeUps: number | undefined
}

function parseOptions(call: Call): [options: Options, keysAt: number] {
  const { args } = call
  const isForGroup = call.spec.name === 'xreadgroup'
  const options: Options = {}
  for (let at = 1; at < args.length; at++) {
    const word = keyword(call.arg(at))
    const following = args.length - 1 - at
    if (word === 'block' && following > 0) {
      if (call.origin === 'script')
        fail(err(`${call.arg(0)} command is not allowed with BLOCK option from scripts`))
      options.untilMs = blockUntilMs(call, call.arg(++at), 'milliseconds')
    } else if (word === 'count' && following > 0) {
      const count = Number(integer(call.arg(++at)))
      options.count = count > 0 ? count : undefined
    } else if (word === 'streams' && following > 0) {
      if (following % 2 === 1) fail(UNBALANCED)
      return isForGroup && !options.member ? fail(MISSING_GROUP) : [options, at + 1]
    } else if (word === 'noack' || (word === 'group' && following > 1)) {
      if (!isForGroup)
        fail(
          err(`The ${word.toUpperCase()} option is only supported by XREADGROUP. You called XREAD instead.`),
        )
      if (word === 'noack') options.skipsAck = true
      else options.member = { group: call.arg(++at), consumer: call.arg(++at) }
    } else break
  }
  return fail(SYNTAX)
}

function findSource(call: Call, key: Bytes, id: Bytes, { member }: Options): Source {
  const stream = call.value(key, StreamValue, true)
  const group =
    member &&
    (stream?.groups.get(member.group) ??
      fail(noKeyOrGroup(key, member.group, ' in XREADGROUP with GROUP option')))
  let after: StreamId
  if (untilNul(id) === '$') after = group ? fail(DOLLAR_IN_GROUP) : (stream?.lastId ?? 0n)
  else if (untilNul(id) === '>') after = group ? UNDELIVERED : fail(NEW_WITHOUT_GROUP)
  else after = strictId(id)
  return { key, after, stream, group, wakeUps: stream?.wakeUps }
}

function read(call: Call): Reply | undefined {
  const [options, keysAt] = parseOptions(call)
  const keyCount = (call.args.length - keysAt) / 2
  const names = call.args.slice(keysAt, keysAt + keyCount)
  const sources = names.map((key, at) => findSource(call, key, call.arg(keysAt + keyCount + at), options))

  const replies: Reply[] = []
  for (const source of sources) {
    const { key, group, after } = source
    // Redis looks each key up a second time, and its hits and misses show it.
    const stream = call.value(key, StreamValue, true)
    if (!stream) continue
    const wantsHistory = group !== undefined && after !== UNDELIVERED
    if (wantsHistory || (stream.lastEntry?.id ?? 0n) > (group?.lastId ?? after))
      replies.push(key, serve(call, stream, source, options, options.count ?? Infinity))
  }
  if (replies.length > 0) return { type: 'keyed', items: replies }
  if (options.untilMs === undefined || call.origin !== 'client') return NIL_ARRAY
  // Of a key that is named twice, the first id counts.
  const byKey = new Map(sources.toReversed().map((source) => [source.key, source]))
  return call.node.waiters.block(call, names, options.untilMs, (key) => wake(call, byKey.get(key)!, options))
}

function wake(call: Call, source: Source, options: Options): Reply | undefined {
  const { member, count = WOKEN_COUNT } = options
  const stream = call.live(source.key)?.value
  if (!(stream instanceof StreamValue)) return member && KEY_IS_GONE
  if (stream === source.stream && stream.wakeUps === source.wakeUps) return undefined
  const group = member && (stream.groups.get(member.group) ?? fail(GROUP_IS_GONE))
  if (stream.lastId <= (group?.lastId ?? source.after)) return undefined
  return { type: 'keyed', items: [source.key, serve(call, stream, { ...source, group }, options, count)] }
}

function serve(
  call: Call,
  stream: StreamValue,
  { key, after, group }: Source,
  options: Options,
  count: number,
): Reply {
  if (!group) return entriesReply(call, stream.range(after + 1n, MAX_ID, count))
  const { member, skipsAck } = options
  const name = member!.consumer
  // With NOACK no claim follows from which a replica would learn of the consumer.
  if (skipsAck && !group.consumers.get(name))
    propagate(call, ['XGROUP', 'CREATECONSUMER', key, group.id, name])
  const consumer = activeConsumer(call, key, group, name)
  const entries =
    after === UNDELIVERED
      ? deliverNew(call, key, stream, group, skipsAck ? undefined : consumer, count)
      : deliverAgain(call, stream, consumer, after, count)
  measure(call, key)
  call.countChanges(1)
  return entries
}

/** Without an `owner`, nothing is left pending. */
function deliverNew(
  call: Call,
  key: Bytes,
  stream: StreamValue,
  group: ConsumerGroup,
  owner: Consumer | undefined,
  count: number,
): Reply {
  const entries = stream.range(group.lastId + 1n, MAX_ID, count)
  for (const { id } of entries) {
    stream.advance(group, id)
    if (!owner) continue
    const pending = { id, consumer: owner, deliveredAtMs: call.node.host.unixMs, deliveries: 1n }
    group.assign(pending)
    propagateClaim(call, key, group, pending)
  }
  if (!owner && entries.length > 0) propagatePosition(call, key, group)
  return entriesReply(call, entries)
}

/** A consumer's own pending entries. Replicas do not hear of these deliveries. */
function deliverAgain(
  call: Call,
  stream: StreamValue,
  consumer: Consumer,
  after: StreamId,
  count: number,
): Reply {
  const replies: Reply[] = []
  for (const pending of consumer.pending.from(after + 1n)) {
    const entry = stream.get(pending.id)
    if (entry) {
      pending.deliveredAtMs = call.node.host.unixMs
      pending.deliveries = BigInt.asIntN(64, pending.deliveries + 1n)
    }
    if (replies.push(entry ? entryReply(entry) : [formatId(pending.id), NIL_ARRAY]) >= count) break
  }
  call.spendOnElements(replies.length)
  return replies
}
