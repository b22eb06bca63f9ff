import { slotOf } from '../../resp/slot.ts'
import type { Topology } from '../../scenario/topology.ts'

/** The master that starts with a key's slot. */
export function masterOf({ nodes }: Topology, key: string): string {
  const slot = slotOf(key)
  return nodes.find(({ slots }) => slots && slots[0] <= slot && slot <= slots[1])!.name
}
