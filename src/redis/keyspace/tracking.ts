import type { Bytes } from '../../resp/bytes.ts'
import { NO_EVENT } from '../../trace/events.ts'
import type { Call } from '../call.ts'
import type { Client } from '../client.ts'
import { keysOf } from '../commands/spec.ts'
import type { RedisNode } from '../node.ts'
import { Dict, randomEntry } from './dict.ts'
import type { KeyEvent } from './notifications.ts'

const CHANNEL = '__redis__:invalidate'
const EVICTIONS_PER_TRY = 100

/** The keys that a client must drop. Null means all of them. */
type Invalidation = readonly Bytes[] | null

/** What CLIENT TRACKING ON asked for, and how it stands. */
export interface Tracker {
  readonly mode: 'default' | 'bcast' | 'optin' | 'optout'
  readonly skipsOwnWrites: boolean
  /** The id of the client that gets its messages, or 0 for itself. */
  readonly redirect: number
  /** In order. */
  readonly prefixes: readonly Bytes[]
  /** After CLIENT CACHING, the next command is the exception to its mode. */
  makesException: boolean
  isRedirectBroken: boolean
}

/** Client-side caching: who may have cached which key, whatever its database, and who must be told of a change. */
export class Tracking {
  readonly clients = new Set<Client>()
  /** A blocked client that is being served, which for now counts as the one whose command runs. */
  served: Client | undefined = undefined
  private readonly node: RedisNode
  /** As in Redis, a client that leaves stays in here until the key changes. */
  private readerIds: Dict<Set<number>> | undefined = undefined
  /** For each prefix, the keys that changed in this turn of the event loop, and who changed each last. */
  private readonly changes = new Map<Bytes, Map<Bytes, Client | undefined>>()
  private hasChanges = false
  /** For the running client, which hears of them after its reply. */
  private readonly held: Invalidation[] = []
  private failedTrims = 0

  constructor(node: RedisNode) {
    this.node = node
  }

  /** For INFO. */
  get totals(): Record<string, number> {
    return {
      tracking_total_keys: this.readerIds?.size ?? 0,
      tracking_total_items: [...(this.readerIds ?? [])].reduce((sum, { value }) => sum + value.size, 0),
      tracking_total_prefixes: this.changes.size,
    }
  }

  start(client: Client, tracker: Tracker): void {
    client.tracker = tracker
    this.clients.add(client)
    for (const prefix of tracker.prefixes) if (!this.changes.has(prefix)) this.changes.set(prefix, new Map())
  }

  stop(client: Client): void {
    const { tracker } = client
    if (!tracker) return
    client.tracker = undefined
    this.clients.delete(client)
    for (const prefix of tracker.prefixes)
      if (this.listenersOf(prefix).length === 0) this.changes.delete(prefix)
  }

  /** After a command that only reads. When a script reads, it is the script's declared keys that count. */
  remember({ client, spec, args }: Call): void {
    const { mode, makesException } = client.tracker!
    if (mode === 'bcast' || (mode === 'optin' ? !makesException : mode === 'optout' && makesException)) return
    const table = (this.readerIds ??= new Dict(this.node.keyspace.hashSeed))
    for (const key of keysOf(spec, args)) table.set(key, (table.get(key) ?? new Set<number>()).add(client.id))
  }

  /** After a change to one key. `writer` is the client that made it with a command of its own, outside any script. */
  invalidate(key: Bytes, event: KeyEvent | undefined, writer: Client | undefined): void {
    if (this.changes.size > 0) {
      for (const [prefix, keys] of this.changes) if (key.startsWith(prefix)) keys.set(key, writer)
      this.hasChanges = true
    }
    // Eviction comes before the command, so its news need not wait for the reply.
    if (this.readerIds) this.tellReaders(key, event !== 'evicted')
  }

  /** After a flush of any database. */
  invalidateAll(): void {
    for (const client of this.clients) {
      if (client === this.caller) this.held.push(null)
      else this.send(client, null)
    }
    this.readerIds = undefined
  }

  afterReply(client: Client): void {
    if (this.held.length > 0) for (const keys of this.held.splice(0)) this.send(client, keys)
  }

  /** One message for each prefix, at the end of a turn of the event loop. */
  broadcast(): void {
    if (!this.hasChanges) return
    this.hasChanges = false
    for (const prefix of [...this.changes.keys()].sort()) {
      const writers = this.changes.get(prefix)!
      const changed = [...writers.keys()].sort()
      for (const client of this.listenersOf(prefix)) {
        const keys = changed.filter((key) => !client.tracker!.skipsOwnWrites || writers.get(key) !== client)
        if (keys.length > 0) this.send(client, keys)
      }
      writers.clear()
    }
  }

  /** Past `tracking-table-max-keys`, random keys are invalidated though they have not changed. */
  trim(): void {
    const { readerIds, node } = this
    const mostKeys = node.config['tracking-table-max-keys']
    if (!readerIds || this.clients.size === 0 || mostKeys === 0) return
    let effort = EVICTIONS_PER_TRY * (this.failedTrims + 1)
    while (readerIds.size > mostKeys && effort-- > 0)
      this.tellReaders(randomEntry(readerIds, node.host.random).key, false)
    this.failedTrims = readerIds.size > mostKeys ? this.failedTrims + 1 : 0
  }

  private get caller(): Client | undefined {
    return this.served ?? this.node.currentClient
  }

  private listenersOf(prefix: Bytes): Client[] {
    return [...this.clients].filter(({ tracker }) => tracker!.prefixes.includes(prefix))
  }

  /** Each is told once. To hear of the key again, it must read it again. */
  private tellReaders(key: Bytes, isInCommand: boolean): void {
    const ids = this.readerIds!.get(key)
    if (!ids) return
    this.readerIds!.delete(key)
    for (const id of [...ids].sort((one, other) => one - other)) {
      const client = this.node.clients.get(id)
      const isCaller = client === this.caller
      if (!client?.tracker || client.tracker.mode === 'bcast' || (isCaller && client.tracker.skipsOwnWrites))
        continue
      if (isCaller && isInCommand) this.held.push([key])
      else this.send(client, [key])
    }
  }

  /** RESP2 has no pushes, so there only a subscribed client that is the target of a redirect hears anything. */
  private send(client: Client, keys: Invalidation): void {
    const { clients, currentClient } = this.node
    const { tracker } = client
    const isTraced = currentClient?.request !== NO_EVENT
    const target = tracker?.redirect ? clients.get(tracker.redirect) : client
    if (!target) {
      tracker!.isRedirectBroken = true
      if (client.protocol === 3) client.push(['tracking-redir-broken', tracker!.redirect], isTraced)
    } else if (target.protocol === 3) target.push(['invalidate', keys], isTraced)
    else if (tracker?.redirect && target.isSubscribed) target.push(['message', CHANNEL, keys], isTraced)
  }
}
