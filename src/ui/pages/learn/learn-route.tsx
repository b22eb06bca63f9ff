import './learn.css'
import { useContext, useMemo, type ReactNode } from 'react'
import { LESSONS, OUTLINES } from 'virtual:course'
import type { Outline } from '../../../course/lesson.ts'
import { InputError } from '../../../scenario/input-error.ts'
import { useLoaded } from '../../parts/use-loaded.ts'
import { LanguageContext } from '../../text/language.ts'
import { BadAddress } from '../frame/bad-address.tsx'
import { useTitle } from '../frame/header.tsx'
import { CoursePage } from './course-page.tsx'
import { FigureFrame, LessonContext } from './figure/figure-frame.tsx'
import { LessonPage } from './lesson-page.tsx'
import { Pointing } from './pointing.tsx'

const loadLesson = (id: string): ReturnType<(typeof LESSONS)[string]> => LESSONS[id]!()

function Lesson({ outline, figureId }: { outline: Outline; figureId?: string }): ReactNode {
  const language = useContext(LanguageContext)
  const loaded = useLoaded(loadLesson, outline.id)
  const lesson = useMemo(() => loaded && { id: outline.id, answerers: loaded.ANSWERERS }, [outline, loaded])
  useTitle(outline.text[language].title)
  if (!loaded || !lesson) return null
  const sections = loaded.LESSON[language]
  const figures = sections.flatMap(({ blocks }) => blocks.filter((block) => 'job' in block))
  const figure = figures.find(({ id }) => id === figureId)
  if (figureId !== undefined && !figure) {
    const allowed = figures.map(({ id }) => id).join(', ')
    return <BadAddress error={new InputError('unknown-figure', { name: figureId, allowed })} />
  }
  return (
    <LessonContext value={lesson}>
      {figure ? (
        <Pointing>
          <FigureFrame exhibit={figure} />
        </Pointing>
      ) : (
        <LessonPage outline={outline} sections={sections} />
      )}
    </LessonContext>
  )
}

/** The course, one of its lessons, or one figure of that as an embed. */
export function LearnRoute({ lessonId, figureId }: { lessonId?: string; figureId?: string }): ReactNode {
  if (lessonId === undefined) return <CoursePage />
  const outline = OUTLINES.find(({ id }) => id === lessonId)
  if (outline) return <Lesson outline={outline} figureId={figureId} />
  const allowed = OUTLINES.map(({ id }) => id).join(', ')
  return <BadAddress error={new InputError('unknown-lesson', { name: lessonId, allowed })} />
}
