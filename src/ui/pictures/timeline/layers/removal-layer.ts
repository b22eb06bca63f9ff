import { fill, type Values } from '../../../../scenario/text/phrase.ts'
import type { DetailEvent } from '../../../../trace/events.ts'
import type { Trace } from '../../../../trace/trace.ts'
import { legible } from '../../../text/decode.ts'
import { pointAt } from './geometry.ts'
import { BESIDE_ROW_PX, RANK, shorten, spotsAround, type Layer, type Sheet } from './sheet.ts'
import { formatExactUs } from './ticks.ts'
import type { Stretch } from '../scene/axis.ts'

type Removal = DetailEvent<'sweep'> | DetailEvent<'eviction'>

const MOST_MARKS = 200
/** Every eviction is a mark, but most sweeps expire nothing. */
const MOST_TO_READ = { sweep: 5000, eviction: MOST_MARKS }
const MOST_WITH_LEADERS = 6
const MOST_KEY_LETTERS = 20

/** The evictions, and the sweeps that expired something, in a stretch that has few enough to draw. */
function removalsDuring(trace: Trace, { fromUs, toUs }: Stretch): Removal[] {
  return (['sweep', 'eviction'] as const).flatMap((kind) => {
    const ids = trace.ids(kind)
    const during = ids.subarray(trace.countBegunBy(ids, fromUs - 1), trace.countBegunBy(ids, toUs))
    if (during.length > MOST_TO_READ[kind]) return []
    const removals = Array.from(during, (id) => trace.event(id) as Removal).filter(
      (event) => event.kind === 'eviction' || event.detail.expired > 0,
    )
    return removals.length > MOST_MARKS ? [] : removals
  })
}

/** Keys that a node removed of its own accord, as small marks on its lane. */
export function removalLayer({ scene, view, rows, text }: Sheet): Layer {
  const colour = 'var(--warning)'
  const marks = removalsDuring(scene.trace, view)
    .filter(({ lane }) => rows.has(lane))
    .map((event) => {
      const values: Values =
        event.kind === 'sweep'
          ? { count: event.detail.expired }
          : {
              key: shorten(legible(event.detail.key), MOST_KEY_LETTERS),
              policy: event.detail.policy,
            }
      const texts = text[event.kind].map((template) => fill(template, values))
      const tip = `${event.lane} · ${formatExactUs(event.atUs)}\n${texts[0]}`
      return {
        texts,
        glyph: { shape: event.kind, x: view.xAt(event.atUs), y: rows.yOf(event.lane), colour, tip },
      }
    })
  return {
    glyphs: marks.map(({ glyph }) => glyph),
    wishes: marks.map(({ texts, glyph: { x, y } }) => ({
      texts,
      marks: [pointAt(x, y)],
      colour,
      face: 'plain',
      rank: RANK.fold,
      staysClose: marks.length > MOST_WITH_LEADERS,
      spots: spotsAround(x, [y + BESIDE_ROW_PX, y - BESIDE_ROW_PX], 2),
    })),
  }
}
