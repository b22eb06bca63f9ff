import { fill } from '../../../scenario/text/phrase.ts'
import { exchangesOf } from '../../../own-code/exchanges.ts'
import { formatPlace } from '../../../own-code/problem.ts'
import { NO_EVENT } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import type { RunView } from '../../run-view.ts'
import { rowsOf, type LaneRows } from '../timeline/layers/rows.ts'
import type { Layer, Overlay, Sheet } from '../timeline/layers/sheet.ts'
import { connectionLayer } from './layers/connection-layer.ts'
import { foldLayer, requestWords } from './layers/fold-layer.ts'
import { holdsOn, narrowHoldLayers } from './layers/hold-layers.ts'
import type { Words } from './layers/marks.ts'
import { processLayers, remarkLayers } from './layers/process-layers.ts'
import { connectionsAt, innermostHoldAt, isToSentinel, turnAt, worksOn } from './lives.ts'
import { ownSceneOf } from './scene.ts'

const PITCH_PX = { client: 82, server: 46 }
const TOP_PX = 50
const BOTTOM_PX = 36

/** A client's row carries its connections, holds, notes and commands, and needs more height than a server's. */
function spaceRows(rows: LaneRows): LaneRows {
  let y = TOP_PX
  const list = rows.list.map(({ lanes }, index) => {
    if (index > 0) y += rows.list[index - 1]!.lanes[0]!.kind === 'client' ? PITCH_PX.client : PITCH_PX.server
    return { lanes, y }
  })
  return rowsOf(list, PITCH_PX.server, y + BOTTOM_PX)
}

/** What a client's heading says of it. */
export function stateOf(trace: Trace, client: string, atUs: number, { states }: Words): string {
  const turn = turnAt(trace, client, atUs)
  if (!turn) return states.waiting
  const { kind } = turn
  if (kind === 'failed' || kind === 'exited' || kind === 'overdue') return states[kind]
  const hold = innermostHoldAt(trace, client, atUs)
  if (hold) return fill(states.holding, { name: hold.detail.name })
  if (kind === 'returned' && !worksOn(trace, turn)) return states.returned
  const connections = connectionsAt(trace, client, atUs).filter(({ server }) => !isToSentinel(trace, server))
  if (connections.some(({ openUs = Infinity }) => openUs <= atUs)) return states.connected
  return connections.length > 0 ? states.dialling : states.unconnected
}

/** What the clients' processes did, beside their commands. */
function ownLayers(sheet: Sheet, words: Words): Layer[] {
  const clients = sheet.run.trace.data.lanes.filter(
    ({ name, kind }) => kind === 'client' && sheet.rows.has(name),
  )
  return [
    ...clients.map(({ name }) => connectionLayer(sheet, name, words)),
    ...narrowHoldLayers(sheet, words),
    ...remarkLayers(sheet, words),
    ...processLayers(sheet, words),
  ]
}

export function overlayOf(run: RunView, words: Words): Overlay {
  const scene = ownSceneOf(run)
  return {
    scene,
    quiet: scene.quiet,
    chatterLabel: words.chatter,
    spaceRows,
    holdsOn: (view) => holdsOn(view, scene.holds).wide,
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
