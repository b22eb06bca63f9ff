import { useContext, useState, type ReactNode } from 'react'
import { OUTLINES } from 'virtual:course'
import type { Outline } from '../../../course/lesson.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { lessonAddress } from '../../address/address.ts'
import { OutcomeMark } from '../../parts/outcome-mark.tsx'
import { SiteLink } from '../../parts/site-link.tsx'
import { LanguageContext, useText } from '../../text/language.ts'
import { useTitle } from '../frame/header.tsx'
import { Sentence } from './markdown.tsx'
import { progressBook, type Progress } from './progress.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

function isBegun({ predictions, isSolved }: Progress): boolean {
  return isSolved || Object.keys(predictions).length > 0
}

function Entry({ outline, progress }: { outline: Outline; progress: Progress }): ReactNode {
  const text = useText({ en, zh })
  const { title, goal } = outline.text[useContext(LanguageContext)]
  const right = outline.predictions.filter((id) => progress.predictions[id]).length
  return (
    <li className="card">
      <h2>
        <SiteLink to={lessonAddress(outline.id)}>{title}</SiteLink>
      </h2>
      <p>
        <Sentence>{goal}</Sentence>
      </p>
      {isBegun(progress) && (
        <p className="course-progress">
          <span>{fill(text.predicted, { right, count: outline.predictions.length })}</span>
          {progress.isSolved && (
            <span>
              <OutcomeMark mark="holds" /> {text.solved}
            </span>
          )}
        </p>
      )}
    </li>
  )
}

const readProgress = (): Progress[] => OUTLINES.map(({ id }) => progressBook.of(id))

export function CoursePage(): ReactNode {
  const text = useText({ en, zh })
  const [progress, setProgress] = useState(readProgress)
  useTitle(text.title)
  function forget(): void {
    for (const { id } of OUTLINES) progressBook.forget(id)
    setProgress(readProgress())
  }
  return (
    <article className="lesson course">
      <header>
        <h1>{text.title}</h1>
        <p className="lesson-goal">{text.lead}</p>
      </header>
      <ol>
        {OUTLINES.map((outline, index) => (
          <Entry key={outline.id} outline={outline} progress={progress[index]!} />
        ))}
      </ol>
      <p className="lesson-aside">
        {text.kept}{' '}
        {progress.some(isBegun) && (
          <button className="link-button" onClick={forget}>
            {text.forget}
          </button>
        )}
      </p>
    </article>
  )
}
