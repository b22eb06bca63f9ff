import { createReadStream, existsSync } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { SCENARIO_IDS } from '../catalogue/index.ts'
import { configProblems } from '../model/script-config.ts'
import { LIMITS } from '../scenario/script/limits.ts'
import { parseScript, ScriptProblem, type Script } from '../scenario/script/parse.ts'
import { scriptScenario } from '../scenario/script/scenario.ts'
import { resolveSetup, type Setup } from '../scenario/setup.ts'
import type { Language } from '../scenario/text/phrase.ts'
import { UsageError, type ChoiceFlags } from './choices.ts'
import { printable } from './output.ts'

/** A scenario's id wins over a file of that name, which `./` in front reaches. */
export function isScriptPath(word: string | undefined): word is string {
  if (word === undefined || SCENARIO_IDS.some((id) => id === word)) return false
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
export async function loadScript(
  path: string,
  { variant, seed, set, fault: faults, lang = 'en' }: ChoiceFlags & { readonly lang?: Language },
): Promise<{ text: string; script: Script; setup: Setup }> {
  if (set) throw new UsageError('A script has no parameters for --set. Use @config in the file.')
  const text = await readText(path, lang)
  const parsed = parseScript(text)
  const { script } = parsed
  const problems = [...parsed.problems, ...configProblems(script)].sort((one, other) => one.line - other.line)
  if (problems.length > 0) {
    const lines = problems.map((problem) => `${path}, line ${problem.line}: ${problem.messageIn(lang)}`)
    throw new UsageError(printable(lines.join('\nfaultline: ')))
  }
  return { text, script, setup: resolveSetup(scriptScenario(script), { variant, seed, faults }) }
}
