import { useId, type ReactNode } from 'react'
import { about } from '../../../course/topics.ts'
import { GLYPH_RADIUS_PX, type Arrow, type Bar, type Glyph, type Marks } from './layers/sheet.ts'
import type { LaneRows } from './layers/rows.ts'

const LEAST_BAR_PX = 3
/** Any other glyph is round. */
const OUTLINES: Partial<Record<Glyph['shape'], string>> = {
  diamond: 'M0-5.5L5.5 0 0 5.5-5.5 0z',
  sweep: 'M-5-5.5H5L1 0l4 5.5H-5L-1 0z',
  eviction: 'M-6-4.5H6L0 6z',
  break: 'M-3.5-3.5l7 7m0-7l-7 7',
  square: 'M-3.5-3.5h7v7h-7z',
}

function BarMark({ bar, hatchId }: { bar: Bar; hatchId: string }): ReactNode {
  const { left, top, bottom, look, colour, tip, topics = [] } = bar
  const width = Math.max(LEAST_BAR_PX, bar.right - left)
  const common = {
    className: `timeline-bar is-${look}`,
    style: { color: colour },
    'data-tip': tip,
    ...about(...topics),
  }
  if (look === 'edge') return <path {...common} d={`M${left} ${top}V${bottom}`} />
  if (look === 'comb' || look === 'dotted')
    return (
      <path
        {...common}
        d={`M${left} ${(top + bottom) / 2}h${width}`}
        strokeWidth={bottom - top}
        strokeDasharray={bar.dashes?.join(' ')}
      />
    )
  const fill = look === 'hatched' ? `url(#${hatchId})` : undefined
  return <rect {...common} x={left} y={top} width={width} height={bottom - top} fill={fill} />
}

function ArrowMark({ arrow }: { arrow: Arrow }): ReactNode {
  const { x1, y1, x2, y2, ending, weight, isAnswer, topics = [] } = arrow
  const shaft = `M${x1} ${y1}L${x2} ${y2}`
  const degrees = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI
  return (
    <g
      className={`timeline-arrow is-${weight}`}
      style={{ color: (arrow.tone ?? arrow).colour }}
      data-tip={arrow.tip}
      data-at={arrow.message.atUs}
      {...about(...topics)}
    >
      <path className="timeline-reach" d={shaft} />
      <path d={shaft} strokeDasharray={isAnswer ? '3 3' : undefined} />
      {ending === 'head' && (
        <path
          className="timeline-head"
          d={weight === 'featured' ? 'M1 0l-8-3.5v7z' : 'M1 0l-6-2.5v5z'}
          transform={`translate(${x2} ${y2}) rotate(${degrees})`}
        />
      )}
      {ending === 'cross' && <path className="timeline-cross" d={`M${x2 - 3.5} ${y2 - 3.5}l7 7m0-7l-7 7`} />}
    </g>
  )
}

function GlyphMark({ glyph: { shape, x, y, colour, tip } }: { glyph: Glyph }): ReactNode {
  return (
    <g
      className={`timeline-glyph is-${shape}`}
      style={{ color: colour }}
      transform={`translate(${x} ${y})`}
      data-tip={tip}
    >
      {OUTLINES[shape] ? <path d={OUTLINES[shape]} /> : <circle r={GLYPH_RADIUS_PX[shape]} />}
      {shape === 'crash' && <path className="timeline-sign" d="M1.5-5.5L-3.2 1h2.7l-1 4.5L3.2-1H.5z" />}
      {shape === 'violation' && <path className="timeline-sign" d="M-1-4.2h2L.8 1.2H-.8zM-1 2.3h2v2h-2z" />}
    </g>
  )
}

/** The lanes and the marks on them, without a word. */
export function Drawing({
  marks,
  rows,
  widthPx,
  children,
}: {
  marks: Marks
  rows: LaneRows
  widthPx: number
  /** Drawn over the arrows, and under the glyphs. */
  children?: ReactNode
}): ReactNode {
  const hatchId = useId()
  return (
    <>
      <pattern id={hatchId} width={6} height={6} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <path className="timeline-hatch" d="M3 0v6" />
      </pattern>
      {rows.list.map((row) => (
        <path
          key={row.y}
          className="timeline-lanes"
          d={`M0 ${row.y}H${widthPx}`}
          {...about(...(row.topics ?? []))}
        />
      ))}
      {marks.bars.map((bar, index) => (
        <BarMark key={index} bar={bar} hatchId={hatchId} />
      ))}
      {marks.swells.map(({ path, colour, tip, untilPx }, index) => (
        <path
          key={index}
          className="timeline-swell"
          d={path}
          style={{
            color: colour,
            clipPath: untilPx === undefined ? undefined : `xywh(0 0 ${untilPx}px 100%) view-box`,
          }}
          data-tip={tip}
        />
      ))}
      {marks.arrows.map((arrow, index) => (
        <ArrowMark key={index} arrow={arrow} />
      ))}
      {children}
      {marks.glyphs.map((glyph, index) => (
        <GlyphMark key={index} glyph={glyph} />
      ))}
    </>
  )
}
