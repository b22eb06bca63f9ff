import { useContext, useId, useMemo, useState, type ReactNode } from 'react'
import type { Figure } from '../../../../course/lesson.ts'
import { readingsOf } from '../../../../course/readings.ts'
import { OutcomeMark } from '../../../parts/outcome-mark.tsx'
import type { RunView } from '../../../run-view.ts'
import { useText } from '../../../text/language.ts'
import { Sentence } from '../markdown.tsx'
import { progressBook } from '../progress.ts'
import { en } from '../text.en.ts'
import { zh } from '../text.zh.ts'
import { LessonContext } from './figure-frame.tsx'

interface Props {
  readonly figure: Figure
  readonly run: RunView
  readonly picked?: string
  /** Whether the picture has come to the step that settles it. */
  readonly hasArrived: boolean
  readonly onPick: (optionId: string) => void
}

/** Each option is a question put to the run, which alone says who was right. */
export function PredictionBox({ figure, run, picked, hasArrived, onPick }: Props): ReactNode {
  const text = useText({ en, zh }).prediction
  const lesson = useContext(LessonContext)
  const askId = useId()
  const { ask, options, why } = figure.prediction!
  const trueId = useMemo(() => {
    const readings = readingsOf(run)
    return options.find((option) => lesson.answerers[option.if]!(readings))?.id
  }, [run, options, lesson])
  // The answer stays when the reader steps back to look again.
  const [isSettled, setIsSettled] = useState(false)
  if (hasArrived && !isSettled) setIsSettled(true)

  function pick(optionId: string): void {
    if (picked !== undefined) return
    progressBook.note(lesson.id, { predictions: { [figure.id]: optionId === trueId } })
    onPick(optionId)
  }

  return (
    <div className="prediction" role="group" aria-labelledby={askId}>
      <p id={askId}>
        <b className="figure-tag">{text.heading}</b> <Sentence>{ask}</Sentence>
      </p>
      {options.map(({ id, say }) => (
        <button
          key={id}
          className="button"
          aria-pressed={id === picked}
          aria-disabled={picked !== undefined}
          data-true={isSettled ? id === trueId : undefined}
          onClick={() => pick(id)}
        >
          <span>
            <Sentence>{say}</Sentence>
          </span>
          {isSettled && (id === trueId || id === picked) && (
            <small>
              <OutcomeMark mark={id === trueId ? 'holds' : 'violated'} />{' '}
              {id === trueId ? text.happened : text.picked}
            </small>
          )}
        </button>
      ))}
      <p role="status">
        {isSettled && (
          <>
            <b>{picked === trueId ? text.right : text.wrong}</b> <Sentence marksTerms>{why}</Sentence>
          </>
        )}
      </p>
    </div>
  )
}
