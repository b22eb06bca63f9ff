import { fill } from '../../../scenario/text/phrase.ts'
import type { BitState, FilterStep, Mistake, Phase } from './history.ts'
import type { en } from './text.en.ts'

type Text = typeof en

/** What a step comes to, which names its texts. */
export function outcomeOf({ phase, mistake }: FilterStep): Phase | Mistake {
  return mistake ?? phase
}

export function describeStep(
  text: Text,
  step: FilterStep,
  states: readonly BitState[],
): { title: string; detail: string } {
  const clear = states.find(({ isSet }) => !isSet)
  const values = { item: step.item, count: states.length, bit: clear?.bit ?? null, by: clear?.by ?? null }
  const { title, detail } = text.steps[outcomeOf(step)]
  const isUnexplained = step.mistake === 'falseNegative' && clear?.by === undefined
  const denial = clear?.wasLost ? text.denied.lost : text.denied.unexplained
  return { title: fill(title, values), detail: fill(isUnexplained ? denial : detail, values) }
}

export function describeBit(text: Text, { bit, isSet, by, alsoBy, setters, wasLost }: BitState): string {
  if (by === undefined) return fill(wasLost ? text.bit.lost : text.bit.untouched, { bit })
  if (!isSet) return fill(text.bit.cleared, { bit, by })
  if (alsoBy === undefined) return fill(text.bit.setByOne, { bit, by })
  return fill(setters === 2 ? text.bit.setByTwo : text.bit.setByMany, { bit, by, alsoBy, more: setters - 2 })
}
