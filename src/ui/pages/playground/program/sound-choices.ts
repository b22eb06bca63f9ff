import { byTime } from '../../../../faults/fault.ts'
import { parseFault } from '../../../../faults/notation.ts'
import { InputError } from '../../../../scenario/input-error.ts'
import type { Scenario } from '../../../../scenario/scenario.ts'
import { resolveSetup } from '../../../../scenario/setup.ts'
import type { Address } from '../../../address/address.ts'
import { attempt } from '../../../parts/attempt.ts'

type Chosen = Pick<Address, 'variant' | 'seed' | 'params' | 'faults'>

interface Sifted {
  /** What still makes sense. */
  readonly kept: Chosen
  /** What is wrong with each of the rest. */
  readonly dropped: readonly InputError[]
}

/** What cannot be read comes last. */
function inOrderOfTime(faults: readonly string[]): string[] {
  return faults.toSorted((one, other) => {
    const [first, second] = [parseFault(one), parseFault(other)]
    return first && second ? byTime(first, second) : Number(!first) - Number(!second)
  })
}

/** An edit may rename the client or the parameter that an address speaks of. This finds the choices that outlived it. */
export function siftChoices(scenario: Scenario, { variant, seed, params, faults = [] }: Chosen): Sifted {
  let kept: Chosen = { variant: undefined, seed: undefined, params: {}, faults: [] }
  const dropped: InputError[] = []

  function offer(changes: Partial<Chosen>): void {
    const setup = attempt(() => resolveSetup(scenario, { ...kept, ...changes }))
    if (setup instanceof InputError) dropped.push(setup)
    else kept = { ...kept, ...changes }
  }

  offer({ variant })
  offer({ seed })
  for (const [name, value] of Object.entries(params)) offer({ params: { ...kept.params, [name]: value } })
  // A restart makes sense only after its crash.
  for (const fault of inOrderOfTime(faults)) offer({ faults: [...kept.faults!, fault] })
  return { kept, dropped }
}
