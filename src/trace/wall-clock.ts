import type { EventId } from './events.ts'
import type { Trace } from './trace.ts'

interface Step {
  readonly id: EventId
  readonly atUs: number
  readonly offsetUs: number
}

/** What one machine's clock shows through a run. Like a key's deadline, a reading counts from the true time 0. */
export class WallClock {
  readonly steps: readonly Step[]

  constructor(trace: Trace, lane: string) {
    this.steps = trace
      .all('fault', lane)
      .flatMap(({ id, atUs, detail }) =>
        detail.kind === 'skew' ? { id, atUs, offsetUs: detail.offsetMs * 1000 } : [],
      )
  }

  readingUs(atUs: number): number {
    return atUs + (this.steps.findLast((step) => step.atUs <= atUs)?.offsetUs ?? 0)
  }

  /** The stretches, from `fromUs` on, in which it shows `readingUs` or later. A step back can end one. */
  stretchesPast(readingUs: number, fromUs: number): [fromUs: number, toUs: number][] {
    const edgesUs = [fromUs, ...this.steps.map(({ atUs }) => atUs).filter((atUs) => atUs > fromUs)]
    return edgesUs.flatMap((edgeUs, index): [number, number][] => {
      const pastUs = edgeUs + Math.max(0, readingUs - this.readingUs(edgeUs))
      const untilUs = edgesUs[index + 1] ?? Infinity
      return pastUs < untilUs ? [[pastUs, untilUs]] : []
    })
  }

  /** The first moment, from `fromUs` on, at which it shows `readingUs` or later. */
  reachesUs(readingUs: number, fromUs: number): number {
    return this.stretchesPast(readingUs, fromUs)[0]?.[0] ?? Infinity
  }
}

const known = new WeakMap<Trace, Map<string, WallClock>>()

export function clockOf(trace: Trace, lane: string): WallClock {
  if (!known.has(trace)) known.set(trace, new Map())
  const clocks = known.get(trace)!
  if (!clocks.has(lane)) clocks.set(lane, new WallClock(trace, lane))
  return clocks.get(lane)!
}
