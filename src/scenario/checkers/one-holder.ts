import type { Trace } from '../../trace/trace.ts'
import type { Violation } from '../scenario.ts'
import { overlappingHolds } from './lock-holds.ts'

/** No client starts to hold the lock while another still believes that it does. */
export function oneHolderAtATime(trace: Trace): Violation[] {
  return overlappingHolds(trace).map(({ earlier, later, fromUs, toUs }) => ({
    kind: 'two-holders',
    atUs: fromUs,
    events: [earlier.id, later.id],
    values: { client: later.lane, other: earlier.lane, forMs: (toUs - fromUs) / 1000 },
  }))
}
