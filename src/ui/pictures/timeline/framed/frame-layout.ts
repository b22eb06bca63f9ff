import { max } from 'd3-array'
import { laneTopic, messageTopics, type Topic } from '../../../../course/topics.ts'
import { NO_EVENT, type Lane, type MessageEvent } from '../../../../trace/events.ts'
import type { Trace } from '../../../../trace/trace.ts'
import { pointAt, type Shape } from '../layers/geometry.ts'
import type { Label, Measure } from '../layers/labels.ts'
import { layOut } from '../layers/layout.ts'
import { rowsOf, type LaneRow } from '../layers/rows.ts'
import type { Arrow, Bar, Sheet } from '../layers/sheet.ts'
import type { Layout } from '../picture.tsx'
import { viewOf } from '../scene/axis.ts'
import { SENTINELS, type FramedScene } from '../scene/frame.ts'
import { flagsOf, GAP_PX, type Draft, type Flag } from './flags.ts'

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

function topicsOfRow(lanes: readonly Lane[]): Topic[] {
  const names = lanes.map(({ name }) => name)
  return (lanes[0]!.kind === 'sentinel' ? [SENTINELS, ...names] : names).map(laneTopic)
}

function topicsOfMessage(trace: Trace, message: MessageEvent): Topic[] {
  return messageTopics(message.cause === NO_EVENT ? message : (trace.event(message.cause) as MessageEvent))
}

function topicsOfMark(trace: Trace, mark: Shape | Arrow | Bar): readonly Topic[] | undefined {
  if ('message' in mark) return topicsOfMessage(trace, mark.message)
  return 'topics' in mark ? mark.topics : undefined
}

/** `side` is -1 over the lane, and 1 under it. */
function raise({ x, tier, ...flag }: Flag, laneY: number, side: number, firstPx: number): Label {
  const y = laneY + side * (firstPx + tier * TIER_PX)
  const footY = y - side * (HALF_LINE_PX + 1)
  return {
    ...flag,
    top: y - HALF_LINE_PX,
    bottom: y + HALF_LINE_PX,
    face: 'code',
    isInside: false,
    mark: pointAt(x, laneY),
    pole: `M${x} ${laneY}V${footY}H${x < (flag.left + flag.right) / 2 ? flag.left + SHELF_PX : flag.right - SHELF_PX}`,
  }
}

/** Gives each row the height that its flags need. They stand on the side away from the servers. */
function arrange(draft: Draft, measure: Measure): { sheet: Sheet; flags: Label[] } {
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
    labels.push(...flags.map((flag) => raise(flag, y, side, FIRST_TIER_PX[look])))
    for (const id of ids) flagged.add(id)
    edge = y + roomOn(1)
  }
  return {
    sheet: { ...draft, rows: rowsOf(list, 2 * SIDE_PX.plain, edge), figure: { flagged } },
    flags: labels,
  }
}

interface Setting extends Pick<Sheet, 'run' | 'text' | 'overlay'> {
  readonly scene: FramedScene
  readonly widthPx: number
}

/** The figure as it is at its end. The cursor has no part in it. */
export function layOutFrame(
  { widthPx, ...setting }: Setting,
  measure: Measure,
): { sheet: Sheet; layout: Layout } {
  const { axis, fromUs, toUs, trace } = setting.scene
  const view = { ...viewOf(axis, widthPx), fromUs, toUs }
  const { sheet, flags } = arrange({ ...setting, view, showsChatter: false }, measure)
  const taken = flags.map((flag) => ({ ...flag, left: flag.left - GAP_PX, right: flag.right + GAP_PX }))
  const { labels, arrows, ...marks } = layOut(sheet, measure, taken)
  return {
    sheet,
    layout: {
      ...marks,
      arrows: arrows.map((arrow) => ({ ...arrow, topics: topicsOfMessage(trace, arrow.message) })),
      labels: [
        ...flags,
        ...labels.map((label) => ({ ...label, topics: label.topics ?? topicsOfMark(trace, label.mark) })),
      ],
    },
  }
}
