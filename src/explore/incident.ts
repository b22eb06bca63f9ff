import { amountMsOf, byTime, type Fault, type TimedFault } from '../faults/fault.ts'
import { MAX_FAULT_MS } from '../faults/notation.ts'
import { faultStateOf, type Plan } from '../scenario/plan.ts'

/** A fault, and how long until it is undone. Without `forMs` it stays. */
export interface Incident {
  readonly fault: TimedFault
  readonly forMs?: number
}

export type Schedule = readonly Incident[]

function undoing(fault: Fault): Fault {
  if (fault.kind === 'crash') return { kind: 'restart', target: fault.target }
  if (fault.kind === 'skew') return { ...fault, offsetMs: 0 }
  return fault.kind === 'pause' ? { kind: 'resume', target: fault.target } : { kind: 'heal' }
}

/** A schedule's faults in order of time, less those that make no sense among the plan's own and each other. */
export function faultsOf(schedule: Schedule, plan: Plan): TimedFault[] {
  const added = schedule.flatMap(({ fault, forMs }) =>
    forMs === undefined ? [fault] : [fault, { ...undoing(fault), atMs: fault.atMs + forMs }],
  )
  const state = faultStateOf(plan)
  return [...(plan.faults ?? []), ...added.filter(({ atMs }) => atMs <= MAX_FAULT_MS)]
    .sort(byTime)
    .filter((fault) => !state.apply(fault) && added.includes(fault))
}

/** How far a fault delays or shifts, either way, if it does. */
export function sizeMsOf(fault: Fault): number | undefined {
  const ms = amountMsOf(fault)
  return ms && Math.abs(ms)
}

export function withAmount(fault: TimedFault, ms: number): TimedFault {
  if (fault.kind === 'lag') return { ...fault, delayMs: ms }
  return fault.kind === 'skew' ? { ...fault, offsetMs: Math.sign(fault.offsetMs) * ms } : fault
}
