import { NO_EVENT, type MessageEvent } from '../../../../trace/events.ts'
import { laneColour } from '../../../theme/lane-colour.ts'
import { messageWords } from '../scene/message-words.ts'
import type { Period } from '../scene/periods.ts'
import { HALF_BAR_PX, shorten, type Arrow, type Sheet } from './sheet.ts'
import { formatExactUs } from './ticks.ts'

const STOPS_SHORT_PX = 19
const MOST_TIP_LETTERS = 240
export const BOXED = new Set([
  'lock',
  'believed',
  'lapsed',
  'span',
  'master',
  'leader',
  'pause',
  'partition',
  'blocked',
  'waiting',
])

/** Draws a message between the edges of whatever bars lie on its lanes. One within a single row has no arrow. */
export function arrowOf(
  { run: { narrator }, scene: { trace }, view, rows, text, overlay }: Sheet,
  periods: readonly Period[],
  message: MessageEvent,
  weight: Arrow['weight'],
): Arrow | undefined {
  const { lane, peer, atUs, endUs, fate } = message
  if (!rows.has(lane) || !rows.has(peer)) return undefined
  const direction = Math.sign(rows.yOf(peer) - rows.yOf(lane))
  if (direction === 0 || atUs > view.toUs || endUs < view.fromUs) return undefined
  const clearancePx = (name: string, whenUs: number): number =>
    periods.some(
      (each) => each.lane === name && BOXED.has(each.kind) && each.fromUs <= whenUs && whenUs <= each.toUs,
    )
      ? HALF_BAR_PX
      : 0
  const from = { x: view.xAt(atUs), y: rows.yOf(lane) + direction * clearancePx(lane, atUs) }
  const shortPx = fate === 'done' ? clearancePx(peer, endUs) + 1 : STOPS_SHORT_PX
  const to = { x: view.xAt(endUs), y: rows.yOf(peer) - direction * shortPx }
  // Deep in a zoom, a slow message is millions of pixels long: only what is on screen is drawn.
  const cut = (point: typeof from): typeof from => {
    const x = Math.max(-20, Math.min(view.widthPx + 20, point.x))
    return x === point.x ? point : { x, y: from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x) }
  }
  const [start, end] = [cut(from), cut(to)]
  const isAnswer = message.cause !== NO_EVENT
  const isToClient = trace.data.lanes.some(({ name, kind }) => name === peer && kind === 'client')
  const outcome = fate === 'done' ? '' : ` · ${text.fates[fate]}`
  const origin = overlay?.originOf(message)
  return {
    x1: start.x,
    y1: start.y,
    x2: end.x,
    y2: end.y,
    weight,
    isAnswer,
    message,
    ending: ({ done: 'head', lost: 'cross', open: 'none' } as const)[fate],
    colour: laneColour(trace, isToClient ? peer : lane),
    tip: `${narrator.nameOf(lane)} → ${narrator.nameOf(peer)} · ${formatExactUs(atUs)}${outcome}\n${shorten(messageWords(message, text), MOST_TIP_LETTERS)}${origin ? `\n${origin}` : ''}`,
  }
}
