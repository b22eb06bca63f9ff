import { useContext, useEffect, type ReactNode } from 'react'
import { glossaryIn } from '../../../course/glossary/glossary.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { formatAddress } from '../../address/address.ts'
import { usePage } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { Prose } from '../../text/prose.tsx'
import { useTitle } from '../frame/header.tsx'
import { EntryLinks, EntryName } from './entry.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

function goTo(elementId: string, block: ScrollLogicalPosition): void {
  const element = document.getElementById(elementId)
  element?.scrollIntoView({ block })
  element?.focus({ preventScroll: true })
}

export function GlossaryPage(): ReactNode {
  const text = useText({ en, zh })
  const entries = glossaryIn(useContext(LanguageContext))
  const groups = [...new Set(entries.map(({ group }) => group))]
  const address = usePage((state) => state.address)
  const wanted = address.params.term
  useTitle(text.title)
  useEffect(() => goTo(`term-${wanted}`, 'center'), [wanted])

  return (
    <article className="glossary">
      <h1>{text.title}</h1>
      <p className="glossary-lead">{text.lead}</p>
      {wanted !== undefined && !entries.some(({ id }) => id === wanted) && (
        <p className="notice" role="alert">
          {fill(text.unknown, { id: wanted })}
        </p>
      )}
      <nav aria-label={text.topics}>
        {groups.map((group) => (
          <button key={group} className="button" onClick={() => goTo(`terms-${group}`, 'start')}>
            {text.groups[group]}
          </button>
        ))}
      </nav>
      {groups.map((group) => (
        <section key={group}>
          <h2 id={`terms-${group}`} tabIndex={-1}>
            {text.groups[group]}
          </h2>
          <dl className="card">
            {entries
              .filter((entry) => entry.group === group)
              .map((entry) => (
                <div
                  key={entry.id}
                  id={`term-${entry.id}`}
                  tabIndex={-1}
                  aria-current={entry.id === wanted || undefined}
                >
                  <dt>
                    <a href={formatAddress({ ...address, params: { term: entry.id } })}>
                      <EntryName entry={entry} />
                    </a>
                  </dt>
                  <dd>
                    <p>
                      <Prose marks={(id) => id !== entry.id}>{entry.definition}</Prose>
                    </p>
                    <EntryLinks entry={entry} />
                  </dd>
                </div>
              ))}
          </dl>
        </section>
      ))}
    </article>
  )
}
