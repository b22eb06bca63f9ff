import { useContext, type ReactNode } from 'react'
import { about, laneTopic } from '../../../course/topics.ts'
import { FaultEditorContext } from '../../panels/faults/editor.ts'
import { SENTINELS } from '../timeline/scene/frame.ts'
import type { Card, Row } from './cards.ts'
import type { Box, Place } from './places.ts'

const PAD_PX = 7
const TAG = { heightPx: 16, raisedPx: 2 }
/** Words that do not fit get this small before they are cut short. */
const LEAST_FONT = { px: 10, share: 0.85 }
const BOLD_WIDTH = 1.1

/** A card's height, for this many rows under its name. */
export function cardHeightPx(rows: number, fontPx: number): number {
  return 2 * PAD_PX + (rows + 1) * (fontPx + 6)
}

/** Near enough in either face. A Chinese character is square. */
export function textWidthPx(words: string, fontPx: number, isCode = false): number {
  const wide = words.match(/[\u2e80-\uffef]/g)?.length ?? 0
  const thin = isCode ? 0 : (words.match(/[ .,:fijlrt]/g)?.length ?? 0)
  const capitals = isCode ? 0 : (words.match(/[A-Z]/g)?.length ?? 0)
  return (
    fontPx * (wide + 0.36 * thin + 0.13 * capitals + (isCode ? 0.605 : 0.63) * (words.length - wide - thin))
  )
}

/** The first wording that fits, or else the start of the last. */
export function fitted(wordings: readonly string[], roomPx: number, fontPx: number, isCode = false): string {
  const fits = (words: string): boolean => textWidthPx(words, fontPx, isCode) <= roomPx
  const whole = wordings.find(fits)
  if (whole !== undefined) return whole
  const letters = Array.from(wordings.at(-1)!)
  while (letters.length > 1 && !fits(`${letters.join('')}…`)) letters.pop()
  return `${letters.join('')}…`
}

/** The type size at which words that take `neededPx` in the usual size fit. */
function shrunkPx(fontPx: number, neededPx: number, roomPx: number): number {
  return Math.max(
    LEAST_FONT.px,
    LEAST_FONT.share * fontPx,
    Math.min(fontPx, Math.floor((10 * fontPx * roomPx) / neededPx) / 10),
  )
}

/** The pill on a card's upper edge, which says what is wrong with it. */
export function tagOf(
  { x, y, width, height }: Box,
  { tag }: Card,
  fontPx: number,
): (Box & { words: string; sizePx: number }) | undefined {
  if (!tag) return undefined
  const sizePx = shrunkPx(fontPx - 1.5, textWidthPx(tag, fontPx - 1.5), width - 6)
  const words = fitted([tag], width - 6, sizePx)
  return {
    words,
    sizePx,
    x,
    y: y - height / 2 - TAG.raisedPx,
    width: textWidthPx(words, sizePx) + 18,
    height: TAG.heightPx,
  }
}

function RowLine({
  row,
  y,
  widthPx,
  fontPx,
  isCentred,
}: {
  row: Row
  y: number
  widthPx: number
  fontPx: number
  isCentred: boolean
}): ReactNode {
  const { wordings, ring, face, colour, topics = [] } = row
  const isCode = face === 'code' || face === 'gone'
  const radius = fontPx / 2 - 0.5
  const startPx = ring ? 2 * radius + 8 : 0
  const timePx = ring ? textWidthPx(ring.left, fontPx - 1) + 5 : 0
  const hasTime = ring && textWidthPx(wordings.at(-1)!, fontPx, isCode) <= widthPx - startPx - timePx
  const roomPx = widthPx - startPx - (hasTime ? timePx : 0)
  const sizePx = shrunkPx(fontPx, textWidthPx(wordings.at(-1)!, fontPx, isCode), roomPx)
  const words = fitted(wordings, roomPx, sizePx, isCode)
  const wordsPx = textWidthPx(words, sizePx, isCode) * (face === 'strong' ? BOLD_WIDTH : 1)
  const insetPx = isCentred ? Math.max(0, roomPx - wordsPx) / 2 : 0
  const roundPx = 2 * Math.PI * radius
  return (
    <g
      className="cluster-row"
      data-face={face}
      transform={`translate(${PAD_PX + insetPx} ${y})`}
      style={{ color: colour }}
      {...about(...topics)}
    >
      {ring && (
        <g className="cluster-timer" transform={`translate(${radius + 1.5}) rotate(-90)`}>
          <circle r={radius} />
          <circle r={radius} strokeDasharray={`${ring.share * roundPx} ${roundPx}`} />
        </g>
      )}
      <text
        x={startPx + (isCentred ? wordsPx / 2 : 0)}
        y={fontPx * 0.35}
        fontSize={sizePx}
        textAnchor={isCentred ? 'middle' : undefined}
      >
        {words}
      </text>
      {face === 'gone' && <path className="cluster-strike" d={`M0 0H${wordsPx}`} />}
      {hasTime && (
        <text className="cluster-left" x={widthPx - 2 * insetPx} y={fontPx * 0.35} fontSize={fontPx - 1}>
          {ring.left}
        </text>
      )}
    </g>
  )
}

interface Props {
  readonly place: Place
  readonly name: string
  readonly card: Card
  readonly fontPx: number
  /** It has a part in what went wrong. */
  readonly isBlamed: boolean
}

export function NodeCard({ place, name, card, fontPx, isBlamed }: Props): ReactNode {
  const { lane, x, y, width, height } = place
  const editor = useContext(FaultEditorContext)
  const open = lane.kind === 'database' ? undefined : editor?.openMenu
  const innerPx = width - 2 * PAD_PX
  const yOf = (line: number): number => PAD_PX + (line + 0.5) * (fontPx + 6)
  const rolePx = card.role ? textWidthPx(card.role, fontPx - 1) + 3 : 0
  const headPx = shrunkPx(fontPx, BOLD_WIDTH * textWidthPx(name, fontPx) + rolePx, innerPx)
  const isCentred = lane.kind === 'client' || lane.kind === 'database'
  const topics = [lane.name, ...(lane.kind === 'sentinel' ? [SENTINELS] : [])].map(laneTopic)
  const tag = tagOf(place, card, fontPx)
  const lines = card.rows.map(({ wordings, ring }) => [wordings[0], ring?.left].join(' ').trim())
  const label = [name, card.role, card.tag, ...lines].filter(Boolean).join(', ')
  return (
    <g
      className="cluster-node"
      data-filled={card.isFilled || undefined}
      data-stopped={card.isStopped || undefined}
      data-blamed={isBlamed || undefined}
      style={{ color: card.colour }}
      transform={`translate(${x - width / 2} ${y - height / 2})`}
      role={open ? 'button' : 'img'}
      tabIndex={open && 0}
      aria-haspopup={open && 'dialog'}
      aria-label={label}
      onClick={({ currentTarget }) => open?.(currentTarget, lane.name)}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' && event.key !== ' ') return
        event.preventDefault()
        open?.(event.currentTarget, lane.name)
      }}
    >
      <title>{label}</title>
      <rect className="cluster-card" width={width} height={height} rx={9} {...about(...topics)} />
      <text
        className="cluster-name"
        x={isCentred ? width / 2 : PAD_PX}
        y={(isCentred && card.rows.length === 0 ? height / 2 : yOf(0)) + fontPx * 0.35}
        textAnchor={isCentred ? 'middle' : undefined}
        fontSize={headPx}
      >
        {fitted([name], Math.max(innerPx - (rolePx * headPx) / fontPx, 4 * headPx), headPx)}
      </text>
      {card.role && (
        <text className="cluster-role" x={width - PAD_PX} y={yOf(0) + fontPx * 0.35} fontSize={headPx - 1}>
          {card.role}
        </text>
      )}
      {card.rows.map((row, index) => (
        <RowLine
          key={index}
          row={row}
          y={yOf(index + 1)}
          widthPx={innerPx}
          fontPx={fontPx}
          isCentred={isCentred}
        />
      ))}
      {tag && (
        <g className="cluster-tag" transform={`translate(${width / 2} ${-TAG.raisedPx})`}>
          <rect
            x={-tag.width / 2}
            y={-tag.height / 2}
            width={tag.width}
            height={tag.height}
            rx={tag.height / 2}
          />
          <text y={4} fontSize={tag.sizePx}>
            {tag.words}
          </text>
        </g>
      )}
    </g>
  )
}
