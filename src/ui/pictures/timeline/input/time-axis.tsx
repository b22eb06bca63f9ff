import { useMemo, type ReactNode } from 'react'
import { useScrub } from '../../chart/use-scrub.ts'
import type { Measure } from '../layers/labels.ts'
import type { Scene } from '../scene/scene.ts'
import { chooseTicks, evenTimesUs, formatAtScale, roundestTimesUs } from '../layers/ticks.ts'
import { extentOf, touches, type Viewport } from '../scene/axis.ts'

const HEIGHT_PX = 28

interface Props {
  readonly sheet: { readonly view: Viewport; readonly scene: Pick<Scene, 'axis' | 'isDense' | 'trace'> }
  readonly measure: Measure
  /** Where the ticks go, if not wherever they fit. */
  readonly timesUs?: readonly number[]
  readonly cursorUs: number
  readonly onSeek: (cursorUs: number) => void
}

/** The ticks and the cursor's time. A click or a drag on it moves the cursor. */
export function TimeAxis({ sheet: { view, scene }, measure, timesUs, cursorUs, onSeek }: Props): ReactNode {
  const ticks = useMemo(
    () =>
      chooseTicks(view, timesUs ?? (scene.isDense ? evenTimesUs : roundestTimesUs)(view), (text) =>
        measure(text, 'plain'),
      ),
    [view, scene, measure, timesUs],
  )
  const breaksPx = scene.axis.compressed
    .filter((stretch) => touches(view, stretch))
    .map((stretch) => extentOf(view, stretch))
    .map(({ left, right }) => (left + right) / 2)
  const time = formatAtScale(view, cursorUs)
  const halfPx = measure(time, 'strong') / 2 + 9
  const pillX = Math.max(halfPx, Math.min(view.widthPx - halfPx, view.xAt(cursorUs)))
  const isCovered = (text: string, x: number): boolean =>
    Math.abs(x - pillX) < halfPx + measure(text, 'plain') / 2 + 2
  const scrub = useScrub((xPx) => onSeek(Math.min(scene.trace.data.endUs, Math.round(view.usAt(xPx)))))
  return (
    <svg className="timeline-axis" width={view.widthPx} height={HEIGHT_PX} aria-hidden {...scrub}>
      <path
        className="timeline-rule"
        d={`M0 .5H${view.widthPx}${ticks.map(({ x }) => `M${x} 0v5`).join('')}`}
      />
      {breaksPx.map((x, index) => (
        <g key={index} transform={`translate(${x})`}>
          <path className="timeline-break" d="M-4 5L0-4h4L0 5z" />
          <path className="timeline-rule" d="M-4 5L0-4M0 5l4-9" />
        </g>
      ))}
      {ticks.map(({ atUs, text, textX }) =>
        isCovered(text, textX) ? null : (
          <text key={atUs} x={textX} y={20}>
            {text}
          </text>
        ),
      )}
      <g
        className="timeline-pill"
        transform={`translate(${pillX})`}
        opacity={touches(view, { fromUs: cursorUs, toUs: cursorUs }) ? 1 : 0.5}
      >
        <rect x={-halfPx} y={6} width={2 * halfPx} height={20} rx={10} />
        <text y={20}>{time}</text>
      </g>
    </svg>
  )
}
