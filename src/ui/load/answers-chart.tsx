import { scaleLinear } from 'd3-scale'
import { useId, useMemo, type ReactNode } from 'react'
import { formatValue } from '../../scenario/text/phrase.ts'
import { Rules } from '../chart/marks.tsx'
import { OUTCOME_COLOURS, outcomeArea, stepLine } from './paths.ts'
import { Reading, Row, type ChartProps } from './row.tsx'
import { seriesOf, type Outcome } from './series.ts'
import { useLoadText } from './words.ts'

const HEIGHT_PX = 60
const y = scaleLinear([0, 1], [HEIGHT_PX, 0])

/** The angles of each layer's stripes, which tell it apart without colour. The two plain ones differ in lightness. */
const STRIPES_DEG: Readonly<Record<Outcome, readonly number[]>> = {
  hit: [],
  local: [90],
  stale: [0],
  waited: [135],
  database: [],
  degraded: [0, 90],
  failed: [45],
}
const ANGLES_DEG = [...new Set(Object.values(STRIPES_DEG).flat())]

function keyOf(outcome: Outcome): string {
  const stripes = STRIPES_DEG[outcome].map(
    (deg) => `repeating-linear-gradient(${deg + 90}deg, transparent 0 2px, var(--surface) 2px 3px)`,
  )
  return [...stripes, OUTCOME_COLOURS[outcome]].join(', ')
}

function formatShare(share: number | null): string {
  return formatValue('shareRate', share)
}

export function AnswersChart({ frame, cursorUs, slice }: ChartProps): ReactNode {
  const text = useLoadText(frame.run)
  const hatchId = useId()
  const { outcomes } = seriesOf(frame.run)
  const plot = useMemo(() => {
    const { slices, otherSlices, x, widthPx } = frame
    return (
      <>
        {ANGLES_DEG.map((deg) => (
          <pattern
            key={deg}
            id={`${hatchId}-${deg}`}
            width={5}
            height={5}
            patternUnits="userSpaceOnUse"
            patternTransform={`rotate(${deg})`}
          >
            <rect width={1} height={5} fill="var(--surface)" opacity={0.6} />
          </pattern>
        ))}
        <Rules ticks={[0, 1]} y={y} widthPx={widthPx} format={formatShare} />
        {outcomes.flatMap((outcome) => {
          const area = outcomeArea(slices, outcome, x, y)
          const fills = [
            OUTCOME_COLOURS[outcome],
            ...STRIPES_DEG[outcome].map((deg) => `url(#${hatchId}-${deg})`),
          ]
          return fills.map((fill) => <path key={outcome + fill} d={area} style={{ fill }} />)
        })}
        <path className="load-other" d={stepLine(otherSlices, ({ shares }) => shares && shares.hit, x, y)} />
      </>
    )
  }, [frame, outcomes, hatchId])
  const readings = outcomes.map((outcome) => (
    <Reading
      key={outcome}
      colour={keyOf(outcome)}
      label={text.outcomes[outcome]}
      value={formatShare(slice.shares && slice.shares[outcome])}
      isAlarming={outcome === 'failed' && Boolean(slice.shares?.failed)}
    />
  ))
  return (
    <Row frame={frame} cursorUs={cursorUs} title={text.answers} readings={readings} heightPx={HEIGHT_PX}>
      {plot}
    </Row>
  )
}
