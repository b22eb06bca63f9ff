import { useContext, useEffect, useRef, useState, type ReactNode } from 'react'
import { THUMBNAILS } from 'virtual:cards'
import { OutcomeMark } from '../../parts/outcome-mark.tsx'
import { LanguageContext, useText } from '../../text/language.ts'
import { NO_TERMS, Prose } from '../../text/prose.tsx'
import { en as pageEn } from '../scenario/text.en.ts'
import { zh as pageZh } from '../scenario/text.zh.ts'
import type { Card, Markup } from './card.ts'
import { ScenarioLink } from './scenario-link.tsx'
import 'virtual:cards/thumbnails.css'

// Tried in turn, since a drawing reflows as it shrinks.
const ZOOMS = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4]

/** A drawing made of text does not scale with its card, as SVG does. So one that is too tall is zoomed out. */
function fit(box: HTMLElement): void {
  const drawing = box.firstElementChild
  if (!(drawing instanceof HTMLElement)) return
  for (const zoom of ZOOMS) {
    box.style.setProperty('--fit', String(zoom))
    if (drawing.scrollHeight <= drawing.clientHeight) return
  }
}

/** Fetched as it nears the screen. Its markup goes into the page, and so takes the theme's colours. */
function Thumbnail({ scenarioId }: { scenarioId: string }): ReactNode {
  const ref = useRef<HTMLDivElement>(null)
  const [markup, setMarkup] = useState<Markup>({ en: '' })
  const language = useContext(LanguageContext)
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return
        observer.disconnect()
        // The card is still of use without its picture.
        THUMBNAILS[scenarioId]!().then((module) => setMarkup(module.default), reportError)
      },
      { rootMargin: '400px' },
    )
    observer.observe(ref.current!)
    return () => observer.disconnect()
  }, [scenarioId])
  useEffect(() => {
    const box = ref.current!
    const observer = new ResizeObserver(() => fit(box))
    observer.observe(box)
    return () => observer.disconnect()
  }, [markup, language])
  return (
    <div
      ref={ref}
      className="home-thumbnail"
      inert
      dangerouslySetInnerHTML={{ __html: markup[language] ?? markup.en }}
    />
  )
}

interface Props {
  readonly card: Card
  readonly reasons?: readonly string[]
  /** Whether Enter in the search opens it. */
  readonly isBest?: boolean
}

export function ScenarioCard({ card, reasons = [], isBest }: Props): ReactNode {
  const text = useText({ en: pageEn, zh: pageZh })
  const language = useContext(LanguageContext)
  const { id, variants } = card
  const { summary, ending } = card.text[language]
  const { outcome } = variants[0]!
  return (
    <li className="card home-card" data-scenario={id}>
      <Thumbnail scenarioId={id} />
      <h3 data-best={isBest || undefined}>
        <ScenarioLink id={id} />
      </h3>
      <p className="home-ending" data-outcome={outcome}>
        <OutcomeMark mark={outcome} /> <Prose marks={NO_TERMS}>{ending}</Prose>
      </p>
      <p className="home-summary">
        <Prose marks={NO_TERMS}>{summary}</Prose>
      </p>
      {reasons.length > 0 && (
        <p className="home-reasons">
          {reasons.map((reason) => (
            <mark key={reason}>{reason}</mark>
          ))}
        </p>
      )}
      {variants.length > 1 && (
        <ul className="home-variants" aria-label={text.variants}>
          {variants.map((variant) => (
            <li key={variant.id}>
              <ScenarioLink id={id} variant={variant.id}>
                <OutcomeMark mark={variant.outcome} /> {variant.name[language]}
                <span className="visually-hidden">: {text.outcomes[variant.outcome]}</span>
              </ScenarioLink>
            </li>
          ))}
        </ul>
      )}
    </li>
  )
}
