import type { Bytes } from '../../resp/bytes.ts'
import type { Int64 } from '../int64.ts'
import type { RedisNode } from '../node.ts'
import type { Value } from '../values/value.ts'
import { Database, type Item } from './database.ts'

const LOAD_KEY_US = 1

export interface SavedKey {
  readonly db: number
  readonly key: Bytes
  readonly value: Value
  readonly expiresAtMs: Int64 | undefined
}

/** A node's databases. Every change to a key is announced through `changed`, and every flush through `flush`. */
export class Keyspace {
  readonly databases: readonly Database[]
  /** The time against which keys expire. It stands still through a command, a transaction or a script. */
  nowMs = 0
  private readonly node: RedisNode

  constructor(node: RedisNode) {
    const hashSeed = node.host.random.uint32() | 0
    this.node = node
    this.databases = Array.from(
      { length: node.config.databases },
      (_, index) => new Database(index, hashSeed),
    )
  }

  /** `expireIfNeeded`: a master deletes a key that is past its deadline, and a replica only hides it. */
  lookUp(db: Database, key: Bytes): Item | undefined {
    const item = db.items.get(key)
    if (item?.expiresAtMs === undefined || this.nowMs <= item.expiresAtMs) return item
    if (!this.node.replication.upstream) this.expire(db, key)
    return undefined
  }

  expire(db: Database, key: Bytes): void {
    db.delete(key)
    this.changed(db, key, 'expired')
    this.node.effects.add(db.index, ['DEL', key])
    this.node.host.recorder.count('expiredKeys')
  }

  /** `signalModifiedKey`. Call it after the change. `removal` is the reason if the key is now gone. */
  changed(db: Database, key: Bytes, removal: 'deleted' | 'expired' = 'deleted'): void {
    const { recorder, lane, network } = this.node.host
    if (!recorder.keepsEverything) return
    const item = db.items.get(key)
    if (!item) return void recorder.instant('key', lane, { db: db.index, key, removed: removal })
    const expiresAtUs =
      item.expiresAtMs === undefined ? undefined : (Number(item.expiresAtMs) - network.startUnixMs) * 1000
    recorder.instant('key', lane, { db: db.index, key, value: item.value.preview(), expiresAtUs })
  }

  /** Empties one database, or all. Returns how many keys went. */
  flush(only?: Database): number {
    let removed = 0
    const { host } = this.node
    for (const db of only ? [only] : this.databases) {
      removed += db.items.size
      db.clear()
    }
    if (host.recorder.keepsEverything)
      host.recorder.instant('key', host.lane, { db: only?.index, flushed: true })
    return removed
  }

  /** A copy that later writes leave alone. Redis makes it in a forked child, so it takes none of the node's time. */
  save(): SavedKey[] {
    return this.databases.flatMap((db) =>
      Array.from(db.items, ({ key, value: { value, expiresAtMs } }) => ({
        db: db.index,
        key,
        value: value.copy(),
        expiresAtMs,
      })),
    )
  }

  /** Replaces all data, and takes ownership of the values. */
  load(keys: readonly SavedKey[]): void {
    this.flush()
    for (const { db: index, key, value, expiresAtMs } of keys) {
      const db = this.databases[index]!
      db.put(key, value, expiresAtMs)
      this.changed(db, key)
    }
    this.node.host.spend(keys.length * LOAD_KEY_US)
  }

  shrinkTables(): void {
    for (const db of this.databases) {
      db.items.shrinkIfSparse()
      db.expires.shrinkIfSparse()
    }
  }
}
