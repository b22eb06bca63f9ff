import { scaleLinear } from 'd3-scale'
import { useMemo, type ComponentType, type ReactNode } from 'react'
import { PICTURE_PARTS, type PartOf } from '../../../course/picture-parts.ts'
import { skippedMsOf } from '../../../scenario/load.ts'
import { fill, formatMs } from '../../../scenario/text/phrase.ts'
import { FaultMarks, nameOf } from '../../panels/faults/fault-marks.tsx'
import { en as faultsEn } from '../../panels/faults/text.en.ts'
import { zh as faultsZh } from '../../panels/faults/text.zh.ts'
import type { Framing, Pacing, PictureProps, RunView } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { useWidthPx } from '../../parts/use-width.ts'
import { hasPart, knownUntilUs, stretchOf } from '../chart/framed.ts'
import { evenPacing } from '../chart/share-chart.tsx'
import type { PictureKit } from '../index.ts'
import { useScrub } from '../chart/use-scrub.ts'
import { AnswersChart } from './answers-chart.tsx'
import { AttackChart, DatabaseChart, QueueChart } from './database-charts.tsx'
import { ExpiryChart } from './expiry-chart.tsx'
import { LatencyChart } from './latency-chart.tsx'
import { slicesOn, TONE_COLOURS, useLoadText, type Band, type ChartProps, type Frame } from './row.tsx'
import { hasAttack, seriesOf, sliceAt, sliceBefore, type Slice } from './series.ts'
import './load.css'

const LEFT_PX = 46
const RIGHT_PX = 26
const FAULTS_Y_PX = -32
const PILL_PX = 58
const PX_PER_TICK = 80
const BAND_LETTER_PX = 8.5

const CHARTS: Readonly<Record<PartOf<'load'>, ComponentType<ChartProps>>> = {
  expiry: ExpiryChart,
  attack: AttackChart,
  answers: AnswersChart,
  database: DatabaseChart,
  queue: QueueChart,
  latency: LatencyChart,
}

function partsOf(run: RunView, framing: Framing | undefined): PartOf<'load'>[] {
  const { picture } = run.setup.scenario
  const hasKeys = picture.kind === 'load' && picture.keyPrefix !== undefined
  return PICTURE_PARTS.load.filter(
    (part) =>
      hasPart(framing, part) && (part !== 'expiry' || hasKeys) && (part !== 'attack' || hasAttack(run)),
  )
}

function bandsOf({ trace, judgement, narrator }: RunView, faultText: typeof faultsEn): Band[] {
  const faults = trace
    .all('fault')
    .filter(({ atUs, endUs, detail }) => endUs > atUs || detail.kind === 'reset')
    .map(({ atUs, endUs, detail }): Band => ({
      fromUs: atUs,
      toUs: endUs,
      tone: 'fault',
      isOnlyNamed: true,
      words: nameOf(detail, faultText, narrator.nameOf),
    }))
  const marks = judgement.annotations
    .filter((mark) => 'fromUs' in mark)
    .map((mark): Band => ({
      ...mark,
      isOnlyNamed: mark.tone !== 'violation' && !mark.values,
      words: narrator.say(mark),
    }))
  return [...faults, ...marks]
}

function frameOf(
  { run, other, framing }: Pick<PictureProps, 'run' | 'other' | 'framing'>,
  widthPx: number,
  bands: Band[],
): Frame {
  const [firstUs, lastUs] = stretchOf(run, framing)
  const x = scaleLinear([firstUs, lastUs], [0, widthPx]).clamp(true)
  return {
    run,
    isFramed: framing !== undefined,
    knownUntilUs: Infinity,
    heightScale: framing && partsOf(run, framing).length <= 3 ? 1.5 : 1,
    slices: slicesOn(x, seriesOf(run).slices),
    otherSlices: other ? slicesOn(x, seriesOf(other).slices) : [],
    x,
    widthPx,
    bands: bands.filter(({ fromUs, toUs }) => !framing || (toUs >= firstUs && fromUs <= lastUs)),
  }
}

/** What is known of a frame by a moment. Words that sum a mark up wait for its end. */
function frameUntil(whole: Frame, untilUs: number): Frame {
  if (untilUs === Infinity) return whole
  const isOver = ({ toUs }: Slice | Band): boolean => toUs <= untilUs
  return {
    ...whole,
    knownUntilUs: untilUs,
    slices: whole.slices.filter(isOver),
    otherSlices: whole.otherSlices.filter(isOver),
    bands: whole.bands
      .filter((band) => band.fromUs < untilUs || isOver(band))
      .map((band) => ({
        ...band,
        toUs: Math.min(band.toUs, untilUs),
        words: band.isOnlyNamed || isOver(band) ? band.words : undefined,
      })),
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
    const words = (band.tone === 'violation' ? '⚠ ' : '') + (band.words ?? '')
    const wordsPx = words.length * BAND_LETTER_PX
    const leftPx = Math.max(0, Math.min(x(band.fromUs), widthPx + RIGHT_PX - wordsPx))
    const hasRoom = band.words !== undefined && leftPx >= freeFromPx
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

/** A figure says only what a reader could not tell from its charts, and not before there is cause. */
function Footnote({ frame, other, hasGaps }: { frame: Frame; other?: RunView; hasGaps: boolean }): ReactNode {
  const { run, isFramed } = frame
  const text = useLoadText(run)
  const { slices, sliceUs, loadEndUs } = seriesOf(run)
  const skippedMs = skippedMsOf(run.trace)
  const name = other?.narrator.variant.name
  const noteOn = (isMeant: (slice: Slice) => boolean, words: string): ReactNode =>
    slicesOn(frame.x, slices).some(isMeant) && (
      <span data-due={!frame.slices.some(isMeant) || undefined}>{words}</span>
    )
  return (
    <p className="load-note">
      {name !== undefined && (
        <span>
          <i />
          {isFramed ? name : fill(text.other, { name })}
        </span>
      )}
      {skippedMs > 0 && <span>{fill(text.skipped, { skippedMs })}</span>}
      <span>{fill(text.slices, { sliceMs: Math.min(sliceUs, run.trace.data.endUs) / 1000 })}</span>
      {hasGaps && noteOn(({ shares }) => shares === null, text.gaps)}
      {noteOn(({ fromUs }) => fromUs >= loadEndUs, fill(text.loadEnds, { endMs: loadEndUs / 1000 }))}
    </p>
  )
}

function isViolation({ tone }: Band): boolean {
  return tone === 'violation'
}

function isCause(band: Band): boolean {
  return !isViolation(band)
}

export function LoadPicture({ run, other, cursorUs, onSeek, framing }: PictureProps): ReactNode {
  const faultText = useText({ en: faultsEn, zh: faultsZh })
  const [ref, outerPx] = useWidthPx<HTMLDivElement>()
  const widthPx = outerPx - LEFT_PX - RIGHT_PX
  const whole = useMemo(
    () => frameOf({ run, other, framing }, widthPx, bandsOf(run, faultText)),
    [run, other, framing, widthPx, faultText],
  )
  const untilUs = knownUntilUs({ framing, cursorUs })
  const frame = useMemo(() => frameUntil(whole, untilUs), [whole, untilUs])
  const slice = (framing?.hidesFuture ? sliceBefore : sliceAt)(seriesOf(run), cursorUs)
  const scrub = useScrub((xPx) => onSeek(Math.round(frame.x.invert(xPx - LEFT_PX))))

  return (
    <div
      ref={ref}
      className="load"
      data-framed={framing && true}
      style={{ ['--load-left' as string]: `${LEFT_PX}px` }}
    >
      {widthPx > 0 && (
        <div className="load-charts" {...scrub}>
          {/* Causes are named above what they break, so that neither hides the other. */}
          {whole.bands.some(isCause) && <BandLabels frame={frame} bands={frame.bands.filter(isCause)} />}
          {(!framing || whole.bands.some(isViolation)) && (
            <BandLabels frame={frame} bands={frame.bands.filter(isViolation)} />
          )}
          {partsOf(run, framing).map((part) => {
            const Chart = CHARTS[part]
            return <Chart key={part} frame={frame} cursorUs={cursorUs} slice={slice} />
          })}
          <TimeAxis frame={frame} cursorUs={cursorUs} />
          <div className="load-plot">
            <FaultMarks
              widthPx={widthPx}
              xAt={frame.x.copy().clamp(!framing)}
              usAt={(xPx) => frame.x.invert(xPx)}
              yOf={() => FAULTS_Y_PX}
            />
          </div>
        </div>
      )}
      <Footnote
        frame={frame}
        other={other}
        hasGaps={hasPart(framing, 'answers') || hasPart(framing, 'latency')}
      />
    </div>
  )
}

/** A step is one slice. */
export function loadPacing(run: RunView, framing?: Framing): Pacing {
  const startsUs = seriesOf(run).slices.map(({ fromUs }) => fromUs)
  return evenPacing(run, startsUs, framing)
}

export const KIT: PictureKit = { Picture: LoadPicture, pacingOf: loadPacing }
