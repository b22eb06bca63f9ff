import { useContext, type ReactNode } from 'react'
import { OUTLINES } from 'virtual:course'
import type { Outline } from '../../../course/lesson.ts'
import { lessonAddress } from '../../address/address.ts'
import { SiteLink } from '../../parts/site-link.tsx'
import { LanguageContext, useText } from '../../text/language.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** The lessons whose figures run a scenario. The sooner one comes to it, the more it is that scenario's own. */
export function lessonsOn(scenarioId: string): Outline[] {
  const placeIn = ({ scenarios }: Outline): number => scenarios.indexOf(scenarioId)
  return OUTLINES.filter((each) => placeIn(each) >= 0).sort((one, other) => placeIn(one) - placeIn(other))
}

export function LessonLink({ outline }: { outline: Outline }): ReactNode {
  const { title } = outline.text[useContext(LanguageContext)]
  return <SiteLink to={lessonAddress(outline.id)}>{title}</SiteLink>
}

/** For the top of a scenario's page, which takes much for granted. */
export function WayIntoLesson({ scenarioId }: { scenarioId: string }): ReactNode {
  const text = useText({ en, zh })
  const [outline] = lessonsOn(scenarioId)
  return (
    outline && (
      <span className="scenario-lesson">
        {text.newHere}
        <LessonLink outline={outline} />
      </span>
    )
  )
}
