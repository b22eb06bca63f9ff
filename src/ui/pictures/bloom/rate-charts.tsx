import { scaleLinear, type ScaleLinear } from 'd3-scale'
import { area, line } from 'd3-shape'
import type { ReactNode } from 'react'
import { predictedRate, type FilterShape } from '../../../catalogue/parts/bloom-filter.ts'
import { about, partTopic } from '../../../course/topics.ts'
import { chanceBand } from '../../../scenario/checkers/filter-answers.ts'
import { fill, formatValue } from '../../../scenario/text/phrase.ts'
import { countLeading } from '../../../trace/trace.ts'
import type { RunView } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { formatTick, Limit, Rules } from '../chart/marks.tsx'
import { oncePer } from '../../parts/look-ups.ts'
import { historyOf } from './history.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** The most items, up to `limit`, at which theory keeps the rate within the target. */
export function itemsWithin(targetRate: number, shape: FilterShape, limit: number): number {
  return countLeading(limit, (index) => predictedRate(index + 1, shape) <= targetRate)
}

const LEFT_PX = 38
const RIGHT_PX = 12
const HEIGHT_PX = 122
const POINTS = 200
const LABEL_PX = 18
const DOT = 'M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0 -7 0'
const OFF_SCALE = 'M0 -8l5 8h-10z'

type Scale = ScaleLinear<number, number>
type Trial = FilterShape & Readonly<Record<'items' | 'probes' | 'targetRate', number>>

interface RateChartProps {
  readonly run: RunView
  /** The step at the cursor. */
  readonly index: number
  readonly widthPx: number
}

function trialOf({ setup }: RunView): Trial {
  return setup.params as unknown as Trial
}

function formatRate(rate: number | null): string {
  if (rate !== null && rate > 0 && rate < 1e-6) return `< ${formatRate(1e-6)}`
  return formatValue('errorRate', rate)
}

/** Whole numbers from 1 to `last`, evenly spread, and no more than a chart can show. */
function countsUpTo(last: number): number[] {
  const length = Math.min(last, POINTS)
  return Array.from({ length }, (_, index) => Math.ceil(((index + 1) * last) / length))
}

const bandsOf = oncePer((run: RunView) => {
  const { probes, targetRate } = trialOf(run)
  return countsUpTo(probes).map((count) => ({ count, ...chanceBand(count, targetRate) }))
})

function rateScale(highestRate: number): Scale {
  return scaleLinear([0, Math.min(1, Math.max(1e-4, highestRate))], [HEIGHT_PX, 0]).nice(4)
}

interface PlotProps {
  readonly part: 'measured' | 'theory'
  readonly title: string
  readonly reading: ReactNode
  readonly xLabel: string
  readonly x: Scale
  readonly y: Scale
  readonly targetRate: number
  readonly children: ReactNode
}

function Plot({ part, title, reading, xLabel, x, y, targetRate, children }: PlotProps): ReactNode {
  const text = useText({ en, zh })
  const widthPx = x.range()[1]!
  return (
    <figure
      className="bloom-chart"
      style={{ width: LEFT_PX + widthPx + RIGHT_PX }}
      {...about(partTopic(part))}
    >
      <figcaption>
        <div className="chart-title">{title}</div>
        {reading}
      </figcaption>
      <svg
        className="chart"
        width={widthPx}
        height={HEIGHT_PX + 30}
        style={{ marginLeft: LEFT_PX }}
        aria-hidden
      >
        <Rules ticks={y.ticks(3)} y={y} widthPx={widthPx} format={formatRate} />
        {x
          .ticks(4)
          .filter(Number.isInteger)
          .map((tick) => (
            <text key={tick} className="chart-tick" x={x(tick)} y={HEIGHT_PX + 14} textAnchor="middle">
              {formatTick(tick)}
            </text>
          ))}
        <text className="chart-tick" x={widthPx / 2} y={HEIGHT_PX + 28} textAnchor="middle">
          {xLabel}
        </text>
        {children}
        <Limit yPx={y(targetRate)} widthPx={widthPx} label={fill(text.target, { targetRate })} />
      </svg>
    </figure>
  )
}

export function MeasuredChart({
  run,
  index,
  widthPx,
  hidesFuture,
}: RateChartProps & { hidesFuture?: boolean }): ReactNode {
  const text = useText({ en, zh })
  const history = historyOf(run)
  const trial = trialOf(run)
  const { items, probes, targetRate } = trial
  const predicted = predictedRate(items, trial)
  const rateAfter = (count: number): number =>
    history.count('falsePositive', history.steps.absent[count - 1]!) / count
  const asked = history.count('absent', index)
  const counts = countsUpTo(history.steps.absent.length).filter((count) => !hidesFuture || count <= asked)
  // The first few probes swing widely, and do not get to set the scale.
  const settled = counts.filter((count) => count >= probes / 10).map(rateAfter)
  const bands = bandsOf(run)
  const highest = Math.max(targetRate, predicted, bands.at(-1)!.most / probes, ...settled)
  const x = scaleLinear([0, probes], [0, widthPx - LEFT_PX - RIGHT_PX])
  const y = rateScale(1.3 * highest).clamp(true)
  const band = area<(typeof bands)[number]>()
    .x(({ count }) => x(count))
    .y0(({ count, fewest }) => y(fewest / count))
    .y1(({ count, most }) => y(most / count))
  const yUnclamped = y.copy().clamp(false)
  const measured = line<number>(x, (count) => yUnclamped(rateAfter(count)))
  const soFar = asked === 0 ? [] : [...counts.filter((count) => count < asked), asked]
  const rate = asked === 0 ? null : rateAfter(asked)
  const wrong = history.count('falsePositive', index)
  const { fewest, most } = chanceBand(asked, targetRate)
  const colour = wrong > most ? 'var(--violation)' : wrong < fewest ? 'var(--good)' : 'var(--ink)'
  const reading = (
    <>
      <b style={{ color: rate === null ? undefined : colour }}>
        {fill(text.measured, { rate: formatRate(rate) })}
      </b>{' '}
      {fill(text.wrongOf, { wrong, asked })}
      <div>
        <b className="bloom-theory">{fill(text.predicted, { rate: formatRate(predicted) })}</b>
      </div>
      <div>{text.band}</div>
    </>
  )

  return (
    <Plot
      part="measured"
      title={text.rate}
      reading={reading}
      xLabel={text.probesAxis}
      x={x}
      y={y}
      targetRate={targetRate}
    >
      <path className="chart-area" color="var(--muted)" opacity={0.2} d={band(bands)!} />
      <g color="var(--actor-1)">
        <line
          className="chart-line"
          strokeDasharray="8 4"
          x2={x(probes)}
          y1={y(predicted)}
          y2={y(predicted)}
        />
      </g>
      {/* An inner picture cuts off what is above the scale. */}
      <svg width={x(probes)} height={HEIGHT_PX + 1} overflow="hidden">
        <path className="chart-line" color="var(--faint)" d={measured(counts) ?? ''} />
        <path className="chart-line" color={colour} d={measured(soFar) ?? ''} />
      </svg>
      {rate !== null && (
        <path
          fill={colour}
          transform={`translate(${x(asked)} ${y(rate)})`}
          d={rate > y.domain()[1]! ? OFF_SCALE : DOT}
        />
      )}
    </Plot>
  )
}

export function TheoryChart({ run, index, widthPx }: RateChartProps): ReactNode {
  const text = useText({ en, zh })
  const trial = trialOf(run)
  const { items, bits, hashes, targetRate } = trial
  const added = historyOf(run).count('add', index)
  // The axis reaches to where the curve crosses the target, unless that would dwarf this filter.
  const within = itemsWithin(targetRate, trial, 4 * items)
  const isCrossingShown = within < 4 * items
  const x = scaleLinear([0, Math.ceil(1.25 * Math.max(items, within))], [0, widthPx - LEFT_PX - RIGHT_PX])
  const mostItems = x.domain()[1]!
  const y = rateScale(Math.max(1.2 * targetRate, predictedRate(mostItems, trial)))
  const curve = line<number>(x, (count) => y(predictedRate(count, trial)))
  const rate = predictedRate(added, trial)
  const isOnLeft = added < mostItems / 2
  // Near the target's line, the point's label goes above the target's.
  const isNearTarget = Math.abs(y(rate) - y(targetRate)) < LABEL_PX && y(targetRate) > 2 * LABEL_PX
  const labelPx = isNearTarget
    ? Math.min(y(rate) - 7, y(targetRate) - LABEL_PX)
    : y(rate) + (y(rate) < LABEL_PX ? 14 : -7)
  const reading = (
    <>
      {fill(text.shape, { bits, hashes })} {isCrossingShown && fill(text.within, { within })}
    </>
  )
  return (
    <Plot
      part="theory"
      title={text.theory}
      reading={reading}
      xLabel={text.itemsAxis}
      x={x}
      y={y}
      targetRate={targetRate}
    >
      <g color="var(--actor-1)">
        <path
          className="chart-line"
          d={curve(Array.from({ length: POINTS + 1 }, (_, at) => (at * mostItems) / POINTS))!}
        />
        <circle className="chart-area" cx={x(added)} cy={y(rate)} r={4} />
        <text
          className="chart-label"
          x={x(added) + (isOnLeft ? 4 : -7)}
          y={labelPx}
          textAnchor={isOnLeft ? 'start' : 'end'}
          fontWeight={600}
        >
          {fill(text.point, { added, rate: formatRate(rate) })}
        </text>
      </g>
    </Plot>
  )
}
