import { scaleLinear } from 'd3-scale'
import { useMemo, type ReactNode } from 'react'
import { skippedMsOf } from '../../../scenario/load.ts'
import { fill, formatMs } from '../../../scenario/text/phrase.ts'
import { FaultMarks, nameOf } from '../../panels/faults/fault-marks.tsx'
import { en as faultsEn } from '../../panels/faults/text.en.ts'
import { zh as faultsZh } from '../../panels/faults/text.zh.ts'
import type { Pacing, PictureProps, RunView } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { useWidthPx } from '../../parts/use-width.ts'
import { evenPacing } from '../chart/share-chart.tsx'
import type { PictureKit } from '../index.ts'
import { useScrub } from '../chart/use-scrub.ts'
import { AnswersChart } from './answers-chart.tsx'
import { AttackChart, DatabaseChart, QueueChart } from './database-charts.tsx'
import { ExpiryChart } from './expiry-chart.tsx'
import { LatencyChart } from './latency-chart.tsx'
import { TONE_COLOURS, useLoadText, type Band, type Frame } from './row.tsx'
import { hasAttack, seriesOf, sliceAt } from './series.ts'
import './load.css'

const LEFT_PX = 46
const RIGHT_PX = 26
const FAULTS_Y_PX = -32
const PILL_PX = 58
const PX_PER_TICK = 80
const BAND_LETTER_PX = 8.5

function bandsOf({ trace, judgement, narrator }: RunView, faultText: typeof faultsEn): Band[] {
  const faults = trace
    .all('fault')
    .filter(({ atUs, endUs, detail }) => endUs > atUs || detail.kind === 'reset')
    .map(({ atUs, endUs, detail }): Band => ({
      fromUs: atUs,
      toUs: endUs,
      tone: 'fault',
      words: nameOf(detail, faultText, narrator.nameOf),
    }))
  const marks = judgement.annotations
    .filter((mark) => 'fromUs' in mark)
    .map((mark): Band => ({ ...mark, words: narrator.say(mark) }))
  return [...faults, ...marks]
}

function frameOf(run: RunView, other: RunView | undefined, widthPx: number, bands: Band[]): Frame {
  const { endUs } = run.trace.data
  return {
    run,
    slices: seriesOf(run).slices,
    otherSlices: other ? seriesOf(other).slices.filter(({ fromUs }) => fromUs < endUs) : [],
    x: scaleLinear([0, Math.max(1, endUs)], [0, widthPx]).clamp(true),
    widthPx,
    bands,
  }
}

function TimeAxis({ frame: { x, widthPx }, cursorUs }: { frame: Frame; cursorUs: number }): ReactNode {
  const pillPx = Math.min(x(cursorUs), widthPx + RIGHT_PX - PILL_PX / 2)
  return (
    <svg className="chart load-plot" width={widthPx} height={24} aria-hidden>
      {x.ticks(Math.max(4, widthPx / PX_PER_TICK)).map((tickUs) => (
        <g key={tickUs} transform={`translate(${x(tickUs)} 0)`}>
          <line stroke="var(--faint)" y2={4} />
          {Math.abs(x(tickUs) - pillPx) > PILL_PX * 0.8 && (
            <text className="chart-tick" y={17} textAnchor="middle">
              {tickUs === 0 ? 0 : formatMs(tickUs / 1000)}
            </text>
          )}
        </g>
      ))}
      <g transform={`translate(${pillPx} 0)`} color="var(--surface)">
        <rect x={-PILL_PX / 2} y={4} width={PILL_PX} height={18} rx={9} fill="var(--ink)" />
        <text y={17} textAnchor="middle" fontWeight={600}>
          {formatMs(cursorUs / 1000)}
        </text>
      </g>
    </svg>
  )
}

/** A bar over each band, with its words wherever they do not run into the words before. */
function BandLabels({ frame: { x, widthPx }, bands }: { frame: Frame; bands: readonly Band[] }): ReactNode {
  const labels: ReactNode[] = []
  let freeFromPx = -Infinity
  for (const band of bands) {
    const words = (band.tone === 'violation' ? '⚠ ' : '') + band.words
    const wordsPx = words.length * BAND_LETTER_PX
    const leftPx = Math.max(0, Math.min(x(band.fromUs), widthPx + RIGHT_PX - wordsPx))
    const hasRoom = leftPx >= freeFromPx
    if (hasRoom) freeFromPx = leftPx + wordsPx
    labels.push(
      <g key={labels.length} color={TONE_COLOURS[band.tone]}>
        <rect
          className="chart-area"
          x={x(band.fromUs)}
          y={14}
          width={Math.max(2, x(band.toUs) - x(band.fromUs))}
          height={2}
        />
        {hasRoom && (
          <text x={leftPx} y={10}>
            {words}
          </text>
        )}
      </g>,
    )
  }
  return (
    <svg className="chart load-plot load-bands" width={widthPx} height={18}>
      {labels}
    </svg>
  )
}

export function LoadPicture({ run, other, cursorUs, onSeek }: PictureProps): ReactNode {
  const text = useLoadText(run)
  const faultText = useText({ en: faultsEn, zh: faultsZh })
  const { picture } = run.setup.scenario
  const [ref, outerPx] = useWidthPx<HTMLDivElement>()
  const widthPx = outerPx - LEFT_PX - RIGHT_PX
  const frame = useMemo(
    () => frameOf(run, other, widthPx, bandsOf(run, faultText)),
    [run, other, widthPx, faultText],
  )
  // Causes are named above what they break, so that neither hides the other.
  const causes = frame.bands.filter(({ tone }) => tone !== 'violation')
  const violations = frame.bands.filter(({ tone }) => tone === 'violation')
  const series = seriesOf(run)
  const skippedMs = skippedMsOf(run.trace)
  const chart = { frame, cursorUs, slice: sliceAt(series, cursorUs) }

  const scrub = useScrub((xPx) => onSeek(Math.round(frame.x.invert(xPx - LEFT_PX))))

  return (
    <div ref={ref} className="load" style={{ ['--load-left' as string]: `${LEFT_PX}px` }}>
      {widthPx > 0 && (
        <div className="load-charts" {...scrub}>
          {causes.length > 0 && <BandLabels frame={frame} bands={causes} />}
          <BandLabels frame={frame} bands={violations} />
          {picture.kind === 'load' && picture.keyPrefix !== undefined && <ExpiryChart {...chart} />}
          {hasAttack(run) && <AttackChart {...chart} />}
          <AnswersChart {...chart} />
          <DatabaseChart {...chart} />
          <QueueChart {...chart} />
          <LatencyChart {...chart} />
          <TimeAxis frame={frame} cursorUs={cursorUs} />
          <div className="load-plot">
            <FaultMarks
              widthPx={widthPx}
              xAt={frame.x}
              usAt={(xPx) => frame.x.invert(xPx)}
              yOf={() => FAULTS_Y_PX}
            />
          </div>
        </div>
      )}
      <p className="load-note">
        {other && (
          <span>
            <i />
            {fill(text.other, { name: other.narrator.variant.name })}
          </span>
        )}
        {skippedMs > 0 && <span>{fill(text.skipped, { skippedMs })}</span>}
        <span>{fill(text.slices, { sliceMs: Math.min(series.sliceUs, run.trace.data.endUs) / 1000 })}</span>
        {series.slices.some(({ shares }) => shares === null) && <span>{text.gaps}</span>}
        {series.slices.at(-1)!.fromUs >= series.loadEndUs && (
          <span>{fill(text.loadEnds, { endMs: series.loadEndUs / 1000 })}</span>
        )}
      </p>
    </div>
  )
}

/** A step is one slice. */
export function loadPacing(run: RunView): Pacing {
  const startsUs = seriesOf(run).slices.map(({ fromUs }) => fromUs)
  return evenPacing(run, startsUs)
}

export const KIT: PictureKit = { Picture: LoadPicture, pacingOf: loadPacing }
