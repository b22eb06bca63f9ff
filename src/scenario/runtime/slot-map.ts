import { isArray, isError, type Reply } from '../../resp/reply.ts'
import { SLOT_COUNT } from '../../resp/slot.ts'
import type { Topology } from '../topology.ts'
import type { World } from '../world.ts'

export const WHO_HAS_THE_SLOTS = ['CLUSTER', 'SLOTS']
export const MOST_REDIRECTS = 5

const REDIRECT = /^(MOVED|ASK) (\d+) (.*):(\d+)$/

/** What a client believes of who serves each slot. It starts from the topology. */
export class SlotMap {
  private readonly world: World
  private readonly owners: string[]

  constructor({ nodes }: Topology, world: World) {
    this.world = world
    // oxlint-disable-next-line unicorn/no-new-array -- Array.from is many times slower.
    this.owners = new Array<string>(SLOT_COUNT).fill(nodes[0]!.name)
    for (const { name, slots } of nodes) if (slots) this.owners.fill(name, slots[0], slots[1] + 1)
  }

  ownerOf(slot: number): string {
    return this.owners[slot]!
  }

  /** Takes in a reply to CLUSTER SLOTS, and tells whether it was one. */
  learn(reply: Reply): boolean {
    if (!isArray(reply)) return false
    for (const [first, last, [ip, port]] of reply as [number, number, [string, number]][])
      this.owners.fill(this.world.serverAt(ip, String(port)), first, last + 1)
    return true
  }

  /** Where a reply sends the client, if it is a redirect. MOVED is remembered, and ASK is not. */
  follow(reply: Reply): { readonly node: string; readonly isAsk: boolean } | undefined {
    const [, kind, slot, ip, port] = (isError(reply) && REDIRECT.exec(reply.error)) || []
    if (!kind) return undefined
    const node = this.world.serverAt(ip!, port!)
    if (kind === 'MOVED') this.owners[Number(slot)] = node
    return { node, isAsk: kind === 'ASK' }
  }
}
