import { isPoint } from '../layers/geometry.ts'
import type { Label, Measure } from '../layers/labels.ts'
import type { Arrow } from '../layers/sheet.ts'
import { chooseTicks, evenTimesUs, roundestTimesUs } from '../layers/ticks.ts'
import type { Layout } from '../picture.tsx'
import type { Viewport } from '../scene/axis.ts'

/** Words that begin no further into a bar than this appear as the bar does. */
const MOST_INSET_PX = 16

const TICK_ROOM_PX = 56

/** A few times that are round at the scale of the whole stretch, as far as `untilUs`. */
export function ticksBy(view: Viewport, isEven: boolean, untilUs: number): number[] {
  const stepUs = 10 ** Math.floor(Math.log10(Math.max(1, (view.toUs - view.fromUs) / 5)))
  const timesUs = isEven ? evenTimesUs(view) : roundestTimesUs(view).filter((atUs) => atUs % stepUs === 0)
  return chooseTicks(view, timesUs, () => TICK_ROOM_PX)
    .map(({ atUs }) => atUs)
    .filter((atUs) => atUs <= untilUs)
}

/** A message in flight reaches as far as the cursor, and nothing in it says how it will end. */
function arrowBy(arrow: Arrow, cursorUs: number, cursorX: number): Arrow | undefined {
  const { message, tone, x1, y1, x2, y2 } = arrow
  const known = { ...arrow, tone: tone && tone.knownUs <= cursorUs ? tone : undefined }
  if (message.endUs <= cursorUs) return known
  if (message.atUs >= cursorUs) return undefined
  const share = Math.max(0, Math.min(1, (cursorX - x1) / (x2 - x1) || 0))
  return { ...known, x2: x1 + (x2 - x1) * share, y2: y1 + (y2 - y1) * share, ending: 'head', tip: '' }
}

/** How far the marks must have been drawn for a label to have its own under it or beside it. */
function footX({ mark, leader, left, timing }: Label): number {
  if ('message' in mark && 'x1' in mark && timing) return Math.min(mark.x2, left - MOST_INSET_PX)
  if ('x1' in mark) return Math.max(mark.x1, mark.x2)
  if (!timing) return mark.right
  if (timing.isPrompt) return mark.left
  return Math.max(mark.left, Math.min(mark.right, leader?.x2 ?? left - MOST_INSET_PX))
}

function labelBy(label: Label, cursorUs: number, cursorX: number, measure: Measure): Label | undefined {
  if (footX(label) > cursorX) return undefined
  const { timing } = label
  if (!timing || timing.knownUs <= cursorUs) return label
  const text = timing.before?.(label.text, cursorUs)
  if (text === undefined) return undefined
  const { mark, left, right, face, pole } = label
  if (pole || !('x1' in mark) || !isPoint(mark)) return { ...label, text }
  // Shorter words keep to the part of their place that is nearest their mark.
  const widthPx = measure(text, face)
  return { ...label, text, left: Math.max(left, Math.min(mark.x1 - widthPx / 2, right - widthPx)) }
}

/**
 * What has happened by the cursor, each thing in the place that it has in the whole. Only a message that has arrived
 * keeps its tip, since the others tell how long a thing lasts, or what lies next to it.
 */
export function reveal(layout: Layout, view: Viewport, cursorUs: number, measure: Measure): Layout {
  const cursorX = view.xAt(cursorUs)
  const isKnown = ({ knownUs = 0 }: { knownUs?: number }): boolean => knownUs <= cursorUs
  return {
    bars: layout.bars
      .filter((bar) => isKnown(bar) && bar.left <= cursorX && (bar.left < cursorX || bar.look !== 'comb'))
      .map((bar) => ({ ...bar, right: Math.min(bar.right, cursorX), tip: '' })),
    swells: layout.swells.map((swell) => ({ ...swell, untilPx: cursorX, tip: '' })),
    arrows: layout.arrows.flatMap((arrow) => arrowBy(arrow, cursorUs, cursorX) ?? []),
    glyphs: layout.glyphs
      .filter((glyph) => isKnown(glyph) && glyph.x <= cursorX)
      .map((glyph) => ({ ...glyph, tip: '' })),
    labels: layout.labels.flatMap((label) => labelBy(label, cursorUs, cursorX, measure) ?? []),
  }
}
