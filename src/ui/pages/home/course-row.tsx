import { useContext, type ReactNode } from 'react'
import { OUTLINES } from 'virtual:course'
import { glossaryIn } from '../../../course/glossary/glossary.ts'
import { GLOSSARY } from '../../address/address.ts'
import { SiteLink } from '../../parts/site-link.tsx'
import { LanguageContext, useText } from '../../text/language.ts'
import { NO_TERMS, Prose } from '../../text/prose.tsx'
import { EntryLinks, EntryName } from '../glossary/entry.tsx'
import { LessonLink } from './lesson-link.tsx'
import type { Row } from './site-search.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** A lesson with its goal, or a term with its definition, as the search found it. */
export function CourseRow({ row: { kind, id }, isBest }: { row: Row; isBest: boolean }): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const outline = kind === 'lesson' ? OUTLINES.find((each) => each.id === id) : undefined
  const entry = kind === 'term' ? glossaryIn(language).find((each) => each.id === id) : undefined
  return (
    <li data-row={`${kind} ${id}`}>
      <small>{text[kind]}</small>
      <h3 data-best={isBest || undefined}>
        {outline && <LessonLink outline={outline} />}
        {entry && (
          <SiteLink to={{ ...GLOSSARY, params: { term: id } }}>
            <EntryName entry={entry} />
          </SiteLink>
        )}
      </h3>
      <p>
        <Prose marks={NO_TERMS}>{entry?.definition ?? outline!.text[language].goal}</Prose>
      </p>
      {entry && <EntryLinks entry={entry} />}
    </li>
  )
}
