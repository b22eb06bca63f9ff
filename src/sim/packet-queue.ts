import { NO_EVENT, type EventId } from '../trace/events.ts'

export type PacketType = 'open' | 'data' | 'close' | 'reset'

class Packet {
  type: PacketType = 'data'
  message: unknown = undefined
  event: EventId = NO_EVENT
  dueUs = Infinity
  next: Packet = this
}

/** Packets in order. They form a ring that is used over and over, so that sending allocates nothing. */
export class PacketQueue {
  /** The oldest packet. In an empty queue, it is a spare one that is never due. */
  first = new Packet()
  private spare = this.first

  get isEmpty(): boolean {
    return this.first === this.spare
  }

  push(type: PacketType, message: unknown, event: EventId, dueUs: number): void {
    const packet = this.spare
    packet.type = type
    packet.message = message
    packet.event = event
    packet.dueUs = dueUs
    if (packet.next === this.first) {
      packet.next = new Packet()
      packet.next.next = this.first
    }
    this.spare = packet.next
  }

  /** There must be one. Read it first: it is wiped. */
  dropFirst(): void {
    const packet = this.first
    packet.message = undefined
    packet.dueUs = Infinity
    this.first = packet.next
  }
}
