import { createReadStream, existsSync } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { loadScenario, SCENARIO_IDS } from '../catalogue/index.ts'
import { isCodeFile, loadCodeFile } from '../own-code/node/load-file.ts'
import type { Scenario } from '../scenario/scenario.ts'
import { LIMITS } from '../scenario/script/limits.ts'
import { ScriptProblem } from '../scenario/script/parser/problem.ts'
import { resolveSetup, type Setup } from '../scenario/setup.ts'
import type { Language } from '../scenario/text/phrase.ts'
import { scenarioOf, sourceOfFile } from '../source/job.ts'
import { BadLines } from '../source/script.ts'
import { userConfigOf, type ConfigFlags } from './config.ts'
import { printable } from './output.ts'

/** The words of the command do not fit together. */
export class UsageError extends Error {}

export interface ChoiceFlags extends ConfigFlags {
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

/** A scenario's id wins over a file of that name, which `./` in front reaches. */
function isPath(word: string): boolean {
  if (SCENARIO_IDS.includes(word)) return false
  return /[./\\]/.test(word) || existsSync(word)
}

async function readText(path: string, language: Language): Promise<string> {
  const bytes = await buffer(createReadStream(path, { end: LIMITS.bytes })).catch((error: Error) => {
    throw new UsageError(`Could not read ${path}: ${error.message}`)
  })
  if (bytes.length > LIMITS.bytes) {
    const problem = new ScriptProblem('too-large', { limit: LIMITS.bytes / 2 ** 20 })
    throw new UsageError(`${path}: ${problem.messageIn(language)}`)
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw new UsageError(`${path} is not UTF-8 text. Save it as UTF-8.`)
  }
}

/** Throws a `UsageError` that names every bad line. */
async function loadFile(path: string, language: Language): Promise<Scenario> {
  try {
    return await scenarioOf(await sourceOfFile(path, (file) => readText(file, language)))
  } catch (error) {
    if (!(error instanceof BadLines)) throw error
    const lines = error.problems.map(
      (problem) => `${path}, line ${problem.line}: ${problem.messageIn(language)}`,
    )
    throw new UsageError(printable(lines.join('\nfaultline: ')))
  }
}

/** `word` is a scenario's id or a file's path. */
async function loadNamed(word: string | undefined, { set, lang = 'en' }: ChoiceFlags): Promise<Scenario> {
  if (word === undefined)
    throw new UsageError(`Name a scenario. The scenarios are: ${SCENARIO_IDS.join(', ')}.`)
  if (!isPath(word)) return scenarioOf({ scenarioId: word })
  if (isCodeFile(word)) return loadCodeFile(word, (note) => console.error(printable(note[lang])))
  const scenario = await loadFile(word, lang)
  if (set && Object.keys(scenario.params).length === 0)
    throw new UsageError('A script has no parameters for --set. Use @config in the file.')
  return scenario
}

export function loadAll(): Promise<Scenario[]> {
  return Promise.all(SCENARIO_IDS.map(loadScenario))
}

export async function chooseOne(word: string | undefined, flags: ChoiceFlags): Promise<Setup> {
  const { variant, seed, set, fault: faults } = flags
  const scenario = await loadNamed(word, flags)
  const { settings } = userConfigOf(scenario, flags)
  return resolveSetup(scenario, {
    variant,
    seed,
    params: Object.fromEntries(parsePairs(set)),
    faults,
    settings,
  })
}

function variantsOf(scenario: Scenario, flags: ChoiceFlags, pairs: [string, string][]): Setup[] {
  const { variant, seed, fault: faults } = flags
  const { settings } = userConfigOf(scenario, flags)
  const variants = variant === undefined ? Object.keys(scenario.variants) : [variant]
  // A user's own values and faults were chosen against the defaults, so they are not mixed with the smaller ones.
  const params = pairs.length > 0 || faults ? Object.fromEntries(pairs) : scenario.validation.params
  return variants.map((each) => resolveSetup(scenario, { variant: each, seed, params, faults, settings }))
}

export async function chooseVariants(word: string | undefined, flags: ChoiceFlags): Promise<Setup[]> {
  return variantsOf(await loadNamed(word, flags), flags, parsePairs(flags.set))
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
