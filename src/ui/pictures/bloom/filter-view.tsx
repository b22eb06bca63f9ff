import { useMemo, useState, type PointerEvent, type ReactNode } from 'react'
import { about, bitTopic, partTopic } from '../../../course/topics.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { Canvas } from '../chart/canvas.tsx'
import { hasPart } from '../chart/framed.ts'
import type { Framing, RunView } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { BitCards, letterOf, type BitMark } from './bit-cards.tsx'
import { bitsIn, cellAt, cellCounter, centreOf, layOutGrid, paintGrid, type BitGrid } from './grid.ts'
import { historyOf, type FilterHistory, type FilterStep } from './history.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { describeBit, outcomeOf } from './words.ts'

const FAN_PX = 40
const MOST_GRID_PX = 200
const TIES_PX = 18
const CHIP_PX = 22
const CARD_PX = 80
const CARD_GAP_PX = 4
const MARK_RADIUS_PX = 7.5

function marksOf(history: FilterHistory, grid: BitGrid, step: FilterStep): BitMark[] {
  const states = step.bits.map((bit) => history.bitAfter(bit, step.index))
  const isAllSet = states.every(({ isSet }) => isSet)
  return states
    .map((state): BitMark => {
      const [xPx, yPx] = centreOf(grid, state.bit)
      return { ...state, xPx, yPx, isCause: isAllSet || !state.isSet }
    })
    .sort((one, other) => one.xPx - other.xPx)
}

interface TiesProps {
  readonly step: FilterStep
  readonly marks: readonly BitMark[]
  readonly widthPx: number
  readonly heightPx: number
  /** Absent when the cards take several rows; the letters then tie them to their bits. */
  readonly cardPitchPx: number | undefined
  /** Without cards, a mark has its bit's value in place of a letter. */
  readonly hasCards: boolean
}

/** From the item to its bits, and on from each bit to its card. */
function Ties({ step, marks, widthPx, heightPx, cardPitchPx, hasCards }: TiesProps): ReactNode {
  const text = useText({ en, zh })
  const fromPx = CHIP_PX - FAN_PX
  const toPx = heightPx + TIES_PX
  return (
    <>
      {marks.map(({ bit, xPx, yPx, isCause }, index) => (
        <g key={bit} className="bloom-tie" data-cause={isCause || undefined}>
          <path d={`M${widthPx / 2} ${fromPx}Q${xPx} ${fromPx + 4} ${xPx} ${yPx}`} />
          {cardPitchPx && (
            <path
              strokeDasharray="3 2"
              d={`M${xPx} ${yPx}L${(index + 0.5) * cardPitchPx - CARD_GAP_PX / 2} ${toPx}`}
            />
          )}
        </g>
      ))}
      {marks.map(({ bit, xPx, yPx, isCause, isSet }, index) => (
        <g
          key={bit}
          className="bloom-mark"
          {...about(bitTopic(bit))}
          data-cause={isCause || undefined}
          data-set={isSet || undefined}
          transform={`translate(${xPx} ${yPx})`}
        >
          <circle r={MARK_RADIUS_PX} />
          <text dy="0.3em" textAnchor="middle">
            {hasCards ? letterOf(index) : Number(isSet)}
          </text>
        </g>
      ))}
      <foreignObject y={-FAN_PX} width={widthPx} height={CHIP_PX}>
        <div className="bloom-chip">{fill(text.steps[outcomeOf(step)].chip, { item: step.item })}</div>
      </foreignObject>
    </>
  )
}

interface FilterViewProps {
  readonly run: RunView
  /** The step at the cursor. */
  readonly index: number
  readonly focus: FilterStep | undefined
  readonly widthPx: number
  readonly framing: Framing | undefined
}

export function FilterView({ run, index, focus, widthPx, framing }: FilterViewProps): ReactNode {
  const text = useText({ en, zh })
  const history = historyOf(run)
  const bits = run.setup.params.bits!
  const grid = useMemo(() => layOutGrid(bits, widthPx, MOST_GRID_PX), [bits, widthPx])
  const countIn = useMemo(() => cellCounter(grid, history.flips), [grid, history])
  const lastFlip = history.lastFlipBy(index)
  const paint = useMemo(() => paintGrid(grid, countIn, lastFlip), [grid, countIn, lastFlip])
  const setBits = useMemo(
    () => Array.from({ length: grid.cells }, (_, cell) => countIn(cell, lastFlip)).reduce((a, b) => a + b),
    [grid, countIn, lastFlip],
  )
  const [pointed, setPointed] = useState<{ bit: number; isExact: boolean }>()

  const marks = focus ? marksOf(history, grid, focus) : []
  const cardCount = Math.min(run.setup.params.hashes!, bits)
  const rows = Math.ceil(cardCount / Math.floor((widthPx + CARD_GAP_PX) / CARD_PX))
  const columns = Math.ceil(cardCount / rows)
  const hasCards = hasPart(framing, 'cards')
  const isTied = hasCards && rows === 1
  // An ordinary answer after the chosen mistake is marked more quietly, and in a figure not at all.
  const passing = !framing && focus && focus.index !== index ? history.step(index) : undefined
  const refusal = passing && marksOf(history, grid, passing).find(({ isSet }) => !isSet)

  const point = ({ currentTarget, clientX, clientY }: PointerEvent): void => {
    const { left, top } = currentTarget.getBoundingClientRect()
    const cell = cellAt(grid, clientX - left, clientY - top)
    setPointed(
      cell === undefined ? undefined : { bit: cell * grid.bitsPerCell, isExact: grid.bitsPerCell === 1 },
    )
  }
  const describePointed = ({ bit, isExact }: { bit: number; isExact: boolean }): string => {
    if (isExact) return describeBit(text, history.bitAfter(bit, index))
    const cell = Math.floor(bit / grid.bitsPerCell)
    return fill(text.cell, { first: bit, last: bit + bitsIn(grid, cell) - 1, count: countIn(cell, index) })
  }
  const shown = pointed && pointed.bit < bits ? pointed : undefined
  const summary = fill(grid.bitsPerCell === 1 ? text.grid : text.sharedGrid, {
    setBits,
    bits,
    fillRate: setBits / bits,
    each: grid.bitsPerCell,
  })

  return (
    <div className="bloom-filter" data-outcome={focus && outcomeOf(focus)}>
      <div
        className="bloom-grid"
        style={{ margin: `${FAN_PX}px 0 ${isTied ? TIES_PX : MARK_RADIUS_PX}px` }}
        role="img"
        aria-label={summary}
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={({ pointerType }) => pointerType !== 'touch' && setPointed(undefined)}
      >
        <Canvas widthPx={widthPx} heightPx={grid.heightPx} paint={paint} />
        <svg className="chart" width={widthPx} height={grid.heightPx}>
          {refusal && (
            <path
              className="bloom-refusal"
              transform={`translate(${refusal.xPx} ${refusal.yPx})`}
              d="M0 -6l6 6l-6 6l-6 -6z"
            />
          )}
          {focus && (
            <Ties
              step={focus}
              marks={marks}
              widthPx={widthPx}
              heightPx={grid.heightPx}
              hasCards={hasCards}
              cardPitchPx={isTied ? (widthPx + CARD_GAP_PX) / columns : undefined}
            />
          )}
          {shown && (
            <circle
              className="bloom-pointed"
              transform={`translate(${centreOf(grid, shown.bit).join(' ')})`}
              r={10}
            />
          )}
        </svg>
      </div>
      {hasCards && (
        <div {...about(partTopic('cards'))}>
          <BitCards
            marks={marks}
            columns={columns}
            rows={rows}
            onPoint={(bit) => setPointed(bit === undefined ? undefined : { bit, isExact: true })}
          />
        </div>
      )}
      <p className="bloom-caption">
        <span>
          {shown ? (
            <b>{describePointed(shown)}</b>
          ) : (
            summary + (!framing && grid.bitsPerCell === 1 ? text.pointHint : '')
          )}
        </span>
        <span>
          {passing &&
            fill(refusal ? text.passingNo : text.passingYes, {
              item: passing.item,
              bit: refusal?.bit ?? null,
            })}
        </span>
      </p>
    </div>
  )
}
