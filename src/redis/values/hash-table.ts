import type { Random } from '../../random/random.ts'
import type { Bytes } from '../../resp/bytes.ts'
import { Dict, type DictEntry } from '../keyspace/dict.ts'
import { fairRandomEntry } from '../keyspace/sampling.ts'
import { allocated, BUCKET_BYTES, DICT_BYTES, DICT_ENTRY_BYTES, sdsBytes } from '../memory/sizes.ts'

/** The `hashtable` encoding of a hash, and of a set, whose members hold null. It keeps count of its memory. */
export class HashTable<Held extends Bytes | null> {
  readonly dict: Dict<Held>
  private stringBytes = 0
  private readonly seed: number

  constructor(seed: number, expectedSize: number) {
    this.seed = seed
    this.dict = new Dict(seed)
    this.dict.resize(expectedSize)
  }

  get memoryBytes(): number {
    const { size, bucketCount } = this.dict
    const entriesBytes = size * allocated(DICT_ENTRY_BYTES) + this.stringBytes
    return allocated(DICT_BYTES) + bucketCount * BUCKET_BYTES + entriesBytes
  }

  /** True if the key is new. */
  set(key: Bytes, value: Held): boolean {
    const old = this.dict.set(key, value)
    this.stringBytes += stringBytes(key, value) - (old === undefined ? 0 : stringBytes(key, old))
    return old === undefined
  }

  delete(key: Bytes): boolean {
    const old = this.dict.delete(key)
    if (old === undefined) return false
    this.stringBytes -= stringBytes(key, old)
    this.dict.shrinkIfSparse()
    return true
  }

  pick(random: Random): DictEntry<Held> {
    return fairRandomEntry(this.dict, random)
  }

  usageBytes(samples: number): number {
    let seen = 0
    let bytes = 0
    for (const { key, value } of this.dict) {
      bytes += DICT_ENTRY_BYTES + stringBytes(key, value)
      if (++seen === samples) break
    }
    return Math.floor(DICT_BYTES + this.dict.bucketCount * BUCKET_BYTES + (bytes / seen) * this.dict.size)
  }

  copy(): HashTable<Held> {
    const copy = new HashTable<Held>(this.seed, this.dict.size)
    for (const { key, value } of this.dict) copy.set(key, value)
    return copy
  }
}

function stringBytes(key: Bytes, value: Bytes | null): number {
  return sdsBytes(key.length) + (value === null ? 0 : sdsBytes(value.length))
}
