import { Fifo } from '../collections/fifo.ts'
import { NO_EVENT, type EventId } from '../trace/events.ts'
import type { Recorder } from '../trace/recorder.ts'
import type { Link } from './link.ts'
import type { Scheduler } from './scheduler.ts'

export interface Packet {
  readonly type: 'open' | 'data' | 'close' | 'reset'
  readonly message: unknown
  readonly event: EventId
  readonly dueUs: number
}

/** One direction of a connection. Packets arrive in order, or wait while the link is cut. */
export class Pipe {
  private readonly packets = new Fifo<Packet>()
  private readonly scheduler: Scheduler
  private readonly recorder: Recorder
  private readonly link: Link
  private readonly deliver: (packet: Packet) => void
  private lastDueUs = -Infinity

  constructor(scheduler: Scheduler, recorder: Recorder, link: Link, deliver: (packet: Packet) => void) {
    this.scheduler = scheduler
    this.recorder = recorder
    this.link = link
    this.deliver = deliver
  }

  /** True while a partition holds the packet that would open the connection. */
  get isDialStalled(): boolean {
    return this.link.isCut && this.packets.peek()?.type === 'open'
  }

  get isEmpty(): boolean {
    return this.packets.length === 0
  }

  push(type: Packet['type'], leavesUs: number, message?: unknown, event: EventId = NO_EVENT): void {
    // Lag stands for data that waits in the sender's buffers, and a reset does not queue behind that.
    const lagUs = type === 'reset' ? 0 : this.link.lagUs
    this.lastDueUs = Math.max(this.lastDueUs, leavesUs + this.link.drawLatencyUs() + lagUs)
    this.packets.push({ type, message, event, dueUs: this.lastDueUs })
    this.scheduler.at(this.lastDueUs, this.deliverDue)
  }

  dropAll(): void {
    for (const packet of this.packets.drain()) this.recorder.end(packet.event, 'lost')
    this.lastDueUs = -Infinity
  }

  private readonly deliverDue = (): void => {
    if (this.link.isCut) return this.link.onHeal(this.resume)
    const { packets, scheduler } = this
    while (packets.length > 0 && packets.peek()!.dueUs <= scheduler.nowUs) this.deliver(packets.shift()!)
  }

  private readonly resume = (): void => {
    this.scheduler.after(this.link.drawLatencyUs(), this.deliverDue)
  }
}
