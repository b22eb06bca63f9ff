import { Fifo } from '../../collections/fifo.ts'
import type { Clock } from '../clock.ts'

/** The path from one host to another. Every connection between the two, in that direction, shares its faults. */
interface Link {
  readonly ends: readonly string[]
  lagUs: number
  isCut: boolean
  /** Not by a fault, but until one strikes. */
  isHeld?: boolean
  /** The pipes that have something to deliver. */
  readonly holding: Set<ProxyPipe>
}

/** What one direction of a proxied connection has yet to deliver, in order. */
export class ProxyPipe {
  private readonly clock: Clock
  private readonly link: Link
  private readonly held = new Fifo<{
    readonly dueUs: number
    readonly lagUs: number
    readonly deliver: () => void
  }>()

  constructor(clock: Clock, link: Link) {
    this.clock = clock
    this.link = link
  }

  get isCut(): boolean {
    return this.link.isCut
  }

  /** Whether what it holds is only a little late, and not cut off or held up past `patienceUs`. */
  isMoving(patienceUs: number): boolean {
    return !this.isCut && (this.held.peek()?.lagUs ?? Infinity) < patienceUs
  }

  push(deliver: () => void, lagUs = this.link.lagUs): void {
    this.held.push({ dueUs: lagUs > 0 ? this.clock.nowUs() + lagUs : -Infinity, lagUs, deliver })
    this.link.holding.add(this)
    if (lagUs > 0) this.clock.after(lagUs, () => this.deliverDue())
    else this.deliverDue()
  }

  dropAll(): void {
    this.held.drain()
    this.link.holding.delete(this)
  }

  deliverDue(): void {
    if (this.link.isCut || this.link.isHeld) return
    while ((this.held.peek()?.dueUs ?? Infinity) <= this.clock.nowUs()) this.held.shift()!.deliver()
    if (!this.held.peek()) this.link.holding.delete(this)
  }
}

/** The state of the network between hosts, which the proxies obey. */
export class Links {
  private readonly clock: Clock
  private readonly links = new Map<string, Link>()

  constructor(clock: Clock) {
    this.clock = clock
  }

  pipe(from: string, to: string): ProxyPipe {
    return new ProxyPipe(this.clock, this.link(from, to))
  }

  lag(from: string, to: string, delayMs: number): void {
    this.link(from, to).lagUs = Math.round(delayMs * 1000)
  }

  cut(one: string, other: string): void {
    this.link(one, other).isCut = this.link(other, one).isCut = true
  }

  hold(from: string, to: string): void {
    this.link(from, to).isHeld = true
  }

  release(from: string, to: string): void {
    const link = this.link(from, to)
    link.isHeld = false
    for (const pipe of link.holding) pipe.deliverDue()
  }

  heal(): void {
    for (const link of this.links.values()) {
      link.lagUs = 0
      link.isCut = false
      for (const pipe of link.holding) pipe.deliverDue()
    }
  }

  /** Whether anything is on its way to or from one of these hosts. */
  movesAny(hosts: readonly string[], patienceUs: number): boolean {
    return [...this.links.values()].some(
      ({ ends, holding }) =>
        ends.some((end) => hosts.includes(end)) && [...holding].some((pipe) => pipe.isMoving(patienceUs)),
    )
  }

  private link(from: string, to: string): Link {
    const name = `${from} ${to}`
    let link = this.links.get(name)
    if (!link) this.links.set(name, (link = { ends: [from, to], lagUs: 0, isCut: false, holding: new Set() }))
    return link
  }
}
