import type { InfoFields } from '../commands/server/info.ts'
import type { RedisNode } from '../node.ts'
import type { Upstream } from './upstream.ts'

/** The replication section of INFO, which is most of what a Sentinel knows about a node. */
export function replicationInfo(node: RedisNode): InfoFields {
  const { history, replicas, upstream } = node.replication
  const needsGoodReplicas =
    node.config['min-replicas-to-write'] > 0 && node.config['min-replicas-max-lag'] > 0
  const links = Array.from(
    replicas.links.values(),
    ({ client, state, ackedOffset, heardAtSeconds }, index) => {
      const address = `ip=${client.socket.remote.name},port=${client.listeningPort}`
      const lag = state === 'online' ? node.unixSeconds - heardAtSeconds : 0
      return [`slave${index}`, `${address},state=${state},offset=${ackedOffset},lag=${lag}`] as const
    },
  )
  return {
    role: upstream ? 'slave' : 'master',
    ...(upstream && upstreamInfo(node, upstream)),
    connected_slaves: links.length,
    ...(needsGoodReplicas && { min_slaves_good_slaves: replicas.goodCount }),
    ...Object.fromEntries(links),
    master_failover_state: 'no-failover',
    master_replid: history.id,
    master_replid2: history.previousId,
    master_repl_offset: history.offset,
    second_repl_offset: history.forkOffset,
    repl_backlog_active: history.backlog ? 1 : 0,
    repl_backlog_size: node.config['repl-backlog-size'],
    repl_backlog_first_byte_offset: history.backlog?.firstOffset ?? 0,
    repl_backlog_histlen: history.backlog?.bytes ?? 0,
  }
}

function upstreamInfo({ config, replication, unixSeconds }: RedisNode, upstream: Upstream): InfoFields {
  const { master, isUp, downSinceSeconds } = upstream
  // Redis reports 1 for a replica that has no place in any stream.
  const offset = replication.canResume ? replication.history.offset : 1
  const downSeconds = downSinceSeconds === undefined ? -1 : unixSeconds - downSinceSeconds
  return {
    master_host: master.host,
    master_port: master.port,
    master_link_status: isUp ? 'up' : 'down',
    master_last_io_seconds_ago: isUp ? unixSeconds - upstream.heardAtSeconds : -1,
    master_sync_in_progress: upstream.state === 'sync' ? 1 : 0,
    slave_read_repl_offset: offset,
    slave_repl_offset: offset,
    ...(!isUp && { master_link_down_since_seconds: downSeconds }),
    slave_priority: config['replica-priority'],
    slave_read_only: config['replica-read-only'] ? 1 : 0,
    replica_announced: 1,
  }
}
