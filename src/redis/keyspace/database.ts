import type { Bytes } from '../../resp/bytes.ts'
import type { Int64 } from '../int64.ts'
import type { Value } from '../values/value.ts'
import { Dict } from './dict.ts'

/** What a key holds. */
export interface Item {
  value: Value
  /** Unix time. Only `Database` sets it, so that the `expires` table stays in step. */
  expiresAtMs: Int64 | undefined
}

/** One numbered database: storage alone. `Keyspace` adds expiry, and tells the rest of the node about changes. */
export class Database {
  readonly index: number
  readonly items: Dict<Item>
  /** The items that have a deadline. */
  readonly expires: Dict<Item>
  /** The bucket of `expires` at which the sweep goes on. */
  sweepCursor = 0
  /** The sweep's running estimate, for INFO. */
  averageTtlMs = 0

  constructor(index: number, hashSeed: number) {
    this.index = index
    this.items = new Dict(hashSeed)
    this.expires = new Dict(hashSeed)
  }

  /** Adds a key, or replaces its value and its deadline. */
  put(key: Bytes, value: Value, expiresAtMs?: Int64): void {
    let item = this.items.get(key)
    if (item) item.value = value
    else this.items.set(key, (item = { value, expiresAtMs: undefined }))
    this.setDeadline(key, item, expiresAtMs)
  }

  setDeadline(key: Bytes, item: Item, expiresAtMs: Int64 | undefined): void {
    if (expiresAtMs !== undefined) this.expires.set(key, item)
    else if (item.expiresAtMs !== undefined) this.expires.delete(key)
    item.expiresAtMs = expiresAtMs
  }

  delete(key: Bytes): void {
    if (this.items.delete(key)?.expiresAtMs !== undefined) this.expires.delete(key)
  }

  clear(): void {
    this.items.clear()
    this.expires.clear()
    this.sweepCursor = 0
    this.averageTtlMs = 0
  }
}
