import { useMemo, type ReactNode } from 'react'
import { Canvas } from '../chart/canvas.tsx'
import type { RunView } from '../run-view.ts'
import { useWidthPx } from '../use-width.ts'
import { cellCounter, centreOf, layOutGrid, paintGrid } from './grid.ts'
import { historyOf } from './history.ts'

const ASPECT = 140 / 360
const FAN_PX = 14

function Miniature({ run, widthPx }: { readonly run: RunView; readonly widthPx: number }): ReactNode {
  const history = historyOf(run)
  const heightPx = Math.floor(widthPx * ASPECT) - FAN_PX
  const [mistake] = history.steps.falsePositive
  const step = mistake ?? history.timesUs.length - 1
  const grid = useMemo(() => layOutGrid(run.setup.params.bits!, widthPx, heightPx), [run, widthPx, heightPx])
  const paint = useMemo(() => paintGrid(grid, cellCounter(grid, history.flips), step), [grid, history, step])
  const centres = mistake === undefined ? [] : history.step(mistake).bits.map((bit) => centreOf(grid, bit))
  return (
    <div style={{ position: 'relative', marginTop: FAN_PX }}>
      {' '}
      <Canvas widthPx={widthPx} heightPx={grid.heightPx} paint={paint} />
      <svg
        width={widthPx}
        height={grid.heightPx}
        style={{ position: 'absolute', inset: 0, overflow: 'visible' }}
      >
        {centres.map(([xPx, yPx], index) => (
          <g key={index} stroke="var(--violation)" strokeWidth={1.5}>
            <path fill="none" d={`M${widthPx / 2} ${-FAN_PX}Q${xPx} ${-FAN_PX} ${xPx} ${yPx}`} />
            <circle cx={xPx} cy={yPx} r={5} fill="var(--violation)" stroke="var(--surface)" />
          </g>
        ))}
      </svg>
    </div>
  )
}

/** The filter at its first false positive, with that id's bits marked. */
export function BloomThumbnail({ run }: { readonly run: RunView }): ReactNode {
  const [ref, widthPx] = useWidthPx<HTMLDivElement>()
  return (
    <div
      ref={ref}
      style={{
        display: 'grid',
        alignContent: 'center',
        contain: 'size',
        width: '100%',
        aspectRatio: 1 / ASPECT,
      }}
      aria-hidden
    >
      {widthPx > 0 && <Miniature run={run} widthPx={widthPx} />}
    </div>
  )
}
