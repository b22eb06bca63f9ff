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
  private packed: Field[] = []
  private packedBytes = LISTPACK_BYTES

  get size(): number {
    return this.table?.dict.size ?? this.packed.length
  }

  get isEmpty(): boolean {
    return this.size === 0
  }

  get encoding(): string {
    return this.table ? 'hashtable' : 'listpack'
  }

  get parts(): number {
    return this.table?.dict.size ?? 1
  }

  get memoryBytes(): number {
    return OBJECT_BYTES + (this.table?.memoryBytes ?? allocated(this.packedBytes))
  }

  get(key: Bytes): Bytes | undefined {
    return this.table ? this.table.dict.get(key) : this.packed.find((field) => field.key === key)?.value
  }

  /** True if the field is new. */
  set(key: Bytes, value: Bytes, node: RedisNode): boolean {
    const { config } = node
    if (Math.max(key.length, value.length) > config['hash-max-listpack-value']) this.convert(node)
    if (this.table) return this.table.set(key, value)
    const field = { key, value }
    const at = this.packed.findIndex((each) => each.key === key)
    this.packedBytes += fieldBytes(field) - (at < 0 ? 0 : fieldBytes(this.packed[at]!))
    this.packed[at < 0 ? this.size : at] = field
    if (this.size > config['hash-max-listpack-entries']) this.convert(node)
    return at < 0
  }

  delete(key: Bytes): boolean {
    if (this.table) return this.table.delete(key)
    const at = this.packed.findIndex((field) => field.key === key)
    if (at >= 0) this.packedBytes -= fieldBytes(this.packed.splice(at, 1)[0]!)
    return at >= 0
  }

  pick(random: Random): Field {
    return this.table?.pick(random) ?? this.packed[random.below(this.size)]!
  }

  get fields(): readonly Field[] {
    return this.table ? [...this.table.dict] : this.packed
  }

  [Symbol.iterator](): Iterator<Field> {
    return (this.table?.dict ?? this.packed)[Symbol.iterator]()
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
    this.table = new HashTable(node.keyspace.hashSeed, this.size)
    for (const { key, value } of this.packed) this.table.set(key, value)
    this.packed = []
  }
}

function fieldBytes({ key, value }: Field): number {
  return listpackEntryBytes(key) + listpackEntryBytes(value)
}
