import type { Bytes } from '../../resp/bytes.ts'
import { allocated, LISTPACK_BYTES, listpackEntryBytes } from '../memory/sizes.ts'
import { msOf, sequenceOf, type StreamId } from './stream-id.ts'

const RESERVED_BYTES = 4096
/** A listpack element that holds a flag or a zero. */
const MARK_BYTES = 2

export interface StreamEntry {
  readonly id: StreamId
  /** Names and values in turn. */
  readonly fields: readonly Bytes[]
}

/** Zero means no limit. */
export interface NodeLimits {
  readonly maxBytes: number
  readonly maxEntries: number
}

function integerBytes(value: number | bigint): number {
  return value >= 0 && value < 128 ? MARK_BYTES : listpackEntryBytes(String(BigInt.asIntN(64, BigInt(value))))
}

function packedBytes(elements: readonly Bytes[]): number {
  return elements.reduce((sum, element) => sum + listpackEntryBytes(element), 0)
}

/**
 * One listpack of a stream: the unit that `~` trims. Its first entry lends the node its id and its field names, which
 * later entries need not repeat. A deleted entry keeps its room until the whole node goes.
 */
export class StreamNode {
  readonly id: StreamId
  /** The live ones. */
  entries: StreamEntry[] = []
  /** The id last appended, though it may have been deleted since. */
  lastId: StreamId
  allocatedBytes: number
  private readonly names: readonly Bytes[]
  private deletedCount = 0
  /** All but the two counters, whose width varies. */
  private fixedBytes: number

  constructor({ id, fields }: StreamEntry, maxBytes: number) {
    this.id = this.lastId = id
    this.names = fields.filter((_, at) => at % 2 === 0)
    this.fixedBytes = LISTPACK_BYTES + integerBytes(this.names.length) + packedBytes(this.names) + MARK_BYTES
    this.allocatedBytes = allocated(Math.min(maxBytes || RESERVED_BYTES, RESERVED_BYTES))
  }

  private get bytes(): number {
    return this.fixedBytes + integerBytes(this.entries.length) + integerBytes(this.deletedCount)
  }

  hasRoomFor({ fields }: StreamEntry, { maxBytes, maxEntries }: NodeLimits): boolean {
    const bytes = fields.reduce((sum, field) => sum + field.length, this.bytes)
    return (
      bytes < (maxBytes || Infinity) && this.entries.length + this.deletedCount < (maxEntries || Infinity)
    )
  }

  append(entry: StreamEntry): void {
    const { id, fields } = entry
    const { names } = this
    const sharesNames =
      fields.length === 2 * names.length && names.every((name, at) => name === fields[2 * at])
    const stored = sharesNames
      ? fields.filter((_, at) => at % 2 === 1)
      : [String(fields.length / 2), ...fields]
    const idBytes =
      integerBytes(msOf(id) - msOf(this.id)) + integerBytes(sequenceOf(id) - sequenceOf(this.id))
    // A flag and the id's two differences come first, and the number of all those elements last.
    this.fixedBytes += MARK_BYTES + idBytes + packedBytes(stored) + integerBytes(stored.length + 3)
    this.entries.push(entry)
    this.lastId = id
    this.growToFit()
  }

  delete(at: number, count: number): void {
    const bytesBefore = this.bytes
    this.entries.splice(at, count)
    if (this.bytes < bytesBefore) this.shrinkToFit()
    this.deletedCount += count
    this.growToFit()
  }

  shrinkToFit(): void {
    this.allocatedBytes = allocated(this.bytes)
  }

  copy(): StreamNode {
    const copy = Object.assign(new StreamNode({ id: this.id, fields: [] }, 0), this, {
      entries: [...this.entries],
    })
    copy.shrinkToFit()
    return copy
  }

  private growToFit(): void {
    this.allocatedBytes = Math.max(this.allocatedBytes, allocated(this.bytes))
  }
}
