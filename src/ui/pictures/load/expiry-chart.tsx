import { max } from 'd3-array'
import { scaleLinear } from 'd3-scale'
import { useMemo, type ReactNode } from 'react'
import { livesIn, type Life } from '../../../catalogue/parts/cache/lives.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import type { RunView } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { Canvas, type Paint } from '../chart/canvas.tsx'
import { sampleEvenly } from '../chart/framed.ts'
import { formatTick } from '../chart/marks.tsx'
import { coverCounter, oncePer } from '../../parts/look-ups.ts'
import { stepArea } from './paths.ts'
import { Reading, Row, type ChartProps, type Frame } from './row.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

interface KeyLives {
  readonly rows: readonly (readonly Life[])[]
  /** More than the rows, if the trace began to sample before every key was written. */
  readonly keys: number
  readonly aliveAt: (atUs: number) => number
}

/** The lives of the picture's keys on the node where clients write. */
export const livesOf = oncePer(({ trace, setup }: RunView): KeyLives => {
  const { picture } = setup.scenario
  const rows = livesIn(trace, (picture.kind === 'load' && picture.keyPrefix) || '')
  const all = rows.flat()
  return {
    rows,
    keys: setup.params.keys ?? rows.length,
    aliveAt: coverCounter(
      all.map((life) => life.fromUs),
      all.map((life) => life.toUs),
    ),
  }
})

const MOST_HEIGHT_PX = 72
const LEAST_HEIGHT_PX = 32
const MOST_ROWS = 36
const TALLEST_ROW_PX = 12

function heightPxOf({ run, heightScale }: Frame): number {
  return Math.max(
    LEAST_HEIGHT_PX,
    Math.min(MOST_HEIGHT_PX * heightScale, livesOf(run).rows.length * TALLEST_ROW_PX),
  )
}

function paintLives(frame: Frame): Paint {
  const { run, x } = frame
  const heightPx = heightPxOf(frame)
  const rows = sampleEvenly(livesOf(run).rows, MOST_ROWS)
  const [firstUs, lastUs] = x.domain()
  const knownUntilUs = Math.min(run.trace.data.sampledFromUs ?? Infinity, lastUs!, frame.knownUntilUs)
  const pitchPx = Math.min(TALLEST_ROW_PX, Math.floor(heightPx / rows.length))
  const topPx = Math.floor((heightPx - pitchPx * rows.length) / 2)
  return (context, colour) => {
    context.fillStyle = colour('--good')
    context.globalAlpha = 0.5
    rows.forEach((lives, row) => {
      for (const { fromUs, toUs } of lives) {
        if (fromUs > knownUntilUs) continue
        const lengthPx = x(Math.min(toUs, knownUntilUs)) - x(fromUs)
        context.fillRect(x(fromUs), topPx + row * pitchPx, lengthPx, pitchPx - 1)
      }
    })
    context.globalAlpha = 1
    const inks = { ranOut: colour('--ink'), renewed: colour('--good') }
    rows.forEach((lives, row) => {
      for (const { toUs, runsOut } of lives) {
        if (toUs < firstUs! || toUs > knownUntilUs) continue
        context.fillStyle = runsOut ? inks.ranOut : inks.renewed
        context.fillRect(x(toUs) - 2, topPx + row * pitchPx, 2, runsOut ? pitchPx : pitchPx - 1)
      }
    })
  }
}

/** Once a trace samples it has no key changes, but it still counts every key that expires. */
function ExpiryRate({ frame, fromUs }: { frame: Frame; fromUs: number }): ReactNode {
  const text = useText({ en, zh })
  const { x, widthPx } = frame
  const heightPx = heightPxOf(frame)
  const slices = frame.slices.filter(({ toUs }) => toUs > fromUs)
  const peak = max(slices, (slice) => slice.expiredPerSecond) ?? 0
  const y = scaleLinear([0, peak || 1], [heightPx, 16])
  const xFrom = (atUs: number): number => x(Math.max(atUs, fromUs))
  return (
    <g color="var(--muted)">
      <line className="chart-limit" x1={x(fromUs)} x2={x(fromUs)} y2={heightPx} />
      <rect x={x(fromUs)} width={widthPx - x(fromUs)} height={heightPx} fill="var(--faint)" opacity={0.25} />
      <path
        fill="var(--ink)"
        d={stepArea(
          slices,
          () => 0,
          (slice) => slice.expiredPerSecond,
          xFrom,
          y,
        )}
      />
      <text className="chart-label" x={widthPx - 2} y={10} textAnchor="end">
        {fill(text.expiryRate, { peak: Math.round(peak) })}
      </text>
    </g>
  )
}

export function ExpiryChart({ frame, cursorUs, slice }: ChartProps): ReactNode {
  const text = useText({ en, zh })
  const { rows, keys, aliveAt } = livesOf(frame.run)
  const { sampledFromUs } = frame.run.trace.data
  const heightPx = heightPxOf(frame)
  const paint = useMemo(() => paintLives(frame), [frame])
  const rate = useMemo(
    () =>
      sampledFromUs !== null &&
      sampledFromUs <= Math.min(frame.x.domain()[1]!, frame.knownUntilUs) && (
        <ExpiryRate frame={frame} fromUs={sampledFromUs} />
      ),
    [frame, sampledFromUs],
  )
  const readings = (
    <>
      {cursorUs < (sampledFromUs ?? Infinity) ? (
        <Reading
          colour="color-mix(in srgb, var(--good) 50%, var(--surface))"
          label={text.cached}
          value={fill(text.someOf, { some: aliveAt(cursorUs), all: keys })}
          widthCh={frame.isFramed ? fill(text.someOf, { some: keys, all: keys }).length : undefined}
        />
      ) : (
        <Reading
          label={text.removed}
          value={fill(text.perSecond, { count: Math.round(slice.expiredPerSecond) })}
        />
      )}
      <span className="load-reading">
        <i className="load-deadline" />
        {text.deadline}
      </span>
      <span className="load-reading">
        <i className="load-rewrite" />
        {text.rewrite}
      </span>
      <span className="load-reading">
        {rows.length > MOST_ROWS ? fill(text.sampledRows, { rows: MOST_ROWS }) : text.rows}
      </span>
    </>
  )
  return (
    <Row
      frame={frame}
      cursorUs={cursorUs}
      part="expiry"
      title={text.expiry}
      readings={readings}
      heightPx={heightPx}
      canvas={<Canvas widthPx={frame.widthPx} heightPx={heightPx} paint={paint} />}
    >
      <text className="chart-tick" x={-6} y={heightPx / 2 - 2} textAnchor="end">
        {formatTick(keys)}
        <tspan x={-6} dy={12}>
          {fill(text.keys, { count: keys })}
        </tspan>
      </text>
      {rate}
    </Row>
  )
}
