import { Fragment, useContext, useEffect, useMemo, type ReactNode } from 'react'
import { OUTLINES } from 'virtual:course'
import type { TermId } from '../../../course/glossary/find-terms.ts'
import type { Block, LibraryDefault, Outline, Section } from '../../../course/lesson.ts'
import { fill, type Language } from '../../../scenario/text/phrase.ts'
import { lessonAddress } from '../../address/address.ts'
import { ReturnFocus } from '../../address/return-focus.ts'
import { SiteLink } from '../../parts/site-link.tsx'
import { usePage } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { COMMON_TERMS } from '../../text/prose.tsx'
import { FigureFrame } from './figure/figure-frame.tsx'
import { drawMarkdown, Sentence } from './markdown.tsx'
import { Pointing } from './pointing.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

function Libraries({ rows }: { rows: readonly LibraryDefault[] }): ReactNode {
  const text = useText({ en, zh })
  return (
    <>
      <h2>{text.libraries}</h2>
      <dl className="lesson-libraries">
        {rows.map(({ name, version, sources, says }) => (
          <div key={name}>
            <dt>
              {name} <small>{version}</small>
            </dt>
            <dd>
              <Sentence>{says}</Sentence>
              <small>
                {text.readFrom}{' '}
                {sources.map((path) => (
                  <code key={path} title={path}>
                    {path.split('/').at(-1)}
                  </code>
                ))}
              </small>
            </dd>
          </div>
        ))}
      </dl>
    </>
  )
}

function drawBlock(block: Block, language: Language, marked: Set<TermId>): ReactNode {
  switch (block.kind) {
    case 'prose':
      return drawMarkdown(block.markdown, language, marked)
    case 'recap':
      return (
        <div className="lesson-recap">
          <h2>{{ en, zh }[language].recap}</h2>
          {drawMarkdown(block.markdown, language, marked)}
        </div>
      )
    case 'libraries':
      return <Libraries rows={block.rows} />
    case 'figure':
    case 'challenge':
      return <FigureFrame exhibit={block} />
  }
}

/** A figure is keyed by its id, so that it keeps its step and its answer when the language changes. */
function drawSections(sections: readonly Section[], language: Language): ReactNode[] {
  let marked = new Set<TermId>()
  return sections.map(({ heading, blocks }, place) => {
    // Each section marks its terms anew, but for those that nearly every sentence has.
    marked = new Set(COMMON_TERMS.filter((id) => marked.has(id)))
    return (
      <Pointing key={place}>
        {heading && (
          <h2>
            <Sentence>{heading}</Sentence>
          </h2>
        )}
        {blocks.map((block, index) => (
          <Fragment key={'id' in block ? block.id : index}>{drawBlock(block, language, marked)}</Fragment>
        ))}
      </Pointing>
    )
  })
}

function Neighbour({ outline, rel }: { outline?: Outline; rel: 'prev' | 'next' }): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  return (
    <SiteLink className="card" rel={rel} to={lessonAddress(outline?.id)}>
      {outline && <small>{rel === 'prev' ? text.previous : text.following}</small>}
      {outline?.text[language].title ?? text.course}
    </SiteLink>
  )
}

export function LessonPage({
  outline,
  sections,
}: {
  outline: Outline
  sections: readonly Section[]
}): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const { figure } = usePage(({ address }) => address).params
  useEffect(() => {
    document.getElementById(`figure-${figure}`)?.scrollIntoView()
  }, [figure])
  const body = useMemo(() => drawSections(sections, language), [sections, language])
  const { title, goal } = outline.text[language]
  const place = OUTLINES.indexOf(outline)
  return (
    <article className="lesson">
      <header>
        <p className="lesson-aside">
          <SiteLink to={lessonAddress()}>{text.course}</SiteLink> ·{' '}
          {fill(text.lessonOf, { number: place + 1, count: OUTLINES.length })}
        </p>
        <h1>{title}</h1>
        <p className="lesson-goal">
          <Sentence>{goal}</Sentence>
        </p>
        <p className="lesson-aside">
          <Sentence>{text.howTo}</Sentence>
        </p>
      </header>
      {body}
      <nav className="lesson-onward" aria-label={text.course}>
        <Neighbour outline={OUTLINES[place - 1]} rel="prev" />
        <Neighbour outline={OUTLINES[place + 1]} rel="next" />
      </nav>
      <ReturnFocus />
    </article>
  )
}
