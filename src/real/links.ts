import { Fifo } from '../collections/fifo.ts'
import type { Clock } from './clock.ts'

/** The path from one host to another. Every connection between the two, in that direction, shares its faults. */
interface Link {
  lagUs: number
  isCut: boolean
  readonly stalled: Set<Pipe>
}

/** What one direction of a proxied connection has yet to deliver, in order. */
export class Pipe {
  private readonly clock: Clock
  private readonly link: Link
  private readonly held = new Fifo<{ readonly dueUs: number; readonly deliver: () => void }>()

  constructor(clock: Clock, link: Link) {
    this.clock = clock
    this.link = link
  }

  get isCut(): boolean {
    return this.link.isCut
  }

  push(deliver: () => void, lagUs = this.link.lagUs): void {
    this.held.push({ dueUs: lagUs > 0 ? this.clock.nowUs() + lagUs : -Infinity, deliver })
    if (lagUs > 0) this.clock.after(lagUs, () => this.deliverDue())
    else this.deliverDue()
  }

  dropAll(): void {
    this.held.drain()
  }

  deliverDue(): void {
    if (this.link.isCut) this.link.stalled.add(this)
    else while ((this.held.peek()?.dueUs ?? Infinity) <= this.clock.nowUs()) this.held.shift()!.deliver()
  }
}

/** The state of the network between hosts, which the proxies obey. */
export class Links {
  private readonly clock: Clock
  private readonly links = new Map<string, Link>()

  constructor(clock: Clock) {
    this.clock = clock
  }

  pipe(from: string, to: string): Pipe {
    return new Pipe(this.clock, this.link(from, to))
  }

  lag(from: string, to: string, delayMs: number): void {
    this.link(from, to).lagUs = Math.round(delayMs * 1000)
  }

  cut(one: string, other: string): void {
    this.link(one, other).isCut = this.link(other, one).isCut = true
  }

  heal(): void {
    for (const link of this.links.values()) {
      link.lagUs = 0
      link.isCut = false
      for (const pipe of link.stalled) pipe.deliverDue()
      link.stalled.clear()
    }
  }

  private link(from: string, to: string): Link {
    const name = `${from} ${to}`
    let link = this.links.get(name)
    if (!link) this.links.set(name, (link = { lagUs: 0, isCut: false, stalled: new Set() }))
    return link
  }
}
