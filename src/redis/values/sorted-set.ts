import type { Random } from '../../random/random.ts'
import type { Bytes } from '../../resp/bytes.ts'
import type { ValuePreview } from '../../trace/events.ts'
import type { Config } from '../config/config.ts'
import { Dict } from '../keyspace/dict.ts'
import {
  allocated,
  BUCKET_BYTES,
  DICT_BYTES,
  DICT_ENTRY_BYTES,
  LISTPACK_BYTES,
  listpackEntryBytes,
  listpackIntegerBytes,
  OBJECT_BYTES,
  sdsBytes,
} from '../memory/sizes.ts'
import { formatDouble } from '../numbers/double.ts'
import {
  countWhile,
  entryAt,
  insert,
  precedes,
  remove,
  takeWhile,
  type Scored,
  type Tree,
} from './sorted-set-tree.ts'
import { clip, PREVIEW_ITEMS, type Value } from './value.ts'

export type { Scored }

/** The pair of pointers, the skiplist, and its header node of 32 levels. */
const SKIPLIST_BYTES = 16 + 32 + 640
/** The mean allocation for a node, whose height Redis draws at random. */
const SKIPLIST_NODE_BYTES = 53
const MAX_PACKED_INTEGER = 2 ** 62

/** A score as a listpack holds it. Whole numbers keep all their digits, where a reply would have an exponent. */
export function packedScore(score: number): Bytes {
  if (Number.isSafeInteger(score)) return String(score)
  return Number.isInteger(score) && Math.abs(score) <= MAX_PACKED_INTEGER
    ? String(BigInt(score))
    : formatDouble(score)
}

function packedScoreBytes(score: number): number {
  return Number.isSafeInteger(score) ? listpackIntegerBytes(score) : listpackEntryBytes(packedScore(score))
}

/** A sorted set. It is the same structure in both of Redis's encodings, which differ in size and in a few replies. */
export class SortedSetValue implements Value {
  readonly type = 'zset'
  readonly scores: Dict<number>
  private tree: Tree = undefined
  private isPacked: boolean
  private entriesBytes = 0
  private readonly hashSeed: number

  constructor(hashSeed: number, encoding: 'listpack' | 'skiplist' = 'listpack') {
    this.hashSeed = hashSeed
    this.scores = new Dict(hashSeed)
    this.isPacked = encoding === 'listpack'
  }

  get encoding(): 'listpack' | 'skiplist' {
    return this.isPacked ? 'listpack' : 'skiplist'
  }

  get size(): number {
    return this.scores.size
  }

  get isEmpty(): boolean {
    return this.size === 0
  }

  get parts(): number {
    return this.isPacked ? 1 : this.size
  }

  get memoryBytes(): number {
    if (this.isPacked) return OBJECT_BYTES + allocated(LISTPACK_BYTES + this.entriesBytes)
    return this.skiplistFrameBytes + this.entriesBytes
  }

  usageBytes(samples: number): number {
    if (this.isPacked) return this.memoryBytes
    const sample = this.slice(0, samples)
    const sampleBytes = sample.reduce((sum, entry) => sum + this.bytesOf(entry), 0)
    return this.skiplistFrameBytes + Math.floor((sampleBytes / sample.length) * this.size)
  }

  score(member: Bytes): number | undefined {
    return this.scores.get(member)
  }

  /** Adds a member or moves it. A new one may take a listpack past its limits. */
  set(member: Bytes, score: number, config: Config): void {
    const old = this.score(member)
    if (old !== undefined) this.unlink({ member, score: old })
    else if (this.isPacked && !fitsListpack(this.size + 1, member.length, config)) this.unpack()
    this.link(member, score)
  }

  delete(member: Bytes): boolean {
    const score = this.scores.delete(member)
    if (score === undefined) return false
    this.unlink({ member, score })
    this.scores.shrinkIfSparse()
    return true
  }

  rank(member: Bytes): number | undefined {
    const score = this.score(member)
    if (score === undefined) return undefined
    const wanted = { member, score }
    return this.countWhile((entry) => precedes(entry, wanted))
  }

  /** How many entries pass a test that holds up to some rank, and not after it. */
  countWhile(passes: (entry: Scored) => boolean): number {
    return countWhile(this.tree, passes)
  }

  /** From a rank onwards, and for as long as they pass. In reverse, rank 0 is the highest score. */
  slice(rank: number, count: number, isReversed = false, passes?: (entry: Scored) => boolean): Scored[] {
    return takeWhile(this.tree, rank, isReversed, count, passes)
  }

  /** The rank must exist. */
  at(rank: number): Scored {
    return entryAt(this.tree, rank)
  }

  pick(random: Random): Scored {
    return this.at(random.below(this.size))
  }

  [Symbol.iterator](): Iterator<Scored> {
    return this.slice(0, this.size).values()
  }

  copy(): SortedSetValue {
    const copy = new SortedSetValue(this.hashSeed, this.encoding)
    for (const { member, score } of this) copy.link(member, score)
    return copy
  }

  preview(): ValuePreview {
    const highest = this.slice(0, PREVIEW_ITEMS, true)
    const members = highest.map(({ member, score }) => [clip(member), formatDouble(score)] as const)
    return { type: 'zset', size: this.size, members }
  }

  private get skiplistFrameBytes(): number {
    return OBJECT_BYTES + SKIPLIST_BYTES + DICT_BYTES + this.scores.bucketCount * BUCKET_BYTES
  }

  private bytesOf({ member, score }: Scored): number {
    if (this.isPacked) return listpackEntryBytes(member) + packedScoreBytes(score)
    return sdsBytes(member.length) + DICT_ENTRY_BYTES + SKIPLIST_NODE_BYTES
  }

  private link(member: Bytes, score: number): void {
    // A listpack keeps a whole score as an integer, which has no negative zero.
    const entry = { member, score: this.isPacked && score === 0 ? 0 : score }
    this.scores.set(member, entry.score)
    this.tree = insert(this.tree, entry)
    this.entriesBytes += this.bytesOf(entry)
  }

  private unlink(entry: Scored): void {
    this.tree = remove(this.tree, entry)
    this.entriesBytes -= this.bytesOf(entry)
  }

  unpack(): void {
    this.isPacked = false
    this.entriesBytes = 0
    for (const entry of this) this.entriesBytes += this.bytesOf(entry)
  }
}

export function fitsListpack(size: number, longestBytes: number, config: Config): boolean {
  return size <= config['zset-max-listpack-entries'] && longestBytes <= config['zset-max-listpack-value']
}
