import type { Topic } from '../../../course/topics.ts'
import { textWidthPx } from './node.tsx'
import { crosses, overlap, pointAlong, type Box, type Point, type Route } from './places.ts'
import type { Flight } from './traffic.ts'

export interface Label {
  /** Longest first. */
  readonly wordings: readonly string[]
  readonly route: Route
  readonly share: number
  readonly kind: Flight['state'] | 'note'
  readonly colour: string
  readonly topics?: readonly Topic[]
}

interface PlacedLabel extends Label, Box {
  readonly words: string
  /** What it speaks of, if that is too far away to tell without a line. */
  readonly pointsAt?: Point
}

interface Stage {
  readonly widthPx: number
  readonly heightPx: number
  readonly fontPx: number
  /** What no label may cover. */
  readonly obstacles: readonly Box[]
  /** What a label had better not cover. */
  readonly lines: readonly Route[]
}

/** Labels of the same words that lie closer than this say nothing more. */
const ECHO_PX = 150
const NEAR_PX = 14
/** How many of the nearest spots are worth trying, to keep clear of a line. */
const FEW_SPOTS = 6
const FAR_STEPS_PX = [12, 24, 36, 48, 60, 72]

/** The middles that a label of this size may have: those that touch its point, and those further off. Best first. */
function spotsFor({ route, share }: Label, width: number, height: number): Record<'near' | 'far', Point[]> {
  const point = pointAlong(route, share)
  const [aside, above] = [width / 2 + 9, height / 2 + 9]
  const down = route.bend.y > point.y || route.from.y < point.y ? 1 : -1
  const at = (dx: number, dy: number): Point => ({ x: point.x + dx, y: point.y + dy })
  const beside = (dy: number): Point[] => [at(aside, dy), at(-aside, dy)]
  const over = (dy: number): Point[] => [at(0, down * dy), at(0, -down * dy)]
  const corners = (dy: number): Point[] => [...beside(-dy), ...beside(dy)]
  const sides = route.from.y === route.to.y ? [...over(above), ...beside(0)] : [...beside(0), ...over(above)]
  return {
    near: [...sides, ...corners(height / 2), ...corners(above)],
    // These stay over or under the point, so that the line to it can pass between two cards.
    far: FAR_STEPS_PX.flatMap((step) =>
      [0, 6 - width / 2, width / 2 - 6].flatMap((dx) => [at(dx, -above - step), at(dx, above + step)]),
    ),
  }
}

/** Each goes as near its point as it can, in fewer words if need be. Without any free spot it is left out. */
export function placeLabels(labels: readonly Label[], stage: Stage): PlacedLabel[] {
  const { widthPx, heightPx, fontPx, obstacles, lines } = stage
  const height = fontPx + 6
  const placed: PlacedLabel[] = []
  // A message between two cards of a row has the fewest spots, so it chooses first.
  const isHemmedIn = ({ kind, route }: Label): number => +(kind !== 'note' && route.from.y === route.bend.y)
  for (const label of labels.toSorted((one, other) => isHemmedIn(other) - isHemmedIn(one))) {
    const point = pointAlong(label.route, label.share)
    const isEcho = ({ wordings, x, y }: PlacedLabel): boolean =>
      wordings[0] === label.wordings[0] && Math.hypot(x - point.x, y - point.y) < ECHO_PX
    if (placed.some(isEcho)) continue
    const taken = [...obstacles, ...placed]
    const free = label.wordings.flatMap((words) => {
      const width = textWidthPx(words, fontPx, label.kind !== 'note') + 10
      const { near, far } = spotsFor(label, width, height)
      // A note has no mark of its own to point at.
      return [...near, ...(label.kind === 'note' ? far.slice(0, 6) : far)]
        .map(({ x, y }) => ({
          x: Math.max(width / 2, Math.min(widthPx - width / 2, x)),
          y,
          width,
          height,
          words,
        }))
        .filter((box) => box.y >= height / 2 && box.y <= heightPx - height / 2)
        .filter((box) => !taken.some((other) => overlap(box, other)))
    })
    const isNear = (box: Box): boolean => overlap(box, { ...point, width: 2 * NEAR_PX, height: 2 * NEAR_PX })
    const isClear = (box: Box): boolean => !lines.some((line) => crosses(line, box))
    const wordiest = free.filter(({ words }) => words === free[0]!.words)
    const near = wordiest.filter(isNear)
    const box = near.find(isClear) ?? near[0] ?? wordiest.slice(0, FEW_SPOTS).find(isClear) ?? wordiest[0]
    if (box) placed.push({ ...label, ...box, pointsAt: isNear(box) ? undefined : point })
  }
  return placed
}
