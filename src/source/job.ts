import { loadScenario } from '../catalogue/index.ts'
import { formatFault } from '../faults/notation.ts'
import type { Params, Scenario, Source } from '../scenario/scenario.ts'
import { resolveSetup, type Setup } from '../scenario/setup.ts'

/** A setup as JSON: what crosses to a worker or another process, and what a saved run is a run of. */
export interface Job {
  readonly source: Source
  readonly variant: string
  readonly seed: number
  readonly params: Params
  readonly faults: readonly string[]
  readonly settings?: readonly string[]
}

export function jobOf({ source, variant, seed, params, faults, settings }: Setup): Job {
  return { source, variant, seed, params, faults: faults.map(formatFault), ...(settings && { settings }) }
}

/** What a user's file is a source of. The caller reads it, since this folder also runs in a browser. */
export async function sourceOfFile(
  path: string,
  readText: (path: string) => Promise<string>,
): Promise<Source> {
  return { script: await readText(path) }
}

async function load(source: Source): Promise<Scenario> {
  if ('scenarioId' in source) return loadScenario(source.scenarioId)
  if ('ownCode' in source)
    return (await import('../own-code/scenario.ts')).ownCodeScenario(source.ownCode, undefined, source.files)
  // The parser is fetched only now, since an embed of a scenario never needs it.
  return (await import('./script.ts')).loadScript(source.script)
}

/** The one way from a source to what it runs. Throws an `InputError`. */
export async function scenarioOf(source: Source): Promise<Scenario> {
  return { ...(await load(source)), source }
}

/** Throws an `InputError`. */
export async function setupOf({ source, ...choices }: Job): Promise<Setup> {
  if (choices.settings) (await import('./config/read-config.ts')).checkSettings(choices.settings)
  return resolveSetup(await scenarioOf(source), choices)
}
