/** A queue whose `shift` costs the same at any length. It is a ring, whose size is 0 or a power of two. */
export class Fifo<Item> {
  private ring: (Item | undefined)[] = []
  private head = 0
  private count = 0

  get length(): number {
    return this.count
  }

  peek(): Item | undefined {
    return this.count === 0 ? undefined : this.ring[this.head]
  }

  push(item: Item): void {
    if (this.count === this.ring.length) this.grow()
    this.ring[(this.head + this.count++) & (this.ring.length - 1)] = item
  }

  shift(): Item | undefined {
    if (this.count === 0) return undefined
    const { ring, head } = this
    const item = ring[head]
    ring[head] = undefined
    this.head = (head + 1) & (ring.length - 1)
    this.count--
    return item
  }

  /** Empties the queue, and returns what it held. */
  drain(): Item[] {
    const held: Item[] = []
    while (this.count > 0) held.push(this.shift()!)
    return held
  }

  private grow(): void {
    const ring: (Item | undefined)[] = this.drain()
    this.count = ring.length
    this.head = 0
    for (let room = this.count || 4; room > 0; room--) ring.push(undefined)
    this.ring = ring
  }
}
