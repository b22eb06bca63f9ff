import { pairs, sum } from 'd3-array'
import type { Judgement } from '../../../../scenario/judge.ts'
import type { Annotation } from '../../../../scenario/scenario.ts'
import { scriptFacts, SENT } from '../../../../scenario/script/replies.ts'
import { NO_EVENT, type EventId, type MessageEvent, type MessageKind } from '../../../../trace/events.ts'
import { isMessage, type Trace } from '../../../../trace/trace.ts'
import type { RunView } from '../../../run-view.ts'
import { buildAxis, type Anchor, type Axis, type Stretch } from './axis.ts'
import { bandSteadyClients } from './bands.ts'
import { foldRepeats, gistOf, messagesOf, pairUp, type Exchange, type Fold } from './exchanges.ts'
import { milestonesOf, type LaneMilestone } from './milestones.ts'
import {
  clusterDownPeriods,
  conditionPeriods,
  faultPeriods,
  keyPeriods,
  rolePeriods,
  spanPeriods,
  waitPeriods,
  type Period,
} from './periods.ts'

export const MAIN_KINDS: readonly MessageKind[] = ['command', 'query', 'replication', 'control']
export const CHATTER_KINDS: readonly MessageKind[] = ['heartbeat', 'lookup']

/** What a run has to show, at any width and in any language. */
export interface Scene {
  readonly trace: Trace
  readonly axis: Axis
  /** What the axis makes room for, unless the scene is dense. */
  readonly anchors: readonly Anchor[]
  /** Too busy to tell message by message. The axis is then even, and there are no singles or folds. */
  readonly isDense: boolean
  readonly singles: readonly Exchange[]
  readonly folds: readonly Fold[]
  /** The exchanges that the story or an annotation names. They are drawn whatever else is folded or hidden. */
  readonly featured: readonly Exchange[]
  readonly annotations: readonly Annotation[]
  /** The events whose own text is worth a label. */
  readonly told: ReadonlySet<EventId>
  /** All but the programs' own spans, which may be many and are looked up for the stretch on screen. */
  readonly periods: readonly Period[]
  readonly milestones: readonly LaneMilestone[]
  /** The moments at which something visible happens, in no order. */
  readonly momentsUs: readonly number[]
  /** What an overlay draws on single lanes, for a figure's axis to make room for. */
  readonly extras?: readonly (Anchor & { readonly lane: string })[]
}

export const MOST_MESSAGES_TO_FOLD = 80_000
const MOST_SINGLES = 400
const MOST_AWAITED = 8
/** Commands that a client sends together are this close on real processes. */
const SAME_MOMENT_US = 500
const ROOM = { band: 16, fold: 9, milestone: 3.2, told: 1.7, client: 0.7, moment: 0 }

export function decodeMessages(trace: Trace, idLists: readonly Uint32Array[]): MessageEvent[] {
  return idLists
    .flatMap((ids) => Array.from(ids))
    .sort((one, other) => one - other)
    .map((id) => trace.event(id) as MessageEvent)
}

function exchangeAround(trace: Trace, message: MessageEvent): Exchange {
  if (message.cause >= 0) return { request: trace.event(message.cause) as MessageEvent, answer: message }
  const answer = trace.data.columns.cause.indexOf(message.id, message.id)
  return { request: message, answer: answer < 0 ? undefined : (trace.event(answer) as MessageEvent) }
}

/** A client's command together with its copies, if it went to several servers at once. */
export function roundOf(trace: Trace, exchange: Exchange): Exchange[] {
  const { kind, lane, peer, atUs } = exchange.request
  if (kind !== 'command') return [exchange]
  const answeredUs = exchange.answer?.endUs ?? Infinity
  const ids = trace.idsDuring(kind, atUs, Math.min(atUs + SAME_MOMENT_US, answeredUs - 1), lane)
  const copies = decodeMessages(trace, [ids])
    .filter((request) => request.atUs > atUs - SAME_MOMENT_US && request.peer !== peer)
    .filter((request) => request.cause === NO_EVENT && gistOf({ request }) === gistOf(exchange))
  return [exchange, ...copies.map((request) => exchangeAround(trace, request))]
}

/** A message itself, or the answer that a server sent as it reported a fact. */
function messageBehind(trace: Trace, id: EventId): MessageEvent | undefined {
  const event = trace.event(id)
  if (isMessage(event)) return event
  if (event.kind !== 'fact' || id + 1 === trace.length) return undefined
  const next = trace.event(id + 1)
  return isMessage(next) && next.cause >= 0 && next.lane === event.lane && next.atUs === event.atUs
    ? next
    : undefined
}

/** The orders whose arrival made a node the master. */
function promotionsIn(trace: Trace, periods: readonly Period[]): EventId[] {
  return periods
    .filter(({ kind }) => kind === 'master')
    .flatMap(({ lane, fromUs }) =>
      decodeMessages(trace, [trace.idsDuring('control', fromUs, fromUs)]).filter(
        ({ peer, endUs }) => peer === lane && endUs === fromUs,
      ),
    )
    .map(({ id }) => id)
}

/** The copies that a server sent, and saw arrive, while it kept a client waiting for its answer. */
function awaitedBy(trace: Trace, { request, answer }: Exchange): EventId[] {
  if (!answer || request.kind !== 'command') return []
  const ids = trace
    .idsDuring('replication', request.endUs, answer.atUs, request.peer)
    .subarray(0, MOST_AWAITED)
  return decodeMessages(trace, [ids])
    .filter(({ atUs, endUs, fate }) => atUs >= request.endUs && endUs <= answer.atUs && fate === 'done')
    .map(({ id }) => id)
}

export function exchangesBehind(trace: Trace, ids: readonly EventId[]): Exchange[] {
  const exchanges = ids
    .flatMap((id) => messageBehind(trace, id) ?? [])
    .map((message) => exchangeAround(trace, message))
  return [...new Map(exchanges.map((exchange) => [exchange.request.id, exchange])).values()]
}

/** A sender's spans and faults end its repeats, and a master's announcements end its stream of writes. */
function phaseOf(trace: Trace, { kind, lane, atUs }: MessageEvent): number {
  const turns = kind === 'replication' ? (['fault', 'log'] as const) : (['fault', 'span'] as const)
  return sum(turns, (turn) => trace.countBegunBy(trace.ids(turn, lane), atUs))
}

function foldIfSparse(trace: Trace): ReturnType<typeof foldRepeats> | undefined {
  const idLists = MAIN_KINDS.map((kind) => trace.ids(kind))
  if (sum(idLists, ({ length }) => length) > MOST_MESSAGES_TO_FOLD) return undefined
  // A script's commands each have a line to themselves, and a client with spans needs its lane for those.
  const isScript = scriptFacts(trace, SENT).length > 0
  const free = trace.data.lanes.filter(
    ({ name, kind }) => !isScript && kind === 'client' && trace.ids('span', name).length === 0,
  )
  const banded = bandSteadyClients(
    pairUp(decodeMessages(trace, idLists)),
    free.map(({ name }) => name),
  )
  const repeats = foldRepeats(banded.rest, (request) => phaseOf(trace, request))
  const folded = {
    singles: [...repeats.singles, ...banded.singles],
    folds: [...repeats.folds, ...banded.folds],
  }
  return folded.singles.length + folded.folds.length > MOST_SINGLES ? undefined : folded
}

function buildScene(trace: Trace, judgement: Judgement): Scene {
  const folded = foldIfSparse(trace)
  const { singles = [], folds = [] } = folded ?? {}

  const milestones = milestonesOf(trace)
  const states = [
    ...faultPeriods(trace),
    ...rolePeriods(trace),
    ...clusterDownPeriods(trace),
    ...conditionPeriods(trace),
    ...waitPeriods(trace),
  ]
  const told = [...judgement.story.flatMap(({ events }) => events), ...promotionsIn(trace, states)]
  const noted = judgement.annotations.flatMap((note) => ('event' in note ? [note.event] : []))
  // A fact of the story that has no note of its own is told by the query behind it.
  const queries = exchangesBehind(
    trace,
    told.filter((id) => !noted.includes(id) && trace.event(id).kind === 'fact'),
  )
  const awaited = exchangesBehind(trace, told).flatMap((exchange) => awaitedBy(trace, exchange))
  const featured = exchangesBehind(trace, [...told, ...noted, ...awaited])
  const spans =
    trace.ids('span').length > MOST_SINGLES
      ? []
      : trace.all('span').flatMap((span) => spanPeriods(trace, span))
  const kindOf = new Map(trace.data.lanes.map(({ name, kind }) => [name, kind]))
  const ofClients = singles.filter(({ request }) => kindOf.get(request.lane) === 'client')
  const ofWrites = singles.filter(({ request }) => request.kind === 'replication')

  const notes = judgement.annotations.map((note): Stretch => {
    if (!('event' in note)) return note
    const { atUs } = trace.event(note.event)
    return { fromUs: atUs, toUs: atUs }
  })
  const marksUs = [
    ...[...judgement.story, ...judgement.violations.slice(0, 1), ...milestones].map(({ atUs }) => atUs),
    ...[...states, ...spans, ...notes].flatMap(({ fromUs, toUs }) => [fromUs, toUs]),
  ]
  const flights = (exchanges: readonly Exchange[], room: number): Anchor[] =>
    exchanges.flatMap(messagesOf).map(({ atUs, endUs }) => ({ fromUs: atUs, toUs: endUs, room }))
  const anchors = [
    ...marksUs.map((atUs) => ({ fromUs: atUs, toUs: atUs, room: ROOM.moment })),
    ...flights(
      featured.filter((exchange) => messagesOf(exchange).some(({ id }) => told.includes(id))),
      ROOM.told,
    ),
    ...flights(featured, ROOM.client),
    ...notes
      .filter(({ fromUs, toUs }) => toUs > fromUs)
      .slice(0, 1)
      .map(({ fromUs, toUs }) => ({ fromUs, toUs, room: ROOM.band })),
    ...pairs(milestones, (one, next) => ({ fromUs: one.atUs, toUs: next.atUs, room: ROOM.milestone })),
    ...folds
      .filter(({ lane }) => kindOf.get(lane) === 'client')
      .map(({ fromUs, toUs }) => ({ fromUs, toUs, room: ROOM.fold })),
    ...flights(ofClients, ROOM.client),
  ]
  return {
    trace,
    axis: buildAxis(folded ? anchors : [], trace.data.endUs),
    anchors,
    isDense: !folded,
    singles,
    folds,
    featured,
    annotations: judgement.annotations,
    told: new Set([...told, ...queries.map(({ request }) => request.id)]),
    periods: [...states, ...keyPeriods(trace)],
    milestones,
    momentsUs: [...anchors, ...flights(ofWrites, 0)].flatMap(({ fromUs, toUs }) => [fromUs, toUs]),
  }
}

const scenes = new WeakMap<Judgement, Scene>()

/** Built once for a run, and shared by the picture, its pacing and its thumbnail. */
export function sceneOf({ trace, judgement }: Pick<RunView, 'trace' | 'judgement'>): Scene {
  if (scenes.get(judgement)?.trace !== trace) scenes.set(judgement, buildScene(trace, judgement))
  return scenes.get(judgement)!
}
