import type { Random } from '../random/random.ts'

/** One way across a data centre's network, drawn evenly for each message. */
export interface Latency {
  readonly leastUs: number
  readonly mostUs: number
}

/** The path from one host to another. Every connection between the two, in that direction, shares its faults. */
export class Link {
  lagUs = 0
  isCut = false
  private readonly latency: Latency
  private readonly random: Random
  private readonly stalled = new Set<() => void>()

  constructor(latency: Latency, random: Random) {
    this.latency = latency
    this.random = random
  }

  drawLatencyUs(): number {
    return this.random.between(this.latency.leastUs, this.latency.mostUs)
  }

  onHeal(resume: () => void): void {
    this.stalled.add(resume)
  }

  heal(): void {
    this.lagUs = 0
    this.isCut = false
    for (const resume of this.stalled) resume()
    this.stalled.clear()
  }
}
