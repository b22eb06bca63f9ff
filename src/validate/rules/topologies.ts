import { isArray, type Reply } from '../../resp/reply.ts'
import { isSame, isSameInAnyOrder, type Rule, type Rules } from './rule.ts'

/** Heartbeats move an offset, so it is a reading of the clock. A negative one is a code, and must be equal. */
function openOffset(offset: Reply | undefined): Reply {
  const isOffset =
    typeof offset === 'string' ? /^\d+$/.test(offset) : typeof offset === 'number' && offset >= 0
  return isOffset ? `an offset as a ${typeof offset}` : (offset ?? null)
}

function listsOf(reply: Reply | undefined): (readonly Reply[])[] {
  return isArray(reply) ? reply.map((item) => (isArray(item) ? item : [item])) : []
}

function sortedBy(at: number, lists: (readonly Reply[])[]): Reply {
  return lists.toSorted((one, other) => ((one[at] as string) < (other[at] as string) ? -1 : 1))
}

function masking(name: string, mask: (reply: Reply) => Reply): Rule {
  return { name, matches: (model, real) => isSame(mask(model), mask(real)) }
}

function maskRole(reply: Reply): Reply {
  if (!isArray(reply) || reply[0] === 'sentinel') return reply
  if (reply[0] !== 'master') return reply.with(-1, openOffset(reply.at(-1)))
  const replicas = listsOf(reply[2]).map((replica) => replica.with(-1, openOffset(replica.at(-1))))
  return reply.with(1, openOffset(reply[1])).with(2, sortedBy(0, replicas))
}

const ROLE: Rule = {
  name: 'replicas in any order, less offsets',
  matches: (model, real, { hasHeartbeats }) => hasHeartbeats && isSame(maskRole(model), maskRole(real)),
}

/** The fifth and sixth words are the times of the last ping and pong. */
const NODE_LINES = masking('nodes in any order, less clocks', (reply) => {
  const lines = typeof reply === 'string' ? reply.split('\n') : isArray(reply) ? reply : [reply]
  const masked = lines.map((line) =>
    typeof line === 'string' ? [line.replace(/^((?:\S+ ){4})\d+ \d+/, '$1')] : [line],
  )
  return [typeof reply, sortedBy(0, masked)]
})

const CLUSTER_STATE = masking('less the counts of messages', (reply) =>
  typeof reply === 'string' ? reply.replace(/^cluster_stats_messages_\w+:\d+\r\n/gm, '') : reply,
)

/** A shard is `slots`, its ranges, `nodes`, and its nodes. */
const SHARDS: Rule = {
  name: 'shards in any order, less offsets',
  matches(model, real) {
    const maskNode = (node: readonly Reply[]): Reply[] =>
      node.map((value, at) => (node[at - 1] === 'replication-offset' ? openOffset(value) : value))
    const masked = (reply: Reply): Reply =>
      listsOf(reply).map((shard) => shard.with(-1, sortedBy(1, listsOf(shard.at(-1)).map(maskNode))))
    return isArray(model) && isArray(real) && isSameInAnyOrder(masked(model), masked(real))
  },
}

export const TOPOLOGY_RULES: Rules = {
  role: ROLE,
  'cluster|info': CLUSTER_STATE,
  'cluster|nodes': NODE_LINES,
  'cluster|replicas': NODE_LINES,
  'cluster|shards': SHARDS,
  'cluster|slaves': NODE_LINES,
}
