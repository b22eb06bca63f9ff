import type { Topic } from '../../../../course/topics.ts'
import type { Fault } from '../../../../faults/fault.ts'
import { namesIn } from '../../../../faults/fault-state.ts'
import type { Lane } from '../../../../trace/events.ts'

/** One line of the picture: a lane, or all the Sentinels together. */
export interface LaneRow {
  readonly lanes: readonly Lane[]
  readonly y: number
  readonly topics?: readonly Topic[]
}

export interface LaneRows {
  readonly list: readonly LaneRow[]
  readonly pitchPx: number
  readonly heightPx: number
  readonly yOf: (lane: string) => number
  /** A figure leaves lanes out. */
  readonly has: (lane: string) => boolean
}

const TOP_PX = 42
const ABOVE_ROWS_PX = 14
const BOTTOM_PX = 32
const USUAL_SPAN_PX = 312
const PITCH_PX = { least: 46, most: 104 }

export function rowsOf(list: readonly LaneRow[], pitchPx: number, heightPx: number): LaneRows {
  const ys = new Map(list.flatMap(({ lanes, y }) => lanes.map(({ name }) => [name, y] as const)))
  return { list, pitchPx, heightPx, yOf: (lane) => ys.get(lane)!, has: (lane) => ys.has(lane) }
}

export function arrangeRows(
  lanes: readonly Lane[],
  areSentinelsApart: boolean,
  spacing?: { topPx: number; pitchPx: number },
): LaneRows {
  const groups: Lane[][] = []
  for (const lane of lanes) {
    const last = groups.at(-1)
    if (!areSentinelsApart && lane.kind === 'sentinel' && last?.[0]!.kind === 'sentinel') last.push(lane)
    else groups.push([lane])
  }
  const gaps = groups.length - 1
  const { topPx, pitchPx } = spacing ?? {
    topPx: TOP_PX,
    pitchPx: Math.round(Math.max(PITCH_PX.least, Math.min(PITCH_PX.most, USUAL_SPAN_PX / gaps))),
  }
  const list = groups.map((group, index) => ({ lanes: group, y: topPx + index * pitchPx }))
  return rowsOf(list, pitchPx, topPx + gaps * pitchPx + BOTTOM_PX)
}

/** On the lane that it affects. A heal has none. */
export function yOfFault(rows: LaneRows, fault: Fault): number {
  const [lane = ''] = fault.kind === 'lag' ? [fault.to] : namesIn(fault)
  return rows.list.find(({ lanes }) => lanes.some(({ name }) => name === lane))?.y ?? ABOVE_ROWS_PX
}
