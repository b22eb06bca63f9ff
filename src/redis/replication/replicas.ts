import type { Command } from '../../resp/reply.ts'
import type { EventId } from '../../trace/events.ts'
import { gistOfReply } from '../../trace/gist.ts'
import { gistOfTalk } from '../../trace/talk.ts'
import type { Client } from '../client.ts'
import { keysFootprint } from '../memory/footprint.ts'
import type { RedisNode } from '../node.ts'
import { KEEP_ALIVE, sendInStream, type Snapshot } from './protocol.ts'

export interface ReplicaLink {
  readonly client: Client
  /** Its PSYNC, which a full resynchronisation answers only when the snapshot is taken. */
  readonly request: EventId
  state: 'wait_bgsave' | 'online'
  ackedOffset: number
  /** When it last acknowledged, or else when it asked to be synchronised. */
  heardAtSeconds: number
  /** After a snapshot, the stream is held back until the replica's first acknowledgement. */
  held: { readonly command: Command; readonly isTraced: boolean }[] | undefined
}

/** The replicas that follow this node, and the clients that WAIT for them. */
export class Replicas {
  readonly links = new Map<Client, ReplicaLink>()
  /** Replicas that acknowledged lately, as of the last count. An acknowledgement itself does not bring it up to date. */
  goodCount = 0
  private readonly node: RedisNode
  private readonly waiting = new Map<Client, { readonly wanted: number; readonly offset: number }>()
  private aloneSinceSeconds: number
  /** Set while the replicas have yet to be asked where they are. */
  private ackRequest: { readonly isTraced: boolean } | undefined = undefined

  constructor(node: RedisNode) {
    this.node = node
    this.aloneSinceSeconds = node.unixSeconds
  }

  /** `syncCommand`: the client becomes a replica that needs the stream from `offset` of history `id`. */
  attach(client: Client, id: string, offset: number): void {
    const { config, host, replication, stats, unixSeconds } = this.node
    const { history } = replication
    const missed = history.missedBy(id, offset)
    const link: ReplicaLink = {
      client,
      request: client.request,
      state: missed ? 'online' : 'wait_bgsave',
      ackedOffset: 0,
      heardAtSeconds: unixSeconds,
      held: undefined,
    }
    client.role = 'replica'
    this.links.set(client, link)
    const name = missed ? 'partial-sync' : 'full-sync'
    host.recorder.instant('log', host.lane, { name, about: client.socket.remote.name })
    if (missed) {
      stats.partialSyncs++
      this.countGood()
      answerPsync(link, `CONTINUE ${history.id}`)
      for (const command of missed) sendWaiting(client, command, host.recorder.admit())
      return
    }
    stats.fullSyncs++
    if (id !== '?') stats.refusedPartialSyncs++
    if (!history.backlog) history.restart()
    history.keepBacklog()
    if (config['repl-diskless-sync-delay'] === 0) this.sendSnapshot(link)
  }

  send(command: Command, isTraced: boolean): void {
    for (const { client, state, held } of this.links.values()) {
      if (held) {
        held.push({ command, isTraced })
        client.output.withhold(command)
      } else if (state === 'online') sendInStream(client.socket, command, isTraced)
    }
  }

  acknowledge(client: Client, offset: number): void {
    const link = this.links.get(client)
    if (!link) return
    link.ackedOffset = Math.max(link.ackedOffset, offset)
    link.heardAtSeconds = this.node.unixSeconds
    if (link.held) client.output.release()
    for (const { command, isTraced } of link.held ?? []) sendWaiting(client, command, isTraced)
    link.held = undefined
    for (const [waiter, wait] of this.waiting) {
      const count = this.countHolding(wait.offset)
      if (count >= wait.wanted) this.node.blocking.release(waiter, count)
    }
  }

  /** A replica that is loading its full copy sends empty lines, so that it does not time out. */
  noteAlive(client: Client): void {
    const link = this.links.get(client)
    if (link) link.heardAtSeconds = this.node.unixSeconds
  }

  /** `refreshGoodSlavesCount`. It looks at when a replica last spoke, and not at how far behind it is. */
  countGood(): void {
    const { config, unixSeconds } = this.node
    this.goodCount = 0
    for (const { state, heardAtSeconds } of this.links.values())
      if (state === 'online' && unixSeconds - heardAtSeconds <= config['min-replicas-max-lag'])
        this.goodCount++
  }

  /** How many replicas have acknowledged the stream up to `offset`. */
  countHolding(offset: number): number {
    let count = 0
    for (const link of this.links.values()) if (link.state === 'online' && link.ackedOffset >= offset) count++
    return count
  }

  /** Blocks a client until `wanted` replicas hold its writes, and has them all asked where they are. */
  wait(client: Client, wanted: number, untilMs: number, isTraced: boolean): void {
    const { blocking } = this.node
    const offset = client.writeOffset
    this.waiting.set(client, { wanted, offset })
    blocking.block(client, {
      untilMs,
      timeoutReply: () => this.countHolding(offset),
      onEnd: () => this.waiting.delete(client),
    })
    if (!this.ackRequest?.isTraced) this.ackRequest = { isTraced }
  }

  /** One request serves every WAIT of a turn. It would move the offset, so a pause holds it back. */
  endTurn(): void {
    const { ackRequest, node } = this
    if (!ackRequest || node.pause.mode) return
    this.ackRequest = undefined
    node.replication.write(['REPLCONF', 'GETACK', '*'], ackRequest.isTraced)
  }

  forget(client: Client): void {
    this.links.delete(client)
    this.countGood()
    this.aloneSinceSeconds = this.node.unixSeconds
  }

  disconnectAll(): void {
    for (const client of this.links.keys()) this.node.disconnect(client)
    this.aloneSinceSeconds = this.node.unixSeconds
  }

  cron(): void {
    const { config, replication, unixSeconds } = this.node
    const unsynced: ReplicaLink[] = []
    for (const link of this.links.values()) {
      if (link.state === 'wait_bgsave') unsynced.push(link)
      else if (unixSeconds - link.heardAtSeconds > config['repl-timeout']) this.node.disconnect(link.client)
    }

    // The delay lets replicas that ask at about the same time share one snapshot.
    const isDue = unsynced.some(
      (link) => unixSeconds - link.heardAtSeconds >= config['repl-diskless-sync-delay'],
    )
    for (const link of unsynced) {
      if (isDue && !this.node.footprint.isPastLimit) this.sendSnapshot(link)
      else link.client.socket.sendUntraced(KEEP_ALIVE)
    }

    const ttlSeconds = config['repl-backlog-ttl']
    const isBacklogUnused = replication.isWritingStream && this.links.size === 0
    if (isBacklogUnused && ttlSeconds > 0 && unixSeconds - this.aloneSinceSeconds > ttlSeconds)
      replication.history.restart()
    this.countGood()
  }

  private sendSnapshot(link: ReplicaLink): void {
    const { keyspace, replication, unixSeconds } = this.node
    const { id, offset } = replication.history
    const snapshot: Snapshot = { keys: keyspace.save(), streamDb: replication.streamDb ?? 0 }
    if (!replication.upstream) replication.streamDb = undefined
    answerPsync(link, `FULLRESYNC ${id} ${offset}`)
    link.client.socket.send(snapshot, 'replication', gistOfTalk('RDB', [snapshot.keys.length]))
    link.state = 'online'
    link.heardAtSeconds = unixSeconds
    link.held = []
    this.node.footprint.grow(keysFootprint(this.node))
    this.countGood()
  }
}

/** A command that was written earlier, and so is no part of what the running one sends. */
function sendWaiting({ output, socket }: Client, command: Command, isTraced: boolean): void {
  sendInStream(socket, command, isTraced)
  output.endTurn()
}

function answerPsync({ client, request }: ReplicaLink, status: string): void {
  client.socket.answer({ status }, request, gistOfReply)
}
