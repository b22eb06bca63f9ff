import { groups, max, range, sort } from 'd3-array'
import { keyTopic } from '../../../../course/topics.ts'
import { DB_REPLICATED, DB_UPDATE, DB_WRITE } from '../../../../scenario/runtime/database-rows.ts'
import { fill } from '../../../../scenario/text/phrase.ts'
import { reportedStatesOf, tableAt } from '../../../panels/keys/holdings.ts'
import type { RunView } from '../../../run-view.ts'
import { laneColour } from '../../../theme/lane-colour.ts'
import { BOXED } from '../layers/arrow.ts'
import type { LabelWish, Measure, Spot } from '../layers/labels.ts'
import { RANK, type Bar, type Layer, type Sheet } from '../layers/sheet.ts'
import { extentOf, touches } from '../scene/axis.ts'
import type { FramedScene } from '../scene/frame.ts'
import type { Period } from '../scene/periods.ts'

const MOST_ROWS = 2
const MOST_WRITES = 12
const TRACK_PX = 4
const SPOT_STEP_PX = 20
const MOST_SPOTS = 4
const INSET_PX = 3
const MOST_HANG_PX = 50
/** It tells one value from the next. */
const SEAM_PX = 2

/** What each row holds over the stretch, in the hue of whoever wrote it, if there are few enough to draw. */
function rowPeriods(run: RunView, scene: FramedScene, lane: string): Period[] {
  const { trace, fromUs } = scene
  const toUs = Math.min(scene.toUs, trace.data.sampledFromUs ?? Infinity)
  const writes =
    reportedStatesOf(run, lane) ??
    [...trace.facts(DB_WRITE), ...trace.facts(DB_UPDATE), ...trace.facts(DB_REPLICATED)].filter(
      (fact) => fact.lane === lane,
    )
  const writesUs = sort(writes.map(({ atUs }) => atUs).filter((atUs) => atUs > fromUs && atUs <= toUs))
  if (toUs < fromUs || writesUs.length > MOST_WRITES) return []
  const rows = groups(
    [fromUs, ...writesUs].flatMap((atUs) => tableAt(run, lane, atUs).map((held) => ({ ...held, atUs }))),
    ({ row }) => row,
  )
  if (rows.length > MOST_ROWS) return []
  return rows.flatMap(([key, states], track) =>
    states
      .filter(({ value, writer }, at) => value !== states[at - 1]?.value || writer !== states[at - 1]?.writer)
      .map(({ atUs, value, writer }, at, changes): Period => ({
        kind: 'key',
        lane,
        fromUs: at === 0 ? 0 : atUs,
        toUs: changes[at + 1]?.atUs ?? toUs,
        owner: writer,
        track,
        values: { key, value: String(value), ttlMs: Infinity },
      })),
  )
}

/** The values that run under one lane: a node's keys, or a database's rows. */
export interface Strips {
  readonly lane: string
  readonly periods: readonly Period[]
  /** From the lane to the first strip, and to the middle of their words. */
  readonly topPx: number
  readonly wordsPx: number
}

export function stripsOf(run: RunView, scene: FramedScene): Strips[] {
  return scene.groups.flat().flatMap(({ name: lane, kind }) => {
    const own = scene.periods.filter((period) => period.lane === lane && touches(scene, period))
    // A script may change a key several times in one moment.
    const periods =
      kind === 'database'
        ? rowPeriods(run, scene, lane)
        : own.filter((each) => each.kind === 'key' && each.toUs > each.fromUs)
    if (periods.length === 0) return []
    const topPx = own.some((period) => BOXED.has(period.kind)) ? 11 : 5
    return { lane, periods, topPx, wordsPx: topPx + 12 + TRACK_PX * max(periods, ({ track = 0 }) => track)! }
  })
}

function isSame(one: Period, next?: Period): boolean {
  return one.toUs === next?.fromUs && one.values!.value === next.values!.value && one.owner === next.owner
}

/** The strips of one key or row, in order. A value's words never reach under another's, and a new TTL alone gets none. */
function trackLayer(
  { run, view, rows, text }: Sheet,
  strips: Strips,
  track: readonly Period[],
  measure: Measure,
): Layer {
  const { lane, topPx, wordsPx } = strips
  const y = rows.yOf(lane)
  const bars: Bar[] = []
  const wishes: LabelWish[] = []
  for (const [index, period] of track.entries()) {
    const { values = {}, fromUs, toUs } = period
    // A key's first wording is with its TTL.
    const texts = text.periods.key.slice(values.ttlMs === Infinity ? 1 : 0).map((each) => fill(each, values))
    const { left, right } = extentOf(view, period)
    const top = y + topPx + TRACK_PX * period.track!
    const bar: Bar = {
      left,
      right: track[index + 1]?.fromUs === toUs ? right - SEAM_PX : right,
      top,
      bottom: top + 3,
      look: 'strip',
      colour: laneColour(run.trace, period.owner ?? lane),
      tip: `${run.narrator.nameOf(lane)}\n${texts[0]}`,
      topics: [keyTopic(String(values.key))],
    }
    bars.push(bar)
    const before = track[index - 1]
    if (before && isSame(before, period)) continue
    const last = track.findIndex((each, at) => at >= index && !isSame(each, track[at + 1]))
    const next = track[last + 1]
    const from = Math.max(0, left) + INSET_PX
    const to = Math.min(view.widthPx, extentOf(view, track[last]!).right)
    const until = Math.min(to + MOST_HANG_PX, next ? view.xAt(next.fromUs) - INSET_PX : view.widthPx - 2)
    // Words may overhang a short strip, where no other value is.
    const earliest = before ? Math.min(from, view.xAt(before.toUs) + INSET_PX) : 0
    const fitting = texts.filter(
      (each) => measure(each, 'code') <= Math.min(until - earliest, until - from + MOST_HANG_PX),
    )
    const isAlone = strips.periods.every((other) => other.track === period.track)
    const line = { y: y + wordsPx, insideUntil: until }
    const starts = range(from, Math.max(to - SPOT_STEP_PX, from + 1), SPOT_STEP_PX).slice(0, MOST_SPOTS)
    wishes.push({
      // A value alone will do where its name has no room, or stands just before it.
      texts:
        isAlone && (fitting.length === 0 || before?.toUs === fromUs)
          ? [...fitting, String(values.value)]
          : fitting,
      marks: [bar],
      spots: [
        ...starts.map((x): Spot => ({ ...line, x, align: 'start' })),
        ...(until - from < measure(fitting.at(-1) ?? String(values.value), 'code') &&
        (fitting.length > 0 || !next)
          ? [{ ...line, x: until, align: 'end' } as const]
          : []),
      ],
      colour: bar.colour,
      face: 'code',
      rank: RANK.violation - 1,
      timing: { knownUs: fromUs, isPrompt: true },
    })
  }
  return { bars, wishes }
}

export function stripLayers(sheet: Sheet, strips: Strips, measure: Measure): Layer[] {
  return groups(strips.periods, ({ track }) => track).map(([, track]) =>
    trackLayer(
      sheet,
      strips,
      sort(track, ({ fromUs }) => fromUs),
      measure,
    ),
  )
}
