import { pairs, range } from 'd3-array'
import type { Annotation } from '../../../../scenario/scenario.ts'
import type { Trace } from '../../../../trace/trace.ts'
import { plain } from '../../../text/prose.tsx'
import type { Measure, Spot } from '../layers/labels.ts'
import { bandLayer, noteKnownUs } from '../layers/note-layers.ts'
import { BESIDE_ROW_PX, type Layer, type Sheet } from '../layers/sheet.ts'
import type { Stretch } from '../scene/axis.ts'
import type { en } from './text.en.ts'

const SPOT_STEP_PX = 26
const MOST_SPOTS_A_LINE = 3
/** From a band's lower edge to the line under its lane's strips and their words. */
const SUMMARY_PX = 18

export function isBand(note: Annotation): note is Extract<Annotation, Stretch> {
  return 'lanes' in note && note.toUs > note.fromUs
}

/** A plain band over the whole run sets no stretch apart, so only its words are drawn, under its lane. */
export function isSummary(trace: Trace, { tone, fromUs, toUs }: Extract<Annotation, Stretch>): boolean {
  return tone === 'plain' && fromUs === 0 && toUs >= trace.data.endUs
}

/** A note that marks where a wait begins says how long it was only once it is over. */
export function withoutHindsight(
  { run }: Sheet,
  note: Annotation,
  layer: Layer,
  { soFar }: typeof en,
): Layer {
  const waitedMs = note.values?.waitedMs
  if (!('event' in note) || note.key !== 'mark.waits' || typeof waitedMs !== 'number') return layer
  const overUs = run.trace.event(note.event).atUs + Math.round(waitedMs * 1000)
  return {
    ...layer,
    wishes: layer.wishes?.map((wish) => {
      const { knownUs } = wish.timing!
      const before = (_: string, cursorUs: number): string | undefined =>
        cursorUs >= knownUs ? soFar['mark.waits'] : undefined
      return { ...wish, timing: { knownUs: Math.max(knownUs, overUs), before } }
    }),
  }
}

/**
 * A band's words with a figure in them are true only at its end, so until then it has words that only name it, or else
 * is not drawn. The name also serves where the whole has no room.
 */
export function figureBandLayer(
  sheet: Sheet,
  band: Extract<Annotation, Stretch>,
  { soFar }: typeof en,
  measure: Measure,
): Layer {
  const { run, view, rows } = sheet
  const whole = plain(run.narrator.say(band))
  const name = /\d/.test(whole) ? (soFar as Record<string, string | undefined>)[band.key] : whole
  const words = band.toUs > view.toUs ? (name ?? whole) : whole
  const { bars: [drawn] = [], wishes: [wish] = [] } = bandLayer(sheet, band, words, band.tone)
  if (!drawn || !wish) return {}
  const knownUs = noteKnownUs(sheet, band.tone, name === undefined ? band.toUs : band.fromUs)
  const bar = { ...drawn, knownUs }
  const [left, right] = [Math.max(0, bar.left), Math.min(view.widthPx, bar.right)]
  const timing = {
    knownUs: Math.max(knownUs, band.toUs),
    before: (_: string, cursorUs: number) => (cursorUs >= knownUs ? name : undefined),
    isPrompt: true,
  }
  const gapYs = pairs(
    rows.list.filter(({ y }) => y > bar.top && y < bar.bottom),
    (one, next) => [(one.y + next.y) / 2, one.y + BESIDE_ROW_PX + 2],
  ).flat()
  const [overY, topY, ...lowerYs] = wish.spots.map(({ y }) => y)
  const lineYs = [overY!, topY!, ...gapYs, ...lowerYs, bar.bottom + 2]
  // A band grows from its start, so its words stand near there if they can.
  const lastX = view.widthPx - measure(words, wish.face) - 2
  const firstX = Math.min(left + 4, lastX)
  const xs = range(firstX, Math.max(firstX, Math.min(right, lastX)) + 1, SPOT_STEP_PX).slice(
    0,
    MOST_SPOTS_A_LINE,
  )
  const spots = [
    ...lineYs.flatMap((y) => xs.map((x): Spot => ({ x, y, align: 'start' }))),
    ...lineYs.map((y): Spot => ({ x: (left + right) / 2, y, align: 'middle' })),
    ...lineYs.map((y): Spot => ({ x: right - 2, y, align: 'end' })),
  ]
  const isWordsAlone = isSummary(run.trace, band)
  if (isWordsAlone) spots.unshift({ x: right - 2, y: bar.bottom + SUMMARY_PX, align: 'end' })
  else if (band.tone === 'plain')
    spots.unshift({ x: left + 14, y: rows.yOf(band.lanes.find(rows.has)!), align: 'start' })
  const texts = [...new Set([words, name ?? words])]
  return {
    bars: isWordsAlone ? [] : [bar],
    wishes: [{ ...wish, texts, shorteningCost: spots.length, marks: [bar], spots, timing }],
  }
}
