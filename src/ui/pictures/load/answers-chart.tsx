import { scaleLinear } from 'd3-scale'
import { useId, useMemo, type ReactNode } from 'react'
import { formatValue } from '../../../scenario/text/phrase.ts'
import { Rules } from '../chart/marks.tsx'
import { OUTCOME_COLOURS, outcomeArea, stepLine } from './paths.ts'
import { Reading, Row, slicesOn, Totals, useLoadText, type ChartProps, type Frame } from './row.tsx'
import { seriesOf, type RequestOutcome } from './series.ts'

/** The angles of each layer's stripes, which tell it apart without colour. The two plain ones differ in lightness. */
const STRIPES_DEG: Readonly<Record<RequestOutcome, readonly number[]>> = {
  hit: [],
  local: [90],
  stale: [0],
  waited: [135],
  database: [],
  degraded: [0, 90],
  failed: [45],
}
const ANGLES_DEG = [...new Set(Object.values(STRIPES_DEG).flat())]

/** The CSS background of a layer's key. */
export function keyOf(outcome: RequestOutcome): string {
  const stripes = STRIPES_DEG[outcome].map(
    (deg) => `repeating-linear-gradient(${deg + 90}deg, transparent 0 2px, var(--surface) 2px 3px)`,
  )
  return [...stripes, OUTCOME_COLOURS[outcome]].join(', ')
}

interface Props {
  readonly outcomes: readonly RequestOutcome[]
  readonly areaOf: (outcome: RequestOutcome) => string
}

export function OutcomeLayers({ outcomes, areaOf }: Props): ReactNode {
  const hatchId = useId()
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
      {outcomes.flatMap((outcome) => {
        const area = areaOf(outcome)
        const fills = [
          OUTCOME_COLOURS[outcome],
          ...STRIPES_DEG[outcome].map((deg) => `url(#${hatchId}-${deg})`),
        ]
        return fills.map((fill) => <path key={outcome + fill} d={area} style={{ fill }} />)
      })}
    </>
  )
}

const HEIGHT_PX = 60

function formatShare(share: number | null): string {
  return formatValue('shareRate', share)
}

/** A figure names the outcomes of its own stretch, in the order in which they come. */
function outcomesOf({ run, x, isFramed }: Frame): readonly RequestOutcome[] {
  const { outcomes, slices } = seriesOf(run)
  if (!isFramed) return outcomes
  const framed = slicesOn(x, slices)
  return [...new Set(framed.flatMap(({ shares }) => outcomes.filter((outcome) => shares?.[outcome])))]
}

export function AnswersChart({ frame, cursorUs, slice }: ChartProps): ReactNode {
  const text = useLoadText(frame.run)
  const outcomes = useMemo(() => outcomesOf(frame), [frame])
  const heightPx = HEIGHT_PX * frame.heightScale
  const plot = useMemo(() => {
    const { slices, otherSlices, x, widthPx } = frame
    const y = scaleLinear([0, 1], [heightPx, 0])
    const drawn = outcomes.filter((outcome) => slices.some(({ shares }) => shares?.[outcome]))
    return (
      <>
        <Rules ticks={[0, 1]} y={y} widthPx={widthPx} format={formatShare} />
        <OutcomeLayers outcomes={drawn} areaOf={(outcome) => outcomeArea(slices, outcome, x, y)} />
        <path className="load-other" d={stepLine(otherSlices, ({ shares }) => shares && shares.hit, x, y)} />
      </>
    )
  }, [frame, outcomes, heightPx])
  const sums = outcomes.map((name) => ({ name, label: text.outcomes[name], colour: keyOf(name) }))
  const readings = frame.isFramed ? (
    <Totals frame={frame} slice={slice} sums={sums} hidesZero />
  ) : (
    outcomes.map((outcome) => (
      <Reading
        key={outcome}
        colour={keyOf(outcome)}
        label={text.outcomes[outcome]}
        value={formatShare(slice.shares && slice.shares[outcome])}
        isAlarming={outcome === 'failed' && Boolean(slice.shares?.failed)}
      />
    ))
  )
  return (
    <Row
      frame={frame}
      cursorUs={cursorUs}
      part="answers"
      title={text.answers}
      readings={readings}
      heightPx={heightPx}
    >
      {plot}
    </Row>
  )
}
