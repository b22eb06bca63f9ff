import { range, rollups } from 'd3-array'
import { messageTopics, type Topic } from '../../../../course/topics.ts'
import { fill } from '../../../../scenario/text/phrase.ts'
import { countLeading } from '../../../../trace/trace.ts'
import { laneColour } from '../../../theme/lane-colour.ts'
import { oncePer } from '../../../parts/look-ups.ts'
import { extentOf, type Viewport } from '../scene/axis.ts'
import { replyKindOf } from '../scene/bands.ts'
import { endOf, type Exchange, type Fold } from '../scene/exchanges.ts'
import type { Spot, Timing } from './labels.ts'
import {
  BESIDE_ROW_PX,
  HALF_BAR_PX,
  RANK,
  shorten,
  TONE_COLOURS,
  type Bar,
  type Layer,
  type Sheet,
} from './sheet.ts'

const TOOTH_PX = 1.2
const LEAST_PITCH_PX = 4

export function sentTimesUs(exchanges: readonly Exchange[]): Float64Array {
  return Float64Array.from(exchanges, ({ request }) => request.atUs).sort()
}

/**
 * A dash pattern, from `left` to `right`, with a tooth where each request was sent, as far as teeth can be told apart.
 * An even pattern would draw two bursts, or five tries seconds apart, as steady traffic. It costs a search for each tooth.
 */
export function combDashes(
  view: Pick<Viewport, 'xAt'>,
  timesUs: Float64Array,
  left: number,
  right: number,
): number[] {
  const firstPlaceFrom = (fromPx: number): number => {
    const atUs = timesUs[countLeading(timesUs.length, (index) => view.xAt(timesUs[index]!) < fromPx)]
    return atUs === undefined ? Infinity : view.xAt(atUs)
  }
  const dashes = [0]
  let drawnToPx = left
  let placePx = firstPlaceFrom(left)
  while (placePx <= right) {
    // The last tooth ends where the line does.
    const startPx = Math.max(drawnToPx, Math.min(placePx, right - TOOTH_PX))
    dashes.push(Math.round((startPx - drawnToPx) * 10) / 10, TOOTH_PX)
    drawnToPx += dashes.at(-2)! + TOOTH_PX
    placePx = firstPlaceFrom(placePx + LEAST_PITCH_PX)
  }
  return [...dashes, Math.ceil(right - left) + LEAST_PITCH_PX]
}

export function topicsOf({ series }: Fold): Topic[] {
  return [...new Set(series.flatMap(([first]) => messageTopics(first!.request)))]
}

/** For words that open with how many the series are. They count those that are over. */
export function countingUp(series: readonly Exchange[]): Timing {
  return {
    knownUs: endOf(series.at(-1)!),
    before(text, cursorUs) {
      const count = countLeading(series.length, (index) => endOf(series[index]!) <= cursorUs)
      return count > 0 ? text.replace(/^[\d,]+(?=×)/, fill('{count}', { count })) : undefined
    },
  }
}

const TRACKS_PX = [0, 19, -19]
const SPOT_STEP_PX = 24

// A band may hold thousands of exchanges, and is drawn again at every step of a zoom.
const sentTimesOf = oncePer(sentTimesUs)
const tallyOf = oncePer((fold: Fold) => {
  const exchanges = fold.series.flat()
  return {
    total: exchanges.length,
    isAllOk: exchanges.every(({ answer }) => answer?.reply === 'status' && answer.value === 'OK'),
    commands: rollups(
      exchanges,
      ({ length }) => length,
      ({ request }) => shorten(request.command, 16),
    ),
    peers: [...new Set(exchanges.map(({ request }) => request.peer))].sort().join(', '),
  }
})

/** A run of like replies as a bar on the client's lane, and as a comb over each server that gave them. */
export function bandLayer({ scene, view, rows, text, figure }: Sheet, fold: Fold): Layer {
  const { left, right } = extentOf(view, fold)
  const y = rows.yOf(fold.lane) + TRACKS_PX[fold.track! % TRACKS_PX.length]!
  const { name, isError } = replyKindOf(fold.series[0]![0]!)
  const { total, isAllOk, commands, peers } = tallyOf(fold)
  const hasFailed = isError || name === 'lost'
  const colour = hasFailed ? TONE_COLOURS.warning : laneColour(scene.trace, fold.lane)
  const reply = name === 'lost' ? text.noAnswer : name !== 'ok' ? name : isAllOk ? 'OK' : text.answered
  const asked = commands.map(([what, count]) => fill(text.repeats, { count, what }))
  const told = `${asked.join(', ')} → ${reply}`
  // One sum over several commands would be taken for a count of writes.
  const brief = asked.length === 1 ? [fill(text.repeats, { count: total, what: reply })] : []
  const counted = [`${told} (${peers})`, told, ...brief]
  const tip = `${text.zoomToUnfold}\n${counted[0]}`
  const common = { colour, tip, topics: topicsOf(fold), knownUs: endOf(fold.series[0]![0]!) }
  const combs = fold.series.map((series): Bar => {
    const { peer, atUs: fromUs } = series[0]!.request
    const bottom = rows.yOf(peer) - HALF_BAR_PX - 1
    const extent = extentOf(view, { fromUs, toUs: series.at(-1)!.request.atUs })
    return {
      ...extent,
      dashes: combDashes(view, sentTimesOf(series), extent.left, extent.right),
      top: bottom - 4,
      bottom,
      look: 'comb',
      ...common,
      // On a server's lane, only the hue says whose they are.
      ...(figure && { colour: laneColour(scene.trace, fold.lane) }),
      knownUs: endOf(series[0]!),
    }
  })
  const shownRight = Math.min(view.widthPx, right)
  const spots: Spot[] = [
    ...range(Math.max(0, left), shownRight, SPOT_STEP_PX).map((x): Spot => ({
      x: x + 6,
      y,
      align: 'start',
      insideUntil: shownRight - 4,
    })),
    ...[y - BESIDE_ROW_PX, y + BESIDE_ROW_PX].map((lineY): Spot => ({
      x: (Math.max(0, left) + shownRight) / 2,
      y: lineY,
      align: 'middle',
    })),
  ]
  const bar: Bar = {
    left,
    right,
    top: y - 8,
    bottom: y + 8,
    look: hasFailed ? 'hollow' : 'solid',
    ...common,
  }
  return {
    bars: [bar, ...combs],
    wishes: [
      {
        texts: [...counted, reply],
        marks: [bar],
        spots,
        colour,
        face: 'code',
        rank: RANK.state,
        roomPx: Math.max(90, right - left),
        timing:
          fold.series.length === 1
            ? countingUp(fold.typical)
            : {
                knownUs: Math.max(...fold.series.map((series) => endOf(series.at(-1)!))),
                before: () => reply,
              },
      },
    ],
  }
}
