import { MAX_ID, type StreamId } from './stream-id.ts'

const CHUNK_ITEMS = 512
const ID_BYTES = 16
/** What MEMORY USAGE reckons for a radix tree's node. */
const RADIX_NODE_USAGE_BYTES = 244

/** The first position whose item is not `isBefore`. */
function boundary<Item>(items: readonly Item[], isBefore: (item: Item) => boolean): number {
  let low = 0
  for (let high = items.length; low < high;) {
    const middle = (low + high) >> 1
    if (isBefore(items[middle]!)) low = middle + 1
    else high = middle
  }
  return low
}

/** Items in the order of their ids, which are numbers or names. It stands in for Redis's radix tree. */
export class OrderedIndex<Id extends bigint | string, Item extends { readonly id: Id }> {
  size = 0
  /** None is empty. */
  private readonly chunks: Item[][] = []

  get first(): Item | undefined {
    return this.chunks[0]?.[0]
  }

  get last(): Item | undefined {
    return this.chunks.at(-1)?.at(-1)
  }

  get(id: Id): Item | undefined {
    const item = this.atOrAfter(id)
    return item?.id === id ? item : undefined
  }

  atOrAfter(id: Id): Item | undefined {
    const [chunk, at] = this.locate(id)
    return this.chunks[chunk]?.[at]
  }

  atOrBefore(id: Id): Item | undefined {
    const [chunk, at] = this.locate(id)
    const items = this.chunks[chunk]
    if (items?.[at]?.id === id) return items[at]
    return at > 0 ? items![at - 1] : this.chunks[chunk - 1]?.at(-1)
  }

  /** Its id must be new. */
  add(item: Item): void {
    const [chunk, at] = this.locate(item.id)
    const items = (this.chunks[chunk] ??= [])
    items.splice(at, 0, item)
    if (items.length > CHUNK_ITEMS) this.chunks.splice(chunk + 1, 0, items.splice(CHUNK_ITEMS / 2))
    this.size++
  }

  /** It must be there. */
  remove(item: Item): void {
    const [chunk, at] = this.locate(item.id)
    const items = this.chunks[chunk]!
    items.splice(at, 1)
    if (items.length === 0) this.chunks.splice(chunk, 1)
    this.size--
  }

  /** The index must not change meanwhile. */
  *[Symbol.iterator](): Generator<Item> {
    for (const items of this.chunks) yield* items
  }

  /** The first `count` items, each as `show` makes it. */
  head<Shown>(count: number, show: (item: Item) => Shown): Shown[] {
    const shown: Shown[] = []
    for (const item of this) {
      if (shown.length >= count) break
      shown.push(show(item))
    }
    return shown
  }

  /** Where the id is, or would go. */
  private locate(id: Id): [chunk: number, at: number] {
    const { chunks } = this
    if (chunks.length === 0) return [0, 0]
    const reaching = boundary(chunks, (items) => items[items.length - 1]!.id < id)
    const chunk = Math.min(reaching, chunks.length - 1)
    return [chunk, boundary(chunks[chunk]!, (item) => item.id < id)]
  }
}

/** By how many leading bytes are fixed: the bits that are still free. */
const FREE_BITS = Array.from({ length: ID_BYTES + 1 }, (_, depth) => MAX_ID >> BigInt(8 * depth))

function sharedBytes(one: StreamId, other: StreamId): number {
  const difference = one ^ other
  return boundary(FREE_BITS, (free) => difference <= free) - 1
}

/** An index by stream id. It also counts the nodes that Redis's tree would have, which XINFO and MEMORY USAGE show. */
export class IdIndex<Item extends { readonly id: StreamId }> extends OrderedIndex<StreamId, Item> {
  radixNodes = 1

  get usageBytes(): number {
    return this.size * ID_BYTES + this.radixNodes * RADIX_NODE_USAGE_BYTES
  }

  override add(item: Item): void {
    this.radixNodes += this.nodesToAdd(item.id)
    super.add(item)
  }

  override remove(item: Item): void {
    super.remove(item)
    this.radixNodes -= this.nodesToAdd(item.id)
  }

  /** The index may change meanwhile. */
  *from(start: StreamId): Generator<Item> {
    for (let item = this.atOrAfter(start); item; item = this.atOrAfter(item.id + 1n)) yield item
  }

  /** The tree has a node for each leaf, each fork, and each run of bytes that leads to one of those without a choice. */
  private nodesToAdd(id: StreamId): number {
    if (this.size === 0) return 1
    const before = (this.atOrBefore(id) ?? this.first!).id
    const after = (this.atOrAfter(id) ?? this.last!).id
    const nearest = (before ^ id) < (after ^ id) ? before : after
    const depth = sharedBytes(id, nearest)
    const isLastByte = depth === ID_BYTES - 1
    const ownNodes = isLastByte ? 1 : 2
    if (this.forksAt(nearest, depth)) return ownNodes
    const leavesRunAbove = depth > 0 && !this.forksAt(nearest, depth - 1)
    const leavesRunBelow = !isLastByte && !this.forksAt(nearest, depth + 1)
    return ownNodes + Number(leavesRunAbove) + Number(leavesRunBelow)
  }

  /** Whether the ids that share `depth` bytes with this member differ in the next. */
  private forksAt(member: StreamId, depth: number): boolean {
    const free = FREE_BITS[depth]!
    const lowest = this.atOrAfter(member & ~free)!.id
    const highest = this.atOrBefore(member | free)!.id
    return (lowest ^ highest) > FREE_BITS[depth + 1]!
  }
}
