import type { Bytes } from '../../resp/bytes.ts'
import type { GroupPreview } from '../../trace/events.ts'
import { formatId, type StreamId } from './stream-id.ts'
import { IdIndex, OrderedIndex } from './stream-index.ts'
import { clip, PREVIEW_ITEMS } from './value.ts'

/** For `entriesRead`, when deletions or an arbitrary id make it impossible to tell. */
export const UNKNOWN_COUNT = -1n

const GROUP_BYTES = 40
const CONSUMER_BYTES = 24
const PENDING_BYTES = 24

export interface Consumer {
  /** Its name. */
  readonly id: Bytes
  readonly pending: IdIndex<Pending>
  seenAtMs: number
}

/** An entry that was delivered and not yet acknowledged. It outlives the entry itself. */
export interface Pending {
  readonly id: StreamId
  readonly consumer: Consumer
  deliveredAtMs: number
  deliveries: bigint
}

/** What all the groups of one stream hold. */
export interface GroupTotals {
  consumers: number
  pending: number
}

export class ConsumerGroup {
  /** Its name. */
  readonly id: Bytes
  lastId: StreamId
  entriesRead: bigint
  readonly pending = new IdIndex<Pending>()
  readonly consumers = new OrderedIndex<Bytes, Consumer>()
  private readonly totals: GroupTotals

  constructor(name: Bytes, lastId: StreamId, entriesRead: bigint, totals: GroupTotals) {
    this.id = name
    this.lastId = lastId
    this.entriesRead = entriesRead
    this.totals = totals
  }

  get usageBytes(): number {
    let bytes = GROUP_BYTES + this.pending.usageBytes + this.pending.size * PENDING_BYTES
    for (const { id, pending } of this.consumers) bytes += CONSUMER_BYTES + id.length + pending.usageBytes
    return bytes
  }

  addConsumer(name: Bytes, seenAtMs: number): Consumer {
    const consumer = { id: name, pending: new IdIndex<Pending>(), seenAtMs }
    this.consumers.add(consumer)
    this.totals.consumers++
    return consumer
  }

  /** What it had pending is forgotten, and will not be delivered again. */
  removeConsumer(consumer: Consumer): void {
    for (const pending of consumer.pending) this.pending.remove(pending)
    this.consumers.remove(consumer)
    this.totals.pending -= consumer.pending.size
    this.totals.consumers--
  }

  /** Records a delivery, in place of any earlier one of that entry. */
  assign(pending: Pending): void {
    this.release(pending.id)
    this.pending.add(pending)
    pending.consumer.pending.add(pending)
    this.totals.pending++
  }

  /** False if the entry was not pending. */
  release(id: StreamId): boolean {
    const pending = this.pending.get(id)
    if (!pending) return false
    this.pending.remove(pending)
    pending.consumer.pending.remove(pending)
    this.totals.pending--
    return true
  }

  copy(totals: GroupTotals): ConsumerGroup {
    const copy = new ConsumerGroup(this.id, this.lastId, this.entriesRead, totals)
    for (const { id, seenAtMs, pending } of this.consumers) {
      const consumer = copy.addConsumer(id, seenAtMs)
      for (const each of pending) copy.assign({ ...each, consumer })
    }
    return copy
  }

  preview(): GroupPreview {
    return {
      name: clip(this.id),
      lastDeliveredId: formatId(this.lastId),
      pendingCount: this.pending.size,
      pending: this.pending.head(
        PREVIEW_ITEMS,
        ({ id, consumer, deliveries }) => [formatId(id), clip(consumer.id), Number(deliveries)] as const,
      ),
    }
  }
}
