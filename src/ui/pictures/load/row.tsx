import type { ScaleLinear } from 'd3-scale'
import { useMemo, type ReactNode } from 'react'
import { about, partTopic } from '../../../course/topics.ts'
import type { PartOf } from '../../../course/picture-parts.ts'
import { formatValue } from '../../../scenario/text/phrase.ts'
import type { RunView } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { hasAttack, poolOf, totalOver, type Slice } from './series.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** The charts' words, for what this run has: a pool or a database, and attackers or none. */
export function useLoadText(run: RunView): typeof en {
  const text = useText({ en, zh })
  return useMemo(() => {
    if (hasAttack(run)) return { ...text, answers: text.attack.honestAnswers }
    if (!poolOf(run.setup)) return text
    return { ...text, ...text.pool, outcomes: { ...text.outcomes, ...text.pool.outcomes } }
  }, [run, text])
}

/** A shaded stretch of time: one of the scenario's marks, or a fault while it lasts. */
export interface Band {
  readonly fromUs: number
  readonly toUs: number
  readonly tone: 'plain' | 'warning' | 'violation' | 'fault'
  /** Its words have no figure and tell of no failure, so they are true from its start. */
  readonly isOnlyNamed: boolean
  /** Absent while they would tell how the band ends. */
  readonly words: string | undefined
}

export const TONE_COLOURS: Readonly<Record<Band['tone'], string>> = {
  fault: 'var(--fault)',
  plain: 'var(--muted)',
  warning: 'var(--warning)',
  violation: 'var(--violation)',
}

/** What all the charts share. It stays the same object while the cursor moves, unless the future is hidden. */
export interface Frame {
  readonly run: RunView
  readonly isFramed: boolean
  /** Nothing after this is drawn, nor sets a scale. */
  readonly knownUntilUs: number
  /** A figure with few charts draws them taller. */
  readonly heightScale: number
  readonly slices: readonly Slice[]
  /** The compared variant's, as far as this run's axis goes. */
  readonly otherSlices: readonly Slice[]
  readonly x: ScaleLinear<number, number>
  readonly widthPx: number
  readonly bands: readonly Band[]
}

/** Those that lie on a time axis, if only in part. */
export function slicesOn(x: Frame['x'], slices: readonly Slice[]): Slice[] {
  const [firstUs, lastUs] = x.domain()
  return slices.filter(({ fromUs, toUs }) => toUs > firstUs! && fromUs < lastUs!)
}

export interface ChartProps {
  readonly frame: Frame
  readonly cursorUs: number
  /** The slice under the cursor, or the last before it if the future is hidden. */
  readonly slice: Slice
}

interface RowProps {
  readonly frame: Frame
  readonly cursorUs: number
  readonly part: PartOf<'load'>
  readonly title: string
  readonly readings: ReactNode
  readonly heightPx: number
  /** Lies under the drawing. */
  readonly canvas?: ReactNode
  readonly children: ReactNode
}

/** One chart: its title, its values at the cursor, and its plot with the bands and the cursor. */
export function Row({
  frame,
  cursorUs,
  part,
  title,
  readings,
  heightPx,
  canvas,
  children,
}: RowProps): ReactNode {
  const { x, widthPx, bands } = frame
  return (
    <div className="load-row" role="group" aria-label={title} {...about(partTopic(part))}>
      <div className="load-head">
        <span className="chart-title">{title}</span>
        {readings}
      </div>
      <div className="load-plot">
        {canvas && <div className="load-canvas">{canvas}</div>}
        <svg className="chart" width={widthPx} height={heightPx} aria-hidden>
          {bands.map(({ fromUs, toUs, tone }, index) => (
            <rect
              key={index}
              x={x(fromUs)}
              width={Math.max(1, x(toUs) - x(fromUs))}
              height={heightPx}
              fill={TONE_COLOURS[tone]}
              opacity={0.07}
            />
          ))}
          {children}
          <line className="load-cursor" x1={x(cursorUs)} x2={x(cursorUs)} y1={-2} y2={heightPx + 2} />
        </svg>
      </div>
    </div>
  )
}

interface ReadingProps {
  readonly label: string
  readonly value: string
  readonly colour?: string
  readonly isAlarming?: boolean
  /** Room for a value that is longer than most, in digits. */
  readonly widthCh?: number
  /** It keeps its room, and is not seen yet. */
  readonly isDue?: boolean
}

/** A value at the cursor. With a colour it is its mark's key as well. */
export function Reading({ label, value, colour, isAlarming, widthCh, isDue }: ReadingProps): ReactNode {
  return (
    <span className="load-reading" data-alarming={isAlarming || undefined} data-due={isDue || undefined}>
      {colour && <i style={{ background: colour }} />}
      {label} <b style={{ minWidth: widthCh && `${widthCh}ch` }}>{value}</b>
    </span>
  )
}

/** One of the trace's sums, as a chart names and draws it. */
export interface Sum {
  readonly name: string
  readonly label: string
  readonly colour: string
}

interface TotalsProps extends Omit<ChartProps, 'cursorUs'> {
  readonly sums: readonly Sum[]
  /** A sum is not named until it has counted something. */
  readonly hidesZero?: boolean
}

/** A figure's legend counts all that it has drawn up to the cursor, since those are the numbers that a lesson quotes. */
export function Totals({ frame, slice, sums, hidesZero }: TotalsProps): ReactNode {
  const text = useText({ en, zh })
  const drawn = { fromUs: frame.slices[0]?.fromUs ?? slice.toUs, toUs: slice.toUs }
  return (
    <span className="load-totals">
      <span className="load-reading">{text.soFar}</span>
      {sums.map(({ name, label, colour }) => {
        const total = totalOver(frame.run, name, drawn)
        return (
          <Reading
            key={name}
            colour={colour}
            label={label}
            value={formatValue('count', total)}
            isDue={hidesZero && total === 0 && frame.knownUntilUs < Infinity}
            isAlarming={name === 'failed' && total > 0}
          />
        )
      })}
    </span>
  )
}
