import { median, range } from 'd3-array'
import type { Lane, MessageEvent } from '../../../trace/events.ts'
import type { Framing, Pacing, RunView } from '../../run-view.ts'
import { buildAxis, type Anchor } from '../timeline/scene/axis.ts'
import { messagesOf, type Exchange } from '../timeline/scene/exchanges.ts'
import { isHandshake, SENTINELS } from '../timeline/scene/frame.ts'
import { sceneOf } from '../timeline/scene/scene.ts'

/** In the axis's units, of which a second of waiting gets between three and four. */
const ROOM = { told: 4, client: 2.5, server: 1.5, rest: 50 }
const TRAVEL_MS = 650
const PLAY_MS = { least: 3000, most: 45_000, silent: 8000 }
/** Two stops nearer than this, in playing time, show much the same picture. */
const LEAST_STEP_MS = 300
const EVEN_STEPS = 25

export function lanesIn({ trace }: RunView, framing?: Framing): Lane[] {
  const names = framing?.lanes
  return trace.data.lanes.filter(
    ({ name, kind }) => !names || names.includes(name) || (kind === 'sentinel' && names.includes(SENTINELS)),
  )
}

/** Time slows while a message that the picture shows is on its way, and hurries through the waits. */
export function clusterPacing(run: RunView, framing?: Framing): Pacing {
  const { fromUs, toUs } = framing ?? { fromUs: 0, toUs: run.trace.data.endUs }
  const { singles, folds, featured, milestones, periods, isDense } = sceneOf(run)
  const kinds = new Map(lanesIn(run, framing).map(({ name, kind }) => [name, kind]))
  const isInside = (atUs: number): boolean => atUs >= fromUs && atUs <= toUs
  const shown = (exchanges: readonly Exchange[]): MessageEvent[] =>
    exchanges
      .flatMap(messagesOf)
      .filter(({ lane, peer, atUs }) => kinds.has(lane) && kinds.has(peer) && isInside(atUs))
  const firstsOfFolds = folds.flatMap(({ series }) => series.map(([first]) => first!))
  const told = shown(featured)
  const others = shown([...singles, ...firstsOfFolds].filter((exchange) => !isHandshake(exchange)))
  const travel = ({ atUs, endUs }: MessageEvent, room: number): Anchor => ({
    fromUs: atUs,
    toUs: Math.min(toUs, endUs),
    room,
  })
  const flights = [
    ...told.map((message) => travel(message, ROOM.told)),
    ...others.map((message) =>
      travel(message, message.kind === 'command' || message.kind === 'query' ? ROOM.client : ROOM.server),
    ),
  ].filter((flight) => flight.toUs > flight.fromUs)
  const beatsUs = run.judgement.story.map(({ atUs }) => atUs).filter(isInside)
  const turnsUs = [
    ...milestones.map(({ atUs }) => atUs),
    ...periods.flatMap((period) =>
      kinds.has(period.lane) && period.kind !== 'key' ? [period.fromUs, period.toUs] : [],
    ),
  ].filter(isInside)
  const anchors = [
    ...flights,
    ...[...beatsUs, ...turnsUs].map((atUs) => ({ fromUs: atUs, toUs: atUs, room: 0 })),
    ...(isDense ? [{ fromUs, toUs, room: ROOM.rest }] : []),
  ]
  const axis = buildAxis(
    anchors.map((anchor) => ({ ...anchor, fromUs: anchor.fromUs - fromUs, toUs: anchor.toUs - fromUs })),
    toUs - fromUs,
  )
  const shareAt = (atUs: number): number => axis.shareAt(atUs - fromUs)
  const usAt = (share: number): number => Math.min(toUs, fromUs + Math.round(axis.usAt(share)))
  const sharePerRoom = median(flights, (each) => (shareAt(each.toUs) - shareAt(each.fromUs)) / each.room)
  const wantedMs = sharePerRoom ? TRAVEL_MS / ROOM.client / sharePerRoom : PLAY_MS.silent
  const playMs = Math.round(Math.min(PLAY_MS.most, Math.max(PLAY_MS.least, wantedMs)))

  const stopsUs = [fromUs, toUs, ...beatsUs]
  const midwayUs = flights.map((flight) => usAt((shareAt(flight.fromUs) + shareAt(flight.toUs)) / 2))
  const evenUs = isDense ? range(EVEN_STEPS).map((step) => usAt(step / EVEN_STEPS)) : []
  for (const atUs of [...turnsUs, ...midwayUs, ...evenUs]) {
    if (stopsUs.every((stopUs) => Math.abs(shareAt(stopUs) - shareAt(atUs)) * playMs >= LEAST_STEP_MS))
      stopsUs.push(atUs)
  }
  return { stopsUs: [...new Set(stopsUs)].sort((one, other) => one - other), shareAt, usAt, playMs }
}
