import './glossary.css'
import { memo, useContext, type ReactNode } from 'react'
import { termsIn, type TermId } from '../../../course/glossary/find-terms.ts'
import { glossaryIn } from '../../../course/glossary/glossary.ts'
import type { Language } from '../../../scenario/text/phrase.ts'
import type { RunView } from '../../run-view.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { plain } from '../../text/prose.tsx'
import { Term } from '../../text/term.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** What it takes to follow each line of a server's log that the pictures show. */
const ANNOUNCED: Readonly<Record<string, readonly TermId[]>> = {
  '+sdown': ['sentinel', 'down-after', 'sdown'],
  '+odown': ['odown', 'quorum'],
  '+elected-leader': ['election', 'epoch'],
  '+promoted-slave': ['failover', 'promotion'],
  '+switch-master': ['switch-master'],
  'cluster-fail': ['pfail', 'fail'],
  'cluster-promoted': ['failover', 'election', 'epoch', 'promotion'],
  'full-sync': ['full-sync', 'offset'],
  'partial-sync': ['partial-sync', 'offset'],
  'output-buffer-limit': ['output-buffer'],
}

function termsOf({ setup, narrator, judgement, trace }: RunView, language: Language): Set<TermId> {
  const { title, variants, params, metrics } = setup.scenario.text[language]
  const texts = [
    title,
    narrator.summary,
    narrator.title,
    narrator.detail,
    ...Object.values(narrator.variant),
    ...Object.values(variants).map(({ name }) => name),
    ...Object.values(params),
    ...Object.values(metrics),
    ...judgement.story.map(narrator.say),
  ]
  return new Set([
    ...termsIn(plain(texts.join('\n')), language),
    ...trace.all('log').flatMap(({ detail }) => ANNOUNCED[detail.name] ?? []),
  ])
}

/** The keyboard's and the finger's way to the terms that stand in pictures, buttons and links. */
export const TermsOfRun = memo(function TermsOfRun({ run }: { run: RunView }): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const used = termsOf(run, language)
  if (used.size === 0) return null
  return (
    <section className="card glossary-used">
      <h2 className="card-heading">{text.onThisPage}</h2>
      {glossaryIn(language)
        .filter(({ id }) => used.has(id))
        .map(({ id, name }) => (
          <Term key={id} id={id}>
            {name.replace(/ \(.*|（.*/, '')}
          </Term>
        ))}
    </section>
  )
})
