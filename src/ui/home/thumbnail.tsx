import 'virtual:cards/thumbnails.css'
import { useContext, useEffect, useRef, useState, type ReactNode } from 'react'
import { THUMBNAILS } from 'virtual:cards'
import { LanguageContext } from '../text/language.ts'
import type { Markup } from './card.ts'

/** Fetched as it nears the screen. Its markup goes into the page, and so takes the theme's colours. */
export function Thumbnail({ scenarioId }: { scenarioId: string }): ReactNode {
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
  return (
    <div
      ref={ref}
      className="home-thumbnail"
      inert
      dangerouslySetInnerHTML={{ __html: markup[language] ?? markup.en }}
    />
  )
}
