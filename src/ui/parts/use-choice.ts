import { useState } from 'react'
import type { InputError } from '../../scenario/input-error.ts'
import type { Setup } from '../../scenario/setup.ts'
import { usePageStore, type RunChanges } from '../store.ts'

/** A control's way to ask for another run, and why it was last refused. That lapses when the run changes. */
export function useChoice(setup: Setup): [ask: (changes: RunChanges) => void, refusal?: InputError] {
  const { tryChoice } = usePageStore()
  const [last, setLast] = useState<{ setup: Setup; refusal?: InputError }>()
  return [
    (changes) => setLast({ setup, refusal: tryChoice(setup.scenario, changes) }),
    last?.setup === setup ? last.refusal : undefined,
  ]
}
