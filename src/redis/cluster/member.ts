import type { SlotRange } from '../../resp/slot.ts'
import type { Socket } from '../../sim/socket.ts'
import type { Health, SavedMember } from './nodes-conf.ts'
import { NO_SLOTS, rangesOf, type Slots } from './slots.ts'

/** What one node believes about a node of its cluster, which may be itself. Times are Unix time. */
export class Member {
  readonly name: string
  readonly id: string
  /** Undefined for a master. */
  master: Member | undefined = undefined
  /** Of two claims to a slot, the one with the higher epoch wins. */
  configEpoch: number
  slots: Slots = NO_SLOTS
  ranges: readonly SlotRange[] = []
  health: Health
  failedAtMs: number
  /** The masters that say it is down, and when each last said so. */
  readonly reports = new Map<Member, number>()
  /** The connection that this node dialled. The member dials one of its own. */
  link: Socket | undefined = undefined
  linkedAtMs = 0
  /** When the oldest unanswered ping left. */
  pingedAtMs: number | undefined = undefined
  pongAtMs: number
  heardAtMs = 0
  /** When this node last voted for one of its replicas. */
  votedAtMs = 0
  /** Its replication offset, as of its last message. */
  offset = 0
  /** It has `cluster-replica-no-failover` set. */
  neverStands = false

  constructor({ name, id, configEpoch, slots, health }: SavedMember, nowMs: number) {
    this.name = name
    this.id = id
    this.configEpoch = configEpoch
    this.health = health
    this.failedAtMs = this.pongAtMs = nowMs
    this.setSlots(slots)
  }

  /** The master of its shard. */
  get head(): Member {
    return this.master ?? this
  }

  get hasSlots(): boolean {
    return this.ranges.length > 0
  }

  setSlots(slots: Slots): void {
    if (slots === this.slots) return
    this.slots = slots
    this.ranges = rangesOf(slots)
  }

  owns(slot: number): boolean {
    return this.ranges.some(([first, last]) => slot >= first && slot <= last)
  }

  save(): SavedMember {
    const { name, id, master, configEpoch, slots, health } = this
    return { name, id, master: master?.name, configEpoch, slots, health }
  }
}
