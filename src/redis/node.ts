import type { Bytes } from '../resp/bytes.ts'
import { MODEL_LIMITS, PAST_LIMIT, type ModelLimit } from '../resp/limits.ts'
import type { Command, ErrorReply, Reply } from '../resp/reply.ts'
import type { Host } from '../sim/host.ts'
import type { Address } from '../sim/network.ts'
import type { Socket, SocketListener } from '../sim/socket.ts'
import { NO_EVENT, type EventId } from '../trace/events.ts'
import { gistOfReply } from '../trace/gist.ts'
import { addressOf } from './addresses.ts'
import { Blocking } from './blocking.ts'
import { Buffers } from './buffers.ts'
import type { Call } from './call.ts'
import { Client } from './client.ts'
import type { Cluster } from './cluster/cluster.ts'
import { readConfig, type Config } from './config/config.ts'
import { diskOf } from './persistence/files.ts'
import { dispatch } from './dispatch.ts'
import { err } from './errors.ts'
import { Keyspace } from './keyspace/keyspace.ts'
import { Sweep } from './keyspace/sweep.ts'
import { Tracking } from './keyspace/tracking.ts'
import { Waiters } from './keyspace/watchers.ts'
import { LongWork } from './long-work.ts'
import { LongScript } from './lua/long-script.ts'
import type { Lua } from './lua/load.ts'
import { Scripts } from './lua/scripts.ts'
import { Eviction } from './memory/eviction.ts'
import { Footprint } from './memory/footprint.ts'
import { overheadBytes } from './memory/usage.ts'
import { Monitors, SlowLog } from './command-logs.ts'
import { Pause } from './pause.ts'
import { Loading } from './persistence/loading.ts'
import { Persistence, type DiskOptions } from './persistence/persistence.ts'
import { Shutdown } from './persistence/shutdown.ts'
import { PubSub } from './pubsub.ts'
import { Effects } from './replication/effects.ts'
import { wireBytes } from './replication/protocol.ts'
import { Replication } from './replication/replication.ts'
import { Stats } from './stats.ts'

const FIRST_TICK_US = 1000
const TOO_MANY_CLIENTS = err('max number of clients reached')

/** What Redis leaves open and then keeps in its data. */
export interface RealChoices {
  /** What each SPOP outside a script took, in order, leaving out those that took nothing. A node uses them up. */
  readonly pops: (readonly Bytes[])[]
  /** Each node's run ids, one for each start. A node uses them up. */
  readonly runIds?: ReadonlyMap<string, string[]>
  /** How long each node had been up at time 0, which fixes when its timers fall. */
  readonly uptimesMs?: ReadonlyMap<string, number>
  /** The mantissa of the platform's `long double`: 53 bits on Apple's arm64, 64 on x86-64, 113 on Linux's arm64. */
  readonly longDoubleBits: 53 | 64 | 113
}

export interface RedisNodeOptions extends DiskOptions {
  /** The host name of the master to follow from the start. */
  readonly replicaOf?: string
  /** Settings by their names in redis.conf. One that is not modelled is refused. */
  readonly config?: Readonly<Record<string, string>>
  /** Makes it a member of a cluster, which then decides the node's role. */
  readonly joinCluster?: (node: RedisNode) => Cluster
  /** Where in its second the node's once-a-second work falls, from 0 up to 1, for a node that has long been up. */
  readonly cronPhase?: number
  /** Needed only if a client sends scripts. */
  readonly lua?: Lua
  /** Makes the choices that a real server made, so that its later replies can still be compared. */
  readonly follows?: RealChoices
}

/** Starts a redis-server process. Call it from the host's boot. */
export function startRedisNode(host: Host, options: RedisNodeOptions = {}): RedisNode {
  return new RedisNode(host, options)
}

/** A Redis 7.0 data node: its parts, its clients and its event loop. */
export class RedisNode {
  readonly host: Host
  readonly config: Config
  readonly runId: string
  readonly startedAtSeconds: number
  /** By id, oldest first. */
  readonly clients = new Map<number, Client>()
  readonly keyspace: Keyspace
  readonly replication: Replication
  readonly persistence: Persistence
  readonly cluster: Cluster | undefined
  readonly scripts: Scripts
  readonly footprint: Footprint
  readonly effects: Effects = new Effects(this)
  readonly blocking: Blocking = new Blocking(this)
  readonly buffers: Buffers = new Buffers(this)
  readonly waiters: Waiters = new Waiters(this)
  readonly tracking: Tracking = new Tracking(this)
  readonly eviction: Eviction = new Eviction(this)
  readonly pubSub: PubSub = new PubSub((bytes) => this.mayPush(bytes))
  readonly sweep: Sweep = new Sweep(this)
  readonly pause: Pause = new Pause(this)
  readonly shutdown: Shutdown = new Shutdown(this)
  readonly longWork: LongWork = new LongWork(this)
  readonly longScript: LongScript = new LongScript(this)
  readonly loading: Loading = new Loading(this)
  readonly monitors = new Monitors()
  readonly slowLog = new SlowLog()
  stats = new Stats()
  readonly follows: RealChoices | undefined
  /** The client whose command is running. */
  currentClient: Client | undefined = undefined
  /** Fixed in a run that is stopped for a look, so that looking takes no memory. */
  frozenOverheadBytes: number | undefined = undefined
  /** Redis makes two clients of its own as it starts. */
  private lastClientId = 2
  private ticks = 0
  /** What the running command has sent to subscribers and monitors. */
  private pushedBytes = 0
  private readonly ticksAhead: number

  constructor(host: Host, options: RedisNodeOptions) {
    const { replicaOf, joinCluster, config, cronPhase = 0, lua, follows, ...disk } = options
    const configFile = diskOf(host).configFile ?? {
      config: readConfig(config),
      master: replicaOf === undefined ? undefined : addressOf(host.network, replicaOf),
    }
    this.host = host
    this.follows = follows
    this.config = readConfig(diskOf(host).addedSettings, configFile.config)
    this.ticksAhead = Math.floor(cronPhase * this.config.hz)
    this.runId = host.random.hex(40)
    this.runId = follows?.runIds?.get(host.name)?.shift() ?? this.runId
    this.startedAtSeconds = this.unixSeconds
    this.keyspace = new Keyspace(this)
    this.cluster = joinCluster?.(this)
    this.replication = new Replication(this, this.cluster ? this.cluster.masterAddress : configFile.master)
    this.persistence = new Persistence(this, disk)
    this.scripts = new Scripts(this, lua)
    this.footprint = Footprint.join(this)
    host.onAccept = (socket) => this.accept(socket)
    this.longWork.after(FIRST_TICK_US, this.cron)
    // A new process starts empty, whatever the last one on this host held.
    this.keyspace.flush()
    this.persistence.load()
    this.replication.recordState()
  }

  get address(): Address {
    return addressOf(this.host.network, this.host.name)
  }

  /** The clock in whole seconds, by which Redis measures lags and timeouts. */
  get unixSeconds(): number {
    return Math.floor(this.host.unixMs / 1000)
  }

  addClient(socket: Socket): Client {
    const client = new Client(++this.lastClientId, socket, this)
    this.clients.set(client.id, client)
    return client
  }

  /** `freeClient`. */
  disconnect(client: Client): void {
    if (!this.clients.delete(client.id)) return
    client.socket.close()
    client.unread.drain()
    this.blocking.forget(client)
    this.pause.held.delete(client)
    this.monitors.clients.delete(client)
    this.pubSub.forget(client)
    this.tracking.stop(client)
    this.endTransaction(client)
    this.replication.forget(client)
  }

  endTransaction(client: Client): void {
    client.transaction = undefined
    this.keyspace.watches.forget(client)
  }

  /** A command that arrives behind a blocked one waits for it, and a master's stream waits for a script. */
  receive(client: Client, command: Command, event: EventId): void {
    if (!this.buffers.admitsQuery(client, command)) return
    if (this.mustWait(client)) this.buffers.queue(client, command, event)
    else this.serve(client, command, event)
  }

  /** Runs one command from a connection, then sends its effects and its reply. */
  serve(client: Client, command: Command, event: EventId): void {
    if (command.length === 0) return this.replication.replicas.noteAlive(client)
    client.request = event
    client.activeAtSeconds = this.unixSeconds
    client.skipsReply = client.skipsNextReply
    client.skipsNextReply = false
    this.keyspace.nowMs = this.host.unixMs
    this.currentClient = client
    this.pushedBytes = 0
    let reply = dispatch(this, client, command)
    if (this.pushedBytes > MODEL_LIMITS.replyBytes) reply = this.pastLimit('too-large-reply')
    this.conclude(client, reply, event !== NO_EVENT)
    if (client.role === 'master' && !client.isBlocked)
      this.replication.upstream?.countApplied(client, command, event)
  }

  /** All that follows a command. What a running script has done so far stays where it is. */
  conclude(client: Client, reply: Reply | undefined, isTraced: boolean): void {
    const { isRunning } = this.longScript
    if (!isRunning) this.effects.propagate(isTraced)
    client.writeOffset = this.replication.history.offset
    if (reply !== undefined) client.reply(reply)
    if (client.laterReplies.length > 0) for (const later of client.laterReplies.splice(0)) client.reply(later)
    this.tracking.afterReply(client)
    if (client.closesAfterReply) this.disconnect(client)
    if (!isRunning) this.waiters.serveReady()
    this.currentClient = undefined
  }

  /** Tells the run that a limit of the model was passed, and gives the reply that says so. */
  pastLimit(limit: ModelLimit): ErrorReply {
    this.host.network.onLimit?.(limit)
    return PAST_LIMIT[limit]
  }

  /** False once the running command has sent too much to others. It then ends in an error. */
  mayPush(bytes: number): boolean {
    return !this.currentClient || (this.pushedBytes += bytes) <= MODEL_LIMITS.replyBytes
  }

  /** Tells the statistics, the slow log and the monitors of a command that has just run. */
  observe(call: Call, reply: Reply | undefined, startUs: number): void {
    if (reply === undefined && this.longScript.holds(call)) return this.observeLater(call, startUs)
    const durationUs = this.host.freeAtUs - startUs
    this.stats.countCall(call, reply, durationUs)
    this.slowLog.consider(call, durationUs)
    this.monitors.show(call, durationUs)
  }

  private observeLater(call: Call, startUs: number): void {
    this.longScript.andThen((reply) => {
      this.observe(call, reply, startUs)
      return reply
    })
  }

  /** `beforeSleep`: the end of a turn of the event loop. It follows every message and timer. */
  endTurn(): void {
    const { blocking } = this
    if (this.host.isBlocked || this.host.state === 'down') return
    if (this.longWork.isOn) return this.persistence.endTurn()
    if (!this.host.isFrozen) {
      blocking.releaseTimedOut()
      this.sweep.runFast()
    }
    this.waiters.serveReady()
    this.cluster?.endTurn()
    this.pause.resumeIfOver()
    while (blocking.released.length > 0 && !this.host.isBlocked && !this.longWork.isOn)
      this.serveUnread(blocking.released.shift()!)
    this.tracking.broadcast()
    this.replication.replicas.endTurn()
    this.persistence.endTurn()
    this.buffers.endTurn()
    this.replication.recordState()
  }

  private mustWait(client: Client): boolean {
    return client.isBlocked || (client.role === 'master' && this.longScript.isRunning)
  }

  private accept(socket: Socket): SocketListener {
    if (this.host.isFrozen) this.frozenOverheadBytes ??= overheadBytes(this)
    else if (this.clients.size >= this.config.maxclients) return this.turnAway(socket)
    this.stats.connections++
    const client = this.addClient(socket)
    client.isAuthenticated = this.config.requirepass === ''
    return {
      onMessage: (message, event) => {
        this.receive(client, message as Command, event)
        this.endTurn()
      },
      onClose: () => this.disconnect(client),
    }
  }

  private turnAway(socket: Socket): SocketListener {
    this.stats.rejectedConnections++
    socket.send(TOO_MANY_CLIENTS, 'command', gistOfReply(TOO_MANY_CLIENTS))
    socket.close()
    return { onMessage() {}, onClose() {} }
  }

  /** `timeout` spares the clients that are silent for a reason. */
  private closeIdleClients(): void {
    for (const client of this.clients.values()) {
      const isSpared = client.type !== 'normal' || client.isBlocked || this.monitors.clients.has(client)
      if (!isSpared && this.unixSeconds - client.activeAtSeconds > this.config.timeout)
        this.disconnect(client)
    }
  }

  serveUnread(client: Client): void {
    while (!this.mustWait(client) && client.unread.length > 0 && !client.output.isOverflowed) {
      const { command, event } = client.unread.shift()!
      client.unreadBytes -= wireBytes(command)
      this.serve(client, command, event)
    }
  }

  /** `serverCron`. */
  private readonly cron = (): void => {
    const tickMs = Math.floor(1000 / this.config.hz)
    if (this.config.timeout > 0) this.closeIdleClients()
    this.buffers.cron()
    this.sweep.runSlow()
    this.keyspace.shrinkTables()
    this.persistence.cron()
    const isSecondUp = (this.ticks + this.ticksAhead) % Math.floor(1000 / tickMs) === 0
    if (this.ticks++ === 0 || isSecondUp) this.replication.cron()
    this.tracking.trim()
    this.shutdown.cron()
    if (this.host.state === 'down') return
    this.longWork.after(tickMs * 1000, this.cron)
    this.endTurn()
  }
}
