import type { Bytes } from '../../resp/bytes.ts'
import { NIL_ARRAY, type Reply } from '../../resp/reply.ts'
import { NO_EVENT } from '../../trace/events.ts'
import type { Call } from '../call.ts'
import type { Client } from '../client.ts'
import type { RedisNode } from '../node.ts'
import type { Database } from './database.ts'
import type { Keyspace } from './keyspace.ts'

const NOBODY: ReadonlySet<never> = new Set()

/** Who has an interest in which key, in the order that they declared it. */
class KeyIndex<Party> {
  private readonly byDatabase = new Map<Database, Map<Bytes, Set<Party>>>()

  /** False from the first interest on. It spares most nodes a lookup at each write. */
  get isUnused(): boolean {
    return this.byDatabase.size === 0
  }

  get keyCount(): number {
    return [...this.byDatabase.values()].reduce((count, keys) => count + keys.size, 0)
  }

  at(db: Database, key: Bytes): ReadonlySet<Party> {
    return this.byDatabase.get(db)?.get(key) ?? NOBODY
  }

  keysIn(db: Database): Bytes[] {
    return [...(this.byDatabase.get(db)?.keys() ?? [])]
  }

  add(db: Database, key: Bytes, party: Party): void {
    const keys = this.byDatabase.get(db) ?? new Map<Bytes, Set<Party>>()
    this.byDatabase.set(db, keys.set(key, (keys.get(key) ?? new Set<Party>()).add(party)))
  }

  remove(db: Database, key: Bytes, party: Party): void {
    const keys = this.byDatabase.get(db)
    const parties = keys?.get(key)
    if (parties?.delete(party) && parties.size === 0) keys!.delete(key)
  }
}

interface Watch {
  readonly client: Client
  readonly db: Database
  readonly key: Bytes
  /** The key was past its deadline when it was watched, so its removal is no change. */
  wasDead: boolean
}

/** WATCH: which transactions a write must abort. */
export class Watches {
  private readonly keyspace: Keyspace
  private readonly index = new KeyIndex<Watch>()
  private readonly byClient = new Map<Client, Watch[]>()
  private readonly touched = new Set<Client>()

  constructor(keyspace: Keyspace) {
    this.keyspace = keyspace
  }

  add(client: Client, key: Bytes): void {
    const { db } = client
    if ([...this.index.at(db, key)].some((watch) => watch.client === client)) return
    const watch = { client, db, key, wasDead: this.isDead(db, key) }
    this.index.add(db, key, watch)
    if (!this.byClient.get(client)?.push(watch)) this.byClient.set(client, [watch])
  }

  forget(client: Client): void {
    for (const watch of this.byClient.get(client) ?? []) this.index.remove(watch.db, watch.key, watch)
    this.byClient.delete(client)
    this.touched.delete(client)
  }

  wasTouched(client: Client): boolean {
    return this.touched.has(client)
  }

  /** A key that has died since it was watched counts as changed, even if nothing has removed it yet. */
  mustAbort(client: Client): boolean {
    const hasDied = ({ db, key, wasDead }: Watch): boolean => !wasDead && this.isDead(db, key)
    return this.touched.has(client) || (this.byClient.get(client)?.some(hasDied) ?? false)
  }

  /** After a change to one key. */
  touch(db: Database, key: Bytes): void {
    if (this.index.isUnused) return
    for (const watch of this.index.at(db, key)) {
      if (watch.wasDead && !db.items.get(key)) watch.wasDead = false
      else this.touched.add(watch.client)
    }
  }

  /** Before a database is emptied, or takes the contents of `next`. */
  touchAll(db: Database, next?: Database): void {
    for (const key of this.index.keysIn(db)) {
      const willBeDead = next !== undefined && this.isDead(next, key)
      const willBeLive = next?.items.get(key) !== undefined && !willBeDead
      for (const watch of this.index.at(db, key)) {
        const wasLive = db.items.get(key) !== undefined && !watch.wasDead
        if (wasLive || willBeLive) this.touched.add(watch.client)
        else watch.wasDead = willBeDead
      }
    }
  }

  private isDead(db: Database, key: Bytes): boolean {
    const item = db.items.get(key)
    return item !== undefined && this.keyspace.isDead(item)
  }
}

interface Waiter {
  readonly call: Call
  readonly serve: (key: Bytes) => Reply | undefined
}

/** Clients that are blocked on keys, as by BLPOP or XREAD. */
export class Waiters {
  private readonly node: RedisNode
  private readonly index = new KeyIndex<Waiter>()
  private readonly ready = new Map<
    string,
    { readonly db: Database; readonly key: Bytes; readonly hasPlace: boolean }
  >()

  constructor(node: RedisNode) {
    this.node = node
  }

  /**
   * Blocks the caller until `untilMs` (Unix time, or Infinity). After any change to one of the keys, `serve` is tried
   * with it: a reply ends the wait, and undefined goes on waiting. It may use `call` as a handler would.
   */
  block(call: Call, keys: readonly Bytes[], untilMs: number, serve: Waiter['serve']): undefined {
    const waiter = { call, serve }
    for (const key of keys) this.index.add(call.db, key, waiter)
    this.node.blocking.block(call.client, {
      untilMs,
      key: keys[0],
      timeoutReply: () => NIL_ARRAY,
      onEnd: () => keys.forEach((key) => this.index.remove(call.db, key, waiter)),
    })
  }

  /** A key takes its place in line when it first holds something to serve. Any other change can only end an XREADGROUP. */
  signal(db: Database, key: Bytes): void {
    if (this.index.isUnused || this.index.at(db, key).size === 0) return
    const name = `${db.index} ${key}`
    if (this.ready.get(name)?.hasPlace) return
    const type = db.items.get(key)?.value.type
    this.ready.delete(name)
    this.ready.set(name, { db, key, hasPlace: type === 'list' || type === 'zset' || type === 'stream' })
  }

  signalAll(db: Database): void {
    for (const key of this.index.keysIn(db)) this.signal(db, key)
  }

  /** After a whole command, script or transaction: keys in the order they changed, clients in the order they blocked. */
  serveReady(): void {
    if (this.ready.size === 0) return
    const { tracking } = this.node
    for (const [name, { db, key }] of this.ready) {
      this.ready.delete(name)
      const hadValue = db.items.get(key) !== undefined
      for (const { call, serve } of this.index.at(db, key)) {
        tracking.served = call.client
        const reply = call.attempt(() => serve(key))
        tracking.served = undefined
        this.node.effects.propagate(call.client.request !== NO_EVENT)
        if (reply !== undefined) {
          call.client.writeOffset = this.node.replication.history.offset
          this.node.blocking.release(call.client, reply)
        }
        tracking.afterReply(call.client)
        // The key is used up, so a long line behind this client need not be walked.
        if (reply !== undefined && hadValue && !db.items.get(key)) break
      }
      // Serving the key signalled it again, which must not hold a place for it.
      if (this.ready.delete(name) && !db.items.get(key)) this.signal(db, key)
    }
  }
}
