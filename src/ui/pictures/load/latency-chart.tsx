import { max } from 'd3-array'
import { scaleLog } from 'd3-scale'
import { useMemo, type ReactNode } from 'react'
import { fill, formatValue } from '../../../scenario/text/phrase.ts'
import { Limit, Rules } from '../chart/marks.tsx'
import { stepLine } from './paths.ts'
import { Reading, Row, useLoadText, type ChartProps, type Frame } from './row.tsx'
import { limitsOf } from './series.ts'

const HEIGHT_PX = 68
const FLOOR_US = 100
const TICKS_US = [1e3, 1e5, 1e7, 1e9]
const LABEL_GAP_PX = 11
const P50_COLOUR = 'var(--actor-4)'
const P99_COLOUR = 'var(--actor-3)'

function formatUs(us: number | null): string {
  return formatValue('latencyMs', us === null ? null : us / 1000)
}

function Latencies({ frame }: { frame: Frame }): ReactNode {
  const text = useLoadText(frame.run)
  const { slices, otherSlices, x, widthPx } = frame
  const heightPx = HEIGHT_PX * frame.heightScale
  const { timeoutUs } = limitsOf(frame.run)
  const topUs = 2 * Math.max(timeoutUs, max([...slices, ...otherSlices], (slice) => slice.p99Us) ?? 0)
  const y = scaleLog([FLOOR_US, topUs], [heightPx, 0]).clamp(true)
  const last = slices.findLast((slice) => slice.p50Us !== null)
  const labelsPx = (last && frame.isFramed ? x(last.toUs) : widthPx) + 4
  const p99LabelPx = last && Math.min(y(last.p99Us!), heightPx - LABEL_GAP_PX - 5)
  return (
    <>
      <line className="chart-rule" x2={widthPx} y1={heightPx} y2={heightPx} />
      <Rules ticks={TICKS_US.filter((us) => us <= topUs)} y={y} widthPx={widthPx} format={formatUs} />
      <path className="load-other" d={stepLine(otherSlices, (slice) => slice.p99Us, x, y)} />
      <g color={P50_COLOUR}>
        <path className="chart-line" d={stepLine(slices, (slice) => slice.p50Us, x, y)} />
        {last && (
          <text x={labelsPx} y={Math.max(y(last.p50Us!), p99LabelPx! + LABEL_GAP_PX)} dy="0.32em">
            p50
          </text>
        )}
      </g>
      <g color={P99_COLOUR}>
        <path className="chart-line" d={stepLine(slices, (slice) => slice.p99Us, x, y)} />
        {last && (
          <text x={labelsPx} y={p99LabelPx} dy="0.32em">
            p99
          </text>
        )}
      </g>
      <Limit
        yPx={y(timeoutUs)}
        widthPx={widthPx}
        label={fill(text.timeout, { timeoutMs: timeoutUs / 1000 })}
      />
    </>
  )
}

export function LatencyChart({ frame, cursorUs, slice }: ChartProps): ReactNode {
  const text = useLoadText(frame.run)
  const plot = useMemo(() => <Latencies frame={frame} />, [frame])
  const readings = (
    <>
      <Reading colour={P50_COLOUR} label="p50" value={formatUs(slice.p50Us)} />
      <Reading colour={P99_COLOUR} label="p99" value={formatUs(slice.p99Us)} />
    </>
  )
  return (
    <Row
      frame={frame}
      cursorUs={cursorUs}
      part="latency"
      title={text.latency}
      readings={readings}
      heightPx={HEIGHT_PX * frame.heightScale}
    >
      {plot}
    </Row>
  )
}
