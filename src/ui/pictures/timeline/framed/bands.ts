import type { Annotation } from '../../../../scenario/scenario.ts'
import { plain } from '../../../text/prose.tsx'
import type { Spot } from '../layers/labels.ts'
import { bandLayer, noteKnownUs } from '../layers/note-layers.ts'
import type { Layer, Sheet } from '../layers/sheet.ts'
import type { Stretch } from '../scene/axis.ts'
import type { en } from './text.en.ts'

export function isBand(note: Annotation): note is Extract<Annotation, Stretch> {
  return 'lanes' in note && note.toUs > note.fromUs
}

/**
 * A band is never on show without words. Those with a figure in them are true only at its end, so until then it has
 * words that only name it, or else is not drawn.
 */
export function figureBandLayer(
  sheet: Sheet,
  band: Extract<Annotation, Stretch>,
  { soFar }: typeof en,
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
  // A band grows from its start, so its words stand there if they can.
  const onLane: Spot[] =
    band.tone === 'plain' ? [{ x: left + 14, y: rows.yOf(band.lanes.find(rows.has)!), align: 'start' }] : []
  const spots = [
    ...onLane,
    ...wish.spots.map(({ y }): Spot => ({ x: left + 4, y, align: 'start' })),
    ...wish.spots,
    ...wish.spots.map(({ y }): Spot => ({ x: right - 2, y, align: 'end' })),
  ]
  const timing = {
    knownUs: Math.max(knownUs, band.toUs),
    before: (_: string, cursorUs: number) => (cursorUs >= knownUs ? name : undefined),
    isPrompt: true,
  }
  return { bars: [bar], wishes: [{ ...wish, marks: [bar], spots, timing }] }
}
