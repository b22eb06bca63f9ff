import { range } from 'd3-array'
import { useCallback, type ReactNode } from 'react'
import { Canvas, type Paint } from '../chart/canvas.tsx'
import { wasWalked, type ExpiryTable, type KeyState } from './table.ts'

const GRID_PX = 168
const LEAST_CELL_PX = 4
const MOST_CELL_PX = 24
const STRIP_CELL_PX = 18
const WIDEST_STRIP_CELL_PX = 56
const STRIP_KEY_PX = 13
const STRIP_LEAST_ROWS = 5
const STRIP_LEAD = 3

/** A live key is a dot, a dead one a square, and one just freed a cross. */
export function KeyMark({ state, x = 0, y = 0 }: { state: KeyState; x?: number; y?: number }): ReactNode {
  const shapes = {
    live: 'M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0',
    dead: 'M-5-5H5V5H-5z',
    freed: 'M-4-4l8 8m0-8l-8 8',
  }
  return (
    <path className="expiry-key" data-state={state} transform={`translate(${x} ${y})`} d={shapes[state]} />
  )
}

interface Grid {
  readonly cellPx: number
  readonly columns: number
  readonly cells: number
  readonly bucketsPerCell: number
}

export function layOutGrid(bucketCount: number, widthPx: number): Grid {
  let cells = bucketCount
  const fitPx = (): number => Math.floor(Math.sqrt((widthPx * GRID_PX) / cells))
  while (fitPx() < LEAST_CELL_PX) cells /= 2
  let cellPx = Math.min(MOST_CELL_PX, fitPx())
  while (Math.ceil(cells / Math.floor(widthPx / cellPx)) * cellPx > GRID_PX) cellPx--
  return { cellPx, columns: Math.floor(widthPx / cellPx), cells, bucketsPerCell: bucketCount / cells }
}

/** The whole table, row by row. A cell shows the gravest of its keys. */
export function BucketGrid({
  table,
  grid,
  widthPx,
  isSnug,
}: {
  table: ExpiryTable
  grid: Grid
  widthPx: number
  /** Only as tall as its rows. */
  isSnug: boolean
}): ReactNode {
  const { cellPx, columns, cells, bucketsPerCell } = grid
  const paint = useCallback<Paint>(
    (context, colour) => {
      const [sunken, walked, live, dead, freed] = [
        '--sunken',
        '--warning',
        '--actor-1',
        '--violation',
        '--good',
      ].map(colour)
      const square = (xPx: number, yPx: number, sidePx: number, fill: string, alpha = 1): void => {
        context.globalAlpha = alpha
        context.fillStyle = fill
        context.fillRect(xPx + (cellPx - 1 - sidePx) / 2, yPx + (cellPx - 1 - sidePx) / 2, sidePx, sidePx)
      }
      for (let cell = 0; cell < cells; cell++) {
        const [xPx, yPx] = [(cell % columns) * cellPx, Math.floor(cell / columns) * cellPx]
        const buckets = range(cell * bucketsPerCell, (cell + 1) * bucketsPerCell)
        const states = buckets.flatMap((bucket) => table.chains.get(bucket) ?? [])
        square(xPx, yPx, cellPx - 1, sunken!)
        if (buckets.some((bucket) => wasWalked(table, bucket))) {
          square(xPx, yPx, cellPx, walked!, table.pass!.detail.buckets * 4 > table.bucketCount ? 0.15 : 0.45)
        }
        if (states.includes('dead')) square(xPx, yPx, cellPx - 1, dead!)
        else if (states.includes('freed')) {
          context.globalAlpha = 1
          context.strokeStyle = freed!
          context.lineWidth = 1.5
          const sidePx = cellPx - 3
          context.stroke(
            new Path2D(`M${xPx + 1} ${yPx + 1}l${sidePx} ${sidePx}m0 ${-sidePx}l${-sidePx} ${sidePx}`),
          )
        } else if (states.length > 0) {
          context.globalAlpha = 0.7
          context.fillStyle = live!
          context.beginPath()
          context.arc(xPx + (cellPx - 1) / 2, yPx + (cellPx - 1) / 2, cellPx / 5, 0, 2 * Math.PI)
          context.fill()
        }
      }
    },
    [table, cellPx, columns, cells, bucketsPerCell],
  )
  return (
    <Canvas
      widthPx={widthPx}
      heightPx={isSnug ? Math.ceil(cells / columns) * cellPx : GRID_PX}
      paint={paint}
    />
  )
}

/** The buckets where the latest pass began, enlarged, each with its chain of keys. In a figure, a table that fits stands still, and fills the width. */
export function BucketStrip({
  table,
  widthPx,
  isFramed,
}: {
  table: ExpiryTable
  widthPx: number
  isFramed: boolean
}): ReactNode {
  const { bucketCount, chains, pass } = table
  const isWhole = isFramed && bucketCount * STRIP_CELL_PX <= widthPx
  const cellPx = isWhole ? Math.min(WIDEST_STRIP_CELL_PX, widthPx / bucketCount) : STRIP_CELL_PX
  const first = pass && !isWhole ? pass.detail.fromBucket - STRIP_LEAD : 0
  const count = Math.min(bucketCount, Math.floor(widthPx / STRIP_CELL_PX))
  const buckets = range(count).map((index) => (first + index) & (bucketCount - 1))
  const rows = Math.max(STRIP_LEAST_ROWS, ...buckets.map((bucket) => chains.get(bucket)?.length ?? 0))
  const keyPx = (STRIP_KEY_PX * STRIP_LEAST_ROWS) / rows
  const heightPx = STRIP_KEY_PX * STRIP_LEAST_ROWS + 6
  return (
    <svg className="chart" width={widthPx} height={heightPx + 16} aria-hidden>
      {buckets.map((bucket, index) => (
        <g key={index} transform={`translate(${index * cellPx} 16)`}>
          {(isWhole || (index % 5 === STRIP_LEAD && index < count - 1)) && (
            <text className="chart-tick" y={-4} {...(isWhole && { x: cellPx / 2 - 1, textAnchor: 'middle' })}>
              {bucket}
            </text>
          )}
          <rect
            className="expiry-bucket"
            data-walked={wasWalked(table, bucket) || undefined}
            width={cellPx - 2}
            height={heightPx}
            rx={3}
          />
          {chains.get(bucket)?.map((state, row) => (
            <KeyMark key={row} state={state} x={cellPx / 2 - 1} y={9 + row * keyPx} />
          ))}
        </g>
      ))}
    </svg>
  )
}
