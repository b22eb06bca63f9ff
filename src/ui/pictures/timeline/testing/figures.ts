import { isOfProcesses } from '../../../run-view.ts'
import { overlayOf } from '../../own-code/overlay.ts'
import { en as ownEn } from '../../own-code/text.en.ts'
import { layOutFrame } from '../framed/frame-layout.ts'
import { reveal } from '../framed/reveal.ts'
import { en as words } from '../framed/text.en.ts'
import { frameScene } from '../scene/frame.ts'
import { sceneOf } from '../scene/scene.ts'
import { en } from '../text.en.ts'
import { timelinePacing } from '../timeline.tsx'
import { measure } from './runs.ts'

export function figureOf(run, { widthPx = 628, ...chosen } = {}) {
  const framing = { fromUs: 0, toUs: run.trace.data.endUs, hidesFuture: true, ...chosen }
  const overlay = isOfProcesses(run) ? overlayOf(run, ownEn) : undefined
  const whole = overlay?.scene ?? sceneOf(run)
  const scene = frameScene(run, whole, framing)
  const { sheet, layout } = layOutFrame({ run, scene, text: en, words, overlay, widthPx }, measure)
  const at = (cursorUs) => reveal(layout, sheet.view, cursorUs, measure)
  const wordsAt = (cursorUs) => at(cursorUs).labels.map(({ text }) => text)
  return { ...sheet, layout, at, wordsAt, pacing: timelinePacing(run, framing, whole) }
}

/** The marks that lie nowhere, as one on a hidden lane would, and the arrows to or from such a lane. */
export function misplacedIn({ layout: { arrows, bars, glyphs, labels }, rows }) {
  return [
    ...arrows.filter(({ message }) => !rows.has(message.lane) || !rows.has(message.peer)),
    ...[...arrows, ...bars, ...glyphs, ...labels].filter(
      (mark) =>
        !((mark.y ?? mark.y1 ?? mark.top) <= rows.heightPx) ||
        Object.values(mark).some((value) => /NaN|Infinity/.test(String(value))),
    ),
  ]
}

/** What is on show at the cursor, and dates from after it. */
export function spoilersIn({ at, view, run }, cursorUs) {
  const { arrows, bars, glyphs, labels } = at(cursorUs)
  const isPastCursor = (x) => x > view.xAt(cursorUs) + 1e-6
  const isRed = (mark) => (mark.tone ?? mark).colour === 'var(--violation)'
  const isSound = cursorUs < run.judgement.violations[0]?.atUs
  const openWaits = run.judgement.annotations.filter(
    ({ event, fromUs, values }) =>
      (fromUs ?? run.trace.event(event).atUs) + Math.round(1000 * values?.waitedMs) > cursorUs,
  )
  return [
    ...labels.filter(({ text }) => openWaits.some((note) => text === run.narrator.say(note))),
    ...arrows.filter(({ message, x2 }) => message.atUs > cursorUs || isPastCursor(x2)),
    ...arrows.filter(({ message, ending, tip }) => message.endUs > cursorUs && (ending === 'cross' || tip)),
    ...bars.filter(({ right }) => isPastCursor(right)),
    ...glyphs.filter(({ x }) => isPastCursor(x)),
    ...labels.filter(({ mark }) => isPastCursor(mark.left ?? mark.x1)),
    ...labels.filter(({ mark, text }) => mark.message?.endUs > cursorUs && text.includes('→')),
    ...[...arrows, ...bars, ...glyphs, ...labels].filter((mark) => isSound && isRed(mark)),
  ]
}
