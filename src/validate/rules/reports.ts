// Rules for replies that are one text of many fields. Real Redis may have fields that the model leaves out.
import type { Bytes } from '../../resp/bytes.ts'
import { parseInfo } from '../../resp/info.ts'
import type { Rule } from './rule.ts'

/** Clocks, ids, addresses, and what depends on the process's allocator or on the runner's own connections. */
const OPEN_INFO_FIELD = new RegExp(
  `^(?:${[
    'server_time_usec|uptime_in_seconds|lru_clock|rdb_last_save_time|master_(?:last_io_seconds_ago|link_down_since_seconds)',
    'sentinel_tilt_since_seconds',
    'loading_(?:start_time|total_bytes|rdb_used_mem|loaded_bytes|loaded_perc|eta_seconds)',
    'run_id|master_replid2?|tcp_port',
    'used_memory.*|mem_not_counted_for_evict|lazyfree_pending_objects|total_connections_received|client_recent_max_output_buffer',
  ].join('|')})$`,
)
/** The same within a field such as `db0:keys=1,expires=1,avg_ttl=5`. */
const OPEN_INFO_PART = /\b(avg_ttl|usec|usec_per_call|lag)=[^,]+/g
/** Their fields come and go with the server's state, so one that the model lacks is a difference. */
const WHOLE_SECTIONS = ['# Replication', '# Commandstats', '# Errorstats', '# Keyspace']

/** What servers send one another moves these, and so do the questions of an `@await`. */
const HEARTBEAT_FIELD =
  /^((?:master_repl|second_repl|slave_repl|slave_read_repl|repl_backlog_first_byte)_offset|repl_backlog_histlen|total_(?:commands|reads|writes)_processed|total_net_\w+|instantaneous_\w+|mem_\w+):\d+(?:\.\d+)?/gm
const HEARTBEAT_COMMAND =
  /\r\ncmdstat_(?:ping|info|role|replconf|psync|publish|subscribe|select|auth|client\|setname|cluster\|(?:nodes|slots|info)):.*/g
const REPLICA_LINE = /(?<=^slave\d+:).*/gm

/** Replicas are listed in the order in which they happened to connect. */
function withoutHeartbeats(info: Bytes): Bytes {
  const replicas = (info.match(REPLICA_LINE) ?? []).map((line) => line.replace(/offset=\d+/, 'offset')).sort()
  return info
    .replace(REPLICA_LINE, () => replicas.shift()!)
    .replace(HEARTBEAT_FIELD, '$1:a count')
    .replace(HEARTBEAT_COMMAND, '')
}

function titleOf(section: Bytes): Bytes {
  return section.split('\r\n', 1)[0]!
}

function isSameSection(model: Bytes, real: Bytes): boolean {
  const [mine, theirs] = [parseInfo(model), parseInfo(real)]
  if (titleOf(model) !== titleOf(real)) return false
  if (WHOLE_SECTIONS.includes(titleOf(model)) && mine.size !== theirs.size) return false
  return [...mine].every(([name, value]) => {
    const other = theirs.get(name)
    if (other === undefined) return false
    return (
      OPEN_INFO_FIELD.test(name) ||
      value.replace(OPEN_INFO_PART, '$1') === other.replace(OPEN_INFO_PART, '$1')
    )
  })
}

export const INFO_FIELDS: Rule = {
  name: "the model's fields, less clocks, ids, memory, and what heartbeats move",
  matches(model, real, { hasHeartbeats }) {
    if (typeof model !== 'string' || typeof real !== 'string') return false
    const sectionsOf = (info: Bytes): Bytes[] =>
      (hasHeartbeats ? withoutHeartbeats(info) : info).split('\r\n\r\n')
    const [mine, theirs] = [sectionsOf(model), sectionsOf(real)]
    return mine.length === theirs.length && mine.every((section, at) => isSameSection(section, theirs[at]!))
  },
}

const FIXED_CLIENT_FIELD = /(?<= )(?:name|flags|db|sub|psub|ssub|multi|cmd|user|redir|resp)=\S*/g

/** Connections that are opened together may be accepted in any order. */
export const CLIENT_LINES: Rule = {
  name: 'clients in any order, less ids, addresses, clocks and buffers',
  matches(model, real) {
    const fixed = (text: Bytes): string =>
      text
        .split('\n')
        .map((line) => line.match(FIXED_CLIENT_FIELD)?.join(' ') ?? line)
        .sort()
        .join('\n')
    return typeof model === 'string' && typeof real === 'string' && fixed(model) === fixed(real)
  },
}
