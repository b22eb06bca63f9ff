import type { DetailEvent, EventId, Lane, MessageEvent, TraceEvent } from '../../trace/events.ts'
import { countLeading, type Trace } from '../../trace/trace.ts'
import type { Phrase, Values } from '../text/phrase.ts'

/** A broken invariant. `kind` names its texts, and `events` prove it. */
export interface Violation {
  readonly kind: string
  readonly atUs: number
  readonly events: readonly EventId[]
  readonly values: Values
}

/** Something that a run has to show, for its invariant to count as tested. */
export interface Evidence {
  readonly isFound: boolean
  /** What the run lacks if it is not found, and what to change. */
  readonly reason: Phrase
}

/** What a checker makes of a run. With no violation the run holds, if all of the evidence was found. */
export interface Ruling {
  readonly violations: readonly Violation[]
  readonly evidence: readonly [Evidence, ...Evidence[]]
}

/** `found` is the event that shows it, or whether the run's sums do. `reasonKey` names a phrase. */
export function needs(
  found: { readonly atUs: number } | boolean | undefined,
  reasonKey: string,
  values: Values = {},
): Evidence {
  return { isFound: Boolean(found), reason: { key: reasonKey, values } }
}

/** A checker's ruling with a scenario's own evidence, which is asked for first: that its situation came about. */
export function given(situation: readonly [Evidence, ...Evidence[]], ruling: Ruling): Ruling {
  return { violations: ruling.violations, evidence: [...situation, ...ruling.evidence] }
}

/** For an invariant of several parts. */
export function both(one: Ruling, other: Ruling): Ruling {
  return {
    violations: [...one.violations, ...other.violations],
    evidence: [...one.evidence, ...other.evidence],
  }
}

export function restartsOf(trace: Trace, party: Lane['kind']): DetailEvent<'fault'>[] {
  const names = trace.data.lanes.filter(({ kind }) => kind === party).map(({ name }) => name)
  return trace.all('fault').filter(({ lane, detail }) => detail.kind === 'restart' && names.includes(lane))
}

/** The last command that a client sent before it noted this fact. */
export function requestBefore(trace: Trace, fact: Pick<TraceEvent, 'id' | 'lane'>): MessageEvent | undefined {
  const ids = trace.ids('command', fact.lane)
  const id = ids[countLeading(ids.length, (index) => ids[index]! < fact.id) - 1]
  return id === undefined ? undefined : (trace.event(id) as MessageEvent)
}
