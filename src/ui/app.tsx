import { lazy, Suspense, useEffect, useLayoutEffect, type ReactNode } from 'react'
import { InputError } from '../scenario/input-error.ts'
import { isEmbed, languageOf, routeOf } from './address/address.ts'
import { ReturnFocus } from './address/return-focus.ts'
import { EmbedFrame } from './pages/embed/embed-frame.tsx'
import { BadAddress } from './pages/frame/bad-address.tsx'
import { Boundary } from './pages/frame/boundary.tsx'
import { Header } from './pages/frame/header.tsx'
import { ScenarioRoute } from './pages/scenario/scenario-route.tsx'
import { KeyHelp } from './panels/access/key-list/key-list.tsx'
import { SkipLinks } from './panels/access/skip-links.tsx'
import { attempt } from './parts/attempt.ts'
import { usePage } from './store.ts'
import { LanguageContext } from './text/language.ts'
import { TermHelp } from './text/term.tsx'

const Home = lazy(async () => ({ default: (await import('./pages/home/home.tsx')).Home }))
const Playground = lazy(async () => ({
  default: (await import('./pages/playground/playground.tsx')).Playground,
}))
const LearnRoute = lazy(async () => ({ default: (await import('./pages/learn/learn-route.tsx')).LearnRoute }))
const FilePage = lazy(async () => ({ default: (await import('./pages/file/file-page.tsx')).FilePage }))
const GlossaryPage = lazy(async () => ({
  default: (await import('./pages/glossary/glossary-page.tsx')).GlossaryPage,
}))
const FileDrop = lazy(async () => ({ default: (await import('./pages/file/choose-file.tsx')).FileDrop }))

const LANGUAGE_TAGS = { en: 'en', zh: 'zh-Hans' }

export function App(): ReactNode {
  const address = usePage((state) => state.address)
  const language = languageOf(address, navigator.languages)
  const route = attempt(() => routeOf(address))
  const scenarioId = 'scenarioId' in route ? route.scenarioId : undefined

  useEffect(() => void (document.documentElement.lang = LANGUAGE_TAGS[language]), [language])
  useLayoutEffect(() => {
    scrollTo(0, 0)
  }, [address.path])

  const content = (
    <Boundary key={address.path} resetKey={address}>
      {route instanceof InputError ? (
        <BadAddress error={route} />
      ) : 'scenarioId' in route ? (
        <ScenarioRoute scenarioId={route.scenarioId} />
      ) : route.page === 'learn' ? (
        <Suspense>
          <LearnRoute lessonId={route.lessonId} figureId={route.figureId} />
        </Suspense>
      ) : (
        <Suspense>
          {route.page === 'home' && <Home />}
          {route.page === 'file' && <FilePage />}
          {route.page === 'playground' && <Playground />}
          {route.page === 'glossary' && <GlossaryPage />}
          {route.page === 'home' && <ReturnFocus />}
        </Suspense>
      )}
    </Boundary>
  )

  return (
    <LanguageContext value={language}>
      {!isEmbed(address) && <SkipLinks />}
      {!isEmbed(address) && <Header key={address.path} scenarioId={scenarioId} />}
      {isEmbed(address) ? <EmbedFrame>{content}</EmbedFrame> : <main className="page">{content}</main>}
      <Suspense>{!isEmbed(address) && <FileDrop />}</Suspense>
      <KeyHelp />
      <TermHelp />
    </LanguageContext>
  )
}
