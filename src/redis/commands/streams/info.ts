import { fieldsReply, integerReply, type Reply } from '../../../resp/reply.ts'
import { integer, keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { fail, NO_SUCH_KEY, subcommandSyntax } from '../../errors.ts'
import { UNKNOWN_COUNT, type Consumer, type ConsumerGroup } from '../../values/stream-group.ts'
import { formatId, MAX_ID } from '../../values/stream-id.ts'
import { StreamValue } from '../../values/stream.ts'
import { helpCommand, type CommandSpec } from '../spec.ts'
import { entriesReply, entryReply, noGroupForKey } from './replies.ts'

const DEFAULT_COUNT = 10

const reads = { flags: ['readonly'], keys: { first: 2, last: 2 } } as const

export const INFO_COMMANDS: readonly CommandSpec[] = [
  { name: 'xinfo|stream', arity: -3, ...reads, run: describeStream },
  { name: 'xinfo|groups', arity: 3, ...reads, run: describeGroups },
  { name: 'xinfo|consumers', arity: 4, ...reads, run: describeConsumers },
  helpCommand('xinfo', ['CONSUMERS <key> <groupname>', 'GROUPS <key>', 'STREAM <key> [FULL [COUNT <count>]']),
]

function existingStream(call: Call): StreamValue {
  return call.value(call.arg(2), StreamValue) ?? fail(NO_SUCH_KEY)
}

function progress(stream: StreamValue, group: ConsumerGroup): Record<string, Reply> {
  const lag = stream.lagOf(group)
  return {
    'last-delivered-id': formatId(group.lastId),
    'entries-read': group.entriesRead === UNKNOWN_COUNT ? null : integerReply(group.entriesRead),
    lag: lag === undefined ? null : integerReply(lag),
  }
}

function describeGroups(call: Call): Reply {
  const stream = existingStream(call)
  call.spendOnElements(stream.groups.size)
  return Array.from(stream.groups, (group) =>
    fieldsReply({
      name: group.id,
      consumers: group.consumers.size,
      pending: group.pending.size,
      ...progress(stream, group),
    }),
  )
}

function describeConsumers(call: Call): Reply {
  const { consumers } =
    existingStream(call).groups.get(call.arg(3)) ?? fail(noGroupForKey(call.arg(2), call.arg(3)))
  const nowMs = call.node.host.unixMs
  call.spendOnElements(consumers.size)
  return Array.from(consumers, ({ id, pending, seenAtMs }) =>
    fieldsReply({ name: id, pending: pending.size, idle: Math.max(0, nowMs - seenAtMs) }),
  )
}

/** How many items FULL shows of each list. */
function parseFullCount(call: Call): number {
  const words = call.args.slice(3).map(keyword)
  if (words[0] === 'full' && words.length === 1) return DEFAULT_COUNT
  if (words[0] !== 'full' || words[1] !== 'count' || words.length !== 3) fail(subcommandSyntax(call.args))
  const count = Number(integer(call.arg(5)))
  return count < 0 ? DEFAULT_COUNT : count || Infinity
}

function describeStream(call: Call): Reply {
  const stream = existingStream(call)
  const summary = {
    length: stream.size,
    'radix-tree-keys': stream.nodes.size,
    'radix-tree-nodes': stream.nodes.radixNodes,
    'last-generated-id': formatId(stream.lastId),
    'max-deleted-entry-id': formatId(stream.maxDeletedId),
    'entries-added': integerReply(BigInt.asIntN(64, stream.entriesAdded)),
    'recorded-first-entry-id': formatId(stream.firstId),
  }
  if (call.args.length === 3) {
    const { firstEntry, lastEntry } = stream
    return fieldsReply({
      ...summary,
      groups: stream.groups.size,
      'first-entry': firstEntry ? entryReply(firstEntry) : null,
      'last-entry': lastEntry ? entryReply(lastEntry) : null,
    })
  }
  const count = parseFullCount(call)
  return fieldsReply({
    ...summary,
    entries: entriesReply(call, stream.range(0n, MAX_ID, count)),
    groups: Array.from(stream.groups, (group) => groupInFull(stream, group, count)),
  })
}

function groupInFull(stream: StreamValue, group: ConsumerGroup, count: number): Reply {
  return fieldsReply({
    name: group.id,
    ...progress(stream, group),
    'pel-count': group.pending.size,
    pending: group.pending.head(count, ({ id, consumer, deliveredAtMs, deliveries }) => [
      formatId(id),
      consumer.id,
      deliveredAtMs,
      integerReply(deliveries),
    ]),
    consumers: Array.from(group.consumers, (consumer) => consumerInFull(consumer, count)),
  })
}

function consumerInFull(consumer: Consumer, count: number): Reply {
  return fieldsReply({
    name: consumer.id,
    'seen-time': consumer.seenAtMs,
    'pel-count': consumer.pending.size,
    pending: consumer.pending.head(count, ({ id, deliveredAtMs, deliveries }) => [
      formatId(id),
      deliveredAtMs,
      integerReply(deliveries),
    ]),
  })
}
