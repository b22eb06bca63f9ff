import type { Evidence, Ruling, Violation } from '../scenario/checkers/ruling.ts'
import { needs } from '../scenario/checkers/ruling.ts'
import type { DetailEvent } from '../trace/events.ts'
import type { Trace } from '../trace/trace.ts'
import { FAILED, HOLD_ENDED, OVERDUE } from './facts.ts'
import { VERIFIER } from './outline.ts'
import { formatPlace } from './problem.ts'

type Hold = DetailEvent<'span'>

/** Each hold that began while another of its name was open. */
function overlaps(trace: Trace): Violation[] {
  const endIds = new Map(trace.facts(HOLD_ENDED).map(({ id, detail }) => [detail.number, id]))
  const lastToEnd = new Map<string, { hold: Hold; endId: number }>()
  return trace.all('span').flatMap((hold, number): Violation[] => {
    const { name } = hold.detail
    const earlier = lastToEnd.get(name)
    const endId = endIds.get(number) ?? Infinity
    if (!earlier || endId > earlier.endId) lastToEnd.set(name, { hold, endId })
    if (!earlier || earlier.endId < hold.id) return []
    const forMs = (Math.min(earlier.hold.endUs, hold.endUs) - hold.atUs) / 1000
    const values = { label: name, client: hold.lane, other: earlier.hold.lane, forMs }
    return [{ kind: 'overlap', atUs: hold.atUs, events: [earlier.hold.id, hold.id], values }]
  })
}

/** The faults that nothing undid before the run ended. */
function unmended(trace: Trace): DetailEvent<'fault'>[] {
  return trace
    .all('fault')
    .filter(({ fate, detail }) => fate === 'open' && !(detail.kind === 'skew' && detail.offsetMs === 0))
}

/** A failure counts only where the code had a fair chance. Where it had none, the run cannot tell. */
export function checkOwnCode(trace: Trace): Ruling {
  const violations = overlaps(trace)
  const evidence: Evidence[] = []
  const left = unmended(trace)
  const servers = trace.data.lanes.filter(({ kind }) => kind !== 'client').map(({ name }) => name)
  const outages = left.filter(
    ({ lane, detail }) => servers.includes(lane) && ['crash', 'power-cut', 'pause'].includes(detail.kind),
  )
  const rule = (violation: Violation, [excuse]: DetailEvent<'fault'>[], reason: string): void => {
    if (!excuse) violations.push(violation)
    else
      evidence.push(
        needs(false, reason, { ...violation.values, fault: excuse.detail.kind, name: excuse.lane }),
      )
  }

  for (const { id, atUs, lane, detail } of trace.facts(FAILED)) {
    const kind = detail.isAssertion ? 'assertion' : 'uncaught'
    const { message, file, line = null } = detail
    const values = { client: lane, message, file, line, place: formatPlace(detail) }
    rule({ kind, atUs, events: [id], values }, lane === VERIFIER ? outages : [], 'unknown.verify-failed')
  }
  for (const { id, atUs, lane, detail } of trace.facts(OVERDUE)) {
    const values = { client: lane, limitMs: detail.limitMs }
    rule({ kind: 'stuck', atUs, events: [id], values }, left, 'unknown.overdue')
  }
  const [lacking = needs(true, '')] = evidence
  return {
    violations: violations.sort((one, other) => one.events.at(-1)! - other.events.at(-1)!),
    evidence: [lacking],
  }
}
