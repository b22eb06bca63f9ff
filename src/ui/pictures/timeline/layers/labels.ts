import { groups, least } from 'd3-array'
import type { Topic } from '../../../../course/topics.ts'
import {
  boxAround,
  bridge,
  crosses,
  distancePx,
  isPoint,
  lengthOf,
  overlap,
  type Box,
  type Line,
  type Shape,
} from './geometry.ts'

type Face = 'plain' | 'strong' | 'code'
export type Measure = (text: string, face: Face) => number

/** Where a label may go. `y` is the middle of its line. */
export interface Spot {
  readonly x: number
  readonly y: number
  readonly align: 'start' | 'middle' | 'end'
  /** The label lies on its own mark, and must end by this x. */
  readonly insideUntil?: number
}

/** For a figure that hides the future. Words without it wait until the whole of their mark is drawn. */
export interface Timing {
  /** When all that the words say has happened. */
  readonly knownUs: number
  /** What may be said in their place until then. */
  readonly before?: (text: string, cursorUs: number) => string | undefined
  /** They appear as their mark begins, wherever along it they stand. */
  readonly isPrompt?: boolean
}

export interface LabelWish {
  /** The wording, and then shorter ones to fall back on. With none, the wish only keeps other labels off its mark. */
  readonly texts: readonly string[]
  /** What it speaks of. Any one of several will do. */
  readonly marks: readonly Shape[]
  readonly face: Face
  readonly colour: string
  /** The lowest is placed first. */
  readonly rank: number
  /** A wording wider than this is passed over. */
  readonly roomPx?: number
  /** How many spots down its list it would go, rather than take a shorter wording. */
  readonly shorteningCost?: number
  /** Over these it would seem to speak of another mark. */
  readonly shuns?: readonly Box[]
  /** Across more lines than this it is clutter, and is left to a zoom or a tip. */
  readonly mostCrossings?: number
  /** Its mark is too sparse or too small to point at, so it takes no leader. */
  readonly staysClose?: boolean
  /** The best first. */
  readonly spots: readonly Spot[]
  readonly timing?: Timing
  /** Those of its mark, if absent. */
  readonly topics?: readonly Topic[]
}

export interface Label extends Box, Pick<LabelWish, 'timing' | 'topics'> {
  readonly text: string
  readonly face: Face
  readonly colour: string
  readonly isInside: boolean
  readonly mark: Shape
  /** From the label to its mark, when its place alone does not say whose it is. */
  readonly leader?: Line
  /** A figure's flag has this path in place of a leader. It passes behind other labels. */
  readonly pole?: string
}

export interface LabelGround {
  readonly widthPx: number
  readonly heightPx: number
  /** Only a label that belongs inside one lies on these. */
  readonly bars: readonly Box[]
  /** No label covers these. */
  readonly solids: readonly Box[]
  /** A label covers as few of these as it can. */
  readonly lines: readonly Line[]
  readonly crossingCost?: number
}

const HALF_LINE_PX = 7
const GAP_PX = 8
// Costs are in steps down a label's list of spots.
const CROSSING_COST = 2.5
const SHORTENING_COST = 6
const STRAYING_COST = 14
const LEADER_COST = 5
const LEADER_COST_A_PX = 0.2
/** Without a leader, a label is this much nearer its own mark than any rival, and no further off than `MOST_ADRIFT_PX`. */
const CLEARLY_NEARER_PX = 4
const MOST_ADRIFT_PX = 14
/** A shorter one would not be seen, as a glyph hides the end of it. */
const LEAST_LEADER_PX = { toPoint: 13, toOther: 8 }
/** How near a glyph a label is, or may be, read as that glyph's, whatever its leader says. */
const ATTACHED_PX = { is: 12, mayBe: 19 }
/** How far a label may back away from its spot, on a leader. */
const RETREATS_PX = [0, 8, 15, 29]
const SAME_PLACE_PX = 3
/** A label may slide this far to stay in the picture, and still be read as its mark's. */
const MOST_SLIDE = 0.5

/**
 * Whether words about one mark could be read as the other's. Words about a stretch are not taken for a moment's, nor the
 * reverse, and marks that lie on each other are one place.
 */
export function areRivals(one: Shape, other: Shape): boolean {
  if (one === other) return false
  if ('left' in one || 'left' in other) return 'left' in one && 'left' in other && !overlap(one, other)
  const liesOn = (point: Line, line: Line): boolean =>
    isPoint(point) && distancePx(boxAround(point.x1, point.y1, 0), line) <= SAME_PLACE_PX
  return !liesOn(one, other) && !liesOn(other, one)
}

function boxAt({ x, y, align, insideUntil }: Spot, widthPx: number, ground: LabelGround): Box | undefined {
  const wanted = x - widthPx * { start: 0, middle: 0.5, end: 1 }[align]
  const left = Math.max(1, Math.min(ground.widthPx - widthPx - 1, wanted))
  const box = { left, right: left + widthPx, top: y - HALF_LINE_PX, bottom: y + HALF_LINE_PX }
  if (box.right > ground.widthPx || box.top < 0 || box.bottom > ground.heightPx) return undefined
  if (ground.solids.some((solid) => overlap(solid, box))) return undefined
  if (insideUntil !== undefined) return left === wanted && box.right <= insideUntil ? box : undefined
  if (Math.abs(left - wanted) > widthPx * (align === 'middle' ? MOST_SLIDE : 0.15)) return undefined
  return ground.bars.some((bar) => overlap(bar, box)) ? undefined : box
}

/** The spot, moved away from the nearest of the marks. */
function retreat(spot: Spot, marks: readonly Shape[], byPx: number): Spot {
  if (byPx === 0) return spot
  const here = boxAround(spot.x, spot.y, 0)
  const { x1, y1, x2, y2 } = least(
    marks.map((mark) => bridge(here, mark)),
    lengthOf,
  )!
  return Math.abs(y1 - y2) > HALF_LINE_PX
    ? { ...spot, y: spot.y + Math.sign(y1 - y2) * byPx }
    : { ...spot, x: spot.x + Math.sign(x1 - x2) * byPx }
}

/** A wish, with the marks that its label must not seem to speak of. */
interface Claim extends LabelWish {
  readonly rivals: readonly Shape[]
}

function isByGlyph(box: Box, marks: readonly Shape[], withinPx: number): boolean {
  return marks.some((mark) => isPoint(mark) && distancePx(box, mark) < withinPx)
}

/** How a label in this box shows whose it is: by being nearest, or by a leader. Undefined if it can do neither. */
function tie(
  box: Box,
  { marks, rivals, staysClose }: Claim,
  placed: readonly Label[],
): Pick<Label, 'mark' | 'leader'> | undefined {
  const mark = least(marks, (each) => distancePx(box, each))!
  const leader = bridge(box, mark)
  const ownPx = lengthOf(leader)
  const isNearest = (): boolean =>
    rivals.every((rival) => distancePx(box, rival) >= ownPx + CLEARLY_NEARER_PX)
  if (ownPx <= MOST_ADRIFT_PX && isNearest()) return { mark }
  const canLead =
    !staysClose &&
    ownPx >= LEAST_LEADER_PX[isPoint(mark) ? 'toPoint' : 'toOther'] &&
    !placed.some((label) => crosses(leader, label)) &&
    !isByGlyph(box, rivals, ATTACHED_PX.is)
  return canLead ? { mark, leader } : undefined
}

function placeOne(
  wish: Claim,
  ground: LabelGround,
  placed: readonly Label[],
  measure: Measure,
): Label | undefined {
  const { face, colour, marks, timing, topics, shorteningCost = SHORTENING_COST } = wish
  const isTaken = (box: Box): boolean =>
    placed.some((label) => overlap(label, box, GAP_PX) || (label.leader && crosses(label.leader, box)))
  let best: { label: Label; cost: number } | undefined
  for (const [cuts, text] of wish.texts.entries()) {
    const widthPx = measure(text, face)
    if (widthPx > (wish.roomPx ?? Infinity)) continue
    for (const byPx of wish.staysClose ? [0] : RETREATS_PX) {
      for (const [order, spot] of wish.spots.entries()) {
        const leastCost = order + shorteningCost * cuts + (byPx && LEADER_COST + LEADER_COST_A_PX * byPx)
        if (best && best.cost <= leastCost) break
        const isInside = spot.insideUntil !== undefined
        if (isInside && byPx > 0) continue
        const box = boxAt(retreat(spot, marks, byPx), widthPx, ground)
        if (!box || isTaken(box)) continue
        const crossings = ground.lines.filter((line) => crosses(line, box)).length
        if (crossings > (wish.mostCrossings ?? Infinity)) continue
        const tied = isInside ? { mark: marks[0]! } : tie(box, wish, placed)
        if (!tied) continue
        const isAstray =
          wish.shuns?.some((other) => overlap(other, box)) ||
          (tied.leader && isByGlyph(box, wish.rivals, ATTACHED_PX.mayBe))
        const cost =
          leastCost +
          (isAstray ? STRAYING_COST : 0) +
          (tied.leader && byPx === 0 ? LEADER_COST : 0) +
          (ground.crossingCost ?? CROSSING_COST) * crossings
        if (!best || cost < best.cost)
          best = { cost, label: { ...box, ...tied, text, face, colour, isInside, timing, topics } }
      }
    }
  }
  return best?.label
}

/**
 * No two labels overlap, and none leaves the picture. Each lies on its own mark, is nearer to it than to any rival, or
 * has a leader to it. One that has no such place in any wording is dropped.
 */
export function placeLabels(wishes: readonly LabelWish[], ground: LabelGround, measure: Measure): Label[] {
  const placed: Label[] = []
  const allMarks = wishes.flatMap(({ marks }) => marks)
  const claims = wishes
    .filter(({ texts }) => texts.length > 0)
    .map((wish): Claim => ({
      ...wish,
      rivals: allMarks.filter(
        (other) => !wish.marks.includes(other) && wish.marks.some((own) => areRivals(own, other)),
      ),
    }))
  const ranks = groups(claims, ({ rank }) => rank).sort(([one], [other]) => one - other)
  for (const [, equals] of ranks) {
    // Each first books a place for its shortest wording, so that no long label drives its neighbour from its mark.
    const booked: (Label | undefined)[] = []
    const place = (wish: Claim, index: number): void => {
      const others = booked.filter((label, at): label is Label => label !== undefined && at !== index)
      booked[index] = placeOne(wish, ground, [...placed, ...others], measure)
    }
    for (const [index, wish] of equals.entries()) place({ ...wish, texts: wish.texts.slice(-1) }, index)
    for (const [index, wish] of equals.entries()) place(wish, index)
    placed.push(...booked.filter((label) => label !== undefined))
  }
  return placed
}

/** Measures text in the faces that timeline.css gives to labels. */
export function createMeasure(codePx = 11): Measure {
  const theme = getComputedStyle(document.documentElement)
  const sans = theme.getPropertyValue('--sans')
  const fonts: Record<Face, string> = {
    plain: `12px ${sans}`,
    strong: `600 12px ${sans}`,
    code: `${codePx}px ${theme.getPropertyValue('--mono')}`,
  }
  const context = document.createElement('canvas').getContext('2d')!
  return (text, face) => {
    context.font = fonts[face]
    return Math.ceil(context.measureText(text).width)
  }
}
