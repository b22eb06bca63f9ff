import type { Bytes } from '../../resp/bytes.ts'
import type { ValuePreview } from '../../trace/events.ts'
import { OBJECT_BYTES } from '../memory/sizes.ts'
import { ConsumerGroup, UNKNOWN_COUNT, type GroupTotals } from './stream-group.ts'
import { formatId, MAX_ID, type StreamId } from './stream-id.ts'
import { IdIndex, OrderedIndex } from './stream-index.ts'
import { StreamNode, type NodeLimits, type StreamEntry } from './stream-node.ts'
import { clip, PREVIEW_ITEMS, type Value } from './value.ts'

const STREAM_BYTES = 80
// Estimates for `used_memory`, each with its share of the radix trees.
const TREE_BYTES = 48
const NODE_LINK_BYTES = 56
const GROUP_BYTES = 192
const CONSUMER_BYTES = 128
const PENDING_BYTES = 96

export interface Trim {
  readonly keep: { readonly maxLength: number } | { readonly minId: StreamId }
  /** Removes only whole nodes. */
  readonly isApproximate: boolean
  /** The most entries to remove. */
  readonly limit: number
}

export class StreamValue implements Value {
  readonly type = 'stream'
  readonly encoding = 'stream'
  /** A stream with no entries keeps its key. */
  readonly isEmpty = false
  size = 0
  /** Of the first live entry, or zero. */
  firstId: StreamId = 0n
  lastId: StreamId = 0n
  /** Trimming does not move it. */
  maxDeletedId: StreamId = 0n
  entriesAdded = 0n
  /** Counts the only changes that make Redis look at blocked readers: a new entry, and the end of a group. */
  wakeUps = 0
  readonly nodes = new IdIndex<StreamNode>()
  readonly groups = new OrderedIndex<Bytes, ConsumerGroup>()
  private readonly totals: GroupTotals = { consumers: 0, pending: 0 }
  private nodeBytes = 0

  get memoryBytes(): number {
    const { consumers, pending } = this.totals
    const groupBytes = this.groups.size * GROUP_BYTES + consumers * CONSUMER_BYTES + pending * PENDING_BYTES
    return (
      OBJECT_BYTES +
      STREAM_BYTES +
      TREE_BYTES +
      this.nodeBytes +
      this.nodes.size * NODE_LINK_BYTES +
      groupBytes
    )
  }

  get parts(): number {
    return this.nodes.radixNodes + this.groups.size * (1 + (this.groups.first?.pending.size ?? 0))
  }

  usageBytes(samples: number): number {
    const { nodes } = this
    const sampled = nodes.head(samples || Infinity, (node) => node.allocatedBytes)
    let bytes = sampled.reduce((sum, each) => sum + each, 0)
    if (sampled.length < nodes.size)
      bytes = Math.floor(bytes / sampled.length) * (nodes.size - 1) + nodes.last!.allocatedBytes
    for (const group of this.groups) bytes += group.usageBytes
    return OBJECT_BYTES + STREAM_BYTES + nodes.usageBytes + bytes
  }

  get(id: StreamId): StreamEntry | undefined {
    return this.nodeFor(id)?.entries.find((entry) => entry.id === id)
  }

  /** Up to `count` entries, oldest first. Both ends are included. */
  range(start: StreamId, end: StreamId, count: number): StreamEntry[] {
    const found: StreamEntry[] = []
    for (const node of this.nodes.from(this.nodeFor(start)?.id ?? 0n)) {
      for (const entry of node.entries) {
        if (entry.id < start) continue
        if (entry.id > end || found.push(entry) >= count) return found
      }
    }
    return found
  }

  /** Up to `count` entries, newest first. */
  reverseRange(start: StreamId, end: StreamId, count: number): StreamEntry[] {
    const found: StreamEntry[] = []
    for (let node = this.nodeFor(end); node; node = this.nodes.atOrBefore(node.id - 1n)) {
      for (let at = node.entries.length - 1; at >= 0; at--) {
        const entry = node.entries[at]!
        if (entry.id > end) continue
        if (entry.id < start || found.push(entry) >= count) return found
      }
    }
    return found
  }

  get firstEntry(): StreamEntry | undefined {
    return this.range(0n, MAX_ID, 1)[0]
  }

  get lastEntry(): StreamEntry | undefined {
    return this.reverseRange(0n, MAX_ID, 1)[0]
  }

  /** Its id must be past `lastId`. */
  append(entry: StreamEntry, limits: NodeLimits): void {
    const tail = this.nodes.last
    if (!tail?.hasRoomFor(entry, limits)) {
      // Only XSETID can bring an id this low, and only when the last node holds nothing but deleted entries.
      if (tail && tail.id >= entry.id) this.removeNode(tail)
      else if (tail) this.edit(tail, (node) => node.shrinkToFit())
      this.addNode(new StreamNode(entry, limits.maxBytes))
    }
    this.edit(this.nodes.last!, (node) => node.append(entry))
    if (this.size === 1) this.firstId = entry.id
    this.lastId = entry.id
    this.entriesAdded++
    this.wakeUps++
  }

  delete(id: StreamId): boolean {
    const node = this.nodeFor(id)
    const at = node?.entries.findIndex((entry) => entry.id === id) ?? -1
    if (!node || at < 0) return false
    if (node.entries.length === 1) this.removeNode(node)
    else this.edit(node, () => node.delete(at, 1))
    if (id > this.maxDeletedId) this.maxDeletedId = id
    if (id === this.firstId) this.firstId = this.firstEntry?.id ?? 0n
    return true
  }

  /** Returns how many entries went. */
  trim({ keep, isApproximate, limit }: Trim): number {
    const sizeBefore = this.size
    for (const node of this.nodes.from(0n)) {
      const { entries } = node
      if ('maxLength' in keep && this.size <= keep.maxLength) break
      if (sizeBefore - this.size + entries.length > limit) break
      if ('maxLength' in keep ? this.size - entries.length >= keep.maxLength : node.lastId < keep.minId) {
        this.removeNode(node)
        continue
      }
      if (isApproximate) break
      const count =
        'maxLength' in keep ? this.size - keep.maxLength : entries.filter(({ id }) => id < keep.minId).length
      this.edit(node, () => node.delete(0, count))
      break
    }
    this.firstId = this.firstEntry?.id ?? 0n
    return sizeBefore - this.size
  }

  addGroup(name: Bytes, lastId: StreamId, entriesRead: bigint): void {
    this.groups.add(new ConsumerGroup(name, lastId, entriesRead, this.totals))
  }

  removeGroup(group: ConsumerGroup): void {
    this.groups.remove(group)
    this.totals.consumers -= group.consumers.size
    this.totals.pending -= group.pending.size
    this.wakeUps++
  }

  /** Moves a group on to the next entry. */
  advance(group: ConsumerGroup, id: StreamId): void {
    if (this.canCountOn(group, id)) group.entriesRead = BigInt.asIntN(64, group.entriesRead + 1n)
    else if (this.entriesAdded !== 0n) group.entriesRead = this.countAddedUpTo(id)
    group.lastId = id
  }

  /** How many entries the group has yet to read, if that can be told. */
  lagOf(group: ConsumerGroup): bigint | undefined {
    if (this.entriesAdded === 0n) return 0n
    const read = this.canCountOn(group, group.lastId) ? group.entriesRead : this.countAddedUpTo(group.lastId)
    return read === UNKNOWN_COUNT ? undefined : BigInt.asIntN(64, this.entriesAdded - read)
  }

  copy(): StreamValue {
    const { firstId, lastId, maxDeletedId, entriesAdded } = this
    const copy: StreamValue = Object.assign(new StreamValue(), {
      firstId,
      lastId,
      maxDeletedId,
      entriesAdded,
    })
    for (const node of this.nodes) copy.addNode(node.copy())
    for (const group of this.groups) copy.groups.add(group.copy(copy.totals))
    return copy
  }

  preview(): ValuePreview {
    const newest = this.reverseRange(0n, MAX_ID, PREVIEW_ITEMS).reverse()
    return {
      type: 'stream',
      size: this.size,
      entries: newest.map(({ id, fields }) => [formatId(id), fields.slice(0, PREVIEW_ITEMS).map(clip)]),
      groups: this.groups.head(PREVIEW_ITEMS, (group) => group.preview()),
    }
  }

  /** A group's counter holds only while no entry from `id` on has been deleted. */
  private canCountOn(group: ConsumerGroup, id: StreamId): boolean {
    const hasGapAhead = this.size > 0 && this.maxDeletedId >= this.firstId && this.maxDeletedId >= id
    return group.entriesRead !== UNKNOWN_COUNT && !hasGapAhead
  }

  /** `streamEstimateDistanceFromFirstEverEntry`: it is known at the last id, and at the start of a stream without gaps. */
  private countAddedUpTo(id: StreamId): bigint {
    if (id > this.lastId) return UNKNOWN_COUNT
    if (id === this.lastId || this.size === 0) return BigInt.asIntN(64, this.entriesAdded)
    if (id > this.firstId || this.maxDeletedId >= this.firstId) return UNKNOWN_COUNT
    return BigInt.asIntN(64, this.entriesAdded - BigInt(this.size - (id === this.firstId ? 1 : 0)))
  }

  private nodeFor(id: StreamId): StreamNode | undefined {
    return this.nodes.atOrBefore(id) ?? this.nodes.first
  }

  private addNode(node: StreamNode): void {
    this.nodes.add(node)
    this.tally(node, 1)
  }

  private removeNode(node: StreamNode): void {
    this.nodes.remove(node)
    this.tally(node, -1)
  }

  private edit(node: StreamNode, change: (node: StreamNode) => void): void {
    this.tally(node, -1)
    change(node)
    this.tally(node, 1)
  }

  private tally(node: StreamNode, sign: 1 | -1): void {
    this.size += sign * node.entries.length
    this.nodeBytes += sign * node.allocatedBytes
  }
}
