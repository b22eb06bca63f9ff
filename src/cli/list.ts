import type { Scenario } from '../scenario/scenario.ts'
import { resolveSetup } from '../scenario/setup.ts'
import type { Language } from '../scenario/text/phrase.ts'
import { loadAll } from './choices.ts'
import { print, printJson, table } from './output.ts'

function describe(scenario: Scenario, language: Language): string[] {
  const text = scenario.text[language]
  const { params } = resolveSetup(scenario)
  return [
    `${scenario.id}: ${text.title}`,
    '',
    ...table([['--variant'], ...Object.keys(scenario.variants).map((id) => [id, text.variants[id]!.name])]),
    '',
    ...table([
      ['--set', 'default', 'range'],
      ...Object.entries(scenario.params).map(([name, { min, max }]) => [
        name,
        String(params[name]),
        `${min} to ${max}`,
        text.params[name]!,
      ]),
    ]),
    '',
  ]
}

/** The defaults shown are those of the first variant: what `run` uses when it is given nothing else. */
export async function list({ json, lang }: { json?: boolean; lang: Language }): Promise<void> {
  const scenarios = await loadAll()
  if (!json) return print(...scenarios.flatMap((scenario) => describe(scenario, lang)).slice(0, -1))
  printJson(
    scenarios.map((scenario) => ({
      id: scenario.id,
      title: scenario.text[lang].title,
      variants: Object.keys(scenario.variants),
      params: resolveSetup(scenario).params,
    })),
  )
}
