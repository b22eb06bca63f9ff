import type { Bytes } from '../../resp/bytes.ts'
import { slotOf } from '../../resp/slot.ts'

interface Entry {
  readonly key: Bytes
  readonly slot: number
  newer?: Entry
  older?: Entry
}

/** Each slot's keys, linked newest first, so that taking a batch costs only the batch. */
export class SlotKeys {
  private readonly entries = new Map<Bytes, Entry>()
  private readonly lists = new Map<number, { newest?: Entry; size: number }>()

  note(key: Bytes, exists: boolean): void {
    const entry = this.entries.get(key)
    if (exists && !entry) this.add(key)
    else if (!exists && entry) this.remove(entry)
  }

  clear(): void {
    this.entries.clear()
    this.lists.clear()
  }

  /** Those that have keys. */
  slots(): Iterable<number> {
    return this.lists.keys()
  }

  count(slot: number): number {
    return this.lists.get(slot)?.size ?? 0
  }

  newest(slot: number, limit: number): Bytes[] {
    const keys: Bytes[] = []
    for (let entry = this.lists.get(slot)?.newest; entry && keys.length < limit; entry = entry.older)
      keys.push(entry.key)
    return keys
  }

  private add(key: Bytes): void {
    const slot = slotOf(key)
    const list = this.lists.get(slot) ?? { size: 0 }
    const entry = { key, slot, newer: undefined, older: list.newest }
    if (list.newest) list.newest.newer = entry
    list.newest = entry
    list.size++
    this.lists.set(slot, list)
    this.entries.set(key, entry)
  }

  private remove({ key, slot, newer, older }: Entry): void {
    const list = this.lists.get(slot)!
    if (older) older.newer = newer
    if (newer) newer.older = older
    else list.newest = older
    if (--list.size === 0) this.lists.delete(slot)
    this.entries.delete(key)
  }
}
