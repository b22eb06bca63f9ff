import { verbatimReply, type Reply } from '../../../resp/reply.ts'
import { keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { datasetBytes, STARTUP_BYTES, usedBytes } from '../../memory/usage.ts'
import type { RedisNode } from '../../node.ts'
import { persistenceInfo } from '../../persistence/info.ts'
import { replicationInfo } from '../../replication/replication.ts'
import { ANY_TIME, type CommandSpec } from '../spec.ts'

export const VERSION = '7.0.15'
const SECONDS_PER_DAY = 86_400
const LRU_CLOCK_SECONDS = 2 ** 24

/** In Redis's order. A field that the model has no true figure for is left out. */
const SECTIONS: Readonly<Record<string, (node: RedisNode) => InfoFields>> = {
  Server: serverInfo,
  Clients: clientsInfo,
  Memory: memoryInfo,
  Persistence: persistenceInfo,
  Stats: statsInfo,
  Replication: replicationInfo,
  CPU: () => ({}),
  Modules: () => ({}),
  Commandstats: commandsInfo,
  Errorstats: errorsInfo,
  Latencystats: () => ({}),
  Cluster: ({ cluster }) => ({ cluster_enabled: cluster ? 1 : 0 }),
  Keyspace: keyspaceInfo,
}

function serverInfo(node: RedisNode): InfoFields {
  const { cluster, config, host, runId, startedAtSeconds, unixSeconds } = node
  const uptimeSeconds = unixSeconds - startedAtSeconds
  return {
    redis_version: VERSION,
    redis_mode: cluster ? 'cluster' : 'standalone',
    arch_bits: 64,
    run_id: runId,
    tcp_port: node.address.port,
    server_time_usec: Math.floor(host.unixUs),
    uptime_in_seconds: uptimeSeconds,
    uptime_in_days: Math.floor(uptimeSeconds / SECONDS_PER_DAY),
    hz: config.hz,
    configured_hz: config.hz,
    lru_clock: unixSeconds % LRU_CLOCK_SECONDS,
  }
}

function clientsInfo({
  blocking,
  buffers,
  clients,
  cluster,
  config,
  pause,
  replication,
  tracking,
}: RedisNode): InfoFields {
  return {
    connected_clients: clients.size - replication.replicas.links.size,
    cluster_connections: 2 * (cluster?.view.peers.length ?? 0),
    maxclients: config.maxclients,
    client_recent_max_output_buffer: buffers.recentPeakBytes,
    blocked_clients: blocking.count + pause.held.size,
    tracking_clients: tracking.clients.size,
    clients_in_timeout_table: blocking.countWithTimeout(),
  }
}

function human(bytes: number): string {
  let unit = 0
  let size = bytes
  for (; size >= 1024; size /= 1024) unit++
  if (unit === 0 || unit > 5) return `${BigInt(bytes)}B`
  // C rounds a tie to the even digit, and `toFixed` rounds it up.
  const isTieAboveEven = (size * 100) % 2 === 0.5
  return `${(isTieAboveEven ? size - 0.001 : size).toFixed(2)}${'BKMGTP'[unit]}`
}

function memoryInfo(node: RedisNode): InfoFields {
  const { config, stats } = node
  const used = usedBytes(node)
  const dataset = datasetBytes(node)
  stats.peakBytes = Math.max(stats.peakBytes, used)
  return {
    used_memory: used,
    used_memory_human: human(used),
    used_memory_peak: stats.peakBytes,
    used_memory_peak_human: human(stats.peakBytes),
    used_memory_overhead: used - dataset,
    used_memory_startup: STARTUP_BYTES,
    used_memory_dataset: dataset,
    maxmemory: config.texts.maxmemory!,
    maxmemory_human: human(config.maxmemory),
    maxmemory_policy: config['maxmemory-policy'],
    mem_not_counted_for_evict: 0,
    lazyfree_pending_objects: 0,
  }
}

function statsInfo({ pubSub, stats, tracking }: RedisNode): InfoFields {
  return {
    total_connections_received: stats.connections,
    total_commands_processed: [...stats.commands.values()].reduce((sum, { calls }) => sum + calls, 0),
    rejected_connections: stats.rejectedConnections,
    sync_full: stats.fullSyncs,
    sync_partial_ok: stats.partialSyncs,
    sync_partial_err: stats.refusedPartialSyncs,
    expired_keys: stats.expiredKeys,
    evicted_keys: stats.evictedKeys,
    keyspace_hits: stats.keyspaceHits,
    keyspace_misses: stats.keyspaceMisses,
    pubsub_channels: pubSub.channels.size,
    pubsub_patterns: pubSub.patterns.size,
    pubsubshard_channels: pubSub.shardChannels.size,
    ...tracking.totals,
    total_error_replies: [...stats.errors.values()].reduce((sum, count) => sum + count, 0),
  }
}

function commandsInfo({ stats }: RedisNode): InfoFields {
  return Object.fromEntries(
    Array.from(stats.commands, ([{ name }, { calls, durationUs, rejected, failed }]) => {
      const times = `usec=${durationUs},usec_per_call=${(durationUs / (calls || 1)).toFixed(2)}`
      return [`cmdstat_${name}`, `calls=${calls},${times},rejected_calls=${rejected},failed_calls=${failed}`]
    }),
  )
}

function errorsInfo({ stats: { errors } }: RedisNode): InfoFields {
  const codes = [...errors.keys()].sort()
  return Object.fromEntries(
    codes.map((code) => [`errorstat_${code.replace(/[#:\r\n]/g, '_')}`, `count=${errors.get(code)}`]),
  )
}

function keyspaceInfo({ keyspace }: RedisNode): InfoFields {
  return Object.fromEntries(
    keyspace.databases
      .filter(({ items }) => items.size > 0)
      .map(({ index, items, expires, averageTtlMs }) => [
        `db${index}`,
        `keys=${items.size},expires=${expires.size},avg_ttl=${averageTtlMs}`,
      ]),
  )
}

export type InfoFields = Readonly<Record<string, string | number>>

const REPORT_US = 10
const OUTSIDE_DEFAULT = ['commandstats', 'latencystats']

export const INFO_COMMANDS: readonly CommandSpec[] = [
  {
    name: 'info',
    arity: -1,
    flags: ANY_TIME,
    differs:
      'Leaves out what the model does not have: the build, CPU, allocator, traffic, forks and percentiles.',
    run: info,
  },
]

function info(call: Call): Reply {
  const asked = new Set(call.args.length > 1 ? call.args.slice(1).map(keyword) : ['default'])
  const wantsAll = asked.has('all') || asked.has('everything')
  call.spend(REPORT_US)
  let report = ''
  for (const [title, read] of Object.entries(SECTIONS)) {
    const name = title.toLowerCase()
    if (!wantsAll && !asked.has(name) && (!asked.has('default') || OUTSIDE_DEFAULT.includes(name))) continue
    report += `${report && '\r\n'}# ${title}\r\n`
    const fields = read(call.node)
    for (const field in fields) report += `${field}:${fields[field]}\r\n`
  }
  return verbatimReply(report)
}
