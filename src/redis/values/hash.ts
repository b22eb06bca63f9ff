import { removeAt } from '../../collections/arrays.ts'
import type { Random } from '../../random/random.ts'
import type { Bytes } from '../../resp/bytes.ts'
import type { ValuePreview } from '../../trace/events.ts'
import { allocated, LISTPACK_BYTES, listpackEntryBytes, OBJECT_BYTES } from '../memory/sizes.ts'
import type { RedisNode } from '../node.ts'
import { HashTable } from './hash-table.ts'
import { clip, previewItems, type Value } from './value.ts'

export interface Field {
  readonly key: Bytes
  readonly value: Bytes
}

/** A listpack, in the order of insertion, until it gets too many fields or too long a string. Then a table for good. */
export class HashValue implements Value {
  readonly type = 'hash'
  table: HashTable<Bytes> | undefined = undefined
  /** Each field's name, and then its value. */
  private packed: Bytes[] = []
  private packedBytes = LISTPACK_BYTES

  get size(): number {
    return this.table?.size ?? this.packed.length >> 1
  }

  get isEmpty(): boolean {
    return this.size === 0
  }

  get encoding(): string {
    return this.table ? 'hashtable' : 'listpack'
  }

  get parts(): number {
    return this.table?.size ?? 1
  }

  get memoryBytes(): number {
    return OBJECT_BYTES + (this.table?.memoryBytes ?? allocated(this.packedBytes))
  }

  get(key: Bytes): Bytes | undefined {
    if (this.table) return this.table.get(key)
    const at = this.indexOf(key)
    return at < 0 ? undefined : this.packed[at + 1]
  }

  /** True if the field is new. */
  set(key: Bytes, value: Bytes, node: RedisNode): boolean {
    const { config } = node
    if (Math.max(key.length, value.length) > config['hash-max-listpack-value']) this.convert(node)
    if (this.table) return this.table.set(key, value) === undefined
    const { packed } = this
    const at = this.indexOf(key)
    this.packedBytes += listpackEntryBytes(value)
    if (at < 0) {
      this.packedBytes += listpackEntryBytes(key)
      packed.push(key, value)
    } else {
      this.packedBytes -= listpackEntryBytes(packed[at + 1]!)
      packed[at + 1] = value
    }
    if (this.size > config['hash-max-listpack-entries']) this.convert(node)
    return at < 0
  }

  delete(key: Bytes): boolean {
    if (this.table) return this.table.delete(key) !== undefined
    const at = this.indexOf(key)
    if (at < 0) return false
    this.packedBytes -= listpackEntryBytes(key) + listpackEntryBytes(this.packed[at + 1]!)
    removeAt(this.packed, at, 2)
    return true
  }

  pick(random: Random): Field {
    return this.table?.pick(random) ?? this.packedField(random.below(this.size))
  }

  /** The names, the values, or each name and then its value. */
  list(part: keyof Field | 'both'): Bytes[] {
    const listed: Bytes[] = []
    const add = (key: Bytes, value: Bytes): void => {
      if (part !== 'value') listed.push(key)
      if (part !== 'key') listed.push(value)
    }
    const { packed, table } = this
    if (table) for (const { key, value } of table) add(key, value)
    else if (part === 'both') return packed.slice()
    for (let at = 0; at < packed.length; at += 2) add(packed[at]!, packed[at + 1]!)
    return listed
  }

  *[Symbol.iterator](): Generator<Field> {
    if (this.table) yield* this.table
    else for (let index = 0; index < this.size; index++) yield this.packedField(index)
  }

  usageBytes(samples: number): number {
    return this.table ? OBJECT_BYTES + this.table.usageBytes(samples) : this.memoryBytes
  }

  copy(): HashValue {
    const copy = new HashValue()
    copy.table = this.table?.copy()
    copy.packed = [...this.packed]
    copy.packedBytes = this.packedBytes
    return copy
  }

  preview(): ValuePreview {
    const fields = previewItems(this).map(({ key, value }) => [clip(key), clip(value)] as const)
    return { type: 'hash', size: this.size, fields }
  }

  private convert(node: RedisNode): void {
    if (this.table) return
    const table = new HashTable<Bytes>(node.keyspace.hashSeed, this.size)
    for (const { key, value } of this) table.set(key, value)
    this.table = table
    this.packed = []
  }

  private indexOf(key: Bytes): number {
    for (let at = 0; at < this.packed.length; at += 2) if (this.packed[at] === key) return at
    return -1
  }

  private packedField(index: number): Field {
    return { key: this.packed[2 * index]!, value: this.packed[2 * index + 1]! }
  }
}
