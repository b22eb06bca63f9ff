import './home.css'
import { useEffect, useMemo, useRef, type ReactNode } from 'react'
import { CARDS } from 'virtual:cards'
import { OUTLINES } from 'virtual:course'
import { GROUPS, SCENARIO_IDS, type Group } from '../../../catalogue/index.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { HOME } from '../../address/address.ts'
import { useTitle } from '../frame/header.tsx'
import { choose, currentAddress, usePage } from '../../store.ts'
import { useText } from '../../text/language.ts'
import { CourseRow } from './course-row.tsx'
import { Intro } from './intro.tsx'
import { ScenarioCard } from './scenario-card.tsx'
import { SiteSearch, type Results } from './site-search.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

let siteSearch: SiteSearch | undefined

/** Nothing for a query that every scenario answers. The index is made at the first real one. */
function foundBy(query: string): Results | undefined {
  if (/^([a-z]?|redis)$/i.test(query.trim())) return undefined
  siteSearch ??= new SiteSearch(
    SCENARIO_IDS.map((id) => CARDS[id]!),
    OUTLINES,
  )
  return siteSearch.find(query)
}

function search(query: string): void {
  choose({ params: query === '' ? {} : { q: query } })
}

function NothingFound({ query }: { query: string }): ReactNode {
  const text = useText({ en, zh })
  return (
    <div className="card home-empty">
      <h2>{fill(text.nothingFound, { query })}</h2>
      <p>{text.advice}</p>
      <p>
        {text.examples.map((example) => (
          <button key={example} className="button" onClick={() => search(example)}>
            {example}
          </button>
        ))}
        <button className="button primary" onClick={() => search('')}>
          {text.showAll}
        </button>
      </p>
    </div>
  )
}

function ResultList({ results: { rows, cards, best } }: { results: Results }): ReactNode {
  const text = useText({ en, zh })
  return (
    <section className="home-group">
      <h2 id="results">{text.results}</h2>
      <p>{text.resultsAbout}</p>
      {rows.length > 0 && (
        <ul className="card home-rows">
          {rows.map((row) => (
            <CourseRow key={`${row.kind} ${row.id}`} row={row} isBest={row === best} />
          ))}
        </ul>
      )}
      {cards.length > 0 && (
        <ul className="home-cards" aria-labelledby="results">
          {cards.map((found) => (
            <ScenarioCard key={found.card.id} {...found} isBest={found === best} />
          ))}
        </ul>
      )}
    </section>
  )
}

export function Home(): ReactNode {
  const text = useText({ en, zh })
  const { path, params } = usePage((state) => state.address)
  const hasIntro = path === HOME.path
  useTitle(hasIntro ? text.title : text.catalogue)
  const query = params.q ?? ''
  const found = useMemo(() => foundBy(query), [query])
  const groups = found ? [] : (Object.keys(GROUPS) as Group[])
  const catalogue = useRef<HTMLDivElement>(null)
  const field = useRef<HTMLInputElement>(null)
  const count = found?.cards.length ?? SCENARIO_IDS.length
  // A link to a search opens on its results.
  useEffect(() => {
    if (hasIntro && currentAddress().params.q) catalogue.current!.scrollIntoView()
  }, [hasIntro])
  function lookUp(): void {
    field.current!.focus({ preventScroll: true })
    catalogue.current!.scrollIntoView()
  }
  return (
    <div className="home">
      {hasIntro ? <Intro onLookUp={lookUp} /> : <h1>{text.catalogue}</h1>}
      <div ref={catalogue} className="home-catalogue">
        <form
          className="home-search"
          role="search"
          onSubmit={(event) => {
            event.preventDefault()
            catalogue.current!.querySelector<HTMLElement>('[data-best] a')?.click()
          }}
        >
          <input
            ref={field}
            type="search"
            aria-label={text.search}
            placeholder={text.search}
            autoComplete="off"
            enterKeyHint="go"
            spellCheck={false}
            value={query}
            onChange={({ target }) => search(target.value)}
          />
          <span role="status">
            {fill(text.count, { count })}
            {found?.rows.length ? fill(text.rowCount, { count: found.rows.length }) : ''}
          </span>
          {!found && (
            <nav aria-label={text.jump}>
              {groups.map((group) => (
                <button
                  key={group}
                  type="button"
                  className="button"
                  onClick={() => {
                    const heading = document.getElementById(`group-${group}`)!
                    heading.scrollIntoView()
                    heading.focus()
                  }}
                >
                  {text.groups[group].name} <small>{GROUPS[group].length}</small>
                </button>
              ))}
            </nav>
          )}
        </form>
        {found && (found.best ? <ResultList results={found} /> : <NothingFound query={query} />)}
        {groups.map((group) => (
          <section key={group} className="home-group" data-group={group}>
            <h2 id={`group-${group}`} tabIndex={-1}>
              {text.groups[group].name}
            </h2>
            <p>{text.groups[group].about}</p>
            <ul className="home-cards" aria-labelledby={`group-${group}`}>
              {GROUPS[group].map((id) => (
                <ScenarioCard key={id} card={CARDS[id]!} />
              ))}
            </ul>
          </section>
        ))}
      </div>
    </div>
  )
}
