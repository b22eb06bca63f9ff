import type { Bytes } from '../../resp/bytes.ts'
import type { KeyChange } from '../../trace/events.ts'
import type { Client } from '../client.ts'
import type { CommandSpec } from '../commands/spec.ts'
import type { Int64 } from '../int64.ts'
import { firstAccess, usesFrequency } from '../memory/access.ts'
import { ELEMENT_BYTES, TRACE_CHARACTER_BYTES } from '../memory/footprint.ts'
import { hasRoomFor, itemBytes } from '../memory/usage.ts'
import type { RedisNode } from '../node.ts'
import { FREED_PARTS_PER_US, LAZY_FREE_PARTS, type Value } from '../values/value.ts'
import { Database, type Item } from './database.ts'
import { notify, type KeyEvent } from './notifications.ts'
import { Watches } from './watchers.ts'

const LOAD_KEY_US = 1
/** The trace repeats a key's name at each change. */
const MOST_TRACED_KEY_BYTES = 2 ** 16

export interface SavedKey {
  readonly db: number
  readonly key: Bytes
  readonly value: Value
  readonly expiresAtMs: Int64 | undefined
}

/** A node's databases. Every change to a key is announced through `changed`, and every flush through `flush`. */
export class Keyspace {
  readonly databases: readonly Database[]
  /** The databases from this index on have never held a key. */
  firstUnused = 0
  readonly watches: Watches = new Watches(this)
  /** Seeds every table of this process. */
  readonly hashSeed: number
  /** The time against which keys expire. It stands still through a command, a transaction or a script. */
  nowMs = 0
  private readonly node: RedisNode
  private isLoading = false

  constructor(node: RedisNode) {
    this.node = node
    this.hashSeed = node.host.random.uint32() | 0
    this.databases = Array.from(
      { length: node.config.databases },
      (_, index) => new Database(index, this.hashSeed, (bytes) => hasRoomFor(node, bytes)),
    )
  }

  isDead(item: Item): boolean {
    return item.expiresAtMs !== undefined && this.nowMs > item.expiresAtMs
  }

  /** `expireIfNeeded`: a master deletes a key that is past its deadline, and a replica only hides it, unless it is to write there. */
  lookUp(db: Database, key: Bytes, command?: CommandSpec): Item | undefined {
    const item = db.items.get(key)
    if (!item || !this.isDead(item)) return item
    const mayDelete = !this.node.replication.upstream || command?.flags.includes('write')
    if (mayDelete && !this.node.pause.mode) this.discard(db, key, 'expired')
    return undefined
  }

  /** Adds a key, or replaces its value and its deadline. Follow it with `changed`. */
  put(db: Database, key: Bytes, value: Value, expiresAtMs?: Int64): Item {
    const { node } = this
    let item = db.items.get(key)
    if (item) {
      item.value = value
      if (!usesFrequency(node)) item.access = firstAccess(node)
    } else {
      db.items.set(key, (item = this.newItem(value)))
      this.noteUse(db)
      notify(node, db, key, 'new')
    }
    db.setDeadline(key, item, expiresAtMs)
    return item
  }

  /** Removes a key that no command asked to remove. The replicas are told to delete it. */
  discard(db: Database, key: Bytes, why: 'expired' | 'evicted'): void {
    const { config, effects, host, stats } = this.node
    const counter = why === 'expired' ? 'expiredKeys' : 'evictedKeys'
    const isLazy = why === 'expired' ? config['lazyfree-lazy-expire'] : config['lazyfree-lazy-eviction']
    // Freeing a small value is part of what its caller spends on a key.
    const { parts } = db.items.get(key)!.value
    if (!isLazy && parts > LAZY_FREE_PARTS) host.spend(parts / FREED_PARTS_PER_US)
    db.delete(key)
    this.changed(db, key, why)
    effects.add(db.index, [isLazy ? 'UNLINK' : 'DEL', key])
    host.recorder.count(counter)
    stats[counter]++
  }

  /**
   * `signalModifiedKey`, and all else that follows a write: call it after the change.
   * A collection that is left empty is deleted here.
   */
  changed(db: Database, key: Bytes, event?: KeyEvent, writer?: Client): void {
    const { node } = this
    if (event) notify(node, db, key, event)
    node.tracking.invalidate(key, event, writer)
    let item = db.items.get(key)
    if (item?.value.isEmpty) {
      db.delete(key)
      item = undefined
      notify(node, db, key, 'del')
    }
    if (item?.expiresAtMs !== undefined && node.replication.upstream && node.currentClient?.role === 'normal')
      node.sweep.ownDeadlines.set(item, { db, key })
    this.watches.touch(db, key)
    node.waiters.signal(db, key)
    this.measure(db, key, item, event)
  }

  /** Brings the memory count and the trace up to date, for a change that WATCH and blocked clients do not see. */
  measure(db: Database, key: Bytes, item: Item | undefined, event?: KeyEvent): void {
    this.node.cluster?.keys.note(key, item !== undefined)
    if (item) this.weigh(db, key, item)
    const { recorder, network } = this.node.host
    if (this.isLoading || !recorder.keepsEverything) return
    const { textLength } = recorder
    const name =
      key.length > MOST_TRACED_KEY_BYTES
        ? `${key.slice(0, MOST_TRACED_KEY_BYTES)}... (${key.length} bytes)`
        : key
    if (item) {
      const expiresAtUs =
        item.expiresAtMs === undefined ? undefined : (Number(item.expiresAtMs) - network.startUnixMs) * 1000
      this.record({ db: db.index, key: name, value: item.value.preview(), expiresAtUs })
    } else {
      const removed = event === 'expired' || event === 'evicted' ? event : 'deleted'
      this.record({ db: db.index, key: name, removed })
    }
    this.node.footprint.grow((recorder.textLength - textLength) * TRACE_CHARACTER_BYTES)
  }

  /** Empties one database, or all. Returns how many keys went. */
  flush(only?: Database): number {
    let removed = 0
    for (const db of only ? [only] : this.databases) {
      removed += db.items.size
      this.watches.touchAll(db)
      this.node.waiters.signalAll(db)
      db.clear()
      this.node.cluster?.keys.clear()
    }
    this.node.tracking.invalidateAll()
    this.recordFlush(only)
    return removed
  }

  swap(one: Database, other: Database): void {
    if (one === other) return
    this.watches.touchAll(one, other)
    this.watches.touchAll(other, one)
    one.swapWith(other)
    for (const db of [one, other]) {
      this.noteUse(db)
      this.node.waiters.signalAll(db)
      this.recordFlush(db)
      this.recordKeys(db)
    }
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

  /** Replaces all data with a copy of `keys`, and then lets `replay` change it. The trace gets only the result. */
  load(keys: readonly SavedKey[], replay?: () => void): void {
    this.flush()
    this.isLoading = true
    for (const { db: index, key, value, expiresAtMs } of keys) {
      const db = this.databases[index]!
      const item = this.newItem(value.copy())
      db.items.set(key, item)
      this.noteUse(db)
      db.setDeadline(key, item, expiresAtMs)
      this.measure(db, key, item)
    }
    this.node.host.spend(keys.length * LOAD_KEY_US)
    replay?.()
    this.isLoading = false
    for (const db of this.databases) this.recordKeys(db)
  }

  shrinkTables(): void {
    for (const db of this.databases) {
      db.items.shrinkIfSparse()
      db.expires.shrinkIfSparse()
    }
  }

  private newItem(value: Value): Item {
    return { value, expiresAtMs: undefined, access: firstAccess(this.node), bytes: 0, elementCount: 0 }
  }

  private weigh(db: Database, key: Bytes, item: Item): void {
    const moreBytes = itemBytes(this.node, key, item.value) - item.bytes
    const moreElements = 1 + (item.value.size ?? 0) - item.elementCount
    item.bytes += moreBytes
    item.elementCount += moreElements
    db.itemBytes += moreBytes
    db.elementCount += moreElements
    this.node.footprint.grow(Math.max(0, moreBytes + moreElements * ELEMENT_BYTES))
  }

  private noteUse({ index }: Database): void {
    this.firstUnused = Math.max(this.firstUnused, index + 1)
  }

  private recordKeys(db: Database): void {
    if (this.node.host.recorder.keepsEverything)
      for (const { key, value } of db.items) this.measure(db, key, value)
  }

  private recordFlush(only: Database | undefined): void {
    if (!this.isLoading && this.node.host.recorder.keepsEverything)
      this.record({ db: only?.index, flushed: true })
  }

  /** A change that a long script makes ahead of the clock enters the trace when its time comes. */
  private record(change: KeyChange): void {
    const { footprint, host, longScript } = this.node
    if (!longScript.isAhead) return void host.recorder.instant('key', host.lane, change)
    footprint.grow(JSON.stringify(change).length * TRACE_CHARACTER_BYTES)
    host.sendWhenFree(() => host.recorder.instant('key', host.lane, change))
  }
}
