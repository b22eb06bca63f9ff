import { groups } from 'd3-array'
import { isPoint } from '../layers/geometry.ts'
import type { LabelWish, Spot } from '../layers/labels.ts'
import { MOST_TO_LABEL, wishFor } from '../layers/message-layers.ts'
import { RANK, type Flight, type Sheet } from '../layers/sheet.ts'

/** For the messages that have no flag. A write that goes to several replicas is written once. */
export function wishesFor(sheet: Sheet, flights: readonly Flight[]): LabelWish[] {
  const bare = groups(
    flights.filter(({ exchange }) => !sheet.figure!.flagged.has(exchange.request.id)),
    ({ exchange: { request } }) => `${request.lane} ${request.atUs} ${request.text}`,
  ).map(([, [first]]) => first!)
  return bare.length > MOST_TO_LABEL
    ? []
    : bare.map(({ exchange, arrow }) => wishFor(sheet, exchange, arrow, RANK.minor))
}

/** The date that a master writes in place of a TTL means nothing to a lesson's reader. */
function undated(wish: LabelWish): LabelWish {
  return { ...wish, texts: wish.texts.map((text) => text.replace(/(?<=(?:XAT|EXPIREAT \S+) )\d+…?/, '…')) }
}

/** The words of a slow message stand under its arrow, as early along it as they can, and so appear while it flies. */
function alongSlowArrow(wish: LabelWish): LabelWish {
  const [mark] = wish.marks
  if (!mark || !('message' in mark) || !('x1' in mark) || wish.face !== 'code') return wish
  const [dx, dy] = [mark.x2 - mark.x1, mark.y2 - mark.y1]
  if (dx < 1.5 * Math.abs(dy)) return wish
  const spots = [0.3, 0.4, 0.5, 0.6].map((share): Spot => ({
    x: mark.x1 + dx * share,
    y: mark.y1 + dy * share + Math.sign(dy) * 9,
    align: 'end',
  }))
  return { ...wish, spots: [...spots, ...wish.spots] }
}

/** A warning at a moment gets its room before the other notes, and a note on messages is said once. */
function byImportance(wish: LabelWish, all: readonly LabelWish[]): LabelWish {
  const [mark] = wish.marks
  if (wish.rank !== RANK.note || !mark) return wish
  if (wish.face === 'strong' && isPoint(mark)) return { ...wish, rank: RANK.note - 0.5 }
  const isRepeat = 'message' in mark && all.find(({ texts }) => texts[0] === wish.texts[0]) !== wish
  return isRepeat ? { ...wish, texts: [] } : wish
}

/** The timeline's own wishes, as a figure would have them. */
export function forFigure(wishes: readonly LabelWish[]): LabelWish[] {
  return wishes.map((wish) => undated(alongSlowArrow(byImportance(wish, wishes))))
}
