import { useMemo, useState, type ReactNode } from 'react'
import type { Figure, Step } from '../../../../course/lesson.ts'
import { fill } from '../../../../scenario/text/phrase.ts'
import { usePlayback } from '../../../panels/transport/use-playback.ts'
import type { Framing, RunView } from '../../../run-view.ts'
import { usePage, usePageStore } from '../../../store.ts'
import { useText } from '../../../text/language.ts'
import { Prose } from '../../../text/prose.tsx'
import { prefersReducedMotion } from '../../../theme/theme.ts'
import { Sentence } from '../markdown.tsx'
import { en } from '../text.en.ts'
import { zh } from '../text.zh.ts'
import { openingOf } from './figure-frame.tsx'
import { PredictionBox } from './prediction.tsx'
import { Canvas, Controls, Outcome, wholeFraming } from './stage.tsx'
import { useFigureRun, type FigureRun } from './use-figure-run.ts'

/** However far apart two steps are, the picture takes no longer than this to go from one to the next. */
const LONGEST_GLIDE_MS = 2500

/** The lesson's sentences may be false of a run that the reader has changed, so that run tells its own story. */
function storySteps({ judgement, narrator, trace }: RunView, beginning: string): Step[] {
  const said = new Map([[0, beginning]])
  for (const beat of judgement.story)
    said.set(beat.atUs, `${said.get(beat.atUs) ?? ''} ${narrator.say(beat)}`)
  // The last step shows the whole run.
  return [...said].map(([atUs, say], index) => ({
    atUs: index === said.size - 1 ? trace.data.endUs : atUs,
    say,
  }))
}

interface StepperProps {
  readonly index: number
  readonly count: number
  /** The last step that the reader may go to. */
  readonly limit: number
  readonly onStep: (index: number) => void
}

function Stepper({ index, count, limit, onStep }: StepperProps): ReactNode {
  const text = useText({ en, zh }).figure
  const isLast = index === count - 1
  const isHeld = !isLast && index === limit
  return (
    <div
      className="figure-stepper"
      role="group"
      aria-label={fill(text.step, { number: index + 1, count })}
      onKeyDown={({ key }) => {
        if (key === 'ArrowLeft' && index > 0) onStep(index - 1)
        if (key === 'ArrowRight' && index < limit) onStep(index + 1)
      }}
    >
      <button className="button" aria-disabled={index === 0} onClick={() => index > 0 && onStep(index - 1)}>
        {text.back}
      </button>
      <span className="figure-dots" aria-hidden>
        {Array.from({ length: count }, (_, place) => (
          <i key={place} data-reached={place <= index} />
        ))}
      </span>
      <button
        className={isLast || isHeld ? 'button' : 'button primary'}
        data-move={isLast ? 'again' : 'next'}
        aria-disabled={isHeld}
        onClick={() => isHeld || onStep(isLast ? 0 : index + 1)}
      >
        {isLast ? text.again : isHeld ? `${text.predictFirst} ↓` : text.next}
      </button>
    </div>
  )
}

function Steps({ figure, shown }: { figure: Figure; shown: FigureRun }): ReactNode {
  const text = useText({ en, zh }).figure
  const store = usePageStore()
  const { run, kit, setup, isChanged, isRunning } = shown
  const framing = useMemo((): Framing => {
    const stretch = isChanged ? {} : { fromUs: figure.fromUs, toUs: figure.toUs }
    return { ...wholeFraming(figure, run), ...stretch, hidesFuture: true }
  }, [figure, run, isChanged])
  const pacing = useMemo(() => kit.pacingOf(run, framing), [kit, run, framing])
  const steps = useMemo(
    () => (isChanged ? storySteps(run, text.start) : figure.steps),
    [figure, run, isChanged, text],
  )

  const [picked, setPicked] = useState<string>()
  const prediction = isChanged ? undefined : figure.prediction
  const isWaiting = prediction !== undefined && picked === undefined
  const limit = isWaiting ? prediction.step : steps.length - 1
  const within = (atUs: number): number => Math.max(steps[0]!.atUs, Math.min(steps[limit]!.atUs, atUs))
  // A change of the run leaves no cursor, and its effect shows best at the end.
  const cursorUs = within(usePage(({ t }) => Math.round(Number(t ?? Infinity) * 1000)))
  const reached = steps.findLastIndex(({ atUs }) => atUs <= cursorUs)
  const [target, setTarget] = useState(0)
  const index = usePage(({ isPlaying }) => isPlaying) ? Math.min(target, steps.length - 1) : reached
  usePlayback(run, pacing, steps[index]!.atUs)

  function goTo(next: number): void {
    const { atUs } = steps[next]!
    if (next <= index || prefersReducedMotion()) return store.seek(atUs)
    const fromUs = Math.max(cursorUs, steps[index]!.atUs)
    const playMs = (pacing.shareAt(atUs) - pacing.shareAt(fromUs)) * pacing.playMs
    setTarget(next)
    store.setState({ speed: Math.max(1, playMs / LONGEST_GLIDE_MS) })
    store.moveCursor(fromUs, true)
  }

  function pick(optionId: string): void {
    setPicked(optionId)
    goTo(prediction!.step + 1)
  }

  const isOver = reached === steps.length - 1
  return (
    <div className="figure-body" aria-busy={isRunning}>
      <Controls exhibit={figure} setup={setup} isLocked={isWaiting} />
      <Canvas
        exhibit={figure}
        shown={shown}
        cursorUs={cursorUs}
        framing={framing}
        onSeek={(atUs) => store.seek(within(atUs))}
      />
      {/* All are laid out and one is seen, so that the buttons stay under the pointer. */}
      <div className="figure-says" aria-live="polite">
        {steps.map(({ say }, place) => (
          <p key={place} data-current={place === index} aria-hidden={place !== index}>
            {isChanged ? <Prose>{say}</Prose> : <Sentence>{say}</Sentence>}
          </p>
        ))}
      </div>
      {steps.length > 1 && <Stepper index={index} count={steps.length} limit={limit} onStep={goTo} />}
      {prediction && (reached >= prediction.step || picked !== undefined) && (
        <PredictionBox
          figure={figure}
          run={run}
          picked={picked}
          hasArrived={reached > prediction.step}
          onPick={pick}
        />
      )}
      <div className="figure-outcome" aria-live="polite">
        {isOver && <Outcome exhibit={figure} run={run} showsVerdict={figure.showsVerdict || isChanged} />}
        {isChanged && (
          <p className="figure-changed">
            {text.changed}{' '}
            <button
              className="link-button"
              onClick={() => store.show({ ...openingOf(figure), t: undefined })}
            >
              {text.reset}
            </button>
          </p>
        )}
      </div>
    </div>
  )
}

/** A figure that the reader steps through, and that may stop to ask what happens next. */
export function Walkthrough({ figure, waiting }: { figure: Figure; waiting: ReactNode }): ReactNode {
  const shown = useFigureRun(figure)
  return shown ? <Steps figure={figure} shown={shown} /> : waiting
}
