import { range } from 'd3-array'
import type { ReactNode } from 'react'
import { about, bitTopic } from '../../../course/topics.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import type { RunView } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { historyOf, type BitState, type FilterStep } from './history.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { describeBit, outcomeOf } from './words.ts'
import './small-filter.css'

const MOST_BITS = 32
/** Each of so few items has a letter and a colour. */
const MOST_LETTERED = 8
const GAP_PX = 6
const LEAST_PITCH_PX = 34
const MOST_PITCH_PX = 56
const HASH_TOP_PX = 16
const HASH_PX = 22
const HASH_WORDS_PX = 72
const CELLS_TOP_PX = 96
const NUMBER_PX = 18
const SETTER_PX = 16
const ROW_GAP_PX = 21

export function isSmall({ setup }: RunView): boolean {
  return setup.params.bits! <= MOST_BITS
}

interface Layout {
  readonly widthPx: number
  readonly cellPx: number
  readonly heightPx: number
  readonly cornerOf: (bit: number) => [xPx: number, yPx: number]
}

function layOut(bits: number, widthPx: number): Layout {
  const mostColumns = widthPx >= 16 * LEAST_PITCH_PX ? 16 : 8
  const rows = Math.ceil(bits / mostColumns)
  const columns = Math.min(bits, mostColumns)
  const pitchPx = Math.min(MOST_PITCH_PX, Math.floor(widthPx / columns))
  const cellPx = pitchPx - GAP_PX
  const leftPx = Math.floor((widthPx - columns * pitchPx + GAP_PX) / 2)
  const rowPx = cellPx + NUMBER_PX + SETTER_PX + ROW_GAP_PX
  return {
    widthPx,
    cellPx,
    heightPx: CELLS_TOP_PX + rows * rowPx - ROW_GAP_PX + 2,
    cornerOf: (bit) => [leftPx + (bit % columns) * pitchPx, CELLS_TOP_PX + Math.floor(bit / columns) * rowPx],
  }
}

function colourOf(nth: number): string {
  return `var(--actor-${nth + 1})`
}

function letterOf(nth: number): string {
  return String.fromCharCode(65 + nth)
}

/** An arrow to a lower row runs between the cells above, so that it points at none of them. */
function arrowTo(bit: number, fromPx: number, { cellPx, cornerOf }: Layout): string {
  const [leftPx, topPx] = cornerOf(bit)
  const [xPx, tipPx] = [leftPx + cellPx / 2, topPx - 3]
  const curveTo = (toPx: number, yPx: number): string =>
    `M${fromPx} ${HASH_TOP_PX + HASH_PX}c0 32 ${toPx - fromPx} 14 ${toPx - fromPx} ${yPx - HASH_TOP_PX - HASH_PX}`
  const gutterPx = leftPx - GAP_PX / 2
  const shaft =
    topPx === CELLS_TOP_PX
      ? curveTo(xPx, tipPx - 6)
      : `${curveTo(gutterPx, CELLS_TOP_PX - 6)}V${topPx - 22}q0 7 7 7H${xPx - 6}q6 0 6 6`
  return `${shaft}V${tipPx}m-4 -5l4 5l4 -5`
}

interface HashesProps {
  readonly step: FilterStep
  readonly layout: Layout
  readonly isCause: (bit: number) => boolean
}

/** From the item, through each hash, to the bit that it chose. */
function Hashes({ step: { hashed }, layout, isCause }: HashesProps): ReactNode {
  const text = useText({ en, zh })
  const middlePx = layout.widthPx / 2
  const pitchPx = Math.min(HASH_WORDS_PX + 36, layout.widthPx / hashed.length)
  const hasWords = pitchPx > HASH_WORDS_PX
  const boxPx = hasWords ? HASH_WORDS_PX - 8 : Math.min(28, pitchPx - 2)
  return hashed.map((bit, nth) => {
    const xPx = middlePx + (nth - (hashed.length - 1) / 2) * pitchPx
    return (
      <g key={nth} className="bloom-hash" data-idle={!isCause(bit) || undefined} {...about(bitTopic(bit))}>
        <path
          d={`M${middlePx} 0C${middlePx} 12 ${xPx} 2 ${xPx} ${HASH_TOP_PX}${arrowTo(bit, xPx, layout)}`}
        />
        <rect x={xPx - boxPx / 2} y={HASH_TOP_PX} width={boxPx} height={HASH_PX} rx={6} />
        <text x={xPx} y={HASH_TOP_PX + HASH_PX / 2} dy="0.35em">
          {hasWords ? fill(text.small.hash, { nth: nth + 1 }) : nth + 1}
        </text>
      </g>
    )
  })
}

interface CellProps {
  readonly state: BitState
  readonly layout: Layout
  /** The lettered items that have set it, by their place. Absent when there are too many to letter. */
  readonly setters: readonly number[] | undefined
  readonly mark: 'cause' | 'idle' | undefined
}

function Cell({ state, layout: { cellPx, cornerOf }, setters, mark }: CellProps): ReactNode {
  const text = useText({ en, zh })
  const { bit, isSet } = state
  const settersPx = cellPx + NUMBER_PX + SETTER_PX / 2
  const hasLetters = setters !== undefined && setters.length * 12 <= cellPx + GAP_PX
  const pitchPx = Math.min(SETTER_PX, (cellPx + 2) / (setters?.length || 1))
  return (
    <g
      className="bloom-cell"
      role="img"
      transform={`translate(${cornerOf(bit).join(' ')})`}
      data-set={isSet || undefined}
      data-mark={mark}
      {...about(bitTopic(bit))}
    >
      <title>{describeBit(text, state)}</title>
      {mark && <rect className="bloom-ring" x={-2} y={-2} width={cellPx + 4} height={cellPx + 4} rx={8} />}
      <rect x={0.5} y={0.5} width={cellPx - 1} height={cellPx - 1} rx={6} />
      <text className="bloom-value" x={cellPx / 2} y={cellPx / 2} dy="0.35em">
        {Number(isSet)}
      </text>
      <text className="chart-tick" x={cellPx / 2} y={cellPx + 15}>
        {bit}
      </text>
      {isSet &&
        (hasLetters ? (
          setters.map((nth, at) => (
            <g
              key={nth}
              className="bloom-setter"
              transform={`translate(${cellPx / 2 + (at - (setters.length - 1) / 2) * pitchPx} ${settersPx + 2})`}
            >
              <circle r={7.5} fill={colourOf(nth)} />
              <text dy="0.35em">{letterOf(nth)}</text>
            </g>
          ))
        ) : (
          <text className="chart-tick" x={cellPx / 2} y={settersPx + 5}>
            ×{state.setters}
          </text>
        ))}
    </g>
  )
}

interface SmallFilterProps {
  readonly run: RunView
  /** The step at the cursor. */
  readonly index: number
  /** Absent while the filter is at rest, or a question is open. */
  readonly focus: FilterStep | undefined
  /** The next step, if it is a question that has yet to get its answer. */
  readonly asked: FilterStep | undefined
  readonly widthPx: number
}

/** A filter of so few bits that each is a numbered cell, with the items that set it. */
export function SmallFilter({ run, index, focus, asked, widthPx }: SmallFilterProps): ReactNode {
  const text = useText({ en, zh })
  const history = historyOf(run)
  const layout = layOut(run.setup.params.bits!, widthPx)
  const states = range(run.setup.params.bits!).map((bit) => history.bitAfter(bit, index))
  const step = asked ?? focus
  const outcome = asked ? 'asked' : step && outcomeOf(step)
  const isLettered = history.steps.add.length <= MOST_LETTERED
  const added = isLettered ? history.steps.add.map((at) => history.step(at)) : []
  const places = range(added.length).filter((nth) => added[nth]!.index <= index)
  const deleted = isLettered
    ? history.steps.delete.filter((at) => at <= index).map((at) => history.step(at).item)
    : []
  // A restart loses the earlier ones' bits.
  const settersOf = ({ bit, setters }: BitState): number[] =>
    places.filter((nth) => added[nth]!.bits.includes(bit)).slice(-setters)
  const isRefused = outcome === 'absent' || outcome === 'falseNegative'
  const isCause = (bit: number): boolean => !isRefused || !states[bit]!.isSet
  const place = added.findIndex(({ item }) => item === step?.item)
  const tone = outcome === 'add' && place >= 0 ? { ['--tone' as string]: colourOf(place) } : undefined
  const isWrite = outcome === 'add' || outcome === 'delete'
  // A question leaves out a lettered item's id, to have room for its answer.
  const nameOf = ({ item }: FilterStep): string =>
    place < 0 ? item : isWrite ? `${letterOf(place)} = ${item}` : letterOf(place)
  return (
    <div className="bloom-filter bloom-small" data-outcome={outcome} style={tone}>
      <div className="bloom-question">
        {!step && (
          <span>
            {index < 0 ? text.small.empty : fill(text.small.filled, { count: history.count('add', index) })}
          </span>
        )}
        {step && outcome && (
          <>
            <span>{fill(text.steps[isWrite ? outcome : 'asked'].chip, { item: nameOf(step) })}</span>
            {!isWrite && <b>{text.small.answers[outcome]}</b>}
          </>
        )}
      </div>
      <svg className="chart" width={widthPx} height={layout.heightPx}>
        {step && (
          <g aria-hidden>
            <Hashes step={step} layout={layout} isCause={isCause} />
          </g>
        )}
        {states.map((state) => (
          <Cell
            key={state.bit}
            state={state}
            layout={layout}
            setters={isLettered ? settersOf(state) : undefined}
            mark={step?.bits.includes(state.bit) ? (isCause(state.bit) ? 'cause' : 'idle') : undefined}
          />
        ))}
      </svg>
      {isLettered ? (
        <ul className="bloom-items" aria-label={text.small.added}>
          {added.map(({ item, bits }, nth) =>
            places.includes(nth) ? (
              <li key={item} data-deleted={deleted.includes(item) || undefined}>
                <i style={{ background: colourOf(nth) }}>{letterOf(nth)}</i>
                <code>{item}</code>
                <span>→ {bits.toSorted((one, other) => one - other).join(', ')}</span>
              </li>
            ) : (
              <li key={nth} aria-hidden />
            ),
          )}
        </ul>
      ) : (
        <p className="bloom-counted">{text.small.counted}</p>
      )}
    </div>
  )
}
