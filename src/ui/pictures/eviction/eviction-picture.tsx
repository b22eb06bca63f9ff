import type { ReactNode } from 'react'
import { about, partTopic } from '../../../course/topics.ts'
import { GOT_ERROR } from '../../../scenario/checkers/no-error-reply.ts'
import { fill, formatValue } from '../../../scenario/text/phrase.ts'
import type { Framing, Pacing, PictureProps, RunView } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { useWidthPx } from '../../parts/use-width.ts'
import type { PictureKit } from '../index.ts'
import { hasPart, knownUntilUs, stretchOf } from '../chart/framed.ts'
import { evenPacing, ShareChart, type Point } from '../chart/share-chart.tsx'
import { Steady } from '../chart/steady.tsx'
import { Choice } from './choice.tsx'
import { ratiosOf, SLICE_US } from './ratios.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import './eviction.css'

type Span = readonly [fromUs: number, toUs: number]

function HitChart(props: PictureProps & { widthPx: number }): ReactNode {
  const text = useText({ en, zh })
  const { run, other, cursorUs, framing } = props
  const { redis, exact, scanUs: wholeScanUs } = ratiosOf(run.trace)
  const [firstUs, lastUs] = stretchOf(run, framing)
  const untilUs = Math.min(lastUs, knownUntilUs(props))
  const shown = (spanUs: Span | undefined): Span | undefined =>
    spanUs && spanUs[0] <= untilUs && spanUs[1] >= firstUs
      ? [spanUs[0], Math.min(spanUs[1], untilUs)]
      : undefined
  const scanUs = shown(wholeScanUs)
  const refusals = run.trace.facts(GOT_ERROR)
  const refusingUs = shown(refusals[0] && [refusals[0].atUs, refusals.at(-1)!.atUs])
  const lines: { kind: string; name: string; points: readonly Point[] }[] = [
    { kind: 'redis', name: run.narrator.variant.name, points: redis },
    { kind: 'exact', name: text.exact, points: exact },
    ...(other
      ? [{ kind: 'other', name: other.narrator.variant.name, points: ratiosOf(other.trace).redis }]
      : []),
  ]
  const least = Math.min(0.8, ...lines.flatMap(({ points }) => points.map(([, share]) => share)))
  // An axis that fitted the lines would tell how far they are going to fall.
  const leastShare = framing?.hidesFuture ? 0 : Math.floor(least * 5) / 5
  return (
    <div role="group" aria-label={text.chart} {...about(partTopic('hits'))}>
      <div className="eviction-head">
        <span className="chart-title">{text.chart}</span>
        {lines.map(({ kind, name, points }) => (
          <span key={kind}>
            <svg width={20} height={8} aria-hidden>
              <path className="eviction-line" data-kind={kind} d="M0 4H18" />
            </svg>
            {name} <b>{formatValue('hitRate', points.findLast(([atUs]) => atUs <= cursorUs)?.[1] ?? null)}</b>
          </span>
        ))}
      </div>
      <ShareChart {...props} leastShare={leastShare}>
        {({ x, y, plotPx, pathOf }) => (
          <>
            {scanUs && (
              <g color="var(--warning)">
                <rect
                  className="chart-area"
                  opacity={0.12}
                  x={x(scanUs[0])}
                  width={Math.max(1, x(scanUs[1]) - x(scanUs[0]))}
                  height={y(leastShare)}
                />
                <text x={x(scanUs[0]) + 4} y={14} fontWeight={600}>
                  {text.scan}
                </text>
              </g>
            )}
            {refusingUs && (
              <g color="var(--violation)">
                <path
                  stroke="currentColor"
                  strokeWidth={2}
                  d={`M${x(refusingUs[0])} -1H${x(refusingUs[1])}`}
                />
                <text x={Math.min(x(refusingUs[0]), plotPx - 100)} y={-6} fontWeight={600}>
                  ⚠ {text.refusing}
                </text>
              </g>
            )}
            {lines.toReversed().map(({ kind, points }) => (
              <path key={kind} className="eviction-line" data-kind={kind} d={pathOf(points)} />
            ))}
          </>
        )}
      </ShareChart>
      <p className="eviction-note">
        {framing
          ? text.exactNote
          : fill(text.note, { sliceMs: SLICE_US / 1000, keysHeld: run.judgement.metrics.keysHeld! })}
      </p>
    </div>
  )
}

function evictionsUs({ trace }: RunView): number[] {
  return Array.from(trace.ids('eviction'), (id) => trace.data.columns.atUs[id]!)
}

function EvictionPicture(props: PictureProps): ReactNode {
  const { run, framing } = props
  const [ref, widthPx] = useWidthPx<HTMLDivElement>()
  return (
    <div ref={ref} className="eviction" data-framed={framing && true}>
      {widthPx > 0 && hasPart(framing, 'hits') && <HitChart {...props} widthPx={widthPx} />}
      {hasPart(framing, 'choice') && (
        <div {...about(partTopic('choice'))}>
          <Steady {...props} changesUsOf={evictionsUs}>
            {(atUs) => <Choice run={run} cursorUs={atUs} />}
          </Steady>
        </div>
      )}
    </div>
  )
}

/** A step is the next moment with an eviction, or the next point of the chart. */
function evictionPacing(run: RunView, framing?: Framing): Pacing {
  return evenPacing(run, [...evictionsUs(run), ...ratiosOf(run.trace).redis.map(([atUs]) => atUs)], framing)
}

export const KIT: PictureKit = { Picture: EvictionPicture, pacingOf: evictionPacing }
