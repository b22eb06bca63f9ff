import { groups, rollups } from 'd3-array'
import { fill } from '../../../../scenario/text/phrase.ts'
import { laneColour } from '../../../theme/lane-colour.ts'
import { pointAt } from '../../timeline/layers/geometry.ts'
import type { LabelWish } from '../../timeline/layers/labels.ts'
import {
  RANK,
  TONE_COLOURS,
  type Bar,
  type Glyph,
  type Layer,
  type Sheet,
} from '../../timeline/layers/sheet.ts'
import { extentOf, touches, type Stretch } from '../../timeline/scene/axis.ts'
import { endingWords } from '../describe.ts'
import { connectionsOf, isBroken, isToSentinel, type Connection } from '../lives.ts'
import { AT_PX, clusters, counted, ONE_LABEL_PX, piles, spotsAlong, tipOf, type Words } from './marks.ts'

const MOST_TRACKS = 3

export function connectionLayer(sheet: Sheet, client: string, words: Words): Layer {
  const { view, rows, run } = sheet
  const { trace } = run
  const own = connectionsOf(trace).filter(
    (each) => each.lane === client && rows.has(each.server) && touches(view, each),
  )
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

  const labelYs = [
    rows.yOf(client) + AT_PX.over,
    rows.yOf(client) + AT_PX.over - 8,
    ...(sheet.figure ? [rows.yOf(client) + AT_PX.under] : []),
  ]
  // A figure has no tips to explain the gap where a client gave up on one connection for another.
  const isGivenUp = ({ how, server, toUs }: Connection): boolean =>
    sheet.figure !== undefined &&
    how === 'left' &&
    !isToSentinel(trace, server) &&
    own.some(({ fromUs }) => fromUs >= toUs)
  const broken = own
    .filter((each) => (isBroken(each) || isGivenUp(each)) && each.toUs <= view.toUs)
    .map((each) => ({ ...each, atUs: each.toUs, x: view.xAt(each.toUs) }))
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
    cluster: (Connection & { x: number; atUs: number })[],
    texts: string[],
    colour: string,
    rank: number,
  ): LabelWish => ({
    texts: texts.map((each) => counted(cluster.length, each)),
    marks: piles(cluster).map(([first]) => pointAt(first!.x, yOf(first!))),
    spots: spotsAlong({ left: cluster[0]!.x, right: cluster.at(-1)!.x }, view.widthPx, labelYs),
    face: 'plain',
    timing: { knownUs: Math.max(...cluster.map(({ atUs }) => atUs)) },
    colour,
    rank,
  })
  const isOfOneServer = (cluster: readonly Connection[]): boolean =>
    cluster.every(({ server }) => server === cluster[0]!.server)
  const endings = groups(unexplained, ({ how }) => how!).flatMap(([how, alike]) =>
    clusters(alike, ONE_LABEL_PX).map((cluster) => {
      const brief = Object.hasOwn(words.briefEndings, how) ? words.briefEndings[how as 'reset'] : how
      const texts = isOfOneServer(cluster) ? [endingWords(cluster[0]!, words), brief] : [brief]
      return wishOf(cluster, texts, TONE_COLOURS.warning, how === 'left' ? RANK.state : RANK.aside)
    }),
  )
  const back = own
    .filter(({ isReconnect, openUs }) => isReconnect && openUs! >= view.fromUs && openUs! <= view.toUs)
    .map((each) => ({ ...each, atUs: each.openUs!, x: view.xAt(each.openUs!) }))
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
