import type { DetailEvent } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'
import type { Violation } from '../scenario.ts'

const PROOFS_TO_NAME = 20

type Probe = DetailEvent<'fact'>

/** A Bloom filter's answers, sorted by whether the item was really in the set. */
export function filterAnswers(
  trace: Trace,
): Record<'absent' | 'members' | 'falsePositives' | 'falseNegatives', Probe[]> {
  const probes = trace.facts('bloom-probed')
  const absent = probes.filter(({ detail }) => !detail.isMember)
  // The filter owes nothing for an item whose adding failed.
  const added = new Set(trace.facts('bloom-added').map(({ detail }) => detail.item))
  const members = probes.filter(({ detail }) => detail.isMember && added.has(detail.item))
  return {
    absent,
    members,
    falsePositives: absent.filter(({ detail }) => detail.saidYes),
    falseNegatives: members.filter(({ detail }) => !detail.saidYes),
  }
}

function provenBy(kind: string, probes: readonly Probe[]): Violation[] {
  const [first] = probes
  if (!first) return []
  const events = probes.slice(0, PROOFS_TO_NAME).map(({ id }) => id)
  return [
    { kind, atUs: first.atUs, events, values: { count: probes.length, item: String(first.detail.item) } },
  ]
}

export function noFalseNegative(trace: Trace): Violation[] {
  return provenBy('false-negative', filterAnswers(trace).falseNegatives)
}

/** The rate is of all the `probes` planned, since the first few of a run that was cut short prove nothing. */
export function falsePositivesWithin(trace: Trace, probes: number, targetRate: number): Violation[] {
  const { falsePositives } = filterAnswers(trace)
  // A rate is known only at the end, so the latest false positive stands for the violation.
  const isOver = falsePositives.length / probes > targetRate
  return isOver ? provenBy('false-positives', falsePositives.toReversed()) : []
}
