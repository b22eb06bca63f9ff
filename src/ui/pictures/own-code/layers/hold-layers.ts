import { groups } from 'd3-array'
import { fill, formatMs } from '../../../../scenario/text/phrase.ts'
import { laneColour } from '../../../theme/lane-colour.ts'
import { HALF_BAR_PX, RANK, type Bar, type Layer, type Sheet } from '../../timeline/layers/sheet.ts'
import { extentOf, touches, type Viewport } from '../../timeline/scene/axis.ts'
import type { Period } from '../../timeline/scene/periods.ts'
import { ownSceneOf } from '../scene.ts'
import { AT_PX, clusters, counted, ONE_LABEL_PX, piles, spotsAlong, tipOf, type Words } from './marks.ts'

const MOST_HOLDS_AS_BARS = 12
const LEAST_BAR_PX = 20

/** Where there are many holds, the narrow ones are only strokes. One bar over them would seem to overlap another client's. */
export function holdsOn(view: Viewport, holds: readonly Period[]): { wide: Period[]; narrow: Period[] } {
  const shown = holds.filter((hold) => touches(view, hold))
  const isWide = ({ fromUs, toUs }: Period): boolean =>
    shown.length <= MOST_HOLDS_AS_BARS || view.xAt(toUs) - view.xAt(fromUs) >= LEAST_BAR_PX
  return { wide: shown.filter(isWide), narrow: shown.filter((hold) => !isWide(hold)) }
}

export function narrowHoldLayers(sheet: Sheet, words: Words): Layer[] {
  const { view, rows, run } = sheet
  const { narrow } = holdsOn(view, ownSceneOf(run).holds)
  const placed = narrow
    .filter(({ lane }) => rows.has(lane))
    .map((hold) => ({ ...hold, x: view.xAt(hold.fromUs) }))
  return groups(placed, ({ lane }) => lane).flatMap(([lane, own]) =>
    clusters(own, ONE_LABEL_PX).map((cluster): Layer => {
      const y = rows.yOf(lane)
      const colour = laneColour(run.trace, lane)
      const bars = piles(cluster).map((pile): Bar => {
        const lines = pile.map(
          ({ values, fromUs, toUs }) => `${values!.name} (${formatMs((toUs - fromUs) / 1000)})`,
        )
        const tip = tipOf(sheet, lane, pile[0]!.fromUs, lines, words)
        return {
          ...extentOf(view, pile[0]!),
          top: y - HALF_BAR_PX,
          bottom: y + HALF_BAR_PX,
          look: 'solid',
          colour,
          tip,
        }
      })
      const names = new Set(cluster.map(({ values }) => String(values!.name)))
      const texts = [
        ...(names.size === 1 ? [counted(cluster.length, [...names][0]!)] : []),
        fill(words.holds, { count: cluster.length }),
      ]
      const box = { ...bars[0]!, right: bars.at(-1)!.right, top: y + AT_PX.firstTrack }
      const spots = spotsAlong(box, view.widthPx, [y + AT_PX.over + 3])
      return {
        bars,
        wishes: [{ texts, marks: [box], spots, colour, face: 'strong', rank: RANK.fold, staysClose: true }],
      }
    }),
  )
}
