import type { Scenario } from '../../scenario/scenario.ts'
import type { Outline } from '../outline.ts'
import { readOutline } from '../read-outline.ts'
import { ownCodeScenario } from '../scenario.ts'
import { bundleFile, type Bundle } from './bundle.ts'
import { NodeCode } from './node-code.ts'

export function isCodeFile(path: string): boolean {
  return /\.[cm]?[jt]s$/i.test(path)
}

const bundles = new WeakMap<Scenario, Bundle>()

/** Undefined unless the scenario is a file that was loaded here. */
export function bundleOf(scenario: Scenario): Bundle | undefined {
  return bundles.get(scenario)
}

export function scenarioOfBundle(bundle: Bundle, outline: Outline, code = new NodeCode(bundle)): Scenario {
  const scenario = { ...ownCodeScenario(outline, code), source: { ownCode: outline } }
  bundles.set(scenario, bundle)
  return scenario
}

/** Throws a `CodeProblem`. */
export async function loadCodeFile(path: string): Promise<Scenario> {
  const bundle = await bundleFile(path)
  const code = new NodeCode(bundle)
  return scenarioOfBundle(bundle, await readOutline(code), code)
}
