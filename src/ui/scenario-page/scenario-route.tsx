import './scenario-page.css'
import { useMemo, type ReactNode } from 'react'
import { loadScenario } from '../../catalogue/index.ts'
import { InputError } from '../../scenario/input-error.ts'
import type { Scenario } from '../../scenario/scenario.ts'
import { resolveSetup } from '../../scenario/setup.ts'
import { attempt } from '../attempt.ts'
import { BadAddress } from '../frame/bad-address.tsx'
import { usePage } from '../store.ts'
import { useLoaded } from '../use-loaded.ts'
import { ScenarioPage } from './scenario-page.tsx'

function findScenario(id: string): Promise<Scenario | InputError> {
  return loadScenario(id).catch((error: unknown) => {
    if (error instanceof InputError) return error
    throw error
  })
}

/** Fetches the scenario, and checks the rest of the address against it. */
export function ScenarioRoute({ scenarioId }: { scenarioId: string }): ReactNode {
  const address = usePage((state) => state.address)
  const scenario = useLoaded(findScenario, scenarioId)
  const setup = useMemo(
    () =>
      !scenario || scenario instanceof InputError ? scenario : attempt(() => resolveSetup(scenario, address)),
    [scenario, address],
  )
  return setup instanceof InputError ? <BadAddress error={setup} /> : setup && <ScenarioPage setup={setup} />
}
