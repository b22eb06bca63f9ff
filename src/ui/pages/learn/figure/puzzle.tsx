import { useContext, useEffect, useMemo, useState, type ReactNode } from 'react'
import type { Challenge } from '../../../../course/lesson.ts'
import { readingsOf } from '../../../../course/readings.ts'
import { fill } from '../../../../scenario/text/phrase.ts'
import { FaultEditorContext, useFaultEditor } from '../../../panels/faults/editor.ts'
import { FaultTools } from '../../../panels/faults/fault-list.tsx'
import { useCursorUs } from '../../../panels/transport/cursor.ts'
import { Transport } from '../../../panels/transport/transport.tsx'
import { OutcomeMark } from '../../../parts/outcome-mark.tsx'
import { usePage, usePageStore } from '../../../store.ts'
import { useText } from '../../../text/language.ts'
import { Sentence } from '../markdown.tsx'
import { progressBook } from '../progress.ts'
import { en } from '../text.en.ts'
import { zh } from '../text.zh.ts'
import { LessonContext, openingOf } from './figure-frame.tsx'
import { Canvas, Controls, Outcome, wholeFraming } from './stage.tsx'
import { useFigureRun, type FigureRun } from './use-figure-run.ts'

interface Props {
  readonly challenge: Challenge
  readonly shown: FigureRun
}

function Player({ challenge, shown }: Props): ReactNode {
  const { run, kit } = shown
  const framing = useMemo(() => wholeFraming(challenge, run), [challenge, run])
  const pacing = useMemo(() => kit.pacingOf(run, framing), [kit, run, framing])
  const cursorUs = useCursorUs(run)
  const { seek } = usePageStore()
  return (
    <>
      <Canvas exhibit={challenge} shown={shown} cursorUs={cursorUs} framing={framing} onSeek={seek} />
      <Transport run={run} pacing={pacing} />
    </>
  )
}

function Attempt({ challenge, shown }: Props): ReactNode {
  const text = useText({ en, zh }).challenge
  const lesson = useContext(LessonContext)
  const store = usePageStore()
  const address = usePage((state) => state.address)
  const { setup, run, isRunning, error } = shown
  const { mostFaults } = challenge
  const editor = useFaultEditor(setup, run)
  const goals = useMemo(() => {
    const readings = readingsOf(run, challenge.limits)
    const own = challenge.goals.map((goal) => ({
      say: goal.say,
      isMet: Boolean(lesson.answerers[goal.if]!(readings)),
    }))
    const few = {
      say: fill(text.mostFaults, { count: mostFaults }),
      isMet: run.setup.faults.length <= mostFaults,
    }
    return mostFaults > 0 ? [...own, few] : own
  }, [run, challenge, mostFaults, lesson, text])
  const isSolved = !isRunning && !error && goals.every(({ isMet }) => isMet)
  const [shownAddress, setShownAddress] = useState<typeof address>()
  const isOwn = address !== shownAddress
  useEffect(() => {
    if (isSolved && isOwn) progressBook.note(lesson.id, { isSolved })
  }, [isSolved, isOwn, lesson])

  function showSolution(): void {
    store.choose(challenge.solution)
    setShownAddress(store.getState().address)
  }

  return (
    <div className="figure-body" aria-busy={isRunning} data-solved={isSolved}>
      <p className="challenge-task">
        <b className="figure-tag">{text.heading}</b> <Sentence marksTerms>{challenge.task}</Sentence>
      </p>
      <Controls exhibit={challenge} setup={setup} />
      <FaultEditorContext value={mostFaults > 0 ? editor : undefined}>
        <Player challenge={challenge} shown={shown} />
        {mostFaults > 0 && <FaultTools editor={editor} />}
      </FaultEditorContext>
      <div className="figure-outcome" aria-live="polite" hidden={Boolean(error)}>
        <Outcome exhibit={challenge} run={run} showsVerdict />
        <ul className="challenge-goals" aria-label={text.goals}>
          {goals.map(({ say, isMet }) => (
            <li key={say} data-met={isMet}>
              <span role="img" aria-label={isMet ? text.met : text.unmet}>
                {isMet && <OutcomeMark mark="holds" />}
              </span>
              <p>
                <Sentence>{say}</Sentence>
              </p>
            </li>
          ))}
        </ul>
        {isSolved && (
          <p className="challenge-solved">
            <b>{isOwn ? text.solved : text.oneWay}</b> <Sentence>{challenge.why}</Sentence>
          </p>
        )}
      </div>
      <div className="challenge-help">
        <details>
          <summary>{text.hint}</summary>
          <p>
            <Sentence>{challenge.hint}</Sentence>
          </p>
          <button className="button" onClick={showSolution}>
            {text.solution}
          </button>
        </details>
        <button className="link-button" onClick={() => store.show(openingOf(challenge))}>
          {text.reset}
        </button>
      </div>
    </div>
  )
}

/** A challenge. Its goals are questions put to the reader's own run, so any solution counts. */
export function Puzzle({ challenge, waiting }: { challenge: Challenge; waiting: ReactNode }): ReactNode {
  const shown = useFigureRun(challenge)
  return shown ? <Attempt challenge={challenge} shown={shown} /> : waiting
}
