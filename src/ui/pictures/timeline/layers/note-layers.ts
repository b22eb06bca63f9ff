import { least } from 'd3-array'
import type { Annotation } from '../../../../scenario/scenario.ts'
import { NO_EVENT, type EventId, type TraceEvent } from '../../../../trace/events.ts'
import { isMessage } from '../../../../trace/trace.ts'
import { plain } from '../../../text/prose.tsx'
import { laneColour } from '../../../theme/lane-colour.ts'
import { arrowOf } from './arrow.ts'
import { extentOf, touches, type Stretch } from '../scene/axis.ts'
import { pointAt, type Shape } from './geometry.ts'
import type { LabelWish, Spot } from './labels.ts'
import type { LaneMilestone } from '../scene/milestones.ts'
import {
  BESIDE_ROW_PX,
  HALF_BAR_PX,
  RANK,
  spotsAround,
  TONE_COLOURS,
  type Layer,
  type Sheet,
} from './sheet.ts'
import { formatExactUs } from './ticks.ts'

type Tone = Annotation['tone']

const MOST_ALIKE = { events: 3, bands: 1 }

function wishOf(words: string, tone: Tone, colour: string, mark: Shape, spots: Spot[]): LabelWish {
  const rank = tone === 'violation' ? RANK.violation : RANK.note
  return { texts: [words], marks: [mark], face: tone === 'plain' ? 'plain' : 'strong', colour, rank, spots }
}

/** An event is known to be part of a violation only once that has happened, which may be long after. */
export function noteKnownUs({ run }: Sheet, tone: Tone, atUs: number, id = NO_EVENT): number {
  if (tone !== 'violation') return atUs
  const { violations } = run.judgement
  return Math.max(atUs, (violations.find(({ events }) => events.includes(id)) ?? violations[0])?.atUs ?? 0)
}

/** A note's marks are known from `fromUs`, and its words from `toUs`. */
function dated(sheet: Sheet, layer: Layer, tone: Tone, { fromUs, toUs }: Stretch, id?: EventId): Layer {
  const knownUs = noteKnownUs(sheet, tone, fromUs, id)
  return {
    bars: layer.bars?.map((bar) => ({ ...bar, knownUs })),
    glyphs: layer.glyphs?.map((glyph) => ({ ...glyph, knownUs })),
    wishes: layer.wishes?.map((wish) => ({ ...wish, timing: { knownUs: Math.max(knownUs, toUs) } })),
  }
}

function noteLayer(sheet: Sheet, event: TraceEvent, words: string, tone: Tone): Layer {
  const when = { fromUs: event.atUs, toUs: event.endUs }
  return dated(sheet, eventLayer(sheet, event, words, tone), tone, when, event.id)
}

function wordless(layer: Layer): Layer {
  return { ...layer, wishes: layer.wishes?.map((wish) => ({ ...wish, texts: [] })) }
}

/** A stretch of no length is an edge between two times, and is drawn as a line. */
export function bandLayer(
  { view, rows }: Sheet,
  band: Stretch & { lanes: readonly string[] },
  words: string,
  tone: Tone,
): Layer {
  const ys = band.lanes.filter(rows.has).map(rows.yOf)
  if (!touches(view, band) || ys.length === 0) return {}
  const { left, right } = extentOf(view, band)
  const top = Math.min(...ys) - HALF_BAR_PX - 15
  const bottom = Math.max(...ys) + HALF_BAR_PX + 6
  const colour = TONE_COLOURS[tone]
  const x = (Math.max(0, left) + Math.min(view.widthPx, right)) / 2
  const lineYs = [top - 8, top + 7, (top + bottom) / 2 + 4, bottom + 8]
  if (band.fromUs === band.toUs) {
    const spots = [...spotsAround(x, [bottom + 8]).reverse(), ...spotsAround(x, lineYs.slice(0, 3), 4)]
    return {
      bars: [{ left, right, top, bottom, look: 'edge', colour, tip: words }],
      wishes: [wishOf(words, tone, colour, { x1: x, y1: top, x2: x, y2: bottom }, spots)],
    }
  }
  const bar = { left, right, top, bottom, look: 'band', colour, tip: words } as const
  const spots = lineYs.map((y): Spot => ({ x, y, align: 'middle' }))
  return { bars: [bar], wishes: [wishOf(words, tone, colour, bar, spots)] }
}

function eventLayer(sheet: Sheet, event: TraceEvent, words: string, tone: Tone): Layer {
  const { scene, view, rows } = sheet
  if (isMessage(event)) {
    const arrow = arrowOf(sheet, [], event, 'featured')
    if (!arrow) return {}
    const { x2, y1, y2 } = arrow
    const back = Math.sign(y1 - y2)
    const ys =
      event.fate === 'done'
        ? [y2 + back * 16, y2 - back * 18]
        : [y2, y2 + back * 8, y2 - back * 8, y2 + back * 16]
    return {
      wishes: [
        wishOf(
          words,
          tone,
          tone === 'plain' ? arrow.colour : TONE_COLOURS[tone],
          arrow,
          spotsAround(x2, ys, 9),
        ),
      ],
    }
  }
  if (event.atUs < view.fromUs || event.atUs > view.toUs || !rows.has(event.lane)) return {}
  const x = view.xAt(event.atUs)
  const y = rows.yOf(event.lane)
  const actor = event.kind === 'fact' ? String(event.detail.client ?? event.lane) : event.lane
  const colour = tone === 'plain' ? laneColour(scene.trace, actor) : TONE_COLOURS[tone]
  const above = spotsAround(x, [y - 12, y - BESIDE_ROW_PX], 9)
  const below = spotsAround(x, [y + BESIDE_ROW_PX - 2, y + BESIDE_ROW_PX], 0).reverse()
  const spots = tone === 'plain' ? [...above.slice(0, 2), ...below, ...above.slice(3)] : [...below, ...above]
  const tip = `${sheet.run.narrator.nameOf(event.lane)} · ${formatExactUs(event.atUs)}\n${words}`
  return {
    glyphs: [{ shape: tone === 'violation' ? 'violation' : 'dot', x, y, colour, tip }],
    wishes: [wishOf(words, tone, colour, pointAt(x, y), [...spots, ...spotsAround(x, [y - 27, y - 32], 9)])],
  }
}

function milestoneLayer({ view, rows, text }: Sheet, { name, lane, atUs, line }: LaneMilestone): Layer {
  if (atUs < view.fromUs || atUs > view.toUs || !rows.has(lane)) return {}
  const x = view.xAt(atUs)
  const y = rows.yOf(lane)
  const colour = 'var(--server)'
  const spots = (['middle', 'end', 'start'] as const).flatMap((align) =>
    [y + 14, y - 14].map((lineY): Spot => ({
      x: x + { middle: 0, end: 5, start: -5 }[align],
      y: lineY,
      align,
    })),
  )
  return {
    glyphs: [
      {
        shape: 'diamond',
        x,
        y,
        colour,
        tip: `${lane} · ${formatExactUs(atUs)}\n${line}\n${text.milestones[name].meaning}`,
      },
    ],
    wishes: [
      {
        texts: [text.milestones[name].name],
        marks: [pointAt(x, y)],
        face: 'plain',
        colour,
        rank: RANK.milestone,
        spots,
      },
    ],
  }
}

/** A violation is marked even when no annotation points at an event of it. */
function violationLayer(sheet: Sheet): Layer {
  const { judgement, narrator, trace } = sheet.run
  const [violation] = judgement.violations
  const notes = judgement.annotations.filter(({ tone }) => tone === 'violation')
  if (!violation || notes.some((note) => 'event' in note)) return {}
  const proof = least(violation.events, (id) => Math.abs(trace.event(id).atUs - violation.atUs))
  if (proof === undefined) return {}
  const event = trace.event(proof)
  // A deadline can pass long after the event that began it.
  const marked = isMessage(event) ? event : { ...event, atUs: violation.atUs }
  const layer = noteLayer(sheet, marked, narrator.title, 'violation')
  return notes.length > 0 ? wordless(layer) : layer
}

function samplingLayer(sheet: Sheet): Layer {
  const { sampledFromUs, endUs, lanes } = sheet.scene.trace.data
  if (sampledFromUs === null) return {}
  const band = { fromUs: sampledFromUs, toUs: endUs, lanes: lanes.map(({ name }) => name) }
  return bandLayer(sheet, band, sheet.text.sampled, 'plain')
}

/** Of notes that say the same kind of thing again and again, the first few on screen get words, and the rest a mark. */
function annotationLayers(sheet: Sheet): Layer[] {
  const { narrator, trace } = sheet.run
  const counts = new Map<string, number>()
  return sheet.scene.annotations.map((note) => {
    const words = plain(narrator.say(note))
    const layer =
      'event' in note
        ? noteLayer(sheet, trace.event(note.event), words, note.tone)
        : dated(sheet, bandLayer(sheet, note, words, note.tone), note.tone, note)
    if (!layer.wishes) return layer
    // An author's words are alike only if they are the same.
    const kind = note.key === 'said' ? words : note.key
    const count = (counts.get(kind) ?? 0) + 1
    counts.set(kind, count)
    if (count > ('event' in note ? MOST_ALIKE.events : MOST_ALIKE.bands)) return wordless(layer)
    return sheet.figure?.retell(sheet, note, layer) ?? layer
  })
}

/** What the checkers and the Sentinels have to say. */
export function noteLayers(sheet: Sheet): Layer[] {
  return [
    samplingLayer(sheet),
    ...sheet.scene.milestones.map((milestone) => milestoneLayer(sheet, milestone)),
    // Labels prefer the right of their mark, so those furthest right choose first.
    ...annotationLayers(sheet).sort(
      (one, other) => (other.glyphs?.[0]?.x ?? Infinity) - (one.glyphs?.[0]?.x ?? Infinity) || 0,
    ),
    violationLayer(sheet),
  ]
}
