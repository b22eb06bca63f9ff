import './onward.css'
import type { ReactNode } from 'react'
import { SCENARIO_IDS } from '../../../catalogue/index.ts'
import type { Scenario } from '../../../scenario/scenario.ts'
import { formatAddress, starterAddress } from '../../address/address.ts'
import { usePage } from '../../store.ts'
import { useText } from '../../text/language.ts'
import { LEADS_TO_STARTER } from '../playground/starters/leads.ts'
import { ScenarioLink } from './scenario-link.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** For a newcomer: each needs only what those before it have shown. */
export const FIRST_STEPS: readonly string[] = [
  'session-token',
  'counter',
  'lock-no-expiry',
  'lock-wrong-release',
  'double-write',
  'avalanche',
  'eviction',
  'stale-read',
  'sentinel-failover',
  'lock-loss',
]

const READING_ORDER = [...new Set([...FIRST_STEPS, ...SCENARIO_IDS])]

/** The first steps lead on to the rest of the catalogue, in its own order. */
function nextAfter(id: string): string | undefined {
  return READING_ORDER[READING_ORDER.indexOf(id) + 1]
}

function StarterLink({ scenarioId }: { scenarioId: string }): ReactNode {
  const text = useText({ en, zh })
  const { lang, theme } = usePage((state) => state.address)
  const [starter] = Object.entries(LEADS_TO_STARTER).find(([, ids]) => ids.includes(scenarioId)) ?? []
  return (
    starter && (
      <div>
        <h2 className="card-heading">{text.yourTurn}</h2>
        <a href={formatAddress({ ...starterAddress(starter), lang, theme })}>{text.tryOwnCode}</a>
      </div>
    )
  )
}

/** Where to go from a scenario's page. */
export function Onward({ scenario }: { scenario: Scenario }): ReactNode {
  const text = useText({ en, zh })
  const next = nextAfter(scenario.id)
  return (
    <nav className="card onward" aria-label={text.onward}>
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
      {next && (
        <div className="onward-next">
          <h2 className="card-heading">{text.next}</h2>
          <ScenarioLink id={next} /> →
        </div>
      )}
    </nav>
  )
}
