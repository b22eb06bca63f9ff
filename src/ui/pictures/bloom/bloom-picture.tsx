import { scaleLinear } from 'd3-scale'
import type { ReactNode } from 'react'
import { about, partTopic } from '../../../course/topics.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import type { Framing, Pacing, PictureProps, RunView } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { useWidthPx } from '../../parts/use-width.ts'
import { framePacing, hasPart, knownUntilUs } from '../chart/framed.ts'
import { Steady } from '../chart/steady.tsx'
import type { PictureKit } from '../index.ts'
import { FilterView } from './filter-view.tsx'
import { historyOf, MISTAKES, PHASES, type FilterStep, type Phase } from './history.ts'
import { Picker } from './picker.tsx'
import { MeasuredChart, TheoryChart } from './rate-charts.tsx'
import { isSmall, SmallFilter } from './small-filter.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { describeStep } from './words.ts'
import './bloom.css'

const CHARTS_PX = 270
const GAP_PX = 24
const NARROWEST_FILTER_PX = 480

/** A large filter's steps fly by, so it dwells on the latest mistake. A small one shows each step, and each question before its answer. */
function stepsAt(run: RunView, atUs: number): { index: number; focus?: FilterStep; asked?: FilterStep } {
  const history = historyOf(run)
  const index = history.indexAt(atUs)
  if (!isSmall(run)) return { index, focus: history.focusAt(index) }
  const asked = history.unansweredAt(atUs)
  return { index, asked, focus: asked || history.isAtRest(atUs) ? undefined : history.step(index) }
}

function Sentence({ run, atUs }: { run: RunView; atUs: number }): ReactNode {
  const text = useText({ en, zh })
  const { index, focus, asked } = stepsAt(run, atUs)
  const untold = asked ? text.steps.asked : index < 0 ? text.start : text.filled
  const values = { ...run.setup.params, item: asked?.item ?? null }
  const { title, detail } = focus
    ? describeStep(
        text,
        focus,
        focus.bits.map((bit) => historyOf(run).bitAfter(bit, focus.index)),
      )
    : { title: fill(untold.title, values), detail: fill(untold.detail, values) }
  return (
    <p className="bloom-sentence" data-mistake={focus?.mistake} {...about(partTopic('sentence'))}>
      <b>{title}</b> {detail}
    </p>
  )
}

/** Steps of one kind have sentences of about one length, so the first and last of each stand for all. */
function sentenceChangesUs(run: RunView): number[] {
  const { steps, timesUs } = historyOf(run)
  const indexes = isSmall(run)
    ? timesUs.keys()
    : Object.values(steps).flatMap((all) => [...all.slice(0, 1), ...all.slice(-1)])
  return Array.from(indexes, (index) => timesUs[index]!)
}

function Mistakes({ run, cursorUs, onSeek, framing }: PictureProps): ReactNode {
  const text = useText({ en, zh })
  const history = historyOf(run)
  const { index, focus } = stepsAt(run, cursorUs)
  const lastIndex = history.indexAt(Math.min(framing?.toUs ?? Infinity, knownUntilUs({ framing, cursorUs })))
  return (
    <div className="bloom-pickers" {...about(partTopic('mistakes'))}>
      {MISTAKES.filter((kind) => history.count(kind, lastIndex) > 0).map((kind) => (
        <Picker
          key={kind}
          history={history}
          kind={kind}
          index={index}
          lastIndex={lastIndex}
          focus={focus}
          onSeek={onSeek}
        />
      ))}
      {history.count('falsePositive', lastIndex) === 0 && (
        <span>{framing ? text.noneSoFar : text.noFalsePositive}</span>
      )}
    </div>
  )
}

export function BloomPicture(props: PictureProps): ReactNode {
  const { run, cursorUs, framing } = props
  const [ref, widthPx] = useWidthPx<HTMLDivElement>()
  const { index, focus, asked } = stepsAt(run, cursorUs)
  const has = (part: string): boolean => hasPart(framing, part)
  const isBeside = !framing && widthPx >= NARROWEST_FILTER_PX + GAP_PX + CHARTS_PX
  const filterPx = isBeside ? widthPx - GAP_PX - CHARTS_PX : widthPx
  const halfPx = Math.floor((widthPx - GAP_PX) / 2)
  const isPaired = has('measured') && has('theory') && halfPx >= CHARTS_PX
  const chartPx = isBeside ? CHARTS_PX : isPaired ? halfPx : widthPx
  return (
    <div
      ref={ref}
      className="bloom"
      data-framed={framing && true}
      style={{ columnGap: GAP_PX, flexWrap: isBeside ? 'nowrap' : 'wrap' }}
    >
      {widthPx > 0 && ['mistakes', 'sentence', 'filter'].some(has) && (
        <div className="bloom-main" style={{ width: filterPx }}>
          {has('mistakes') && (
            <Steady {...props} changesUsOf={sentenceChangesUs}>
              {(atUs) => <Mistakes {...props} cursorUs={atUs} />}
            </Steady>
          )}
          {has('sentence') && (
            <Steady {...props} changesUsOf={sentenceChangesUs}>
              {(atUs) => <Sentence run={run} atUs={atUs} />}
            </Steady>
          )}
          {has('filter') && (
            <div {...about(partTopic('filter'))}>
              {isSmall(run) ? (
                <SmallFilter run={run} index={index} focus={focus} asked={asked} widthPx={filterPx} />
              ) : (
                <FilterView run={run} index={index} focus={focus} widthPx={filterPx} framing={framing} />
              )}
            </div>
          )}
        </div>
      )}
      {widthPx > 0 && ['measured', 'theory'].some(has) && (
        <div className="bloom-charts" style={{ columnGap: GAP_PX, width: isBeside ? chartPx : widthPx }}>
          {has('measured') && (
            <MeasuredChart run={run} index={index} widthPx={chartPx} hidesFuture={framing?.hidesFuture} />
          )}
          {has('theory') && <TheoryChart run={run} index={index} widthPx={chartPx} />}
        </div>
      )}
    </div>
  )
}

const PLAY_MS: Readonly<Record<Phase, number>> = { add: 7000, absent: 10_000, delete: 4000, member: 4000 }

/** Each phase has its own stretch of the scrubber, however few steps it has. A step is one item, or a small filter's question before its answer. */
export function bloomPacing(run: RunView, framing?: Framing): Pacing {
  const history = historyOf(run)
  const { timesUs, steps } = history
  const askedUs = isSmall(run) ? timesUs.flatMap((_, index) => history.askedUs(index) ?? []) : []
  const { endUs } = run.trace.data
  const phases = PHASES.filter((phase) => steps[phase].length > 0)
  const knotsUs = [0, ...phases.slice(0, -1).map((phase) => timesUs[steps[phase].at(-1)!]!), endUs]
  const playMs = phases.reduce((sum, phase) => sum + PLAY_MS[phase], 0)
  let playedMs = 0
  const shares = [0, ...phases.map((phase) => (playedMs += PLAY_MS[phase]) / playMs)]
  const scale = scaleLinear(knotsUs, shares).clamp(true)
  const whole: Pacing = {
    stopsUs: Float64Array.from(new Set([0, ...timesUs, ...askedUs, endUs])).sort(),
    shareAt: (atUs) => scale(atUs),
    usAt: (share) => Math.round(scale.invert(share)),
    playMs,
  }
  return framePacing(whole, framing)
}

export const KIT: PictureKit = { Picture: BloomPicture, pacingOf: bloomPacing }
