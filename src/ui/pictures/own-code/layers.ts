import { groups, rollups } from 'd3-array'
import { EXITED, FAILED, NOTED, PRINTED } from '../../../own-code/facts.ts'
import { fill, formatMs } from '../../../scenario/text/phrase.ts'
import type { MessageEvent } from '../../../trace/events.ts'
import { isFact } from '../../../trace/fact.ts'
import { oncePer } from '../../parts/look-ups.ts'
import { decodeEscapes, legible } from '../../text/decode.ts'
import { laneColour } from '../../theme/lane-colour.ts'
import { combDashes, sentTimesUs } from '../timeline/layers/band-layer.ts'
import { pointAt, type Box } from '../timeline/layers/geometry.ts'
import type { LabelWish, Spot } from '../timeline/layers/labels.ts'
import {
  HALF_BAR_PX,
  RANK,
  shorten,
  spotsAround,
  TONE_COLOURS,
  type Bar,
  type Glyph,
  type Layer,
  type Sheet,
} from '../timeline/layers/sheet.ts'
import { formatExactUs } from '../timeline/layers/ticks.ts'
import { extentOf, touches, type Stretch, type Viewport } from '../timeline/scene/axis.ts'
import { sharedTextOf, type Fold } from '../timeline/scene/exchanges.ts'
import { endingWords } from './describe.ts'
import { connectionsOf, isBroken, isDeath, isToSentinel, turnsOf, type Connection } from './lives.ts'
import type { Period } from '../timeline/scene/periods.ts'
import { outcomeOf, overlapsOf, ownSceneOf } from './scene.ts'
import type { en } from './text.en.ts'

type Words = typeof en

/** From the middle of a client's row. Connections run over its holds, and commands hang under them, towards the servers. */
const AT_PX = { firstTrack: -13, track: -4, comb: 11, combEnd: 17, over: -27, under: 25 }
const MOST_TRACKS = 3
const MOST_TIP_LINES = 6
const MOST_TIP_LETTERS = 200
/** Marks nearer than this are drawn as one. */
const LEAST_APART_PX = 7
/** Marks nearer than this share a label. */
const ONE_LABEL_PX = 70

/** Runs of neighbours that are less than `gapPx` apart. */
function clusters<Item extends { x: number }>(items: readonly Item[], gapPx: number): Item[][] {
  const all: Item[][] = []
  for (const item of items) {
    if (item.x - (all.at(-1)?.at(-1)!.x ?? -Infinity) < gapPx) all.at(-1)!.push(item)
    else all.push([item])
  }
  return all
}

/** The items that would be drawn on each other. */
function piles<Item extends { x: number }>(items: readonly Item[]): Item[][] {
  return groups(items, ({ x }) => Math.round(x / LEAST_APART_PX)).map(([, pile]) => pile)
}

function tipOf(
  { run }: Sheet,
  lane: string,
  when: number | Stretch,
  lines: readonly string[],
  words: Words,
): string {
  const times = typeof when === 'number' ? [when] : [when.fromUs, when.toUs]
  const shown = lines.slice(0, MOST_TIP_LINES).map((line) => shorten(line, MOST_TIP_LETTERS))
  if (lines.length > shown.length) shown.push(fill(words.more, { count: lines.length - shown.length }))
  return [`${run.narrator.nameOf(lane)} · ${times.map(formatExactUs).join(' – ')}`, ...shown].join('\n')
}

function spotsAlong(
  { left, right }: Pick<Box, 'left' | 'right'>,
  widthPx: number,
  ys: readonly number[],
): Spot[] {
  const [from, to] = [Math.max(0, left), Math.min(widthPx, right)]
  return ys.flatMap((y): Spot[] => [
    { x: (from + to) / 2, y, align: 'middle' },
    { x: from, y, align: 'start' },
    { x: to, y, align: 'end' },
  ])
}

function counted(count: number, what: string): string {
  return count === 1 ? what : `${count}× ${what}`
}

/** A script's source or digest says nothing to a reader, and its first key does. */
export function requestWords({ command, key, text }: MessageEvent): string {
  return /^EVAL(SHA)?(_RO)?$/.test(command) ? `${command} ‹Lua› ${legible(key)}`.trim() : decodeEscapes(text)
}

// A fold may hold thousands of exchanges, and is drawn again at every step of a zoom.
const tallyOf = oncePer((fold: Fold) => ({
  timesUs: sentTimesUs(fold.series.flat()),
  kinds: fold.series
    .map((series) => ({
      count: series.length,
      peer: series[0]!.request.peer,
      command: shorten(series[0]!.request.command, 20),
      shared: sharedTextOf(series.map(({ request }) => requestWords(request))),
      outcome: outcomeOf(series[0]!),
    }))
    .sort((one, other) => other.count - one.count),
}))

export function foldLayer(sheet: Sheet, fold: Fold, words: Words): Layer {
  const { view, rows, text, run } = sheet
  const { timesUs, kinds } = tallyOf(fold)
  const { left, right } = extentOf(view, fold)
  const y = rows.yOf(fold.lane)
  const say = ({ count, outcome }: (typeof kinds)[number], what: string): string =>
    counted(count, what || words.pushed) +
    (outcome === 'ok' ? '' : ` → ${outcome === 'lost' ? text.noAnswer : outcome}`)
  const [first] = kinds
  const colour = first!.outcome === 'ok' ? laneColour(run.trace, fold.lane) : TONE_COLOURS.warning
  const total = fill(words.mixed, { count: timesUs.length })
  const texts =
    kinds.length === 1
      ? [say(first!, shorten(first!.shared, 36)), say(first!, first!.command), `${first!.count}×`]
      : [
          ...(kinds.length === 2 ? [kinds.map((kind) => say(kind, kind.command)).join(', ')] : []),
          `${total}: ${say(first!, first!.command)}, …`,
          total,
          `${timesUs.length}×`,
        ]
  const lines = kinds.map((kind) => `${kind.peer}: ${say(kind, shorten(kind.shared, 60))}`)
  const comb: Bar = {
    left,
    right,
    top: y + AT_PX.comb,
    bottom: y + AT_PX.combEnd,
    look: 'comb',
    dashes: combDashes(view, timesUs, left, right),
    colour,
    tip: `${tipOf(sheet, fold.lane, fold, lines, words)}\n${text.zoomForArrows}`,
  }
  const spots = spotsAlong(comb, view.widthPx, [y + AT_PX.under])
  return {
    bars: [comb],
    wishes: [
      {
        texts,
        marks: [comb],
        spots,
        colour,
        face: 'code',
        rank: RANK.fold,
        staysClose: true,
        roomPx: right - left + 50,
      },
    ],
  }
}

function connectionLayer(sheet: Sheet, client: string, words: Words): Layer {
  const { view, rows, run } = sheet
  const { trace } = run
  const own = connectionsOf(trace).filter((each) => each.lane === client && touches(view, each))
  const yOf = ({ track }: Connection): number =>
    rows.yOf(client) + AT_PX.firstTrack + AT_PX.track * Math.min(track, MOST_TRACKS - 1)
  const hue = laneColour(trace, client)
  const drawn = new Set<string>()
  const bars = own.flatMap((connection): Bar[] => {
    const { server, fromUs, openUs, toUs, how } = connection
    const y = yOf(connection)
    // A client may dial thousands of times within one pixel.
    const place = [y, ...Object.values(extentOf(view, connection)).map(Math.round)].join()
    if (drawn.has(place)) return []
    drawn.add(place)
    const common = { top: y - 1, bottom: y + 1, colour: isToSentinel(trace, server) ? 'var(--server)' : hue }
    const ending = how === undefined || how === 'died' ? [] : [endingWords(connection, words)]
    const part = (stretch: Stretch, look: Bar['look'], lines: string[]): Bar[] =>
      touches(view, stretch)
        ? [{ ...common, ...extentOf(view, stretch), look, tip: tipOf(sheet, client, stretch, lines, words) }]
        : []
    return [
      ...part({ fromUs, toUs: openUs ?? toUs }, 'dotted', [fill(words.dials, { server })]),
      ...(openUs === undefined
        ? []
        : part({ fromUs: openUs, toUs }, 'strip', [fill(words.connection, { server }), ...ending])),
    ]
  })

  const labelYs = [rows.yOf(client) + AT_PX.over, rows.yOf(client) + AT_PX.over - 8]
  const broken = own
    .filter((each) => isBroken(each) && each.toUs <= view.toUs)
    .map((each) => ({ ...each, x: view.xAt(each.toUs) }))
    .sort((one, other) => one.x - other.x)
  const glyphs = piles(broken).map((pile): Glyph => {
    const lines = rollups(
      pile,
      ({ length }) => length,
      (each) => endingWords(each, words),
    )
    const tip = tipOf(
      sheet,
      client,
      pile[0]!.toUs,
      lines.map(([what, count]) => counted(count, what)),
      words,
    )
    return { shape: 'break', x: pile[0]!.x, y: yOf(pile[0]!), colour: TONE_COLOURS.warning, tip }
  })
  // A reset that was asked for has its own mark and words.
  const resetsUs = trace
    .all('fault', client)
    .flatMap(({ atUs, detail }) => (detail.kind === 'reset' ? atUs : []))
  const unexplained = broken.filter(
    ({ x, how }) =>
      how !== 'reset' || resetsUs.every((atUs) => Math.abs(view.xAt(atUs) - x) > ONE_LABEL_PX / 2),
  )
  const wishOf = (
    cluster: (Connection & { x: number })[],
    texts: string[],
    colour: string,
    rank: number,
  ): LabelWish => ({
    texts: texts.map((each) => counted(cluster.length, each)),
    marks: piles(cluster).map(([first]) => pointAt(first!.x, yOf(first!))),
    spots: spotsAlong({ left: cluster[0]!.x, right: cluster.at(-1)!.x }, view.widthPx, labelYs),
    face: 'plain',
    colour,
    rank,
  })
  const isOfOneServer = (cluster: readonly Connection[]): boolean =>
    cluster.every(({ server }) => server === cluster[0]!.server)
  const endings = groups(unexplained, ({ how }) => how!).flatMap(([how, alike]) =>
    clusters(alike, ONE_LABEL_PX).map((cluster) => {
      const brief = Object.hasOwn(words.briefEndings, how) ? words.briefEndings[how as 'reset'] : how
      const texts = isOfOneServer(cluster) ? [endingWords(cluster[0]!, words), brief] : [brief]
      return wishOf(cluster, texts, TONE_COLOURS.warning, RANK.aside)
    }),
  )
  const back = own
    .filter(({ isReconnect, openUs }) => isReconnect && openUs! >= view.fromUs && openUs! <= view.toUs)
    .map((each) => ({ ...each, x: view.xAt(each.openUs!) }))
  const returns = clusters(back, ONE_LABEL_PX).map((cluster) => {
    const texts = words.reconnects.slice(isOfOneServer(cluster) ? 0 : 1)
    return wishOf(
      cluster,
      texts.map((each) => fill(each, { server: cluster[0]!.server })),
      hue,
      RANK.milestone,
    )
  })
  return { bars, glyphs, wishes: [...returns, ...endings] }
}

/** Notes and console output. */
function remarkLayers(sheet: Sheet, words: Words): Layer[] {
  const { view, rows, run } = sheet
  const { trace, judgement } = run
  const annotated = new Set(judgement.annotations.flatMap((note) => ('event' in note ? note.event : [])))
  const remarks = [
    ...trace.facts(NOTED).map(({ id, lane, atUs, detail: { label, value } }) => ({
      id,
      lane,
      atUs,
      shape: 'dot' as const,
      gist: label,
      said: value === undefined ? label : `${label} ${value}`,
    })),
    ...trace.facts(PRINTED).map(({ id, lane, atUs, detail: { text } }) => ({
      id,
      lane,
      atUs,
      shape: 'square' as const,
      gist: text,
      said: text,
    })),
  ].filter(({ id, atUs }) => atUs >= view.fromUs && atUs <= view.toUs && !annotated.has(id))
  return groups(remarks, ({ shape, lane }) => `${shape} ${lane}`).map(([, alike]): Layer => {
    const { shape, lane } = alike[0]!
    const placed = alike.map((each) => ({ ...each, x: view.xAt(each.atUs) }))
    const y = rows.yOf(lane)
    const colour = shape === 'dot' ? laneColour(trace, lane) : 'var(--muted)'
    const line = (said: string, most: number): string =>
      shorten(
        said
          .slice(0, 2 * most)
          .trim()
          .replace(/\s+/g, ' '),
        most,
      )
    return {
      glyphs: piles(placed).map((pile) => ({
        shape,
        x: pile[0]!.x,
        y,
        colour,
        tip: tipOf(
          sheet,
          lane,
          pile[0]!.atUs,
          pile.map(({ said }) => said),
          words,
        ),
      })),
      wishes: clusters(placed, ONE_LABEL_PX).map((cluster): LabelWish => {
        const [first, last] = [cluster[0]!, cluster.at(-1)!]
        const kinds = rollups(
          cluster,
          ({ length }) => length,
          ({ gist }) => gist,
        )
        const total = fill(shape === 'dot' ? words.notes : words.lines, { count: cluster.length })
        const texts =
          cluster.length === 1
            ? [line(first.said, 40), line(first.gist, 18)]
            : [
                ...(kinds.length <= 3
                  ? [kinds.map(([gist, count]) => counted(count, line(gist, 24))).join(', ')]
                  : []),
                total,
              ]
        const beside: Spot[] = [
          { x: last.x + 8, y, align: 'start' },
          { x: first.x - 8, y, align: 'end' },
        ]
        return {
          texts,
          marks: piles(cluster).map(([one]) => pointAt(one!.x, y)),
          spots: [
            ...beside,
            ...spotsAlong({ left: first.x, right: last.x }, view.widthPx, [y + AT_PX.over, y + AT_PX.under]),
          ],
          face: shape === 'dot' ? 'plain' : 'code',
          colour,
          rank: shape === 'dot' ? RANK.fold : RANK.minor,
        }
      }),
    }
  })
}

/** A shorter silence before the time was up is no sign of anything. */
const LEAST_SILENCE_US = 1_000_000

function processLayers(sheet: Sheet, words: Words): Layer[] {
  const { view, rows, run } = sheet
  const { trace, judgement } = run
  const turns = turnsOf(trace)
  const marked = new Set([
    ...(judgement.violations[0]?.events ?? []),
    ...judgement.annotations.flatMap((note) => ('event' in note ? note.event : [])),
  ])
  return turns.flatMap((turn): Layer[] => {
    const { id, lane, atUs, kind } = turn
    if (kind === 'crashed' || (kind === 'started' && atUs === 0)) return []
    const [x, y] = [view.xAt(atUs), rows.yOf(lane)]
    const layers: Layer[] = []
    if (isDeath(turn)) {
      const toUs =
        turns.find((next) => next.lane === lane && next.id > id && next.kind === 'restarted')?.atUs ??
        trace.data.endUs
      const dead = { fromUs: atUs, toUs }
      const tip = tipOf(sheet, lane, dead, [words.ended], words)
      if (toUs > atUs && touches(view, dead))
        layers.push({
          bars: [
            {
              ...extentOf(view, dead),
              top: y - 6,
              bottom: y + 6,
              look: 'hatched',
              colour: 'var(--fault)',
              tip,
            },
          ],
        })
    }
    if (kind === 'overdue') {
      const lastUs = Math.max(
        ...(['command', 'lookup'] as const).map((each) => trace.latest(each, lane, atUs)?.atUs ?? 0),
      )
      const silence = { fromUs: lastUs, toUs: atUs }
      const texts = words.silent.map((each) => fill(each, { forMs: (atUs - lastUs) / 1000 }))
      const colour = TONE_COLOURS.warning
      const tip = tipOf(sheet, lane, silence, texts.slice(0, 1), words)
      const bar: Bar = {
        ...extentOf(view, silence),
        top: y + AT_PX.comb + 2,
        bottom: y + AT_PX.comb + 4,
        look: 'dotted',
        colour,
        tip,
      }
      const spots = spotsAlong(bar, view.widthPx, [y + AT_PX.under])
      if (atUs - lastUs >= LEAST_SILENCE_US && touches(view, silence))
        layers.push({
          bars: [bar],
          wishes: [{ texts, marks: [bar], spots, colour, face: 'strong', rank: RANK.state }],
        })
    }
    if (marked.has(id) || atUs < view.fromUs || atUs > view.toUs) return layers
    const event = trace.event(id)
    const said = fill(words.turns[kind], { code: isFact(event, EXITED) ? String(event.detail.code) : '' })
    const isTrouble = kind === 'failed' || kind === 'overdue'
    const colour = isTrouble ? TONE_COLOURS.warning : laneColour(trace, lane)
    const tip = tipOf(
      sheet,
      lane,
      atUs,
      [said, ...(isFact(event, FAILED) ? [event.detail.message] : [])],
      words,
    )
    const spots = [
      ...spotsAround(x, [y], 9).slice(0, 2),
      ...spotsAround(x, [y + AT_PX.over, y + AT_PX.under], 0).reverse(),
    ]
    const rank = kind === 'returned' || kind === 'started' ? RANK.minor : RANK.state
    return [
      ...layers,
      {
        glyphs: [{ shape: isTrouble ? 'violation' : 'diamond', x, y, colour, tip }],
        wishes: [
          {
            texts: [said],
            marks: [pointAt(x, y)],
            spots,
            colour,
            face: isTrouble ? 'strong' : 'plain',
            rank,
          },
        ],
      },
    ]
  })
}

const MOST_HOLDS_AS_BARS = 12
const LEAST_BAR_PX = 20

/** Where there are many holds, the narrow ones are only strokes. One bar over them would seem to overlap another client's. */
export function holdsOn(view: Viewport, holds: readonly Period[]): { wide: Period[]; narrow: Period[] } {
  const shown = holds.filter((hold) => touches(view, hold))
  const isWide = ({ fromUs, toUs }: Period): boolean =>
    shown.length <= MOST_HOLDS_AS_BARS || view.xAt(toUs) - view.xAt(fromUs) >= LEAST_BAR_PX
  return { wide: shown.filter(isWide), narrow: shown.filter((hold) => !isWide(hold)) }
}

function narrowHoldLayers(sheet: Sheet, words: Words): Layer[] {
  const { view, rows, run } = sheet
  const { narrow } = holdsOn(view, ownSceneOf(run).holds)
  const placed = narrow.map((hold) => ({ ...hold, x: view.xAt(hold.fromUs) }))
  return groups(placed, ({ lane }) => lane).flatMap(([lane, own]) =>
    clusters(own, ONE_LABEL_PX).map((cluster): Layer => {
      const y = rows.yOf(lane)
      const colour = laneColour(run.trace, lane)
      const bars = piles(cluster).map((pile): Bar => {
        const lines = pile.map(
          ({ values, fromUs, toUs }) => `${values!.name} (${formatMs((toUs - fromUs) / 1000)})`,
        )
        const tip = tipOf(sheet, lane, pile[0]!.fromUs, lines, words)
        return {
          ...extentOf(view, pile[0]!),
          top: y - HALF_BAR_PX,
          bottom: y + HALF_BAR_PX,
          look: 'solid',
          colour,
          tip,
        }
      })
      const names = new Set(cluster.map(({ values }) => String(values!.name)))
      const texts = [
        ...(names.size === 1 ? [counted(cluster.length, [...names][0]!)] : []),
        fill(words.holds, { count: cluster.length }),
      ]
      const box = { ...bars[0]!, right: bars.at(-1)!.right, top: y + AT_PX.firstTrack }
      const spots = spotsAlong(box, view.widthPx, [y + AT_PX.over + 3])
      return {
        bars,
        wishes: [{ texts, marks: [box], spots, colour, face: 'strong', rank: RANK.fold, staysClose: true }],
      }
    }),
  )
}

const MOST_OVERLAPS = 50

function overlapLayer(sheet: Sheet, words: Words): Layer {
  const { view, rows, run } = sheet
  if (run.judgement.annotations.some((note) => !('event' in note) && note.tone === 'violation')) return {}
  const colour = TONE_COLOURS.violation
  const shown = overlapsOf(run)
    .filter((each) => touches(view, each))
    .slice(0, MOST_OVERLAPS)
  const marks = shown.map((overlap) => {
    const ys = overlap.lanes.map(rows.yOf)
    const texts = words.overlap.map((each) =>
      fill(each, { name: shorten(overlap.name, 24), forMs: (overlap.toUs - overlap.fromUs) / 1000 }),
    )
    const bar: Bar = {
      ...extentOf(view, overlap),
      top: Math.min(...ys) - HALF_BAR_PX,
      bottom: Math.max(...ys) + HALF_BAR_PX,
      look: 'band',
      colour,
      tip: texts[0]!,
    }
    const spots = spotsAlong(bar, view.widthPx, [(bar.top + bar.bottom) / 2, bar.top - 20, bar.bottom + 18])
    return {
      bar,
      wish: { texts, marks: [bar], spots, colour, face: 'strong', rank: RANK.violation } as const,
    }
  })
  return { bars: marks.map(({ bar }) => bar), wishes: marks.slice(0, 1).map(({ wish }) => wish) }
}

/** What the clients' processes did, beside their commands. */
export function ownLayers(sheet: Sheet, words: Words): Layer[] {
  const clients = sheet.run.trace.data.lanes.filter(({ kind }) => kind === 'client')
  return [
    overlapLayer(sheet, words),
    ...clients.map(({ name }) => connectionLayer(sheet, name, words)),
    ...narrowHoldLayers(sheet, words),
    ...remarkLayers(sheet, words),
    ...processLayers(sheet, words),
  ]
}
