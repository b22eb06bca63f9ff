import { loadScenario, SCENARIO_IDS } from '../catalogue/index.ts'
import type { Scenario } from '../scenario/scenario.ts'
import { resolveSetup, type Setup } from '../scenario/setup.ts'

/** The words of the command do not fit together. */
export class UsageError extends Error {}

export interface ChoiceFlags {
  readonly variant?: string
  readonly seed?: string
  readonly set?: readonly string[]
  readonly fault?: readonly string[]
}

function parsePairs(pairs: readonly string[] = []): [name: string, value: string][] {
  return pairs.map((pair) => {
    const equals = pair.indexOf('=')
    if (equals < 1)
      throw new UsageError(`--set cannot be "${pair}". It takes name=value, as in --set workMs=500.`)
    return [pair.slice(0, equals), pair.slice(equals + 1)]
  })
}

function loadNamed(id: string | undefined): Promise<Scenario> {
  if (id === undefined)
    throw new UsageError(`Name a scenario. The scenarios are: ${SCENARIO_IDS.join(', ')}.`)
  return loadScenario(id)
}

export function loadAll(): Promise<Scenario[]> {
  return Promise.all(SCENARIO_IDS.map(loadScenario))
}

export async function chooseOne(
  id: string | undefined,
  { variant, seed, set, fault: faults }: ChoiceFlags,
): Promise<Setup> {
  return resolveSetup(await loadNamed(id), {
    variant,
    seed,
    params: Object.fromEntries(parsePairs(set)),
    faults,
  })
}

function variantsOf(
  scenario: Scenario,
  { variant, seed, fault: faults }: ChoiceFlags,
  pairs: [string, string][],
): Setup[] {
  const variants = variant === undefined ? Object.keys(scenario.variants) : [variant]
  // A user's own values and faults were chosen against the defaults, so they are not mixed with the smaller ones.
  const params = pairs.length > 0 || faults ? Object.fromEntries(pairs) : scenario.validation.params
  return variants.map((each) => resolveSetup(scenario, { variant: each, seed, params, faults }))
}

export async function chooseVariants(id: string | undefined, flags: ChoiceFlags): Promise<Setup[]> {
  return variantsOf(await loadNamed(id), flags, parsePairs(flags.set))
}

function requireIn(scenarios: readonly Scenario[], part: 'variants' | 'params', name: string): void {
  const names = new Set(scenarios.flatMap((scenario) => Object.keys(scenario[part])))
  if (names.has(name)) return
  const noun = part === 'variants' ? 'variant' : 'parameter'
  throw new UsageError(
    `No chosen scenario has a ${noun} "${name}". The ${noun}s are: ${[...names].join(', ')}.`,
  )
}

/** Across the catalogue, a variant picks the scenarios that have it, and a parameter applies to those that have it. */
export async function chooseAll(flags: ChoiceFlags): Promise<Setup[]> {
  const { variant } = flags
  const pairs = parsePairs(flags.set)
  const all = await loadAll()
  if (variant !== undefined) requireIn(all, 'variants', variant)
  const scenarios = all.filter(({ variants }) => variant === undefined || Object.hasOwn(variants, variant))
  for (const [name] of pairs) requireIn(scenarios, 'params', name)
  return scenarios.flatMap((scenario) =>
    variantsOf(
      scenario,
      flags,
      pairs.filter(([name]) => Object.hasOwn(scenario.params, name)),
    ),
  )
}
