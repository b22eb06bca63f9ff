import { max } from 'd3-array'
import { scaleLinear } from 'd3-scale'
import { useMemo, type ReactNode } from 'react'
import { DATABASE_SUMS, POOL_SUMS } from '../../../scenario/load.ts'
import { fill, formatValue } from '../../../scenario/text/phrase.ts'
import { formatTick, Limit, Rules } from '../chart/marks.tsx'
import { stepArea, stepLine, type SliceMeasure } from './paths.ts'
import { Reading, Row, Totals, useLoadText, type ChartProps, type Frame, type Sum } from './row.tsx'
import { hasAttack, limitsOf, poolOf } from './series.ts'

const LOAD_HEIGHT_PX = 64
const QUEUE_HEIGHT_PX = 30
const ATTACK_HEIGHT_PX = 40
const QUERY_COLOUR = 'var(--actor-1)'
const SENT_COLOUR = 'var(--muted)'
// Opaque, so that a part is the same colour as its key whatever it covers.
const ATTACK_COLOUR = 'color-mix(in srgb, var(--actor-2) 55%, var(--surface))'
const SERVED_COLOUR = 'color-mix(in srgb, var(--good) 45%, var(--surface))'
// A capacity this many times the peak would flatten the line, so it is only written, except in a figure.
const FARTHEST_CAPACITY = 10
const FIGURE_HEADROOM = 1.25

const queries: SliceMeasure = (slice) => slice.queriesPerSecond
const served: SliceMeasure = (slice) => slice.servedPerSecond
const attacks: SliceMeasure = (slice) => slice.attacksPerSecond
const attackQueries: SliceMeasure = (slice) => slice.attackQueriesPerSecond
const queued: SliceMeasure = (slice) => slice.queued

function peakOf({ slices, otherSlices }: Frame, measure: SliceMeasure): number {
  return Math.max(1, max([...slices, ...otherSlices], measure) ?? 0)
}

interface AmountProps {
  readonly frame: Frame
  readonly measure: SliceMeasure
  readonly top: number
  readonly heightPx: number
  readonly colour?: string
  /** A part of the amount, filled in a colour of its own. */
  readonly part?: { readonly measure: SliceMeasure; readonly colour: string }
  readonly limit?: { readonly value: number; readonly label: string }
}

function Amount({
  frame,
  measure,
  top,
  heightPx,
  colour = QUERY_COLOUR,
  part,
  limit,
}: AmountProps): ReactNode {
  const { slices, otherSlices, x, widthPx } = frame
  const y = scaleLinear([0, top], [heightPx, 0]).nice(4)
  const format = (tick: number): string =>
    formatTick(tick) + (frame.isFramed && measure !== queued && tick > 0 ? '/s' : '')
  const above: SliceMeasure = (slice) => Math.max(limit!.value, measure(slice)!)
  return (
    <g color={colour}>
      <Rules ticks={y.domain()} y={y} widthPx={widthPx} format={format} />
      <path className="load-other" d={stepLine(otherSlices, measure, x, y)} />
      <path className="chart-area" opacity={0.15} d={stepArea(slices, () => 0, measure, x, y)} />
      {limit && (
        <path className="chart-area" opacity={0.3} d={stepArea(slices, () => limit.value, above, x, y)} />
      )}
      {part && (
        <path className="chart-area" color={part.colour} d={stepArea(slices, () => 0, part.measure, x, y)} />
      )}
      <path className="chart-line" d={stepLine(slices, measure, x, y)} />
      {limit && <Limit yPx={y(limit.value)} widthPx={widthPx} label={limit.label} />}
    </g>
  )
}

function databaseSums({ run }: Frame, text: ReturnType<typeof useLoadText>): Sum[] {
  const asked = { label: text.asked, colour: QUERY_COLOUR }
  if (poolOf(run.setup))
    return [
      { ...asked, name: POOL_SUMS.asked },
      { name: POOL_SUMS.started, label: text.pool.served, colour: SERVED_COLOUR },
    ]
  const attackers = { name: 'attackQueries', label: text.attack.fromAttackers, colour: ATTACK_COLOUR }
  return [{ ...asked, name: DATABASE_SUMS.asked }, ...(hasAttack(run) ? [attackers] : [])]
}

export function DatabaseChart({ frame, cursorUs, slice }: ChartProps): ReactNode {
  const text = useLoadText(frame.run)
  const capacity = limitsOf(frame.run).capacityPerSecond
  const plot = useMemo(() => {
    const peak = peakOf(frame, queries)
    const label = fill(text.capacity, { count: capacity })
    const limit =
      frame.isFramed || capacity <= peak * FARTHEST_CAPACITY ? { value: capacity, label } : undefined
    const part = poolOf(frame.run.setup)
      ? { measure: served, colour: SERVED_COLOUR }
      : hasAttack(frame.run)
        ? { measure: attackQueries, colour: ATTACK_COLOUR }
        : undefined
    const top = Math.max(peak, (limit?.value ?? 0) * (frame.isFramed ? FIGURE_HEADROOM : 1))
    return (
      <>
        <Amount
          frame={frame}
          measure={queries}
          top={top}
          heightPx={LOAD_HEIGHT_PX * frame.heightScale}
          part={part}
          limit={limit}
        />
        {!limit && (
          <text className="chart-label" x={4} y={12}>
            ↑ {label}
          </text>
        )}
      </>
    )
  }, [frame, capacity, text])
  const readings = frame.isFramed ? (
    <Totals frame={frame} slice={slice} sums={databaseSums(frame, text)} />
  ) : (
    <>
      <Reading
        label={text.asked}
        value={fill(text.perSecond, { count: Math.round(slice.queriesPerSecond) })}
      />
      {poolOf(frame.run.setup) && (
        <Reading
          colour={SERVED_COLOUR}
          label={text.pool.served}
          value={fill(text.perSecond, { count: Math.round(slice.servedPerSecond) })}
        />
      )}
      {hasAttack(frame.run) && (
        <Reading
          colour={ATTACK_COLOUR}
          label={text.attack.fromAttackers}
          value={fill(text.perSecond, { count: Math.round(slice.attackQueriesPerSecond) })}
        />
      )}
      <Reading
        label={text.ofCapacity}
        value={formatValue('loadRate', slice.queriesPerSecond / capacity)}
        isAlarming={slice.queriesPerSecond > capacity}
      />
    </>
  )
  return (
    <Row
      frame={frame}
      cursorUs={cursorUs}
      part="database"
      title={text.database}
      readings={readings}
      heightPx={LOAD_HEIGHT_PX * frame.heightScale}
    >
      {plot}
    </Row>
  )
}

export function AttackChart({ frame, cursorUs, slice }: ChartProps): ReactNode {
  const text = useLoadText(frame.run)
  const plot = useMemo(
    () => (
      <Amount
        frame={frame}
        measure={attacks}
        top={peakOf(frame, attacks)}
        heightPx={ATTACK_HEIGHT_PX * frame.heightScale}
        colour={SENT_COLOUR}
        part={{ measure: attackQueries, colour: ATTACK_COLOUR }}
      />
    ),
    [frame],
  )
  const sums = [
    { name: 'attacks', label: text.attack.sent, colour: SENT_COLOUR },
    { name: 'attackQueries', label: text.attack.through, colour: ATTACK_COLOUR },
  ]
  const readings = frame.isFramed ? (
    <Totals frame={frame} slice={slice} sums={sums} />
  ) : (
    <>
      <Reading
        label={text.attack.sent}
        value={fill(text.perSecond, { count: Math.round(slice.attacksPerSecond) })}
      />
      <Reading
        colour={ATTACK_COLOUR}
        label={text.attack.through}
        value={fill(text.perSecond, { count: Math.round(slice.attackQueriesPerSecond) })}
      />
    </>
  )
  return (
    <Row
      frame={frame}
      cursorUs={cursorUs}
      part="attack"
      title={text.attack.title}
      readings={readings}
      heightPx={ATTACK_HEIGHT_PX * frame.heightScale}
    >
      {plot}
    </Row>
  )
}

export function QueueChart({ frame, cursorUs, slice }: ChartProps): ReactNode {
  const text = useLoadText(frame.run)
  const plot = useMemo(
    () => (
      <Amount
        frame={frame}
        measure={queued}
        top={peakOf(frame, queued)}
        heightPx={QUEUE_HEIGHT_PX * frame.heightScale}
      />
    ),
    [frame],
  )
  const readings = <Reading label={text.waiting} value={formatValue('count', slice.queued)} />
  return (
    <Row
      frame={frame}
      cursorUs={cursorUs}
      part="queue"
      title={text.queue}
      readings={readings}
      heightPx={QUEUE_HEIGHT_PX * frame.heightScale}
    >
      {plot}
    </Row>
  )
}
