import type { Reply } from '../../../resp/reply.ts'
import { keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import { notModelled } from '../../errors.ts'
import type { RedisNode } from '../../node.ts'
import { replicationInfo } from '../../replication/info.ts'
import { PORT } from '../../replication/protocol.ts'
import type { CommandSpec } from '../spec.ts'

export type InfoFields = Readonly<Record<string, string | number>>

const SECONDS_PER_DAY = 86_400
const REPORT_US = 10

/** In Redis's order. */
const SECTIONS: Readonly<Record<string, (node: RedisNode) => InfoFields>> = {
  Server: serverInfo,
  Replication: replicationInfo,
  Keyspace: keyspaceInfo,
}
const EVERY_SECTION = ['default', 'all', 'everything']
const UNMODELLED_SECTIONS =
  'clients memory persistence stats cpu modules commandstats errorstats latencystats cluster'.split(' ')

export const INFO_COMMANDS: readonly CommandSpec[] = [{ name: 'info', arity: -1, flags: [], run: info }]

function info(call: Call): Reply {
  const asked = call.args.slice(1).map(keyword)
  const unmodelled = asked.find((name) => UNMODELLED_SECTIONS.includes(name))
  if (unmodelled) return notModelled(`INFO ${unmodelled}`)
  const wantsAll = asked.length === 0 || asked.some((name) => EVERY_SECTION.includes(name))
  call.spend(REPORT_US)
  return Object.entries(SECTIONS)
    .filter(([title]) => wantsAll || asked.includes(title.toLowerCase()))
    .map(([title, read]) => {
      const lines = Object.entries(read(call.node)).map(([name, value]) => `${name}:${value}\r\n`)
      return `# ${title}\r\n${lines.join('')}`
    })
    .join('\r\n')
}

function serverInfo({ config, host, runId, startedAtMs, unixSeconds }: RedisNode): InfoFields {
  const uptimeSeconds = unixSeconds - Math.floor(startedAtMs / 1000)
  return {
    redis_version: '7.0.15',
    redis_mode: 'standalone',
    arch_bits: 64,
    run_id: runId,
    tcp_port: PORT,
    server_time_usec: host.unixUs,
    uptime_in_seconds: uptimeSeconds,
    uptime_in_days: Math.floor(uptimeSeconds / SECONDS_PER_DAY),
    hz: config.hz,
    configured_hz: config.hz,
  }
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
