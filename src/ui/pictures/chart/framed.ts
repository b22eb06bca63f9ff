import type { Framing, Pacing, PanelProps, RunView } from '../../run-view.ts'

const SHORTEST_PLAY_MS = 5000

export function hasPart(framing: Framing | undefined, part: string): boolean {
  return framing?.parts?.includes(part) ?? true
}

/** What a time axis covers. It is never empty. */
export function stretchOf(run: RunView, framing?: Framing): [fromUs: number, toUs: number] {
  const fromUs = framing?.fromUs ?? 0
  return [fromUs, Math.max(fromUs + 1, framing?.toUs ?? run.trace.data.endUs)]
}

/** The last moment that the reader may know about. */
export function knownUntilUs({ framing, cursorUs }: Pick<PanelProps, 'framing' | 'cursorUs'>): number {
  return framing?.hidesFuture ? cursorUs : Infinity
}

/** The stretch's two ends, and those of these moments that lie between them. */
export function momentsIn(
  { fromUs, toUs }: Pick<Framing, 'fromUs' | 'toUs'>,
  momentsUs: ArrayLike<number>,
): number[] {
  const between = Array.from(momentsUs).filter((atUs) => atUs > fromUs && atUs < toUs)
  return [...new Set([fromUs, ...between, toUs])].sort((one, other) => one - other)
}

/** A whole run's pacing, cut down to the framed stretch. */
export function framePacing(whole: Pacing, framing: Framing | undefined): Pacing {
  if (!framing) return whole
  const { fromUs, toUs } = framing
  const first = whole.shareAt(fromUs)
  const span = whole.shareAt(toUs) - first
  const within = (atUs: number): number => Math.max(fromUs, Math.min(toUs, atUs))
  return {
    stopsUs: momentsIn(framing, whole.stopsUs),
    shareAt: (atUs) => (span > 0 ? (whole.shareAt(within(atUs)) - first) / span : Number(atUs >= toUs)),
    usAt: (share) => (share >= 1 ? toUs : within(whole.usAt(first + share * span))),
    playMs: Math.max(Math.min(whole.playMs, SHORTEST_PLAY_MS), whole.playMs * span),
  }
}

/** At most `count` items, evenly spread. */
export function sampleEvenly<Item>(items: readonly Item[], count: number): readonly Item[] {
  if (items.length <= count) return items
  return Array.from(
    { length: count },
    (_, index) => items[Math.floor(((index + 0.5) * items.length) / count)]!,
  )
}
