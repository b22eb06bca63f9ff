import './home.css'
import type { ReactNode } from 'react'
import { SCENARIO_IDS } from '../../catalogue/index.ts'
import { formatAddress, PLAYGROUND } from '../address/address.ts'
import { Boundary } from '../frame/boundary.tsx'
import { useTitle } from '../frame/use-title.ts'
import { usePage } from '../store.ts'
import { useText } from '../text/language.ts'
import { ScenarioCard } from './scenario-card.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export function Home(): ReactNode {
  const text = useText({ en, zh })
  const lang = usePage((state) => state.address.lang)
  useTitle(text.title)
  return (
    <div className="home">
      <header>
        <h1>{text.title}</h1>
        <p>{text.lead}</p>
        <p>
          <a className="button" href={formatAddress({ ...PLAYGROUND, lang })}>
            {text.playground} →
          </a>
        </p>
      </header>
      <ul className="home-cards" aria-label={text.scenarios}>
        {SCENARIO_IDS.map((id) => (
          <li key={id} className="card home-card">
            <Boundary>
              <ScenarioCard scenarioId={id} />
            </Boundary>
          </li>
        ))}
      </ul>
    </div>
  )
}
