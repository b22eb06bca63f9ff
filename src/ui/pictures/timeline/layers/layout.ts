import { boxAround } from './geometry.ts'
import { placeLabels, type Label, type LabelGround, type LabelWish, type Measure } from './labels.ts'
import { messageLayers } from './message-layers.ts'
import { noteLayers } from './note-layers.ts'
import { periodLayer, periodsOnScreen } from './period-layer.ts'
import { removalLayer } from './removal-layer.ts'
import { yOfFault } from './rows.ts'
import { GLYPH_RADIUS_PX, type Layer, type Marks, type Sheet } from './sheet.ts'

const FAULT_MARK_RADIUS_PX = 13

/** The marks for the stretch on screen. The cursor has no part in them. */
export function layOutMarks(sheet: Sheet, own: readonly Layer[] = []): Marks & { wishes: LabelWish[] } {
  const periods = periodsOnScreen(sheet)
  const layers = [
    periodLayer(sheet, periods),
    ...own,
    ...messageLayers(sheet, periods),
    removalLayer(sheet),
    ...noteLayers(sheet),
    ...(sheet.overlay?.layers(sheet) ?? []),
  ]
  return {
    bars: layers
      .flatMap(({ bars = [] }) => bars)
      .sort((one, other) => Number(other.look === 'band') - Number(one.look === 'band')),
    swells: layers.flatMap(({ swells = [] }) => swells),
    arrows: layers.flatMap(({ arrows = [] }) => arrows),
    glyphs: layers
      .flatMap(({ glyphs = [] }) => glyphs)
      .sort((one, other) => GLYPH_RADIUS_PX[one.shape] - GLYPH_RADIUS_PX[other.shape]),
    wishes: layers.flatMap(({ wishes = [] }) => wishes),
  }
}

export function groundOf(sheet: Sheet, marks: Marks): LabelGround {
  const lines = marks.arrows.filter(({ weight }) => weight !== 'faint')
  const bars = marks.bars.filter(({ look }) => !['band', 'edge', 'comb'].includes(look))
  const solids = [
    ...marks.bars.filter(({ look }) => look === 'comb'),
    ...marks.glyphs.map(({ x, y, shape }) => boxAround(x, y, GLYPH_RADIUS_PX[shape])),
    ...sheet.run.setup.faults.map((fault) =>
      boxAround(sheet.view.xAt(fault.atMs * 1000), yOfFault(sheet.rows, fault), FAULT_MARK_RADIUS_PX),
    ),
    ...lines.filter(({ ending }) => ending === 'cross').map(({ x2, y2 }) => boxAround(x2, y2, 4)),
  ]
  return { widthPx: sheet.view.widthPx, heightPx: sheet.rows.heightPx, bars, solids, lines }
}

export function layOut(sheet: Sheet, measure: Measure): Marks & { labels: Label[] } {
  const { wishes, ...marks } = layOutMarks(sheet)
  return { ...marks, labels: placeLabels(wishes, groundOf(sheet, marks), measure) }
}
