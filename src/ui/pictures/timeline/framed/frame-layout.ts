import { max } from 'd3-array'
import { laneTopic, type Topic } from '../../../../course/topics.ts'
import type { Lane } from '../../../../trace/events.ts'
import type { Trace } from '../../../../trace/trace.ts'
import { pointAt, type Shape } from '../layers/geometry.ts'
import { placeLabels, type Label, type Measure } from '../layers/labels.ts'
import { groundOf, layOutMarks } from '../layers/layout.ts'
import { rowsOf, type LaneRow } from '../layers/rows.ts'
import { TONE_COLOURS, type Arrow, type Bar, type Sheet } from '../layers/sheet.ts'
import type { Layout } from '../picture.tsx'
import { viewOf } from '../scene/axis.ts'
import { topicsOfMessage, type Exchange } from '../scene/exchanges.ts'
import { SENTINELS, type FramedScene } from '../scene/frame.ts'
import { figureBandLayer, isBand, isSummary, withoutHindsight } from './bands.ts'
import { flagsOf, GAP_PX, type Draft, type Flag } from './flags.ts'
import { stripLayers, stripsOf, type Strips } from './strips.ts'
import type { en } from './text.en.ts'
import { forFigure, wishesFor } from './wishes.ts'

const TIER_PX = 17
const HALF_LINE_PX = 7
/** A pole ends in a stroke along its words, which says whose it is. */
const SHELF_PX = 20
/** From a lane to the middle of its nearest flag. A process has its connections and their words there. */
const FIRST_TIER_PX = { plain: 20, process: 44 }
/** What a row needs on either side for its bars and a line of words. */
const SIDE_PX = { plain: 29, process: 38 }
/** Two rows alone have room for long arrows. */
const LEAST_SPAN_PX = 76
/** More than a shorter wording costs: a figure has no zoom to untangle a label from an arrow. */
const CROSSING_COST = 7

function topicsOfRow(lanes: readonly Lane[]): Topic[] {
  const names = lanes.map(({ name }) => name)
  return (lanes[0]!.kind === 'sentinel' ? [SENTINELS, ...names] : names).map(laneTopic)
}

function topicsOfMark(trace: Trace, mark: Shape | Arrow | Bar): readonly Topic[] | undefined {
  if ('message' in mark) return topicsOfMessage(trace, mark.message)
  return 'topics' in mark ? mark.topics : undefined
}

/** `side` is -1 over the lane, and 1 under it. */
function raise({ x, tier, repeats, ...flag }: Flag, laneY: number, side: number, firstPx: number): Label[] {
  const y = laneY + side * (firstPx + tier * TIER_PX)
  const footY = y - side * (HALF_LINE_PX + 1)
  const label: Label = {
    ...flag,
    top: y - HALF_LINE_PX,
    bottom: y + HALF_LINE_PX,
    face: 'code',
    isInside: false,
    mark: pointAt(x, laneY),
    pole: `M${x} ${laneY}V${footY}H${x < (flag.left + flag.right) / 2 ? flag.left + SHELF_PX : flag.right - SHELF_PX}`,
  }
  const poles = repeats.map((each, index): Label => ({
    ...label,
    text: '',
    left: each.x,
    right: each.x,
    mark: pointAt(each.x, laneY),
    pole: `M${each.x} ${laneY}V${footY}H${repeats[index - 1]?.x ?? x}`,
    timing: { knownUs: each.atUs + 1 },
  }))
  return [label, ...poles]
}

/** Whether a note, or the words of a copy that sets out from the lane, will want room under the words of its strips. */
function needsSecondLine({ scene, run: { trace, judgement } }: Draft, lane: string): boolean {
  const isNoted = judgement.annotations.some((note) => {
    if (!('event' in note)) return isBand(note) && isSummary(trace, note) && note.lanes.includes(lane)
    const event = trace.event(note.event)
    return (
      event.kind === 'fact' && event.lane === lane && event.atUs >= scene.fromUs && event.atUs <= scene.toUs
    )
  })
  return (
    isNoted ||
    [...scene.singles, ...scene.featured].some(
      ({ request }) => request.kind === 'replication' && request.lane === lane,
    )
  )
}

/** Gives each row the height that its flags need. They stand on the side away from the servers. */
function arrange(
  draft: Draft,
  strips: readonly Strips[],
  words: typeof en,
  measure: Measure,
): { sheet: Sheet; flags: Label[] } {
  const { groups } = draft.scene
  const lastServer = groups.findLastIndex(([lane]) => lane!.kind !== 'client')
  const list: LaneRow[] = []
  const labels: Label[] = []
  const flagged = new Set<number>()
  let edge = 0
  for (const [index, lanes] of groups.entries()) {
    const isClient = lanes[0]!.kind === 'client'
    const { flags, ids } = isClient ? flagsOf(draft, lanes[0]!.name, measure) : { flags: [], ids: [] }
    const look = isClient && draft.overlay ? 'process' : 'plain'
    const side = !draft.overlay && lastServer >= 0 && index > lastServer ? 1 : -1
    const reachPx = max(flags, ({ tier }) => FIRST_TIER_PX[look] + tier * TIER_PX + TIER_PX) ?? 0
    const roomOn = (which: number): number => Math.max(SIDE_PX[look], which === side ? reachPx : 0)
    const leastY = index === 0 ? 0 : list.at(-1)!.y + LEAST_SPAN_PX / (groups.length - 1)
    const y = Math.max(leastY, edge + roomOn(-1))
    list.push({ lanes, y, topics: topicsOfRow(lanes) })
    labels.push(...flags.flatMap((flag) => raise(flag, y, side, FIRST_TIER_PX[look])))
    for (const id of ids) flagged.add(id)
    const under = strips.find(({ lane }) => lane === lanes[0]!.name)
    const linesPx = needsSecondLine(draft, lanes[0]!.name) ? 2 * TIER_PX - HALF_LINE_PX : HALF_LINE_PX
    edge = y + Math.max(roomOn(1), under ? under.wordsPx + linesPx : 0)
  }
  return {
    sheet: {
      ...draft,
      rows: rowsOf(list, 2 * SIDE_PX.plain, edge),
      figure: {
        flagged,
        wishesFor,
        retell: (sheet, note, layer) => withoutHindsight(sheet, note, layer, words),
      },
    },
    flags: labels,
  }
}

interface Setting extends Pick<Sheet, 'run' | 'text' | 'overlay'> {
  readonly scene: FramedScene
  readonly words: typeof en
  readonly widthPx: number
}

/** A copy that the run's end cuts short would seem about to arrive, but a master takes none. */
function isFutile(trace: Trace, { request: { kind, fate, peer, atUs } }: Exchange): boolean {
  return (
    kind === 'replication' && fate === 'open' && trace.latest('node', peer, atUs)?.detail.role === 'master'
  )
}

/** The figure as it is at its end. The cursor has no part in it. */
export function layOutFrame(
  { widthPx, words, ...setting }: Setting,
  measure: Measure,
): { sheet: Sheet; layout: Layout } {
  const { run, scene } = setting
  const { axis, fromUs, toUs, trace } = scene
  const view = { ...viewOf(axis, widthPx), fromUs, toUs }
  const strips = stripsOf(run, scene)
  // A figure draws its strips and bands in its own way.
  const rest = {
    ...scene,
    periods: scene.periods.filter(({ kind }) => kind !== 'key'),
    annotations: scene.annotations.filter((note) => !isBand(note)),
    singles: scene.singles.filter((each) => !isFutile(trace, each)),
    featured: scene.featured.filter((each) => !isFutile(trace, each)),
  }
  const { sheet, flags } = arrange(
    { ...setting, scene: rest, view, showsChatter: false },
    strips,
    words,
    measure,
  )
  const bands = scene.annotations.filter(isBand).map((band) => figureBandLayer(sheet, band, words, measure))
  const { wishes, ...marks } = layOutMarks(sheet, [
    ...strips.flatMap((each) => stripLayers(sheet, each, measure)),
    ...bands,
  ])
  const ground = groundOf(sheet, marks)
  const taken = flags.map((flag) => ({ ...flag, left: flag.left - GAP_PX, right: flag.right + GAP_PX }))
  const labels = placeLabels(
    forFigure(wishes),
    { ...ground, solids: [...taken, ...ground.solids], crossingCost: CROSSING_COST },
    measure,
  )
  // A warning's colour says something even without words.
  const unexplained = bands
    .flatMap(({ bars = [] }) => bars)
    .filter((bar) => bar.colour === TONE_COLOURS.plain && labels.every(({ mark }) => mark !== bar))
  return {
    sheet,
    layout: {
      ...marks,
      bars: marks.bars.filter((bar) => !unexplained.includes(bar)),
      arrows: marks.arrows.map((arrow) => ({ ...arrow, topics: topicsOfMessage(trace, arrow.message) })),
      labels: [
        ...flags,
        ...labels.map((label) => ({ ...label, topics: label.topics ?? topicsOfMark(trace, label.mark) })),
      ],
    },
  }
}
