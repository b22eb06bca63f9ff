import { groups } from 'd3-array'
import { fill } from '../../../scenario/text/phrase.ts'
import { exchangesOf } from '../../../own-code/exchanges.ts'
import { formatPlace } from '../../../own-code/problem.ts'
import { NO_EVENT, type DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import type { RunView } from '../../run-view.ts'
import type { LaneRows } from '../timeline/layers/rows.ts'
import { shorten, type Overlay } from '../timeline/layers/sheet.ts'
import { touches, type Viewport } from '../timeline/scene/axis.ts'
import { isGoingOn } from '../timeline/scene/lanes.ts'
import type { Period } from '../timeline/scene/periods.ts'
import { foldLayer, ownLayers, requestWords } from './layers.ts'
import { connectionsAt, isToSentinel, turnAt } from './lives.ts'
import { ownSceneOf } from './scene.ts'
import type { en } from './text.en.ts'

type Words = typeof en

const PITCH_PX = { client: 80, toServers: 72, server: 46 }
const TOP_PX = 50
const BOTTOM_PX = 36

/** A client's row carries its connections, holds, notes and commands, and needs more height than a server's. */
function spaceRows(rows: LaneRows): LaneRows {
  let y = TOP_PX
  const list = rows.list.map(({ lanes }, index) => {
    const clients = [lanes, rows.list[index - 1]?.lanes].filter((row) => row?.[0]!.kind === 'client').length
    const leastPx = [PITCH_PX.server, PITCH_PX.toServers, PITCH_PX.client][clients]!
    if (index > 0) y += Math.max(leastPx, rows.pitchPx)
    return { lanes, y }
  })
  const ys = new Map(list.flatMap((row) => row.lanes.map(({ name }) => [name, row.y] as const)))
  return { list, pitchPx: rows.pitchPx, heightPx: y + BOTTOM_PX, yOf: (lane) => ys.get(lane)! }
}

const MOST_HOLDS = 60
const LEAST_HOLD_PX = 6
const MOST_NAME_LETTERS = 80

/** Where there are many, holds that are too brief to tell apart make one bar, which counts them. */
function holdsOn(view: Viewport, holds: readonly Period[], words: Words): Period[] {
  const shown = holds.filter((hold) => touches(view, hold))
  return groups(shown, ({ lane }) => lane).flatMap(([, own]) => {
    const runs: Period[][] = []
    const isBrief = (hold: Period): boolean => view.xAt(hold.toUs) - view.xAt(hold.fromUs) < LEAST_HOLD_PX
    for (const hold of own) {
      const last = runs.at(-1)?.at(-1)
      const joins = own.length > MOST_HOLDS && last && isBrief(last) && isBrief(hold) && isBrief({ ...hold, fromUs: last.toUs })
      if (joins) runs.at(-1)!.push(hold)
      else runs.push([hold])
    }
    return runs.map((run) => {
      const name = run.length > 1 ? fill(words.holds, { count: run.length }) : shorten(String(run[0]!.values!.name), MOST_NAME_LETTERS)
      return { ...run[0]!, toUs: run.reduce((toUs, hold) => Math.max(toUs, hold.toUs), 0), values: { name } }
    })
  })
}

/** What a client's heading says of it. */
export function stateOf(trace: Trace, client: string, atUs: number, { states }: Words): string {
  const kind = turnAt(trace, client, atUs)?.kind
  if (kind === undefined) return states.waiting
  if (kind === 'failed' || kind === 'exited' || kind === 'overdue') return states[kind]
  const hold = Array.from(trace.idsDuring('span', atUs, atUs, client), (id) => trace.event(id) as DetailEvent<'span'>).findLast((span) => isGoingOn(span, atUs))
  if (hold) return fill(states.holding, { name: hold.detail.name })
  if (kind === 'returned') return states.returned
  const connections = connectionsAt(trace, client, atUs).filter(({ server }) => !isToSentinel(trace, server))
  if (connections.some(({ openUs = Infinity }) => openUs <= atUs)) return states.connected
  return connections.length > 0 ? states.dialling : states.unconnected
}

export function overlayOf(run: RunView, words: Words): Overlay {
  const scene = ownSceneOf(run)
  return {
    scene,
    quiet: scene.quiet,
    chatterLabel: words.chatter,
    spaceRows,
    holdsOn: (view) => holdsOn(view, scene.holds, words),
    stateOf: (client, atUs) => stateOf(run.trace, client, atUs, words),
    requestWords,
    originOf({ id, cause }) {
      const place = exchangesOf(run.trace).get(cause === NO_EVENT ? id : cause)?.place
      return place && fill(words.sentFrom, { place: formatPlace(place) })
    },
    foldLayer: (sheet, fold) => foldLayer(sheet, fold, words),
    layers: (sheet) => ownLayers(sheet, words),
  }
}
