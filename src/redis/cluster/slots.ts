import { SLOT_COUNT, type SlotRange } from '../../resp/slot.ts'

/** A set of slots, one bit each. It is immutable, so messages and nodes.conf can share one. */
export type Slots = bigint

export const NO_SLOTS: Slots = 0n
export const ALL_SLOTS: Slots = slotsBetween(0, SLOT_COUNT - 1)

export function slotsBetween(first: number, last = first): Slots {
  return ((1n << BigInt(last - first + 1)) - 1n) << BigInt(first)
}

export function hasSlot(slots: Slots, slot: number): boolean {
  return (slots & slotsBetween(slot)) !== NO_SLOTS
}

/** In rising order. */
export function rangesOf(slots: Slots): SlotRange[] {
  const bits = slots.toString(2)
  const top = bits.length - 1
  return Array.from(bits.matchAll(/1+/g), ({ 0: run, index }): SlotRange => [
    top - index - run.length + 1,
    top - index,
  ]).toReversed()
}

export function formatRange([first, last]: SlotRange): string {
  return first === last ? `${first}` : `${first}-${last}`
}
