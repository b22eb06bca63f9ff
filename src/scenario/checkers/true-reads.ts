import type { DetailEvent, FactValue } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'
import type { Violation } from '../scenario.ts'
import { requestBefore } from './request-before.ts'

/** A read, and the last thing that anybody stored about its subject. */
export interface Reading {
  readonly stored: DetailEvent<'fact'>
  readonly got: DetailEvent<'fact'>
  readonly isTrue: boolean
}

/** Pairs `stored` and `got` facts by `subject`: what the application means, whichever key it used. */
export function readings(trace: Trace): Reading[] {
  const truths = new Map<FactValue | undefined, DetailEvent<'fact'>>()
  return trace.all('fact').flatMap((fact) => {
    const { name, subject, value } = fact.detail
    if (name === 'stored') truths.set(subject, fact)
    const stored = truths.get(subject)
    if (name !== 'got' || !stored) return []
    const isTrue = value === stored.detail.value
    // A read that was sent before the write was acknowledged may rightly miss it.
    const isEarly = (requestBefore(trace, fact)?.id ?? Infinity) < stored.id && stored.lane !== fact.lane
    return isEarly && !isTrue ? [] : [{ stored, got: fact, isTrue }]
  })
}

/** A reader gets what is true. */
export function readsAreTrue(trace: Trace): Violation[] {
  return readings(trace)
    .filter(({ isTrue }) => !isTrue)
    .map(({ stored, got }) => ({
      kind: 'wrong-read',
      atUs: got.atUs,
      events: [stored.id, got.id],
      values: { client: got.lane, value: String(got.detail.value), truth: String(stored.detail.value) },
    }))
}
