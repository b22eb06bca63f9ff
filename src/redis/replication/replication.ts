import type { Command, ErrorReply } from '../../resp/reply.ts'
import type { Address } from '../../sim/network.ts'
import type { NodeState } from '../../trace/events.ts'
import type { Client } from '../client.ts'
import type { InfoFields } from '../commands/server/info.ts'
import { NO_REPLICAS, READ_ONLY } from '../errors.ts'
import type { RedisNode } from '../node.ts'
import { History } from './history.ts'
import type { Position } from './protocol.ts'
import { Replicas } from './replicas.ts'
import { Upstream } from './upstream.ts'

/** A node's role, and the stream that it writes as a master or passes on as a replica. */
export class Replication {
  readonly history: History
  readonly replicas: Replicas
  /** The link to this node's master. A master has none. */
  upstream: Upstream | undefined
  /** The database that the stream last selected. Undefined makes the next write select its own. */
  streamDb: number | undefined = undefined
  /** False while the data follows no history that a master could know, so that it needs a full copy. */
  canResume = false
  private readonly node: RedisNode
  private seconds = 0
  private recorded: NodeState | undefined = undefined

  constructor(node: RedisNode, master: Address | undefined) {
    this.node = node
    this.history = new History(node.host.random)
    this.replicas = new Replicas(node)
    // A cluster's replica starts as a master and is then told to follow, so it offers its own history.
    this.canResume = node.cluster !== undefined && master !== undefined
    this.upstream = master && new Upstream(node, master)
  }

  get isWritingStream(): boolean {
    return !this.upstream && this.history.backlog !== undefined
  }

  /** `rdbPopulateSaveInfo`. Undefined if the data has no place in any stream. */
  get position(): Position | undefined {
    const { id, offset, backlog } = this.history
    const hasPlace = this.upstream ? this.canResume : backlog !== undefined
    return hasPlace ? { id, offset, streamDb: this.streamDb ?? 0 } : undefined
  }

  /** A replica that has lost its master, and is set not to answer from what it has. */
  get withholdsStaleData(): boolean {
    return this.upstream?.isUp === false && !this.node.config['replica-serve-stale-data']
  }

  /** Why this client may not write now, if it may not. */
  refuseWrite(client: Client): ErrorReply | undefined {
    const { config } = this.node
    if (this.upstream) return config['replica-read-only'] && client.role !== 'master' ? READ_ONLY : undefined
    const lacksReplicas = this.replicas.goodCount < config['min-replicas-to-write']
    return lacksReplicas && config['min-replicas-max-lag'] > 0 ? NO_REPLICAS : undefined
  }

  /** `replicationFeedSlaves`. `db` is left out for a command that concerns no database. */
  write(command: Command, isTraced: boolean, db?: number): void {
    if (!this.isWritingStream) return
    if (db !== undefined && db !== this.streamDb) {
      this.streamDb = db
      this.relay(['SELECT', String(db)], isTraced)
    }
    this.relay(command, isTraced)
  }

  /** Adds to the stream. A replica passes on its master's commands unchanged, so offsets agree down a chain. */
  relay(command: Command, isTraced: boolean): void {
    this.history.append(command, this.node.config['repl-backlog-size'])
    this.replicas.send(command, isTraced)
  }

  /** After loading an RDB file. A master may have written more before it died, so it goes on under a new id. */
  resumeAt({ id, offset, streamDb }: Position): void {
    this.history.restart(id, offset)
    if (this.upstream) {
      this.streamDb = streamDb
      this.canResume = true
    } else {
      this.history.fork()
      this.history.keepBacklog()
    }
  }

  /** `replicationSetMaster`. A demoted master offers its own history, in case the new master shares it. */
  follow(master: Address): void {
    const old = this.upstream
    if (old) old.stop()
    else this.canResume = true
    this.node.blocking.disconnectAll()
    this.upstream = new Upstream(this.node, master, old?.downSinceSeconds)
    this.upstream.connect()
  }

  /** `replicationUnsetMaster`. Its own replicas are dropped so that they come back and learn the new id. */
  promote(): void {
    if (!this.upstream) return
    this.upstream.stop()
    this.upstream = undefined
    this.history.fork()
    this.streamDb = undefined
    this.replicas.disconnectAll()
  }

  forget(client: Client): void {
    if (client.role === 'master') this.upstream?.lose(client)
    else if (client.role === 'replica') this.replicas.forget(client)
  }

  /** `replicationCron`, once a second. */
  cron(): void {
    const isPingDue = this.seconds++ % this.node.config['repl-ping-replica-period'] === 0
    this.upstream?.cron()
    // A manual failover needs the offset to stand still.
    if (isPingDue && this.replicas.links.size > 0 && !this.node.cluster?.handover.successor)
      this.write(['ping'], true)
    this.replicas.cron()
  }

  /** Puts the role, the link and the offset in the trace, if they have changed. */
  recordState(): void {
    const { recorder, lane } = this.node.host
    const { recorded, upstream } = this
    const { offset } = this.history
    const master = upstream?.masterName
    const isLinkUp = upstream?.isUp
    const isSameLink = recorded && recorded.master === master && recorded.isLinkUp === isLinkUp
    if (isSameLink && (recorded.offset === offset || !recorder.keepsEverything)) return
    this.recorded = { role: upstream ? 'replica' : 'master', master, isLinkUp, offset }
    recorder.instant('node', lane, this.recorded)
  }
}

/** The replication section of INFO, which is most of what a Sentinel knows about a node. */
export function replicationInfo(node: RedisNode): InfoFields {
  const { history, replicas, upstream } = node.replication
  const needsGoodReplicas =
    node.config['min-replicas-to-write'] > 0 && node.config['min-replicas-max-lag'] > 0
  const links = Array.from(
    replicas.links.values(),
    ({ client, state, ackedOffset, heardAtSeconds }, index) => {
      const address = `ip=${client.ip},port=${client.listeningPort}`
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
