import type { Evidence, Ruling, Violation } from '../scenario/checkers/ruling.ts'
import { needs } from '../scenario/checkers/ruling.ts'
import { literal } from '../scenario/text/literal.ts'
import type { DetailEvent } from '../trace/events.ts'
import type { Trace } from '../trace/trace.ts'
import { EXITED, FAILED, HOLD_BEGAN, HOLD_ENDED, OVERDUE, RETURNED } from './facts.ts'
import { VERIFIER } from './outline.ts'
import type { OwnSource } from './own-source.ts'
import { placeValues } from './story/words.ts'

type FaultEvent = DetailEvent<'fault'>
type Hold = DetailEvent<'span'>

/** Each hold that began while another of its name was open. */
function overlaps(trace: Trace, source: OwnSource): Violation[] {
  const endIds = new Map(trace.facts(HOLD_ENDED).map(({ id, detail }) => [detail.number, id]))
  const lastToEnd = new Map<string, { hold: Hold; endId: number }>()
  return trace.all('span').flatMap((hold, number): Violation[] => {
    const { name } = hold.detail
    const earlier = lastToEnd.get(name)
    const endId = endIds.get(number) ?? Infinity
    if (!earlier || endId > earlier.endId) lastToEnd.set(name, { hold, endId })
    if (!earlier || earlier.endId < hold.id) return []
    const forMs = (Math.min(earlier.hold.endUs, hold.endUs) - hold.atUs) / 1000
    const values = {
      label: literal(name),
      client: hold.lane,
      other: earlier.hold.lane,
      forMs,
      ...placeValues(source, trace.facts(HOLD_BEGAN)[number]?.detail),
    }
    return [{ kind: 'overlap', atUs: hold.atUs, events: [earlier.hold.id, hold.id], values }]
  })
}

/** The faults that nothing undid before the run ended. */
function unmended(trace: Trace): FaultEvent[] {
  const isNone = ({ detail }: FaultEvent): boolean =>
    (detail.kind === 'skew' && detail.offsetMs === 0) || (detail.kind === 'lag' && detail.delayMs === 0)
  return trace.all('fault').filter((fault) => fault.fate === 'open' && !isNone(fault))
}

/** Whether a fault keeps a server from serving `verify`. One that is only cut off, or full, still shows its data. */
function hindersVerify(trace: Trace, { detail }: FaultEvent, isAssertion: boolean): boolean {
  const isServer = (name: string): boolean =>
    trace.data.lanes.some((lane) => lane.name === name && lane.kind !== 'client')
  if (detail.kind === 'partition') return !isAssertion && detail.nodes.some(isServer)
  if (detail.kind === 'disk-full') return !isAssertion
  return (
    ['crash', 'power-cut', 'pause'].includes(detail.kind) && 'target' in detail && isServer(detail.target)
  )
}

/** A failure counts only where the code had a fair chance. Where it had none, the run cannot tell. */
export function checkOwnCode(trace: Trace, source: OwnSource): Ruling {
  const violations = overlaps(trace, source)
  const doubts: Evidence[] = []
  const left = unmended(trace)
  const rule = (violation: Violation, excuse: FaultEvent | undefined, reason: string): void => {
    if (!excuse) violations.push(violation)
    else
      doubts.push(needs(false, reason, { ...violation.values, fault: excuse.detail.kind, name: excuse.lane }))
  }

  for (const { id, atUs, lane, detail } of trace.facts(FAILED)) {
    const kind = detail.isAssertion ? 'assertion' : 'uncaught'
    const values = { client: lane, message: literal(detail.message), ...placeValues(source, detail) }
    const excuse = left.find((fault) => lane === VERIFIER && hindersVerify(trace, fault, detail.isAssertion))
    rule({ kind, atUs, events: [id], values }, excuse, 'unknown.verify-failed')
  }
  for (const { id, atUs, lane, detail } of trace.facts(OVERDUE)) {
    const values = { client: lane, limitMs: detail.limitMs, ...placeValues(source, detail) }
    rule({ kind: 'stuck', atUs, events: [id], values }, left[0], 'unknown.overdue')
  }
  // A client may give up and leave the rest to `verify`. If `verify` gives up, nothing has judged the run.
  const gaveUp = trace.facts(EXITED).find(({ lane, detail }) => lane === VERIFIER && detail.code !== 0)
  if (gaveUp && !trace.facts(RETURNED).some(({ lane }) => lane === VERIFIER))
    doubts.push(
      needs(false, 'unknown.verify-exited', {
        code: gaveUp.detail.code,
        ...placeValues(source, gaveUp.detail),
      }),
    )
  return {
    violations: violations.sort((one, other) => one.events.at(-1)! - other.events.at(-1)!),
    evidence: [doubts[0] ?? needs(true, '')],
  }
}
