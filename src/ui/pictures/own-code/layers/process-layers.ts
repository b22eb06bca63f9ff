import { groups, rollups } from 'd3-array'
import { EXITED, FAILED, NOTED, PRINTED } from '../../../../own-code/facts.ts'
import { isUsersOwn } from '../../../../scenario/setup.ts'
import { fill } from '../../../../scenario/text/phrase.ts'
import { isFact } from '../../../../trace/fact.ts'
import { laneColour } from '../../../theme/lane-colour.ts'
import { pointAt } from '../../timeline/layers/geometry.ts'
import type { LabelWish, Spot } from '../../timeline/layers/labels.ts'
import {
  BESIDE_ROW_PX,
  RANK,
  shorten,
  spotsAround,
  TONE_COLOURS,
  type Bar,
  type Layer,
  type Sheet,
} from '../../timeline/layers/sheet.ts'
import { extentOf, touches } from '../../timeline/scene/axis.ts'
import { isDeath, turnsOf, worksOn } from '../lives.ts'
import { AT_PX, clusters, counted, ONE_LABEL_PX, piles, spotsAlong, tipOf, type Words } from './marks.ts'

/** Notes and console output. */
export function remarkLayers(sheet: Sheet, words: Words): Layer[] {
  const { view, rows, run } = sheet
  const { trace, judgement } = run
  const annotated = new Set(judgement.annotations.flatMap((note) => ('event' in note ? note.event : [])))
  // A scenario's page shows the program beside the picture, and a user's words stay as they are.
  const isWorded = sheet.figure && !isUsersOwn(run.setup)
  const nameOf = (label: string): string =>
    isWorded && Object.hasOwn(words.programNotes, label) ? words.programNotes[label]! : label
  const remarks = [
    ...trace.facts(PRINTED).map(({ id, lane, atUs, detail: { text } }) => ({
      id,
      lane,
      atUs,
      shape: 'square' as const,
      gist: text,
      said: text,
    })),
    // A note is drawn over output of the same moment.
    ...trace.facts(NOTED).map(({ id, lane, atUs, detail: { label, value } }) => ({
      id,
      lane,
      atUs,
      shape: 'dot' as const,
      gist: nameOf(label),
      said: value === undefined ? nameOf(label) : `${nameOf(label)} ${value}`,
    })),
  ].filter(
    ({ id, lane, atUs }) => rows.has(lane) && atUs >= view.fromUs && atUs <= view.toUs && !annotated.has(id),
  )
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
    const wordingsOf = (cluster: typeof placed): string[] => {
      if (cluster.length === 1) return [line(cluster[0]!.said, 40), line(cluster[0]!.gist, 18)]
      const kinds = rollups(
        cluster,
        ({ length }) => length,
        ({ gist }) => gist,
      )
      const listed =
        kinds.length <= 3 ? [kinds.map(([gist, count]) => counted(count, line(gist, 24))).join(', ')] : []
      // A bare count would puzzle a lesson's reader, who cannot zoom in on it.
      if (sheet.figure)
        return listed.flatMap((each) => [each, kinds.map(([gist]) => line(gist, 24)).join(', ')])
      return [...listed, fill(shape === 'dot' ? words.notes : words.lines, { count: cluster.length })]
    }
    // A figure compares what came before a fault with what came after.
    const parts = groups(
      placed,
      ({ atUs }) => sheet.figure && trace.countBegunBy(trace.ids('fault'), atUs),
    ).map(([, part]) => part)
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
      wishes: parts
        .flatMap((part) => clusters(part, ONE_LABEL_PX))
        .map((cluster): LabelWish => {
          const [first, last] = [cluster[0]!, cluster.at(-1)!]
          const texts = wordingsOf(cluster)
          const beside: Spot[] = [
            { x: last.x + 8, y, align: 'start' },
            { x: first.x - 8, y, align: 'end' },
          ]
          return {
            texts,
            // In a figure the words appear with the first, and tell of those so far.
            marks: piles(sheet.figure ? [first] : cluster).map(([one]) => pointAt(one!.x, y)),
            timing: {
              knownUs: last.atUs,
              before: (text, cursorUs) =>
                cursorUs < first.atUs
                  ? undefined
                  : wordingsOf(cluster.filter(({ atUs }) => atUs <= cursorUs))[texts.indexOf(text)],
            },
            spots: [
              ...beside,
              ...spotsAlong({ left: first.x, right: last.x }, view.widthPx, [
                y + AT_PX.over,
                ...(sheet.figure ? [y + BESIDE_ROW_PX] : []),
                y + AT_PX.under,
              ]),
            ],
            face: shape === 'dot' ? 'plain' : 'code',
            colour,
            rank: shape === 'square' ? RANK.minor : cluster.length === 1 ? RANK.milestone : RANK.fold,
          }
        }),
    }
  })
}

/** A shorter silence before the time was up is no sign of anything. */
const LEAST_SILENCE_US = 1_000_000

export function processLayers(sheet: Sheet, words: Words): Layer[] {
  const { view, rows, run } = sheet
  const { trace, judgement } = run
  const turns = turnsOf(trace)
  const marked = new Set([
    ...(judgement.violations[0]?.events ?? []),
    ...judgement.annotations.flatMap((note) => ('event' in note ? note.event : [])),
  ])
  return turns.flatMap((turn): Layer[] => {
    const { id, lane, atUs, kind } = turn
    if (!rows.has(lane) || kind === 'crashed' || (kind === 'started' && atUs === 0)) return []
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
        knownUs: atUs,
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
            texts: worksOn(trace, turn) ? [] : [said],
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
