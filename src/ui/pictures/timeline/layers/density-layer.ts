import { max, range, sort, sum } from 'd3-array'
import { fill } from '../../../../scenario/text/phrase.ts'
import type { MessageKind } from '../../../../trace/events.ts'
import { laneColour } from '../../../theme/lane-colour.ts'
import type { LabelWish, Spot } from './labels.ts'
import { RANK, type Layer, type Sheet, type Swell } from './sheet.ts'

const BIN_PX = 3
/** About as many bins as a count's label is wide. */
const LABEL_BINS = 48

const round = (px: number): number => Math.round(px * 1000) / 1000

/** Messages too many to draw, counted by sender. It costs a search for each bin, however many they are. */
export function densityLayer(
  { scene: { trace }, view, rows, text }: Sheet,
  kinds: readonly MessageKind[],
): Layer {
  const left = Math.max(0, view.xAt(0))
  const right = Math.min(view.widthPx, view.xAt(trace.data.endUs))
  const edgesPx = [...range(left, right, BIN_PX), right]
  const edgesUs = edgesPx.map(view.usAt)
  const halfPx = rows.pitchPx / 2 - 15
  const swells: Swell[] = []
  const wishes: LabelWish[] = []
  for (const { lanes, y } of rows.list) {
    const idLists = lanes.flatMap(({ name }) => kinds.map((kind) => trace.ids(kind, name)))
    const begun = edgesUs.map((atUs, edge) =>
      sum(idLists, (ids) => trace.countBegunBy(ids, edge === 0 ? Math.ceil(atUs) - 1 : atUs)),
    )
    const count = begun.at(-1)! - begun[0]!
    if (count === 0) continue
    const counts = begun.map((total, edge) => (begun[edge + 1] ?? total) - total)
    const peak = max(counts)!
    const reachPx = (inBin: number): number => (inBin === 0 ? 0 : Math.max(0.75, (halfPx * inBin) / peak))
    const top = counts.map((inBin, edge) => `H${round(edgesPx[edge]!)}V${round(y - reachPx(inBin))}`)
    const bottom = counts.map((inBin, edge) => `V${round(y + reachPx(inBin))}H${round(edgesPx[edge]!)}`)
    const path = `M${round(left)},${y}${top.join('')}${bottom.reverse().join('')}Z`
    const colour = laneColour(trace, lanes[0]!.name)
    const isSample = view.toUs > (trace.data.sampledFromUs ?? Infinity)
    const sent = fill(isSample ? text.kept : text.sent, { count })
    swells.push({ path, colour, tip: `${sent}\n${text.zoomForArrows}` })
    // The count rests on the outline, where that is lowest: higher up it would be as near the row above.
    const ledges = range(0, Math.max(1, counts.length - LABEL_BINS), LABEL_BINS / 4).map((edge) => {
      const heightPx = reachPx(max(counts.slice(edge, edge + LABEL_BINS))!)
      const x = edgesPx[edge]!
      return { left: x, right: x + LABEL_BINS * BIN_PX, top: y - heightPx, bottom: y + heightPx }
    })
    const lowest = sort(ledges, (ledge) => Math.round((y - ledge.top) / 8))
    const spots = [
      ...lowest.map((ledge): Spot => ({ x: ledge.left, y: ledge.top - 8, align: 'start' })),
      ...lowest.map((ledge): Spot => ({ x: ledge.left, y: ledge.bottom + 8, align: 'start' })),
    ]
    wishes.push({
      texts: [sent],
      marks: ledges,
      colour,
      face: 'plain',
      rank: RANK.fold,
      spots,
      timing: { knownUs: view.toUs },
    })
  }
  return { swells, wishes }
}
