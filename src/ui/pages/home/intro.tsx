import './intro.css'
import { lazy, Suspense, useEffect, useRef, type ReactNode } from 'react'
import { OUTLINES } from 'virtual:course'
import { SCENARIO_IDS } from '../../../catalogue/index.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { lessonAddress, PLAYGROUND, starterAddress } from '../../address/address.ts'
import { SiteLink } from '../../parts/site-link.tsx'
import { useText } from '../../text/language.ts'
import { watchScreen } from '../embed/embed-frame.tsx'
import { OpenButton } from '../file/choose-file.tsx'
import { Boundary } from '../frame/boundary.tsx'
import { ScenarioLink } from './scenario-link.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const LostLock = lazy(async () => ({ default: (await import('./lost-lock.tsx')).LostLock }))

const SHOWN = { scenarioId: 'lock-loss', lessonId: 'locks-ap-or-cp' }

/** The home page's first screen: what this is, one failure as it happens, and three ways in. */
export function Intro({ onLookUp }: { onLookUp: () => void }): ReactNode {
  const text = useText({ en, zh })
  const stage = useRef<HTMLDivElement>(null)
  useEffect(() => watchScreen(stage.current!), [])
  return (
    <div className="intro">
      <header>
        <h1>{text.title}</h1>
        <p>{text.lead}</p>
      </header>
      <figure className="card intro-figure" aria-label={text.figure.name}>
        <div ref={stage} className="intro-stage">
          <Boundary>
            <Suspense>
              <LostLock scenarioId={SHOWN.scenarioId} />
            </Suspense>
          </Boundary>
        </div>
        <figcaption>
          <SiteLink to={lessonAddress(SHOWN.lessonId)}>{text.figure.lesson}</SiteLink>
          <ScenarioLink id={SHOWN.scenarioId}>{text.figure.scenario}</ScenarioLink>
        </figcaption>
      </figure>
      <nav aria-label={text.ways}>
        <ul className="intro-ways">
          <li className="card">
            <SiteLink to={lessonAddress()}>{text.learn.name}</SiteLink>
            <p>{fill(text.learn.about, { count: OUTLINES.length })}</p>
          </li>
          <li className="card">
            <button onClick={onLookUp}>{text.lookUp.name}</button>
            <p>{fill(text.lookUp.about, { count: SCENARIO_IDS.length })}</p>
          </li>
          <li className="card">
            <SiteLink to={starterAddress('lock')}>{text.test.name}</SiteLink>
            <p>{text.test.about}</p>
          </li>
        </ul>
        <p className="intro-more">
          <SiteLink to={PLAYGROUND}>{text.playground}</SiteLink>
          <OpenButton className="link-button" />
        </p>
      </nav>
    </div>
  )
}
