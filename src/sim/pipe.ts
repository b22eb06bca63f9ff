import { NO_EVENT, type EventId } from '../trace/events.ts'
import type { Recorder } from '../trace/recorder.ts'
import type { Link } from './link.ts'
import type { Scheduler } from './scheduler.ts'

/** A `probe` comes back as an `echo`. Their message is what to call then. */
export type PacketType = 'open' | 'opened' | 'data' | 'close' | 'reset' | 'probe' | 'echo'

class Packet {
  type: PacketType = 'data'
  message: unknown = undefined
  event: EventId = NO_EVENT
  dueUs = Infinity
  next: Packet = this
}

/** Packets in order. They form a ring that is used over and over, so that sending allocates nothing. */
class PacketQueue {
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

type Deliver = (type: PacketType, message: unknown, event: EventId) => void

/** One direction of a connection. Packets arrive in order, or wait while the link is cut. */
export class Pipe {
  private readonly packets = new PacketQueue()
  private readonly scheduler: Scheduler
  private readonly recorder: Recorder
  private link: Link
  private readonly deliver: Deliver
  private lastDueUs = -Infinity
  /** The most lag that a packet has met since the pipe was last empty. */
  private lagUs = 0

  constructor(scheduler: Scheduler, recorder: Recorder, link: Link, deliver: Deliver) {
    this.scheduler = scheduler
    this.recorder = recorder
    this.link = link
    this.deliver = deliver
  }

  /** True while a partition holds the packet that would open the connection. */
  get isDialStalled(): boolean {
    return this.link.isCut && !this.isEmpty && this.packets.first.type === 'open'
  }

  get isSlow(): boolean {
    return this.link.isCut || this.link.lagUs > 0
  }

  get isEmpty(): boolean {
    return this.packets.isEmpty
  }

  /** How long until it is worth looking again at what is on its way. What a cut or a lag of `patienceUs` holds does not count. */
  waitUs(patienceUs: number): number | undefined {
    if (this.isEmpty || this.link.isCut || this.lagUs >= patienceUs) return undefined
    return this.lagUs > 0 ? this.lastDueUs - this.scheduler.nowUs : 0
  }

  push(type: PacketType, leavesUs: number, message?: unknown, event: EventId = NO_EVENT): void {
    // Lag stands for data that waits in the sender's buffers, and a reset does not queue behind that.
    const lagUs = type === 'reset' ? 0 : this.link.lagUs
    this.lagUs = this.isEmpty ? lagUs : Math.max(this.lagUs, lagUs)
    this.lastDueUs = Math.max(this.lastDueUs, leavesUs + this.link.drawLatencyUs() + lagUs)
    this.packets.push(type, message, event, this.lastDueUs)
    this.scheduler.at(this.lastDueUs, this.deliverDue)
  }

  /** What is on its way goes on over the other link. */
  moveTo(link: Link): void {
    this.link = link
    this.resume()
  }

  dropAll(): void {
    for (const { packets } = this; !packets.isEmpty; packets.dropFirst())
      this.recorder.end(packets.first.event, 'lost')
    this.lastDueUs = -Infinity
  }

  private readonly deliverDue = (): void => {
    if (this.link.isCut) return this.link.onHeal(this.resume)
    const { packets, scheduler } = this
    while (packets.first.dueUs <= scheduler.nowUs) {
      const { type, message, event } = packets.first
      packets.dropFirst()
      this.deliver(type, message, event)
    }
  }

  private readonly resume = (): void => {
    this.scheduler.after(this.link.drawLatencyUs(), this.deliverDue)
  }
}
