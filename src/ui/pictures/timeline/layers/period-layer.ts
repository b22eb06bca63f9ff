import { pairs, range, sort } from 'd3-array'
import { fillNamed } from '../../../../scenario/narrate.ts'
import { CONDITIONS, type DetailEvent } from '../../../../trace/events.ts'
import { laneColour } from '../../../theme/lane-colour.ts'
import { extentOf, touches } from '../scene/axis.ts'
import { pointAt, type Shape } from './geometry.ts'
import type { LabelWish, Spot } from './labels.ts'
import { spanPeriods, type Period, type PeriodKind } from '../scene/periods.ts'
import type { LaneRow } from './rows.ts'
import {
  BESIDE_ROW_PX,
  HALF_BAR_PX,
  RANK,
  spotsAround,
  type Bar,
  type Glyph,
  type Layer,
  type Sheet,
} from './sheet.ts'
import { formatExactUs } from './ticks.ts'

function isOutage({ kind }: Period): boolean {
  return kind === 'down' || kind === 'unpowered' || kind === 'shutDown'
}

function isWait({ kind }: Period): boolean {
  return kind === 'blocked' || kind === 'waiting'
}

/** A row that several lanes share is down only while all of them are. Until then it counts those that are. */
export function outagesOf({ lanes }: LaneRow, outages: readonly Period[]): Period[] {
  const own = outages.filter(({ lane }) => lanes.some(({ name }) => name === lane))
  if (lanes.length === 1) return own
  const edgesUs = sort(new Set(own.flatMap(({ fromUs, toUs }) => [fromUs, toUs])))
  return pairs(edgesUs).flatMap(([fromUs, toUs]): Period[] => {
    const down = own
      .filter((period) => period.fromUs <= fromUs && toUs <= period.toUs)
      .map(({ lane }) => lane)
    if (down.length === 0) return []
    const values = { count: down.length, total: lanes.length, lanes: down.join(', ') }
    return [
      { kind: down.length === lanes.length ? 'down' : 'someDown', lane: down[0]!, fromUs, toUs, values },
    ]
  })
}

const MOST_SPANS = 300
const SPOT_STEP_PX = 24
const UNDER_PX = 12
const RUN_ABOVE: readonly PeriodKind[] = ['diskFull', 'clientCut']

/** In the order of drawing. A period with no colour takes its lane's. */
const STYLES: Record<PeriodKind, { look: Bar['look']; colour?: string }> = {
  master: { look: 'solid', colour: 'var(--good)' },
  leader: { look: 'solid', colour: 'var(--good)' },
  span: { look: 'solid' },
  lock: { look: 'solid' },
  believed: { look: 'solid' },
  lapsed: { look: 'hollow' },
  blocked: { look: 'hollow' },
  waiting: { look: 'hollow' },
  misconf: { look: 'hollow', colour: 'var(--warning)' },
  loading: { look: 'hollow', colour: 'var(--warning)' },
  busy: { look: 'hollow', colour: 'var(--warning)' },
  partition: { look: 'hollow', colour: 'var(--fault)' },
  pause: { look: 'hollow', colour: 'var(--fault)' },
  down: { look: 'hatched', colour: 'var(--fault)' },
  shutDown: { look: 'hatched', colour: 'var(--fault)' },
  unpowered: { look: 'hatched', colour: 'var(--fault)' },
  someDown: { look: 'dotted', colour: 'var(--fault)' },
  clusterDown: { look: 'strip', colour: 'var(--warning)' },
  lag: { look: 'dotted', colour: 'var(--warning)' },
  skew: { look: 'dotted', colour: 'var(--warning)' },
  clientCut: { look: 'dotted', colour: 'var(--fault)' },
  diskFull: { look: 'dotted', colour: 'var(--fault)' },
  reset: { look: 'dotted', colour: 'var(--fault)' },
  key: { look: 'strip' },
}
const ORDER = Object.keys(STYLES)

function inDrawingOrder(one: Period, other: Period): number {
  return ORDER.indexOf(one.kind) - ORDER.indexOf(other.kind) || one.fromUs - other.fromUs
}

export function periodsOnScreen({ scene: { trace, periods }, view, rows, overlay }: Sheet): Period[] {
  const spanIds = trace.idsDuring('span', view.fromUs, view.toUs)
  const spans =
    spanIds.length > MOST_SPANS ? [] : Array.from(spanIds, (id) => trace.event(id) as DetailEvent<'span'>)
  return [...periods, ...(overlay?.holdsOn(view) ?? spans.flatMap((span) => spanPeriods(trace, span)))]
    .filter((period) => touches(view, period) && rows.has(period.lane))
    .sort(inDrawingOrder)
}

function heightsOf(
  { kind, track = 0 }: Period,
  look: Bar['look'],
  y: number,
): { top: number; bottom: number } {
  // These last, so they run beside whatever else happens on the lane.
  if (RUN_ABOVE.includes(kind)) return { top: y - 13, bottom: y - 11 }
  if (look === 'dotted') return { top: y - 1, bottom: y + 1 }
  if (look === 'strip') return { top: y + 5 - track * 4, bottom: y + 8 - track * 4 }
  const halfPx = look === 'hatched' ? 6 : HALF_BAR_PX
  return { top: y - halfPx, bottom: y + halfPx }
}

function wishFor(
  { kind }: Period,
  bar: Bar,
  y: number,
  texts: string[],
  { view: { widthPx }, figure }: Sheet,
): LabelWish {
  const { colour, look } = bar
  const left = Math.max(0, bar.left)
  const right = Math.min(widthPx, bar.right)
  const starts = range(left, right, SPOT_STEP_PX)
  if (look === 'strip' || look === 'dotted') {
    const lineYs =
      bar.top > y + HALF_BAR_PX
        ? [y + 20]
        : RUN_ABOVE.includes(kind)
          ? [y - 20]
          : look === 'strip'
            ? [y + BESIDE_ROW_PX]
            : [y + 10, y - 10]
    const spots = starts
      .slice(0, 8)
      .flatMap((x) => lineYs.map((lineY): Spot => ({ x: x + 4, y: lineY, align: 'start' })))
    return {
      texts,
      marks: [bar],
      colour,
      face: kind === 'key' ? 'code' : 'plain',
      rank: RANK.aside,
      spots,
      roomPx: right - left + 40,
    }
  }
  // A fault may have its handle at its start.
  const insetPx = kind === 'pause' || kind === 'partition' ? 16 : 8
  const inside = starts.map((x): Spot => ({ x: x + insetPx, y, align: 'start', insideUntil: right - 9 }))
  const outside = [y - BESIDE_ROW_PX, y + BESIDE_ROW_PX].map((lineY): Spot => ({
    x: (left + right) / 2,
    y: lineY,
    align: 'middle',
  }))
  const mayStandOutside =
    ['lapsed', 'span', 'pause', ...CONDITIONS].includes(kind) || (figure && kind === 'partition')
  return {
    texts,
    marks: [bar],
    colour,
    face: 'strong',
    rank: RANK.state,
    spots: mayStandOutside ? [...inside, ...outside] : inside,
    roomPx: Math.max(kind === 'span' ? 130 : 70, right - left),
  }
}

/** Locks, roles, faults and keys, along their lanes. */
export function periodLayer(sheet: Sheet, periods: readonly Period[]): Layer {
  const { scene, view, rows, text } = sheet
  const { nameOf } = sheet.run.narrator
  const bars: Bar[] = []
  const glyphs: Glyph[] = []
  const wishes: LabelWish[] = []
  const keysSaid = new Set<string>()
  let outage: { toUs: number; marks: Shape[]; spots: Spot[] } | undefined
  const outages = periods.filter(isOutage)
  const blows = periods.filter((period) => isOutage(period) || period.kind === 'reset')
  for (const { kind, lane, fromUs } of blows.filter((period) => period.fromUs >= view.fromUs)) {
    const [x, y, colour] = [view.xAt(fromUs), rows.yOf(lane), 'var(--fault)']
    const words =
      kind === 'reset'
        ? text.periods.reset[0]!
        : kind === 'down'
          ? text.crash
          : kind === 'shutDown'
            ? 'SHUTDOWN'
            : text.powerCut
    glyphs.push({
      shape: 'crash',
      x,
      y,
      colour,
      tip: `${nameOf(lane)} · ${formatExactUs(Math.round(fromUs))}\n${words}`,
    })
    if (glyphs.filter((glyph) => glyph.x === x && glyph.y === y).length > 1) continue
    const spots = spotsAround(x, [y - BESIDE_ROW_PX, y + BESIDE_ROW_PX], 2)
    wishes.push({
      texts: [words],
      marks: [pointAt(x, y)],
      colour,
      face: 'strong',
      rank: RANK.state,
      spots: [spots[2]!, ...spots],
    })
  }
  const drawn = [
    ...periods.filter((period) => !blows.includes(period)),
    ...rows.list.flatMap((row) => outagesOf(row, outages)),
  ]
  for (const period of drawn.sort(inDrawingOrder)) {
    const { look, colour = laneColour(scene.trace, period.owner ?? period.lane) } = STYLES[period.kind]
    const y = rows.yOf(period.lane)
    const texts = text.periods[period.kind].map((template) => fillNamed(template, period.values, nameOf))
    const tip = `${period.values?.lanes ?? nameOf(period.lane)} · ${formatExactUs(Math.round(period.fromUs))} – ${formatExactUs(Math.round(period.toUs))}\n${texts[0]}`
    // A lag's dots would strike through the words of a wait.
    const isUnder =
      period.kind === 'skew' ||
      (period.kind === 'lag' && periods.some((other) => isWait(other) && other.lane === period.lane))
    const bar = {
      ...extentOf(view, period),
      ...heightsOf(period, look, isUnder ? y + UNDER_PX : y),
      look,
      colour,
      tip,
    }
    bars.push(bar)
    // Copies of a key on other nodes have its hue, and need no label of their own.
    const isCopy = period.kind === 'key' && keysSaid.has(texts.at(-1)!)
    if (period.kind === 'key') keysSaid.add(texts.at(-1)!)
    if (isCopy) continue
    // Nodes that refuse at the same time share one label, on whichever lane has room.
    if (period.kind === 'clusterDown') {
      const wish = wishFor(period, bar, y, texts, sheet)
      if (outage && period.fromUs < outage.toUs) {
        outage.marks.push(bar)
        outage.spots.push(...wish.spots)
      } else {
        outage = { toUs: period.toUs, marks: [bar], spots: [...wish.spots] }
        wishes.push({ ...wish, marks: outage.marks, spots: outage.spots, timing: { knownUs: period.fromUs } })
      }
      continue
    }
    if (look === 'hatched') continue
    // A pause is drawn over the hold that it interrupts.
    const shuns = periods
      .filter(({ kind, lane }) => look === 'solid' && kind === 'pause' && lane === period.lane)
      .map((pause) => ({ ...bar, ...extentOf(view, pause) }))
    // How long a wait lasts, and that it never ends, are known only afterwards.
    const timing = isWait(period)
      ? { knownUs: period.toUs, before: () => text.periods.blocked.at(-1) }
      : { knownUs: period.fromUs }
    wishes.push({
      ...wishFor(period, bar, y, texts, sheet),
      shuns,
      timing,
      // A fault comes before what it causes, and so do its words.
      ...(sheet.figure && ['pause', 'partition'].includes(period.kind) && { rank: RANK.note }),
    })
  }
  return { bars, glyphs, wishes }
}
