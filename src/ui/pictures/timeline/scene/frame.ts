import { groups as groupBy, pairs, sort, sum } from 'd3-array'
import type { Annotation } from '../../../../scenario/scenario.ts'
import type { DetailEvent, EventId, Lane } from '../../../../trace/events.ts'
import type { Trace } from '../../../../trace/trace.ts'
import { oncePer } from '../../../parts/look-ups.ts'
import type { Framing, RunView } from '../../../run-view.ts'
import { buildAxis, touches, type Anchor, type Axis, type Stretch } from './axis.ts'
import { endOf, gistOf, messagesOf, pairUp, type Exchange, type Fold } from './exchanges.ts'
import { keyPeriods, spanPeriods } from './periods.ts'
import { decodeMessages, exchangesBehind, MAIN_KINDS, type Scene } from './scene.ts'

/** The name of the row that the Sentinels share. */
export const SENTINELS = 'sentinels'

export interface FramedScene extends Scene, Stretch {
  /** The lanes of each row, from the top. */
  readonly groups: readonly (readonly Lane[])[]
}

/** A fold of no more exchanges than this is drawn one by one. */
const MOST_TO_UNFOLD = 5
/** So many exchanges that say the same share a label, and need less room. */
export const LEAST_ALIKE = 3
const MOST_TRIES = 8
const MOST_IN_DENSE_RUN = 200
const MOST_KEY_STRIPS = 8
const ROOM = {
  band: 11,
  fold: 9,
  hold: 5,
  milestone: 3.2,
  value: 3.2,
  told: 2.2,
  client: 1.7,
  again: 0.8,
  server: 0.5,
}

function groupsOf({ data: { lanes } }: Trace, named?: readonly string[]): Lane[][] {
  const names = named ?? lanes.map(({ name, kind }) => (kind === 'sentinel' ? SENTINELS : name))
  const rowOf = ({ name, kind }: Lane): string =>
    kind === 'sentinel' && !names.includes(name) ? SENTINELS : name
  return [...new Set(names)]
    .map((name) => lanes.filter((lane) => rowOf(lane) === name))
    .filter(({ length }) => length > 0)
}

/** Shares run from 0 to 1 over the stretch and go on beyond it, so that what crosses its edge keeps its slope. */
function axisOver({ fromUs, toUs }: Stretch, anchors: readonly Anchor[], endUs: number): Axis {
  const lastUs = Math.max(toUs, fromUs + 1)
  const whole = buildAxis([...anchors, { fromUs, toUs: lastUs, room: 0 }], Math.max(endUs, lastUs))
  const first = whole.shareAt(fromUs)
  const span = whole.shareAt(lastUs) - first
  return {
    ...whole,
    shareAt: (atUs) => (whole.shareAt(atUs) - first) / span,
    usAt: (share) => Math.max(fromUs, Math.min(toUs, whole.usAt(first + share * span))),
    compressed: whole.compressed.filter((gap) => gap.fromUs >= fromUs && gap.toUs <= toUs),
  }
}

export function isHandshake({ request: { kind, command } }: Exchange): boolean {
  return kind === 'control' && (command === 'PING' || command === 'REPLCONF')
}

function cutFold(fold: Fold, isShown: (exchange: Exchange) => boolean): Fold | undefined {
  const series = fold.series.map((each) => each.filter(isShown)).filter(({ length }) => length > 0)
  if (series.length === 0) return undefined
  const sample = fold.typical.find(isShown)
  return {
    ...fold,
    series,
    typical: series.find(([first]) => first === sample) ?? series[0]!,
    fromUs: Math.min(...series.map(([first]) => first!.request.atUs)),
    toUs: Math.max(...series.map((each) => each.at(-1)!.request.atUs)),
  }
}

/** A note on a write's copy to a hidden replica holds as well for a copy that fared alike. */
function onShownCopy(trace: Trace, note: Annotation, isShown: (exchange: Exchange) => boolean): Annotation {
  const copy = 'event' in note ? trace.event(note.event) : undefined
  if (copy?.kind !== 'replication' || isShown({ request: copy })) return note
  const twin = decodeMessages(trace, [trace.idsDuring(copy.kind, copy.atUs, copy.atUs, copy.lane)]).find(
    (request) =>
      request.atUs === copy.atUs &&
      request.text === copy.text &&
      request.fate === copy.fate &&
      isShown({ request }),
  )
  return twin ? { ...note, event: twin.id } : note
}

/** Tries that differ only in the number that they get back, such as a lock's TTL, are too many to label one by one. */
function foldRetries(
  exchanges: readonly Exchange[],
  featured: ReadonlySet<EventId>,
): { singles: Exchange[]; folds: Fold[] } {
  const kindOf = (each: Exchange): string | undefined =>
    each.request.kind === 'command' &&
    each.answer?.fate === 'done' &&
    each.answer.reply === 'integer' &&
    !featured.has(each.request.id)
      ? `${each.request.peer} ${gistOf(each)}`
      : undefined
  const runs: Exchange[][] = []
  const latest = new Map<string, Exchange[]>()
  for (const exchange of sort(exchanges, ({ request }) => request.id)) {
    const run = latest.get(exchange.request.lane)
    if (run && kindOf(exchange) && kindOf(exchange) === kindOf(run[0]!)) run.push(exchange)
    else {
      runs.push([exchange])
      latest.set(exchange.request.lane, runs.at(-1)!)
    }
  }
  return {
    singles: runs.filter(({ length }) => length <= MOST_TRIES).flat(),
    folds: runs
      .filter(({ length }) => length > MOST_TRIES)
      .map((run) => ({
        lane: run[0]!.request.lane,
        fromUs: run[0]!.request.atUs,
        toUs: run.at(-1)!.request.atUs,
        series: [run],
        typical: run,
      })),
  }
}

function buildFramed({ trace, judgement }: RunView, scene: Scene, framing: Framing): FramedScene {
  const { fromUs, toUs } = framing
  const groups = groupsOf(trace, framing.lanes)
  const rowOf = (lane: string): Lane[] | undefined =>
    groups.find((group) => group.some(({ name }) => name === lane))
  const isOn = (each: Stretch & { lane: string }): boolean => !!rowOf(each.lane) && touches(framing, each)
  // The next command often leaves in the very microsecond that the last reply arrives, and belongs to the next figure.
  const isShown = (exchange: Exchange): boolean => {
    const [from, to] = [rowOf(exchange.request.lane), rowOf(exchange.request.peer)]
    return !!from && !!to && from !== to && exchange.request.atUs < toUs && endOf(exchange) > fromUs
  }

  // A short stretch of a busy run can still be told message by message.
  const idLists = scene.isDense ? MAIN_KINDS.map((kind) => trace.idsDuring(kind, fromUs, toUs)) : []
  const isDense = sum(idLists, ({ length }) => length) > MOST_IN_DENSE_RUN
  const cut = scene.folds.flatMap((fold) => cutFold(fold, isShown) ?? [])
  const long = cut.filter(({ series }) => sum(series, ({ length }) => length) > MOST_TO_UNFOLD)
  const annotations = judgement.annotations.map((note) => onShownCopy(trace, note, isShown))
  const moved = annotations.flatMap((note) =>
    'event' in note && !judgement.annotations.includes(note) ? note.event : [],
  )
  const featured = [...scene.featured, ...exchangesBehind(trace, moved)].filter(isShown)
  const { singles, folds: retries } = foldRetries(
    [
      ...scene.singles,
      ...(isDense ? [] : pairUp(decodeMessages(trace, idLists))),
      ...cut.flatMap((fold) => (long.includes(fold) ? [] : fold.series.flat())),
    ].filter((each) => isShown(each) && !isHandshake(each)),
    new Set(featured.map(({ request }) => request.id)),
  )
  const folds = [...long, ...retries]
  const milestones = scene.milestones.filter(({ lane, atUs }) => isOn({ lane, fromUs: atUs, toUs: atUs }))

  // With few changes to show, a key is worth its strip even if it has no TTL.
  const keys = keyPeriods(trace, 'all').filter(isOn)
  const periods =
    keys.length > 0 && keys.length <= MOST_KEY_STRIPS
      ? [...scene.periods.filter(({ kind }) => kind !== 'key'), ...keys]
      : scene.periods

  const isClient = (lane: string): boolean => rowOf(lane)![0]!.kind === 'client'
  const spanIds = trace.idsDuring('span', fromUs, toUs).subarray(0, MOST_IN_DENSE_RUN)
  const spans = Array.from(spanIds).flatMap((id) =>
    spanPeriods(trace, trace.event(id) as DetailEvent<'span'>),
  )
  const within = (stretch: Stretch, room: number): Anchor => ({
    fromUs: Math.max(fromUs, stretch.fromUs),
    toUs: Math.min(toUs, stretch.toUs),
    room,
  })
  const notes = annotations.flatMap((note): Anchor[] => {
    if (!('event' in note))
      return note.lanes.some(rowOf) && touches(framing, note) ? [within(note, ROOM.band)] : []
    const { lane, atUs } = trace.event(note.event)
    const moment = { lane, fromUs: atUs, toUs: atUs, room: 0 }
    return isOn(moment) ? [moment] : []
  })
  const flights = (exchanges: readonly Exchange[], room: number): Anchor[] =>
    groupBy(exchanges, ({ request, answer }) =>
      [request.lane, request.peer, request.text, answer?.text].join(),
    ).flatMap(([, alike]) =>
      alike.flatMap(messagesOf).map(({ atUs, endUs }) => ({
        fromUs: atUs,
        toUs: endUs,
        room: alike.length < LEAST_ALIKE ? room : Math.min(room, ROOM.again),
      })),
    )
  const isOfClient = ({ request }: Exchange): boolean => isClient(request.lane) || isClient(request.peer)
  const marks = [
    ...periods.filter(isOn).map((period) => within(period, period.kind === 'key' ? ROOM.value : 0)),
    ...spans.filter(isOn).map((span) => within(span, ROOM.hold)),
    ...notes,
    ...(scene.extras ?? []).filter(isOn),
    ...milestones.map(({ atUs }) => ({ fromUs: atUs, toUs: atUs, room: 0 })),
    ...pairs(milestones, (one, next) => ({ fromUs: one.atUs, toUs: next.atUs, room: ROOM.milestone })),
    ...folds.filter(({ lane }) => isClient(lane)).map((fold) => ({ ...fold, room: ROOM.fold })),
  ]
  const copies = singles.filter(({ request }) => request.kind === 'replication')
  const anchors = [
    ...marks,
    ...flights(featured, ROOM.told),
    ...flights(singles.filter(isOfClient), ROOM.client),
    ...flights(copies, ROOM.server),
  ]
  return {
    ...scene,
    fromUs,
    toUs,
    groups,
    annotations,
    axis: axisOver(framing, isDense ? [] : anchors, trace.data.endUs),
    anchors,
    isDense,
    singles,
    folds,
    featured,
    periods,
    milestones,
    // A step never leaves a request without its reply.
    momentsUs: [
      ...marks.flatMap((mark) => [mark.fromUs, mark.toUs]),
      ...[...featured, ...singles.filter(isOfClient), ...copies].map(endOf),
    ].map((atUs) => {
      const cutShort = [...featured, ...singles].filter(
        (each) => isOfClient(each) && isBrief(each) && each.request.atUs < atUs,
      )
      return Math.max(atUs, ...cutShort.map(endOf))
    }),
  }
}

/** A command that takes longer is waiting for something, and the wait is part of the story. */
const MOST_BRIEF_US = 50_000

function isBrief(exchange: Exchange): boolean {
  return endOf(exchange) - exchange.request.atUs <= MOST_BRIEF_US
}

const framedOf = oncePer<Scene, Map<string, FramedScene>>(() => new Map())

/** What a figure shows of a scene. It is built once for each choice of lanes and stretch. */
export function frameScene(run: RunView, scene: Scene, framing: Framing): FramedScene {
  const built = framedOf(scene)
  const name = JSON.stringify([framing.lanes, framing.fromUs, framing.toUs])
  if (!built.has(name)) built.set(name, buildFramed(run, scene, framing))
  return built.get(name)!
}
