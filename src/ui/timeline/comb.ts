import type { Exchange } from './exchanges.ts'
import type { View } from './view.ts'

const TOOTH_PX = 1.2
const LEAST_PITCH_PX = 4

/**
 * A dash pattern, from `left` to `right`, with a tooth where each request was sent, as far as teeth can be told apart.
 * An even pattern would draw two bursts, or five tries seconds apart, as steady traffic.
 */
export function combDashes(
  view: Pick<View, 'xAt'>,
  exchanges: readonly Exchange[],
  left: number,
  right: number,
): number[] {
  const placesPx = Float64Array.from(exchanges, ({ request }) => view.xAt(request.atUs)).sort()
  const dashes = [0]
  let drawnToPx = left
  let nextPx = left
  for (const placePx of placesPx) {
    if (placePx < nextPx || placePx > right) continue
    // The last tooth ends where the line does.
    const startPx = Math.max(drawnToPx, Math.min(placePx, right - TOOTH_PX))
    dashes.push(Math.round((startPx - drawnToPx) * 10) / 10, TOOTH_PX)
    drawnToPx += dashes.at(-2)! + TOOTH_PX
    nextPx = placePx + LEAST_PITCH_PX
  }
  return [...dashes, Math.ceil(right - left) + LEAST_PITCH_PX]
}
