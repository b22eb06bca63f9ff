import { groups, range, sum } from 'd3-array'
import { fill } from '../../../../scenario/text/phrase.ts'
import type { MessageKind } from '../../../../trace/events.ts'
import { laneColour } from '../../../theme/lane-colour.ts'
import { oncePer } from '../../../parts/look-ups.ts'
import { arrowOf } from './arrow.ts'
import { extentOf, touches } from '../scene/axis.ts'
import { bandLayer, combDashes, countingUp, sentTimesUs, topicsOf } from './band-layer.ts'
import { replyKindOf } from '../scene/bands.ts'
import { commandLabels } from './command-labels.ts'
import { densityLayer } from './density-layer.ts'
import {
  endOf,
  gistOf,
  messagesOf,
  pairUp,
  sharedTextOf,
  type Exchange,
  type Fold,
} from '../scene/exchanges.ts'
import type { LabelWish, Spot, Timing } from './labels.ts'
import { answerWords, requestWords, wordings } from '../scene/message-words.ts'
import { noteKnownUs } from './note-layers.ts'
import type { Period } from '../scene/periods.ts'
import { CHATTER_KINDS, decodeMessages, MAIN_KINDS, roundOf } from '../scene/scene.ts'
import {
  BESIDE_ROW_PX,
  RANK,
  spotsAround,
  TONE_COLOURS,
  type Arrow,
  type Flight,
  type Layer,
  type Sheet,
} from './sheet.ts'

const MOST_ARROWS = { main: 500, chatter: 1500 }
/** With no more exchanges than this on screen, each may have its text. */
export const MOST_TO_LABEL = 14
const MOST_OWN_TO_LABEL = 40
/** A label that takes more of the picture's width is too far from its arrow to be read as its own. */
const MOST_LABEL_SHARE = 0.75
const MOST_CROSSINGS = 2
const MOST_IN_BOLD = 24
const MOST_TIP_LINES = 4
const LEAST_PX_A_REPEAT = 14
const FOLD_LABEL_OVERHANG_PX = 90

/** A request is named once it has left, and what came of it is added once that is so for all its copies. */
export function timingOf(round: readonly Exchange[]): Timing {
  return {
    knownUs: Math.max(...round.map(endOf)),
    before: (text, cursorUs) => (cursorUs > round[0]!.request.atUs ? text.split(' → ')[0] : undefined),
  }
}

export function wishFor(sheet: Sheet, exchange: Exchange, arrow: Arrow, rank: number): LabelWish {
  const { rows, view } = sheet
  const y = rows.yOf(exchange.request.lane)
  const direction = Math.sign(arrow.y2 - arrow.y1)
  const along = (lineY: number): Spot[] => {
    const x = arrow.x1 + ((arrow.x2 - arrow.x1) * (lineY - arrow.y1)) / (arrow.y2 - arrow.y1)
    return spotsAround(x, [lineY]).slice(0, 2).reverse()
  }
  const behind = spotsAround(
    arrow.x1,
    [y - direction * BESIDE_ROW_PX, y - direction * (BESIDE_ROW_PX + 14)],
    -6,
  )
  const between = range(
    y + direction * BESIDE_ROW_PX,
    arrow.y2 - direction * 6,
    (direction * rows.pitchPx) / 3,
  )
  const beside = between.flatMap(along)
  const hasAnswer = exchange.answer?.fate === 'done' && exchange.request.kind !== 'control'
  const round = roundOf(sheet.scene.trace, exchange).map((each) => [each])
  const answered = hasAnswer ? answerWords(sheet, round) : undefined
  // A server's order reads best beside its arrow, and a client's command over the client's own lane, if that is free.
  const spots =
    !sheet.overlay && ['command', 'query'].includes(exchange.request.kind)
      ? [...behind, ...beside]
      : [...beside, ...behind]
  const asked = sheet.overlay?.requestWords(exchange.request) ?? requestWords(exchange.request, sheet.text)
  return {
    texts: wordings(asked, answered),
    marks: [arrow],
    face: 'code',
    colour: arrow.colour,
    rank,
    spots,
    roomPx: view.widthPx * MOST_LABEL_SHARE,
    mostCrossings: MOST_CROSSINGS,
    timing: timingOf(round.flat()),
  }
}

/** Where a story picks its own messages, the rest get words only in a zoom. With no story, every command does. */
function wishesFor(sheet: Sheet, flights: readonly Flight[]): LabelWish[] {
  if (sheet.figure) return sheet.figure.wishesFor(sheet, flights)
  // Nobody has picked the messages of a user's own code, so each that has room gets words.
  if (sheet.overlay)
    return flights.length > MOST_OWN_TO_LABEL
      ? []
      : flights
          .filter(({ arrow }) => arrow.weight !== 'faint' || sheet.view.isZoomed)
          .map(({ exchange, arrow }) => wishFor(sheet, exchange, arrow, RANK.minor))
  const hasStory = sheet.scene.featured.some(({ request }) => request.kind !== 'control')
  const isListed = ({ exchange }: Flight): boolean => !hasStory && exchange.request.kind === 'command'
  const hasRoom = flights.length <= MOST_TO_LABEL && (sheet.view.isZoomed || !hasStory)
  const others = hasRoom ? flights.filter((flight) => !isListed(flight)) : []
  return [
    ...commandLabels(sheet, flights.filter(isListed)),
    ...others.map(({ exchange, arrow }) => wishFor(sheet, exchange, arrow, RANK.minor)),
  ]
}

function exchangeLayer(
  sheet: Sheet,
  periods: readonly Period[],
  exchanges: readonly Exchange[],
  weightOf: (exchange: Exchange) => Arrow['weight'],
): Layer {
  const drawn = exchanges
    .map((exchange) => ({
      exchange,
      arrows: messagesOf(exchange).map((message) => arrowOf(sheet, periods, message, weightOf(exchange))),
    }))
    .filter(({ arrows }) => arrows.some(Boolean))
  const flights = drawn.flatMap(({ exchange, arrows: [arrow] }) => (arrow ? [{ exchange, arrow }] : []))
  return {
    arrows: drawn.flatMap(({ arrows }) => arrows).filter((arrow) => arrow !== undefined),
    wishes: wishesFor(sheet, flights),
  }
}

const requestIdsOf = oncePer((fold: Fold) => new Set(fold.series.flat().map(({ request }) => request.id)))

function featuredLayer(sheet: Sheet, periods: readonly Period[], folded: readonly Fold[]): Layer {
  const { annotations } = sheet.scene
  const notes = new Map(annotations.flatMap((note) => ('event' in note ? [[note.event, note] as const] : [])))
  const arrows: Arrow[] = []
  const wishes: LabelWish[] = []
  const said = new Set<string>()
  const shuns = folded.map((fold) => {
    const { left, right } = extentOf(sheet.view, fold)
    const y = sheet.rows.yOf(fold.lane)
    return { left: left + 8, right: right - 8, top: y - BESIDE_ROW_PX, bottom: y + BESIDE_ROW_PX }
  })
  const usualWeight = sheet.scene.featured.length > MOST_IN_BOLD ? 'plain' : 'featured'
  for (const exchange of sheet.scene.featured) {
    const isTold = messagesOf(exchange).some(({ id }) => sheet.scene.told.has(id))
    const isCounted = folded.some((fold) => requestIdsOf(fold).has(exchange.request.id))
    for (const message of messagesOf(exchange)) {
      const isAside =
        message === exchange.answer && !notes.has(message.id) && (!isTold || message.kind === 'control')
      const arrow = arrowOf(sheet, periods, message, isAside ? 'faint' : isTold ? 'featured' : usualWeight)
      if (!arrow) continue
      const tone = notes.get(message.id)?.tone ?? 'plain'
      const knownUs = noteKnownUs(sheet, tone, message.endUs, message.id)
      arrows.push(tone === 'plain' ? arrow : { ...arrow, tone: { colour: TONE_COLOURS[tone], knownUs } })
      if (message !== exchange.request || notes.has(message.id) || sheet.figure?.flagged.has(message.id))
        continue
      // One command sent to several nodes at once is written once.
      const saying = `${message.lane} ${message.atUs} ${gistOf(exchange)}`
      if (said.has(saying) || !isTold || isCounted) continue
      said.add(saying)
      wishes.push({ ...wishFor(sheet, exchange, arrow, RANK.command), shuns })
    }
  }
  return { arrows, wishes }
}

/** A series may be thousands long, and is worded again at every step of a zoom. */
const sharedRequestOf = oncePer((text: Sheet['text']) =>
  oncePer((series: readonly Exchange[]) =>
    sharedTextOf(series.map(({ request }) => requestWords(request, text))),
  ),
)
/** The typical command, and then its copies to other servers in the same stretch. */
const typicalRoundOf = oncePer(({ series, typical }: Fold) => {
  const [first, last] = [typical[0]!, typical.at(-1)!]
  const isCopy = (other: readonly Exchange[]): boolean =>
    other !== typical &&
    gistOf(other[0]!) === gistOf(first) &&
    other[0]!.request.atUs <= last.request.atUs &&
    other.at(-1)!.request.atUs >= first.request.atUs
  return first.request.kind === 'command' ? [typical, ...series.filter(isCopy)] : [typical]
})
const sentTimesOf = oncePer((fold: Fold) => sentTimesUs(fold.series.flat()))

function foldLayer(sheet: Sheet, fold: Fold): Layer {
  const { scene, view, rows, text } = sheet
  const { left, right } = extentOf(view, fold)
  const y = rows.yOf(fold.lane)
  const { isError } = replyKindOf(fold.typical[0]!)
  const colour = isError ? TONE_COLOURS.warning : laneColour(scene.trace, fold.lane)
  const describe = (series: readonly Exchange[], round: Fold['series'] = [series]): string[] =>
    wordings(sharedRequestOf(text)(series), answerWords(sheet, round)).map((what) =>
      fill(text.repeats, { count: series.length, what }),
    )
  const lines = groups(fold.series, (series) => describe(series)[1])
    .slice(0, MOST_TIP_LINES)
    .map(
      ([what, alike]) =>
        `${alike.map(([first]) => sheet.run.narrator.nameOf(first!.request.peer)).join(', ')}: ${what}`,
    )
  // A server's repeats run under its lane, which leaves the lane itself to its role.
  const isOfClient = scene.trace.data.lanes.some(({ name, kind }) => name === fold.lane && kind === 'client')
  const heights = isOfClient ? { top: y - 5, bottom: y + 5 } : { top: y + 11, bottom: y + 15 }
  const middle = (Math.max(0, left) + Math.min(view.widthPx, right)) / 2
  const lineYs = isOfClient ? [y - 14, y + 14, y - BESIDE_ROW_PX, y + BESIDE_ROW_PX] : [heights.bottom + 8]
  const spots = lineYs.flatMap((lineY): Spot[] => [
    { x: middle, y: lineY, align: 'middle' },
    { x: left + 4, y: lineY, align: 'start' },
    { x: right - 4, y: lineY, align: 'end' },
  ])
  const texts = [
    ...describe(fold.typical, typicalRoundOf(fold)),
    fill(text.repeats, { count: fold.typical.length, what: '' }).trim(),
  ]
  const topics = topicsOf(fold)
  return {
    bars: [
      {
        left,
        right,
        ...heights,
        look: 'comb',
        dashes: combDashes(view, sentTimesOf(fold), left, right),
        colour,
        tip: [text.zoomToUnfold, ...lines].join('\n'),
        topics,
        knownUs: isError ? endOf(fold.typical[0]!) : undefined,
      },
    ],
    wishes: [
      {
        texts,
        marks: [{ left, right, ...heights }],
        spots,
        staysClose: true,
        colour,
        face: 'code',
        rank: isOfClient ? RANK.fold : RANK.minor,
        roomPx: right - left + FOLD_LABEL_OVERHANG_PX,
        topics,
        timing: countingUp(fold.typical),
      },
    ],
  }
}

/** The exchanges of a fold that are on screen, once a zoom has given each of them room. */
function unfold({ view }: Sheet, fold: Fold): Exchange[] | undefined {
  if (!view.isZoomed) return undefined
  const visible = fold.series.map((series) =>
    series.filter(({ request, answer }) =>
      touches(view, { fromUs: request.atUs, toUs: (answer ?? request).endUs }),
    ),
  )
  const { left, right } = extentOf(view, fold)
  const hasRoom = visible.every(
    ({ length }) => length * LEAST_PX_A_REPEAT <= right - left + LEAST_PX_A_REPEAT,
  )
  return hasRoom ? visible.flat() : undefined
}

function exchangesOnScreen(
  { scene: { trace }, view }: Sheet,
  kinds: readonly MessageKind[],
  most: number,
): Exchange[] | undefined {
  const begunBy = (atUs: number): number => sum(kinds, (kind) => trace.countBegunBy(trace.ids(kind), atUs))
  if (begunBy(view.toUs) - begunBy(view.fromUs - 1) > most) return undefined
  const idLists = kinds.map((kind) => trace.idsDuring(kind, view.fromUs, view.toUs))
  return sum(idLists, ({ length }) => length) > most ? undefined : pairUp(decodeMessages(trace, idLists))
}

/** Messages as arrows where they can be told apart, and as folds or density where they cannot. */
export function messageLayers(sheet: Sheet, periods: readonly Period[]): Layer[] {
  const { scene, view, rows } = sheet
  const featured = new Set(scene.featured.flatMap(messagesOf).map(({ id }) => id))
  const rest = (exchanges: readonly Exchange[]): Exchange[] =>
    exchanges.filter(({ request }) => !featured.has(request.id))
  // Servers that call a dead peer again and again are chatter too.
  const isWanted = ({ request }: Exchange): boolean =>
    sheet.showsChatter || request.kind !== 'control' || request.fate === 'done'
  const folds = scene.folds
    .filter((fold) => touches(view, fold) && isWanted(fold.typical[0]!))
    .filter(({ lane, series }) => series.some(([first]) => rows.yOf(first!.request.peer) !== rows.yOf(lane)))
    .map((fold) => ({ fold, unfolded: unfold(sheet, fold) }))
  const main = scene.isDense
    ? exchangesOnScreen(sheet, MAIN_KINDS, MOST_ARROWS.main)
    : [...scene.singles.filter(isWanted), ...folds.flatMap(({ unfolded }) => unfolded ?? [])]
  const chatter = sheet.showsChatter ? exchangesOnScreen(sheet, CHATTER_KINDS, MOST_ARROWS.chatter) : []
  const quiet =
    (sheet.showsChatter &&
      sheet.overlay?.quiet.filter(({ request }) =>
        touches(view, { fromUs: request.atUs, toUs: request.endUs }),
      )) ||
    []
  const crowded = [...(main ? [] : MAIN_KINDS), ...(chatter ? [] : CHATTER_KINDS)]
  return [
    crowded.length > 0 ? densityLayer(sheet, crowded) : {},
    exchangeLayer(
      sheet,
      periods,
      rest([...(chatter ?? []), ...quiet.slice(0, MOST_ARROWS.chatter)]),
      () => 'faint',
    ),
    ...folds.map(({ fold, unfolded }) =>
      unfolded
        ? {}
        : (sheet.overlay?.foldLayer ?? (fold.track === undefined ? foldLayer : bandLayer))(sheet, fold),
    ),
    exchangeLayer(sheet, periods, rest(main ?? []), ({ request }) =>
      request.kind === 'control' ? 'faint' : 'plain',
    ),
    featuredLayer(
      sheet,
      periods,
      folds.flatMap(({ fold, unfolded }) => (unfolded ? [] : [fold])),
    ),
  ]
}
