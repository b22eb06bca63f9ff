import './scenario-page.css'
import { lazy, Suspense, useMemo, type ReactNode } from 'react'
import { loadScenario } from '../../../catalogue/index.ts'
import { InputError } from '../../../scenario/input-error.ts'
import type { Scenario } from '../../../scenario/scenario.ts'
import { resolveSetup } from '../../../scenario/setup.ts'
import { isEmbed, type Address } from '../../address/address.ts'
import { attempt } from '../../parts/attempt.ts'
import { BadAddress } from '../frame/bad-address.tsx'
import { usePage } from '../../store.ts'
import { useLoaded } from '../../parts/use-loaded.ts'
import { ScenarioPage } from './scenario-page.tsx'

const Onward = lazy(async () => ({ default: (await import('../home/onward.tsx')).Onward }))

function findScenario(id: string): Promise<Scenario | InputError> {
  return loadScenario(id).catch((error: unknown) => {
    if (error instanceof InputError) return error
    throw error
  })
}

/** Only an address with settings needs Redis's table of them. */
async function refusalOf(settings: Address['settings']): Promise<InputError | undefined> {
  if (!settings?.length) return undefined
  const { checkSettings } = await import('../../../source/config/read-config.ts')
  const checked = attempt(() => checkSettings(settings))
  return checked instanceof InputError ? checked : undefined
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
  const badSetting = useLoaded(refusalOf, address.settings)
  if (!setup) return null
  if (badSetting) return <BadAddress error={badSetting} />
  if (setup instanceof InputError) return <BadAddress error={setup} />
  return (
    <>
      <ScenarioPage setup={setup} />
      <Suspense>{!isEmbed(address) && <Onward scenario={setup.scenario} />}</Suspense>
    </>
  )
}
