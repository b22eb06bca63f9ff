import { scaleLinear } from 'd3-scale'
import { useId, useMemo, type ReactNode } from 'react'
import { formatValue } from '../../scenario/text/phrase.ts'
import { Rules } from '../chart/marks.tsx'
import { OUTCOME_COLOURS, outcomeArea, stepLine } from './paths.ts'
import { Reading, Row, type ChartProps } from './row.tsx'
import { seriesOf } from './series.ts'
import { useLoadText } from './words.ts'

const HEIGHT_PX = 60
const y = scaleLinear([0, 1], [HEIGHT_PX, 0])
const HATCHED_KEY = `repeating-linear-gradient(135deg, ${OUTCOME_COLOURS.failed} 0 3px, var(--surface) 3px 4px)`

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
        <pattern
          id={hatchId}
          width={5}
          height={5}
          patternUnits="userSpaceOnUse"
          patternTransform="rotate(45)"
        >
          <rect width={5} height={5} fill={OUTCOME_COLOURS.failed} />
          <rect width={1} height={5} fill="var(--surface)" opacity={0.6} />
        </pattern>
        <Rules ticks={[0, 1]} y={y} widthPx={widthPx} format={formatShare} />
        {outcomes.map((outcome) => (
          <path
            key={outcome}
            d={outcomeArea(slices, outcome, x, y)}
            style={{ fill: outcome === 'failed' ? `url(#${hatchId})` : OUTCOME_COLOURS[outcome] }}
          />
        ))}
        <path className="load-other" d={stepLine(otherSlices, ({ shares }) => shares && shares.hit, x, y)} />
      </>
    )
  }, [frame, outcomes, hatchId])
  const readings = outcomes.map((outcome) => (
    <Reading
      key={outcome}
      colour={outcome === 'failed' ? HATCHED_KEY : OUTCOME_COLOURS[outcome]}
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
