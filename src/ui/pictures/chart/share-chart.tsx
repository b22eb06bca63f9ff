import { scaleLinear } from 'd3-scale'
import { line } from 'd3-shape'
import type { ReactNode } from 'react'
import { formatMs } from '../../../scenario/text/phrase.ts'
import { FaultMarks } from '../../panels/faults/fault-marks.tsx'
import type { Framing, Pacing, PictureProps, RunView } from '../../run-view.ts'
import { framePacing, knownUntilUs, stretchOf } from './framed.ts'
import { Rules } from './marks.tsx'
import { useScrub } from './use-scrub.ts'

const LEFT_PX = 40
const RIGHT_PX = 16
const TOP_PX = 20
const HEIGHT_PX = 130
const AXIS_PX = 22
const PX_PER_TICK = 80
const PLAY_MS = 16_000

export type Point = readonly [atUs: number, share: number]

interface Plot {
  readonly x: (atUs: number) => number
  readonly y: (share: number) => number
  readonly plotPx: number
  /** Whether a moment is on the axis. */
  readonly covers: (atUs: number) => boolean
  /** Through those of the points that may be shown. */
  readonly pathOf: (points: readonly Point[]) => string
}

export function pathOf(points: readonly Point[], { x, y }: Pick<Plot, 'x' | 'y'>): string {
  return (
    line<Point>(
      ([atUs]) => x(atUs),
      ([, share]) => y(share),
    ).digits(1)(points) ?? ''
  )
}

interface ShareChartProps extends Pick<PictureProps, 'run' | 'cursorUs' | 'onSeek' | 'framing'> {
  readonly widthPx: number
  /** The axis runs from here to 100%. */
  readonly leastShare?: number
  readonly children: (plot: Plot) => ReactNode
}

/** A share over time, with the cursor and the user's faults. A click or a drag seeks. */
export function ShareChart({
  run,
  cursorUs,
  onSeek,
  framing,
  widthPx,
  leastShare = 0,
  children,
}: ShareChartProps): ReactNode {
  const plotPx = widthPx - LEFT_PX - RIGHT_PX
  const [fromUs, toUs] = stretchOf(run, framing)
  const x = scaleLinear([fromUs, toUs], [0, plotPx]).clamp(true)
  const covers = (atUs: number): boolean => !framing || (atUs >= fromUs && atUs <= toUs)
  const isShown = ([atUs]: Point): boolean => covers(atUs) && atUs <= knownUntilUs({ framing, cursorUs })
  const y = scaleLinear([leastShare, 1], [HEIGHT_PX, 0])
  const scrub = useScrub((xPx) => onSeek(Math.round(x.invert(xPx))))
  return (
    <div style={{ position: 'relative', margin: `${TOP_PX}px 0 0 ${LEFT_PX}px` }}>
      <svg
        className="chart"
        style={{ cursor: 'col-resize', touchAction: 'pan-y pinch-zoom', userSelect: 'none' }}
        width={plotPx}
        height={HEIGHT_PX + AXIS_PX}
        {...scrub}
        aria-hidden
      >
        <Rules ticks={y.ticks(4)} y={y} widthPx={plotPx} format={(share) => `${Math.round(share * 100)}%`} />
        {x.ticks(Math.max(3, plotPx / PX_PER_TICK)).map((tickUs) => (
          <text key={tickUs} className="chart-tick" x={x(tickUs)} y={HEIGHT_PX + 16} textAnchor="middle">
            {tickUs === 0 ? 0 : formatMs(tickUs / 1000)}
          </text>
        ))}
        {children({ x, y, plotPx, covers, pathOf: (points) => pathOf(points.filter(isShown), { x, y }) })}
        <path d={`M${x(cursorUs)} -2V${HEIGHT_PX + 2}`} stroke="var(--ink)" strokeWidth={1.5} />
      </svg>
      <FaultMarks
        widthPx={plotPx}
        xAt={x.copy().clamp(!framing)}
        usAt={(xPx) => x.invert(xPx)}
        yOf={() => HEIGHT_PX}
      />
    </div>
  )
}

/** Time passes evenly, as on the chart's axis. Every beat is a stop too. */
export function evenPacing(
  { trace, judgement }: RunView,
  stopsUs: Iterable<number>,
  framing?: Framing,
): Pacing {
  const { endUs } = trace.data
  const beatsUs = judgement.story.map(({ atUs }) => Math.min(atUs, endUs))
  const whole: Pacing = {
    stopsUs: Float64Array.from(new Set([0, ...stopsUs, ...beatsUs, endUs])).sort(),
    shareAt: (atUs) => Math.min(1, atUs / Math.max(1, endUs)),
    usAt: (share) => Math.round(share * endUs),
    playMs: PLAY_MS,
  }
  return framePacing(whole, framing)
}
