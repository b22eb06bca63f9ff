import { FAULT_KINDS, type FaultKind } from '../faults/kinds.ts'
import type { Scenario } from '../scenario/scenario.ts'

export { FAULT_KINDS, type FaultKind }

/** Every kind is fair, unless the scenario gives a reason against it. */
export function fairKinds({ unfair = [] }: Scenario): FaultKind[] {
  return FAULT_KINDS.filter((kind) => !unfair.includes(kind))
}
