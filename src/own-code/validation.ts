import type { Violation } from '../scenario/checkers/ruling.ts'
import type { Milestone, Validation } from '../scenario/scenario.ts'
import { cause } from '../scenario/text/cause.ts'
import type { Trace } from '../trace/trace.ts'
import { FAILED, STARTED } from './facts.ts'
import { VERIFIER } from './outline.ts'
import { en } from './text.en.ts'

/** Only the first of each, since which client gets where first is a race. */
function milestones(trace: Trace): Milestone[] {
  const firsts = {
    promotion: [...trace.logs('+promoted-slave'), ...trace.logs('cluster-promoted')][0],
    'client failed': trace.facts(FAILED).find(({ lane }) => lane !== VERIFIER),
    verify: trace.facts(STARTED).find(({ lane }) => lane === VERIFIER),
  }
  return Object.entries(firsts).flatMap(([name, event]) => (event ? [{ name, atUs: event.atUs }] : []))
}

function placeOf({ kind, values }: Violation): string {
  return String(kind === 'overlap' ? values.label : kind === 'stuck' ? values.client : values.place)
}

/** What a run of a user's file must share with the same on real processes. */
export const validation: Validation = {
  level: 'outcome',
  milestones,
  placeOf,
  tolerances: () =>
    Object.fromEntries(Object.keys(en.metrics).map((name) => [name, { exempt: cause('timing-decides') }])),
}
