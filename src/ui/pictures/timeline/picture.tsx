import { memo, useState, type PointerEvent, type ReactNode } from 'react'
import { about } from '../../../course/topics.ts'
import { Drawing } from './drawing.tsx'
import type { Label, Measure } from './layers/labels.ts'
import { layOut } from './layers/layout.ts'
import type { Marks, Sheet } from './layers/sheet.ts'

interface Props {
  readonly sheet: Sheet
  readonly measure: Measure
}

const SHELF_PX = 16

/** It sets out along the label's edge, which tells it from an arrow and says which of two stacked labels it leaves. */
function Leader({ label: { leader, left, right, top, bottom, colour } }: { label: Label }): ReactNode {
  if (!leader) return null
  const { x1, y1, x2, y2 } = leader
  const shelfPx = y1 === top || y1 === bottom ? Math.min(SHELF_PX, (right - left) / 2) : 0
  const d = `M${x1 + (x1 < (left + right) / 2 ? shelfPx : -shelfPx)} ${y1}H${x1}L${x2} ${y2}`
  return (
    <g className="timeline-leader" style={{ color: colour }}>
      <path className="timeline-clearing" d={d} />
      <path d={d} />
    </g>
  )
}

export interface Layout extends Marks {
  readonly labels: readonly Label[]
}

/** The marks and their labels. */
export function Plate({
  sheet: { view, rows },
  layout,
  name,
  children,
}: {
  sheet: Sheet
  layout: Layout
  name: string
  /** Drawn under everything else. */
  children?: ReactNode
}): ReactNode {
  const { labels, ...marks } = layout
  return (
    <svg className="timeline-figure" width={view.widthPx} height={rows.heightPx} role="img" aria-label={name}>
      {children}
      {/* Under the marks and over the cursor, which so passes behind the words. */}
      <path
        className="timeline-backing"
        d={labels
          .map(({ left, right, top, bottom }) => `M${left - 2} ${top}H${right + 2}V${bottom}H${left - 2}z`)
          .join('')}
      />
      <Drawing marks={marks} rows={rows} widthPx={view.widthPx}>
        {labels.map((label, index) => (
          <Leader key={index} label={label} />
        ))}
      </Drawing>
      {labels.map(({ left, bottom, text: words, face, colour, isInside, topics = [] }, index) => (
        <text
          key={index}
          className={`timeline-label is-${face}${isInside ? ' is-inside' : ''}`}
          x={left}
          y={bottom - 3}
          style={{ color: colour }}
          {...about(...topics)}
        >
          {words}
        </text>
      ))}
    </svg>
  )
}

const WholePlate = memo(function WholePlate({ sheet, measure }: Props): ReactNode {
  return (
    <Plate
      sheet={sheet}
      layout={layOut(sheet, measure)}
      name={`${sheet.text.title}: ${sheet.run.narrator.title}`}
    />
  )
})

const TIP_WIDTH_PX = 440

/** Shows the text of whichever mark is under the pointer or was tapped. */
export function Tips({ sheet, children }: { sheet: Sheet; children: ReactNode }): ReactNode {
  const [hover, setHover] = useState<{ sheet: Sheet; text: string; x: number; y: number }>()
  const point = ({ target, currentTarget, clientX, clientY }: PointerEvent): void => {
    const text = (target as Element).closest('[data-tip]')?.getAttribute('data-tip')
    const { left, top } = currentTarget.getBoundingClientRect()
    setHover(text ? { sheet, text, x: clientX - left, y: clientY - top } : undefined)
  }
  const { widthPx } = sheet.view
  return (
    <div
      onPointerMove={(event) => event.pointerType !== 'touch' && point(event)}
      onPointerUp={point}
      onPointerCancel={() => setHover(undefined)}
      onMouseLeave={() => setHover(undefined)}
    >
      {children}
      {hover?.sheet === sheet && (
        <div
          className="timeline-tip"
          role="tooltip"
          style={{
            left: hover.x,
            top: hover.y,
            maxWidth: Math.min(widthPx, TIP_WIDTH_PX),
            // Shifted by the pointer's share of the width, it stays in the picture at both edges.
            translate: `${(-100 * hover.x) / widthPx}% ${hover.y > sheet.rows.heightPx / 2 ? 'calc(-100% - 12px)' : '16px'}`,
          }}
        >
          {hover.text}
        </div>
      )}
    </div>
  )
}

export function Picture({ sheet, measure }: Props): ReactNode {
  return (
    <Tips sheet={sheet}>
      <WholePlate sheet={sheet} measure={measure} />
    </Tips>
  )
}
