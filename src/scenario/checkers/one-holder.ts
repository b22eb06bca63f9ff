import type { Trace } from '../../trace/trace.ts'
import type { Violation } from '../scenario.ts'
import { lockHolds, overlappingHolds, type Hold, type Overlap } from './lock-holds.ts'

/** A client that has crashed believes nothing, so its hold ends there, though its span stays open. */
export function livingHolds(trace: Trace): Hold[] {
  return lockHolds(trace).map((hold) => {
    const crash = trace.all('fault', hold.lane).find(({ detail }) => detail.kind === 'crash')
    return crash && hold.fate !== 'done' ? { ...hold, endUs: crash.atUs, fate: 'lost' } : hold
  })
}

export function livingOverlaps(trace: Trace): Overlap[] {
  return overlappingHolds(trace, livingHolds(trace))
}

/** No client starts to hold the lock while another still believes that it does. */
export function oneHolderAtATime(trace: Trace): Violation[] {
  return livingOverlaps(trace).map(({ earlier, later, fromUs, toUs }) => ({
    kind: 'two-holders',
    atUs: fromUs,
    events: [earlier.id, later.id],
    values: { client: later.lane, other: earlier.lane, forMs: (toUs - fromUs) / 1000 },
  }))
}
