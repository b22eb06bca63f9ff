import type { Random } from '../../random/random.ts'
import type { Bytes } from '../../resp/bytes.ts'
import type { ValuePreview } from '../../trace/events.ts'
import { parseInt64, type Int64 } from '../int64.ts'
import { allocated, OBJECT_BYTES } from '../memory/sizes.ts'
import type { RedisNode } from '../node.ts'
import { HashTable } from './hash-table.ts'
import { clip, previewItems, type Value } from './value.ts'

const INTSET_BYTES = 8

/** An intset, in ascending order, until it gets too many members or one that is no integer. Then a table for good. */
export class SetValue implements Value {
  readonly type = 'set'
  table: HashTable<null> | undefined = undefined
  private integers: Int64[] = []
  /** Every integer is as wide as the widest that the set has ever held. */
  private integerBytes = 2

  get size(): number {
    return this.table?.size ?? this.integers.length
  }

  get isEmpty(): boolean {
    return this.size === 0
  }

  get encoding(): string {
    return this.table ? 'hashtable' : 'intset'
  }

  get parts(): number {
    return this.table?.size ?? 1
  }

  get memoryBytes(): number {
    return OBJECT_BYTES + (this.table?.memoryBytes ?? allocated(INTSET_BYTES + this.size * this.integerBytes))
  }

  has(member: Bytes): boolean {
    return this.table ? this.table.get(member) !== undefined : this.indexOf(member) >= 0
  }

  /** True if the member is new. */
  add(member: Bytes, node: RedisNode): boolean {
    const integer = this.table ? undefined : parseInt64(member)
    if (integer === undefined) return (this.table ?? this.convert(node)).set(member, null) === undefined
    const at = this.countBelow(integer)
    if (this.integers[at] === integer) return false
    this.integers.splice(at, 0, integer)
    while (this.integerBytes < 8 && !fitsIn(this.integerBytes, integer)) this.integerBytes *= 2
    if (this.size > node.config['set-max-intset-entries']) this.convert(node)
    return true
  }

  delete(member: Bytes): boolean {
    if (this.table) return this.table.delete(member) !== undefined
    const at = this.indexOf(member)
    if (at >= 0) this.integers.splice(at, 1)
    return at >= 0
  }

  pick(random: Random): Bytes {
    return this.table?.pick(random).key ?? String(this.integers[random.below(this.size)])
  }

  members(): Bytes[] {
    return this.table?.keys() ?? this.integers.map(String)
  }

  *[Symbol.iterator](): Generator<Bytes> {
    if (this.table) for (const { key } of this.table) yield key
    else for (const integer of this.integers) yield String(integer)
  }

  usageBytes(samples: number): number {
    return this.table ? OBJECT_BYTES + this.table.usageBytes(samples) : this.memoryBytes
  }

  copy(): SetValue {
    const copy = new SetValue()
    copy.table = this.table?.copy()
    copy.integers = [...this.integers]
    copy.integerBytes = this.integerBytes
    return copy
  }

  preview(): ValuePreview {
    return { type: 'set', size: this.size, members: previewItems(this).map(clip) }
  }

  private convert(node: RedisNode): HashTable<null> {
    const table = new HashTable<null>(node.keyspace.hashSeed, this.size)
    for (const member of this.members()) table.set(member, null)
    this.integers = []
    return (this.table = table)
  }

  private indexOf(member: Bytes): number {
    const integer = parseInt64(member)
    if (integer === undefined) return -1
    const at = this.countBelow(integer)
    return this.integers[at] === integer ? at : -1
  }

  private countBelow(integer: Int64): number {
    let low = 0
    for (let high = this.integers.length; low < high;) {
      const middle = (low + high) >>> 1
      if (this.integers[middle]! < integer) low = middle + 1
      else high = middle
    }
    return low
  }
}

function fitsIn(bytes: number, integer: Int64): boolean {
  const half = 2 ** (bytes * 8 - 1)
  return integer >= -half && integer < half
}
