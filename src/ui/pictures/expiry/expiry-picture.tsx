import { useMemo, type ReactNode } from 'react'
import { about, partTopic } from '../../../course/topics.ts'
import { SHARE_TO_FREE } from '../../../scenario/checkers/freed-in-time.ts'
import { fill, formatValue } from '../../../scenario/text/phrase.ts'
import type { Framing, Pacing, PanelProps, PictureProps, RunView } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { useWidthPx } from '../../parts/use-width.ts'
import type { PictureKit } from '../index.ts'
import { hasPart } from '../chart/framed.ts'
import { evenPacing, ShareChart } from '../chart/share-chart.tsx'
import { Steady } from '../chart/steady.tsx'
import { BucketGrid, BucketStrip, KeyMark, layOutGrid } from './buckets.tsx'
import { freedOf, tableAt } from './table.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import './expiry.css'

/** A pass stays on show until the next is overdue. */
const RECENT_TICKS = 1.5

function Deadlines({ run, cursorUs, framing, widthPx }: PanelProps & { widthPx: number }): ReactNode {
  const text = useText({ en, zh })
  const recentUs = (RECENT_TICKS * 1_000_000) / run.setup.params.hz!
  const table = useMemo(() => tableAt(run.trace, cursorUs, recentUs), [run, cursorUs, recentUs])
  if (!table) return <p>{text.noTable}</p>
  const grid = layOutGrid(table.bucketCount, widthPx)
  const { bucketCount, pass, counts } = table
  const isFramed = framing !== undefined
  return (
    <div role="group" aria-label={text.table}>
      <div className="expiry-head">
        <span className="chart-title">{text.table}</span>
        {(['live', 'dead', 'freed'] as const).map((state) => (
          <span key={state}>
            <svg viewBox="-6 -6 12 12" aria-hidden>
              <KeyMark state={state} />
            </svg>
            {text[state]} <b>{formatValue(state, counts[state])}</b>
          </span>
        ))}
      </div>
      {hasPart(framing, 'table') && (
        <div {...about(partTopic('table'))}>
          <BucketGrid table={table} grid={grid} widthPx={widthPx} isSnug={isFramed} />
          <p className="expiry-note">
            {fill(hasPart(framing, 'pass') ? text.cells : text.cellsAlone, {
              bucketCount,
              each: grid.bucketsPerCell,
            })}
          </p>
        </div>
      )}
      {hasPart(framing, 'pass') && (
        <div {...about(partTopic('pass'))}>
          <p className="expiry-pass">{pass ? fill(text.pass, pass.detail) : text.noPass}</p>
          <BucketStrip table={table} widthPx={widthPx} isFramed={isFramed} />
          {isFramed && <p className="expiry-note">{text.strip}</p>}
        </div>
      )}
    </div>
  )
}

function FreedChart(props: PictureProps & { widthPx: number }): ReactNode {
  const text = useText({ en, zh })
  const { run, other, cursorUs } = props
  const freed = freedOf(run.trace)
  if (!freed) return null
  const { points, deadlineUs, dueUs } = freed
  const otherPoints = other && freedOf(other.trace)?.points
  const [, freedRate = 0] = points.findLast(([atUs]) => atUs <= cursorUs) ?? []
  return (
    <div role="group" aria-label={text.chart} {...about(partTopic('freed'))}>
      <div className="expiry-head">
        <span className="chart-title">{text.chart}</span>
        <b>{formatValue('freedRate', freedRate)}</b>
        {otherPoints && <span>┄ {other.narrator.variant.name}</span>}
      </div>
      <ShareChart {...props}>
        {({ x, y, covers, pathOf }) => (
          <>
            {covers(deadlineUs) && (
              <>
                <path stroke="var(--faint)" d={`M${x(deadlineUs)} -14V${y(0)}`} />
                <text className="chart-tick" x={x(deadlineUs) + 4} y={-6}>
                  {text.deadline}
                </text>
              </>
            )}
            {x(dueUs) > x(deadlineUs) && (
              <>
                <path
                  className="chart-limit"
                  fill="none"
                  d={`M${x(deadlineUs)} ${y(SHARE_TO_FREE)}H${x(dueUs)}${covers(dueUs) ? `V${y(0)}` : ''}`}
                />
                <text
                  className="chart-label"
                  x={x(dueUs) - 6}
                  y={y(SHARE_TO_FREE) + 14}
                  textAnchor={x(dueUs) > 150 ? 'end' : 'start'}
                >
                  {fill(text.target, { withinMs: (dueUs - deadlineUs) / 1000 })}
                </text>
              </>
            )}
            {otherPoints && <path className="chart-line expiry-other" d={pathOf(otherPoints)} />}
            <path className="chart-line expiry-freed" d={pathOf(points)} />
          </>
        )}
      </ShareChart>
    </div>
  )
}

/** The passes that found the table at a new size. */
function resizesUs({ trace }: RunView): number[] {
  return trace
    .all('sweep')
    .filter(({ detail }, index, all) => detail.bucketCount !== all[index - 1]?.detail.bucketCount)
    .map(({ atUs }) => atUs)
}

function ExpiryPicture(props: PictureProps): ReactNode {
  const [ref, widthPx] = useWidthPx<HTMLDivElement>()
  const has = (part: string): boolean => widthPx > 0 && hasPart(props.framing, part)
  return (
    <div ref={ref} className="expiry" data-framed={props.framing && true}>
      {(has('table') || has('pass')) && (
        <Steady {...props} changesUsOf={resizesUs}>
          {(atUs) => <Deadlines {...props} cursorUs={atUs} widthPx={widthPx} />}
        </Steady>
      )}
      {has('freed') && <FreedChart {...props} widthPx={widthPx} />}
    </div>
  )
}

/** A step is one pass of the sweep. */
function expiryPacing(run: RunView, framing?: Framing): Pacing {
  const passesUs = Array.from(run.trace.ids('sweep'), (id) => run.trace.data.columns.atUs[id]!)
  return evenPacing(run, passesUs, framing)
}

export const KIT: PictureKit = { Picture: ExpiryPicture, pacingOf: expiryPacing }
