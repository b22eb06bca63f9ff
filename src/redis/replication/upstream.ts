import { isError, isStatus, type Command, type Reply } from '../../resp/reply.ts'
import type { Address } from '../../sim/network.ts'
import type { Socket } from '../../sim/socket.ts'
import { NO_EVENT, type EventId } from '../../trace/events.ts'
import { gistOfCommand } from '../../trace/gist.ts'
import { formatAddress, serverAt } from '../addresses.ts'
import type { Client } from '../client.ts'
import type { RedisNode } from '../node.ts'
import { KEEP_ALIVE, type Snapshot } from './protocol.ts'

/** A replica's link to its master: it connects, synchronises, and then applies the stream. */
export class Upstream {
  readonly master: Address
  /** The server at that address. Where there is none, the address stands for it. */
  readonly masterName: string
  /** As ROLE names them. */
  state: 'connect' | 'connecting' | 'handshake' | 'sync' | 'connected' = 'connect'
  heardAtSeconds = 0
  /** Undefined if no link has been lost yet. */
  downSinceSeconds: number | undefined
  private readonly node: RedisNode
  private socket: Socket | undefined = undefined
  /** Takes the messages that come before the stream. */
  private handshake: Generator<void, void, unknown> | undefined = undefined
  private client: Client | undefined = undefined
  /** A transaction counts towards the offset only once it is whole. */
  private unapplied: { readonly command: Command; readonly isTraced: boolean }[] = []

  constructor(node: RedisNode, master: Address, downSinceSeconds?: number) {
    this.node = node
    this.master = master
    this.masterName = serverAt(node.host.network, master) ?? formatAddress(master)
    this.downSinceSeconds = downSinceSeconds
  }

  get isUp(): boolean {
    return this.state === 'connected'
  }

  connect(): void {
    const { node, masterName } = this
    if (!node.host.network.has(masterName)) return
    this.state = 'connecting'
    this.heardAtSeconds = node.unixSeconds
    this.socket = node.host.connect(masterName, {
      onMessage: (message, event) => {
        if (!this.client && node.longWork.isOn) return hearLater(() => this.receive(message, event))
        this.receive(message, event)
        node.endTurn()
      },
      onClose: () => {
        if (node.loading.isOn) return hearLater(() => this.fail())
        this.fail()
        node.endTurn()
      },
    })
    const { socket } = this
    // No snapshot may replace the data under a script, or under another that is being loaded.
    const hearLater = (hear: () => void): void =>
      node.longWork.whenOver(() => socket === this.socket && hear())
    this.handshake = this.synchronise(this.socket)
    this.handshake.next()
  }

  /** Closes the link, with no attempt to open it again. */
  stop(): void {
    const { client, node } = this
    this.socket?.close()
    this.socket = this.handshake = this.client = undefined
    this.unapplied = []
    this.state = 'connect'
    if (!client) return
    this.downSinceSeconds = node.unixSeconds
    node.disconnect(client)
  }

  /** The node has dropped a client that was a master. */
  lose(client: Client): void {
    if (client === this.client) this.fail()
  }

  cron(): void {
    const { config, unixSeconds } = this.node
    if (this.socket && unixSeconds - this.heardAtSeconds > config['repl-timeout']) this.fail()
    if (this.state === 'connect') this.connect()
    else if (this.isUp) this.sendAck('heartbeat')
  }

  /** Answers `REPLCONF GETACK`. The offset does not count that request yet. */
  answerGetAck(request: EventId): void {
    this.socket?.answer(this.ack(), request, gistOfCommand)
  }

  /** The node has run or queued a command of the stream. */
  countApplied(client: Client, command: Command, event: EventId): void {
    const { replication } = this.node
    this.unapplied.push({ command, isTraced: event !== NO_EVENT })
    if (client.transaction) return
    replication.streamDb = client.db.index
    for (const each of this.unapplied.splice(0)) replication.relay(each.command, each.isTraced)
  }

  /** `useDisklessLoad`, negated. */
  private get copiesByDisk(): boolean {
    const { config, keyspace } = this.node
    const mode = config['repl-diskless-load']
    return mode === 'on-empty-db'
      ? keyspace.databases.some(({ items }) => items.size > 0)
      : mode === 'disabled'
  }

  private ack(): Command {
    return ['REPLCONF', 'ACK', String(this.node.replication.history.offset)]
  }

  private sendAck(kind: 'heartbeat' | 'control'): void {
    const ack = this.ack()
    this.socket?.send(ack, kind, gistOfCommand(ack))
  }

  /** A link that was up is tried again at once. A failed attempt waits for the cron. */
  private fail(): void {
    const wasUp = this.isUp
    this.stop()
    if (wasUp) this.connect()
  }

  private receive(message: unknown, event: EventId): void {
    this.heardAtSeconds = this.node.unixSeconds
    if (this.client) this.node.receive(this.client, message as Command, event)
    else if (message !== KEEP_ALIVE) this.handshake?.next(message)
  }

  /** `syncWithMaster`. Each `yield` waits for the master's next message. */
  private *synchronise(socket: Socket): Generator<void, void, unknown> {
    const { replication } = this.node
    const { history, replicas } = replication
    const ask = (command: Command): void => socket.send(command, 'control', gistOfCommand(command))

    ask(['PING'])
    const pong = yield
    if (isError(pong) && !pong.error.startsWith('NOAUTH')) return this.fail()
    this.state = 'handshake'
    const { address, config } = this.node
    const { masterauth } = config
    // The trace may be saved and shared, so it does not get the password.
    if (masterauth) socket.send(['AUTH', masterauth], 'control', gistOfCommand(['AUTH', '(redacted)']))
    const introduction = [
      ['REPLCONF', 'listening-port', String(address.port)],
      ['REPLCONF', 'capa', 'eof', 'capa', 'psync2'],
    ]
    introduction.forEach(ask)
    if (masterauth && isError(yield)) return this.fail()
    for (let answers = 0; answers < introduction.length; answers++) yield

    ask(replication.canResume ? ['PSYNC', history.id, String(history.offset + 1)] : ['PSYNC', '?', '-1'])
    const answer = (yield) as Reply
    if (!isStatus(answer)) return this.fail()
    const [verdict, id, offset] = answer.status.split(' ')

    if (verdict === 'FULLRESYNC') {
      this.state = 'sync'
      replication.canResume = false
      const snapshot = (yield) as Snapshot
      if (this.copiesByDisk && this.node.host.isDiskFull) return this.fail()
      replicas.disconnectAll()
      return this.loadFullCopy(socket, snapshot, id!, Number(offset))
    }
    if (id !== history.id) {
      history.fork(id)
      replicas.disconnectAll()
    }
    this.startStream(socket)
  }

  private loadFullCopy(socket: Socket, { keys, streamDb }: Snapshot, id: string, offset: number): void {
    const { keyspace, loading, persistence, replication } = this.node
    const isOnDisk = this.copiesByDisk
    loading.run({
      keys,
      isAtStart: false,
      apply() {
        keyspace.load(keys)
        persistence.keepFullCopy(keys, { id, offset, streamDb }, isOnDisk)
      },
      onLook: () => socket.sendUntraced([]),
      onDone: () => {
        replication.history.restart(id, offset)
        replication.streamDb = streamDb
        // A cluster may have given the node another master in the meantime.
        if (socket !== this.socket) return
        this.heardAtSeconds = this.node.unixSeconds
        this.sendAck('control')
        this.startStream(socket)
      },
    })
  }

  private startStream(socket: Socket): void {
    const { keyspace, replication } = this.node
    replication.history.keepBacklog()
    replication.canResume = true
    this.client = this.node.addClient(socket)
    this.client.role = 'master'
    this.client.db = keyspace.databases[replication.streamDb ?? 0]!
    this.state = 'connected'
    this.downSinceSeconds = undefined
  }
}
