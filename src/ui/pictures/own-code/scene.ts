import { greatest, groups, pairs, sum } from 'd3-array'
import { exchangesOf } from '../../../own-code/exchanges.ts'
import { NOTED, PRINTED } from '../../../own-code/facts.ts'
import type { Judgement } from '../../../scenario/judge.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { countUpTo, oncePer } from '../../parts/look-ups.ts'
import type { RunView } from '../../run-view.ts'
import { shorten } from '../timeline/layers/sheet.ts'
import { buildAxis, type Anchor, type Stretch } from '../timeline/scene/axis.ts'
import { replyKindOf } from '../timeline/scene/bands.ts'
import { LEAST_REPEATS, messagesOf, pairUp, type Exchange, type Fold } from '../timeline/scene/exchanges.ts'
import { milestonesOf } from '../timeline/scene/milestones.ts'
import {
  clusterDownPeriods,
  conditionPeriods,
  faultPeriods,
  rolePeriods,
  type Period,
} from '../timeline/scene/periods.ts'
import {
  decodeMessages,
  exchangesBehind,
  MAIN_KINDS,
  MOST_MESSAGES_TO_FOLD,
  type Scene,
} from '../timeline/scene/scene.ts'
import { connectionsOf, isBroken, isToSentinel, turnsOf } from './lives.ts'

export interface OwnScene extends Scene {
  readonly quiet: readonly Exchange[]
  readonly holds: readonly Period[]
}

/** What clients send to set a connection up, or to keep it alive. */
const HOUSEKEEPING = new Set('AUTH CLIENT CLUSTER COMMAND HELLO INFO PING READONLY SELECT'.split(' '))
const BLOCKS = /^(B[LRZ]|XREAD)/
const LOADS_SCRIPT = /^(EVAL|EVAL_RO|SCRIPT)$/
/** With no more than these, each is worth its own place on the axis. */
const FEW = { commands: 10, holds: 8, remarks: 8, breaks: 12, copies: 12, told: 24, turns: 40 }
const MOST_NAME_LETTERS = 60
const MOST_UNREPEATED = 3
const MOST_LOST_COPIES = 4
const ROOM = { violation: 9, fold: 7, hold: 4, outage: 4, milestone: 2.4, told: 2.2, single: 0.6 }

/** The first and the last few. */
function ends<Item>(items: readonly Item[], most: number): readonly Item[] {
  return items.length <= most ? items : [...items.slice(0, most / 2), ...items.slice(-most / 2)]
}

/** A message that a server pushed belongs to the client that got it. */
function clientOf({ request }: Exchange): string {
  return request.reply === '' ? request.lane : request.peer
}

function foldOf(lane: string, series: Exchange[][]): Fold {
  const fromUs = Math.min(...series.map(([first]) => first!.request.atUs))
  const toUs = Math.max(...series.map((each) => each.at(-1)!.request.atUs))
  return { lane, fromUs, toUs, series, typical: greatest(series, ({ length }) => length)! }
}

/** What a client sent between two landmarks is one fold, but for the few commands that stand out from it. */
function foldClient(
  trace: Trace,
  lane: string,
  exchanges: readonly Exchange[],
  landmarksUs: readonly number[],
): { singles: Exchange[]; folds: Fold[] } {
  const isUsers = ([first]: Exchange[]): boolean =>
    exchangesOf(trace).get(first!.request.id)?.place !== undefined
  const singles: Exchange[] = []
  const folds: Fold[] = []
  for (const [, part] of groups(exchanges, ({ request }) => countUpTo(landmarksUs, request.atUs))) {
    const series = groups(part, (each) =>
      [each.request.peer, each.request.command, each.request.reply || outcomeOf(each)].join(' '),
    ).map(([, alike]) => alike)
    const rare = series.filter(({ length }) => length < LEAST_REPEATS)
    const troubled = rare.filter(([first]) => outcomeOf(first!) !== 'ok').slice(0, MOST_UNREPEATED)
    const asked = rare.filter(isUsers)
    const hasRoom = sum(asked, ({ length }) => length) <= MOST_UNREPEATED
    // What a busy library sends of its own accord is folded, however rare.
    const apart =
      exchanges.length <= FEW.commands ? rare : [...new Set([...troubled, ...(hasRoom ? asked : [])])]
    const folded = series.filter((each) => !apart.includes(each))
    singles.push(...apart.flat())
    if (sum(folded, ({ length }) => length) > 1) folds.push(foldOf(lane, folded))
    else singles.push(...folded.flat())
  }
  return { singles, folds }
}

/** An error's code, `lost`, or `ok` for any other answer. */
export function outcomeOf(exchange: Exchange): string {
  const { request, answer } = exchange
  // A pushed message has no answer, and a worker's blocking read is always waiting for one.
  const isWaiting = BLOCKS.test(request.command) && request.fate !== 'lost' && answer === undefined
  if (request.reply !== '' || isWaiting) return 'ok'
  const { name, isError } = replyKindOf(exchange)
  return isError || name === 'lost' ? name : 'ok'
}

function holdOf({ lane, atUs, endUs, detail: { name } }: DetailEvent<'span'>): Period {
  return { kind: 'span', lane, fromUs: atUs, toUs: endUs, values: { name: shorten(name, MOST_NAME_LETTERS) } }
}

function buildScene(trace: Trace, judgement: Judgement): OwnScene {
  const idLists = MAIN_KINDS.map((kind) => trace.ids(kind))
  const isDense = sum(idLists, ({ length }) => length) > MOST_MESSAGES_TO_FOLD
  const exchanges = isDense ? [] : pairUp(decodeMessages(trace, idLists))
  const [violation] = judgement.violations
  const evidence = (violation?.events ?? []).map((id) => trace.event(id))

  const spans = trace.all('span')
  const keyHolds = (
    spans.length <= FEW.holds ? spans : evidence.filter((event) => event.kind === 'span')
  ).map(holdOf)
  const turns = ends(turnsOf(trace), FEW.turns)
  const connections = connectionsOf(trace).filter(
    ({ server, openUs }) => openUs !== undefined && !isToSentinel(trace, server),
  )
  const breaks = ends(connections.filter(isBroken), FEW.breaks)
  const reconnects = ends(
    connections.filter(({ isReconnect }) => isReconnect),
    FEW.breaks,
  )

  const commands = exchanges.filter(({ request }) => request.kind === 'command')
  const lastLoads = new Map(
    commands
      .filter(({ request }) => LOADS_SCRIPT.test(request.command))
      .map(({ request }) => [request.lane, request.id]),
  )
  // A library tries a script by its digest, and then sends the source. If it never does, that is news.
  const isRoutine = (each: Exchange): boolean =>
    outcomeOf(each) === 'NOSCRIPT'
      ? each.request.id < (lastLoads.get(each.request.lane) ?? 0)
      : HOUSEKEEPING.has(each.request.command) && each.answer?.fate === 'done'
  const work = commands.filter((each) => !isRoutine(each))
  // The last thing that a client sent before it failed or took a hold is most often why it did.
  const leadUps = evidence.flatMap(
    ({ id, lane }) =>
      work.findLast(({ request }) => request.lane === lane && request.id < id)?.request.id ?? [],
  )
  const named = [
    ...judgement.story.flatMap(({ events }) => events),
    ...judgement.annotations.flatMap((note) => ('event' in note ? [note.event] : [])),
  ].filter((id) => trace.event(id).kind !== 'fact')
  const featured = ends(exchangesBehind(trace, [...named, ...leadUps]), FEW.told)
  const featuredIds = new Set(featured.map(({ request }) => request.id))

  const folded = groups(work, clientOf).map(([lane, own]) => {
    const isOwn = (each: { lane: string }): boolean => each.lane === lane
    const landmarksUs = [
      ...keyHolds.filter(isOwn).flatMap(({ fromUs, toUs }) => [fromUs, toUs]),
      ...breaks.filter(isOwn).map(({ toUs }) => toUs),
      ...turns
        .filter(isOwn)
        .filter(({ kind }) => kind !== 'returned')
        .map(({ atUs }) => atUs),
      ...trace
        .all('fault', lane)
        .filter(({ detail }) => detail.kind === 'pause')
        .map(({ endUs }) => endUs),
      ...featured
        .map(({ request }) => request)
        .filter(isOwn)
        .map(({ atUs }) => atUs),
    ].sort((one, other) => one - other)
    return foldClient(
      trace,
      lane,
      own.filter(({ request }) => !featuredIds.has(request.id)),
      landmarksUs,
    )
  })
  const sent = folded.flatMap(({ singles }) => singles)
  const folds = folded.flatMap((each) => each.folds)

  const ofServers = exchanges.filter(({ request }) => request.kind !== 'command')
  const copies = ofServers.filter(({ request }) => request.kind === 'replication')
  const shownCopies = new Set(
    copies.length <= FEW.copies
      ? copies
      : ends(
          copies.filter(({ request }) => request.fate === 'lost'),
          MOST_LOST_COPIES,
        ),
  )

  const milestones = milestonesOf(trace)
  const periods = [faultPeriods, rolePeriods, clusterDownPeriods, conditionPeriods].flatMap((of) => of(trace))
  const remarks = [trace.facts(NOTED), trace.facts(PRINTED)].flatMap((facts) =>
    facts.length <= FEW.remarks ? facts.map(({ lane, atUs }) => ({ lane, atUs })) : [],
  )
  const withRoom = (stretches: readonly Stretch[], room: number): Anchor[] =>
    stretches.map(({ fromUs, toUs }) => ({ fromUs, toUs, room }))
  const flights = (some: readonly Exchange[]): Stretch[] =>
    some
      .flatMap(messagesOf)
      .filter(({ fate }) => fate !== 'open')
      .map(({ atUs, endUs }) => ({ fromUs: atUs, toUs: endUs }))
  const momentsUs = [
    ...[
      ...ends(judgement.story, FEW.turns),
      ...turns,
      ...milestones,
      ...judgement.violations.slice(0, 1),
    ].map(({ atUs }) => atUs),
    ...periods.flatMap(({ fromUs, toUs }) => [fromUs, toUs]),
    ...breaks.map(({ toUs }) => toUs),
    ...remarks.map(({ atUs }) => atUs),
  ]
  const outages = reconnects.flatMap(({ lane, openUs }) => {
    const broken = breaks.findLast((each) => each.lane === lane && each.toUs <= openUs!)
    return broken ? { lane, fromUs: broken.toUs, toUs: openUs!, room: ROOM.outage } : []
  })
  const anchors = [
    ...momentsUs.map((atUs) => ({ fromUs: atUs, toUs: atUs, room: 0 })),
    ...withRoom(
      judgement.annotations.flatMap((note) => ('event' in note ? [] : note)).slice(0, 1),
      ROOM.violation,
    ),
    ...withRoom(keyHolds, ROOM.hold),
    ...withRoom(folds, ROOM.fold),
    ...outages,
    ...pairs(milestones, (one, next) => ({ fromUs: one.atUs, toUs: next.atUs, room: ROOM.milestone })),
    ...withRoom(flights(featured), ROOM.told),
    ...withRoom(flights(ends(sent, 5 * FEW.told)), ROOM.single),
  ]
  return {
    trace,
    axis: buildAxis(isDense ? [] : anchors, trace.data.endUs),
    anchors,
    isDense,
    singles: [...sent, ...shownCopies],
    folds,
    featured,
    annotations: judgement.annotations,
    told: featuredIds,
    periods,
    milestones,
    momentsUs: anchors.flatMap(({ fromUs, toUs }) => [fromUs, toUs]),
    extras: [
      ...outages,
      ...[...turns, ...remarks, ...breaks.map(({ lane, toUs }) => ({ lane, atUs: toUs }))].map(
        ({ lane, atUs }) => ({ lane, fromUs: atUs, toUs: atUs, room: 0 }),
      ),
    ],
    quiet: [...commands.filter(isRoutine), ...ofServers.filter((each) => !shownCopies.has(each))],
    holds: spans.map(holdOf),
  }
}

const scenesOf = oncePer((trace: Trace) => oncePer((judgement: Judgement) => buildScene(trace, judgement)))

export function ownSceneOf({ trace, judgement }: Pick<RunView, 'trace' | 'judgement'>): OwnScene {
  return scenesOf(trace)(judgement)
}
