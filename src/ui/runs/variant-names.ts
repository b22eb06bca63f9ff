import { InputError } from '../../scenario/input-error.ts'
import { describeVariant } from '../../scenario/narrate.ts'
import type { Scenario } from '../../scenario/scenario.ts'
import { resolveSetup, type Choices } from '../../scenario/setup.ts'
import type { Language } from '../../scenario/text/phrase.ts'
import { attempt } from '../parts/attempt.ts'

/** Each variant's name under the values that the user set, which apply to them all. */
export function variantNames(
  scenario: Scenario,
  { params, settings }: Choices,
  language: Language,
): { id: string; name: string }[] {
  return Object.keys(scenario.variants).map((id) => {
    const setup = attempt(() => resolveSetup(scenario, { variant: id, params, settings }))
    const { name } =
      setup instanceof InputError ? scenario.text[language].variants[id]! : describeVariant(setup, language)
    return { id, name }
  })
}
