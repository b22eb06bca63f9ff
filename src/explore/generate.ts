import { MAX_FAULT_MS } from '../faults/notation.ts'
import { kindOf, type FaultKind, type TargetedKind } from '../faults/kinds.ts'
import { Random } from '../random/random.ts'
import { linksOf, targetsOf, type Aims } from './aims.ts'
import type { Incident, Schedule } from './incident.ts'

const STRIKE_COUNTS = [1, 1, 1, 2, 2, 2, 3, 3, 4]
const AIMED_SHARE = 0.75
/** How often a fault strikes several servers at once, as the loss of a rack does. */
const SHARED_SHARE = 0.3
const UNDONE_SHARE = 0.5
const DURATION_FACTORS = [0.5, 1.2, 1.5, 2.5]
const SHORT_SCALES_MS = [10, 100, 1000]

/** Draws one schedule. */
class Draw {
  private readonly aims: Aims
  private readonly kinds: readonly TargetedKind[]
  private readonly random: Random
  /** Whom the moment of the present strike concerns. */
  private lanes: readonly string[] = []

  constructor(aims: Aims, kinds: readonly TargetedKind[], random: Random) {
    this.aims = aims
    this.kinds = kinds
    this.random = random
  }

  schedule(): Schedule {
    const kinds = [...new Set(this.kinds.map(kindOf))]
    return Array.from({ length: this.pick(STRIKE_COUNTS) }, () => this.strike(this.pick(kinds))).flat()
  }

  private strike(kind: FaultKind): Incident[] {
    const atMs = this.moment()
    const forMs = this.durationMs()
    if (kind === 'lag') return this.lag(atMs, forMs)
    const target = this.target(targetsOf(this.aims, this.kinds, kind))
    switch (kind) {
      case 'crash':
        return this.withPeers(target).map((each) => ({ fault: { kind, target: each, atMs } }))
      case 'restart':
        return this.withPeers(target).map((each) => ({ fault: { kind: 'crash', target: each, atMs }, forMs }))
      case 'partition': {
        const mayShare = this.kinds.includes('partition:servers') && this.happens(SHARED_SHARE)
        const others = mayShare ? this.aims.servers.flat() : []
        const nodes = [target, ...others.filter((name) => name !== target && this.happens(0.4))]
        return [{ fault: { kind, nodes, atMs }, forMs: this.happens(UNDONE_SHARE) ? forMs : undefined }]
      }
      case 'pause':
        return [{ fault: { kind, target, atMs }, forMs }]
      case 'skew':
        return [{ fault: { kind, target, offsetMs: this.pick([forMs, -forMs]), atMs } }]
      case 'reset':
        return [
          {
            fault: { kind, target, atMs: this.happens(AIMED_SHARE) ? (this.inFlight(target) ?? atMs) : atMs },
          },
        ]
      case 'disk-full':
        return [{ fault: { kind, target, atMs }, forMs: this.happens(UNDONE_SHARE) ? forMs : undefined }]
    }
  }

  private lag(atMs: number, forMs: number): Incident[] {
    const links = linksOf(this.aims, this.kinds)
    const near = links.filter((link) => link.every((name) => this.lanes.includes(name)))
    const [from, first] = this.pick(near.length > 0 && this.happens(AIMED_SHARE) ? near : links)
    const delayMs = this.durationMs()
    const lastsMs = this.happens(UNDONE_SHARE) ? forMs : undefined
    return this.withPeers(first).map((to) => ({
      fault: { kind: 'lag', from, to, delayMs, atMs },
      forMs: lastsMs,
    }))
  }

  /** A reset of an idle connection costs nothing, and a request or its reply is on its way for only a moment. */
  private inFlight(client: string): number | undefined {
    const groups = this.aims.moments.filter(
      ([first]) => first!.lanes.includes(client) && first!.midwayMs !== undefined,
    )
    return groups.length > 0 ? this.pick(this.pick(groups)).midwayMs : undefined
  }

  /** Just before an event, just after it, or somewhere before its lane's next step; or else any time at all. */
  private moment(): number {
    const { moments, endMs } = this.aims
    this.lanes = []
    if (moments.length === 0 || !this.happens(AIMED_SHARE)) return this.random.below(endMs)
    const { atMs, untilMs, lanes } = this.pick(this.pick(moments))
    this.lanes = lanes
    const withinMs = Math.ceil(atMs + this.random.fraction() * Math.max(0, untilMs - atMs))
    return this.pick([Math.max(0, Math.ceil(atMs) - 1), Math.ceil(atMs), withinMs, withinMs])
  }

  private durationMs(): number {
    const ms = this.happens(0.5)
      ? this.pick(this.aims.durationsMs) * this.pick(DURATION_FACTORS)
      : this.pick(SHORT_SCALES_MS) * (1 + 9 * this.random.fraction())
    return Math.min(MAX_FAULT_MS, Math.ceil(ms))
  }

  private target(names: readonly string[]): string {
    const near = names.filter((name) => this.lanes.includes(name))
    return this.pick(near.length > 0 && this.happens(AIMED_SHARE) ? near : names)
  }

  private withPeers(first: string): string[] {
    const peers = this.happens(SHARED_SHARE) ? this.aims.servers.find((names) => names.includes(first)) : []
    return [first, ...(peers ?? []).filter((name) => name !== first && this.happens(0.5))]
  }

  private pick<Item>(items: readonly Item[]): Item {
    return items[this.random.below(items.length)]!
  }

  private happens(share: number): boolean {
    return this.random.fraction() < share
  }
}

/** A function of its arguments alone, so that any worker can make any schedule. The first is the empty one. */
export function scheduleAt(
  index: number,
  seed: number,
  aims: Aims,
  kinds: readonly TargetedKind[],
): Schedule {
  if (index === 0 || kinds.length === 0) return []
  return new Draw(aims, kinds, new Random(seed, `schedule ${index}`)).schedule()
}
