import './onward.css'
import type { ReactNode } from 'react'
import type { Scenario } from '../../../scenario/scenario.ts'
import { starterAddress } from '../../address/address.ts'
import { SiteLink } from '../../parts/site-link.tsx'
import { useText } from '../../text/language.ts'
import { LEADS_TO_STARTER } from '../playground/starters/leads.ts'
import { LessonLink, lessonsOn } from './lesson-link.tsx'
import { ScenarioLink } from './scenario-link.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

function StarterLink({ scenarioId }: { scenarioId: string }): ReactNode {
  const text = useText({ en, zh })
  const [starter] = Object.entries(LEADS_TO_STARTER).find(([, ids]) => ids.includes(scenarioId)) ?? []
  return (
    starter && (
      <div>
        <h2 className="card-heading">{text.yourTurn}</h2>
        <SiteLink to={starterAddress(starter)}>{text.tryOwnCode}</SiteLink>
      </div>
    )
  )
}

/** Where to go from a scenario's page. */
export function Onward({ scenario }: { scenario: Scenario }): ReactNode {
  const text = useText({ en, zh })
  const lessons = lessonsOn(scenario.id)
  return (
    <nav className="card onward" aria-label={text.onward}>
      {lessons.length > 0 && (
        <div className="onward-lessons">
          <h2 className="card-heading">{text.lessons}</h2>
          <ul>
            {lessons.map((outline) => (
              <li key={outline.id}>
                <LessonLink outline={outline} />
              </li>
            ))}
          </ul>
        </div>
      )}
      <div>
        <h2 className="card-heading">{text.related}</h2>
        <ul>
          {scenario.related.map((id) => (
            <li key={id}>
              <ScenarioLink id={id} />
            </li>
          ))}
        </ul>
      </div>
      <StarterLink scenarioId={scenario.id} />
    </nav>
  )
}
