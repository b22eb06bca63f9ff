import type { Bytes } from '../../resp/bytes.ts'
import type { Client } from '../client.ts'
import type { Database } from './database.ts'
import { KeyIndex } from './key-index.ts'
import type { Keyspace } from './keyspace.ts'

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
