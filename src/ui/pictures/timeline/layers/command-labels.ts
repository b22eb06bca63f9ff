import { decodeEscapes } from '../../../text/decode.ts'
import type { Exchange } from '../scene/exchanges.ts'
import { pointAt } from './geometry.ts'
import type { LabelWish, Spot } from './labels.ts'
import { briefReply, requestWords } from '../scene/message-words.ts'
import { BESIDE_ROW_PX, RANK, shorten, type Flight, type Sheet } from './sheet.ts'

const MOST_LABELS = 120
const LEAD_PX = 4
const GAP_PX = 9
const LINE_PX = 14
/** A label with less room than this may reach over the next command, whose own label then goes a line up. */
const TIGHT_PX = 56

function commandWordings({ request, answer }: Exchange, text: Sheet['text']): string[] {
  const asked = decodeEscapes(requestWords(request, text))
  const words = asked.split(' ')
  const opening = shorten(words.slice(0, 2).join(' '), 20)
  const reply = answer?.fate === 'done' && decodeEscapes(briefReply(answer, text))
  const replies = reply ? [` → ${shorten(reply, 22)}`, ''] : ['']
  return [
    shorten(asked, 40) + replies[0],
    ...replies.map((each) => opening + (words.length > 2 && each ? ' …' : '') + each),
    shorten(words[0]!, 20),
  ]
}

/** A pushed message ends with what was published. */
export function pushWordings({ request }: Exchange): string[] {
  const parts = decodeEscapes(request.text).split(/(?:^| )\d\) /)
  return [shorten(parts.slice(-2).join(' ').trim(), 40), shorten(parts.at(-1)!, 16)]
}

/**
 * A label over the client's lane for each of its commands and each message pushed to it. It starts at its arrow and
 * ends before the next, so that a long row of commands still reads one by one.
 */
export function commandLabels({ scene, rows, view, text }: Sheet, flights: readonly Flight[]): LabelWish[] {
  if (flights.length > MOST_LABELS) return []
  const clients = scene.trace.data.lanes.filter(({ kind }) => kind === 'client')
  return clients.flatMap(({ name }) => {
    const y = rows.yOf(name) - BESIDE_ROW_PX
    const ends = flights
      .flatMap(({ exchange, arrow: { x1, x2, colour } }) => {
        if (exchange.request.lane === name)
          return { x: x1 - LEAD_PX, colour, texts: commandWordings(exchange, text) }
        return exchange.request.peer === name
          ? { x: x2 - LEAD_PX, colour, texts: pushWordings(exchange) }
          : []
      })
      .sort((one, other) => one.x - other.x)
    return ends.map(({ x, colour, texts }, index): LabelWish => {
      const marks = [pointAt(x + LEAD_PX, rows.yOf(name))]
      const roomBefore = (next?: { x: number }): number => (next ? next.x - GAP_PX : view.widthPx) - x
      const nearPx = roomBefore(ends[index + 1])
      const spots: Spot[] = [y, y - LINE_PX].map((lineY) => ({ x, y: lineY, align: 'start' }))
      // At the picture's edge a label may lie back over its arrow.
      if (view.widthPx - x < TIGHT_PX && index === ends.length - 1) {
        const atEdge = spots.map((spot): Spot => ({ ...spot, x: view.widthPx - 1, align: 'end' }))
        return { texts, marks, colour, face: 'code', rank: RANK.command, spots: atEdge, roomPx: 2 * TIGHT_PX }
      }
      const roomPx = nearPx < TIGHT_PX ? roomBefore(ends[index + 2]) : nearPx
      return { texts, marks, colour, face: 'code', rank: RANK.command, spots, roomPx }
    })
  })
}
