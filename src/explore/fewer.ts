import type { TimedFault } from '../faults/fault.ts'
import { namesIn } from '../faults/fault-state.ts'
import type { TargetedKind } from '../faults/kinds.ts'
import { MAX_FAULT_MS } from '../faults/notation.ts'
import { linksOf, targetsOf, type Aims } from './aims.ts'
import type { Incident, Schedule } from './incident.ts'

/** Single faults that may do what a fault and its undoing did: a server that forgot a write might never have got it. */
function standIns({ fault, forMs = 0 }: Incident, aims: Aims, kinds: readonly TargetedKind[]): TimedFault[] {
  const names = namesIn(fault)
  const delayMs = Math.min(MAX_FAULT_MS, 2 * Math.max(...aims.durationsMs))
  const links = linksOf(aims, kinds).filter((link) => link.some((name) => names.includes(name)))
  const down = kinds.includes('restart:servers') ? aims.down : []
  return [
    ...down.map((target): TimedFault => ({ kind: 'restart', target, atMs: fault.atMs + forMs })),
    ...[...new Set([0, fault.atMs])].flatMap((atMs) =>
      links.map(([from, to]): TimedFault => ({ kind: 'lag', from, to, delayMs, atMs })),
    ),
  ]
}

/** A pause that never ends would be a crash, and a crash that is never undone is a kind of its own. */
function mayStay(fault: TimedFault, aims: Aims, kinds: readonly TargetedKind[]): boolean {
  return fault.kind === 'crash'
    ? targetsOf(aims, kinds, 'crash').includes(fault.target)
    : fault.kind !== 'pause'
}

/** Schedules with a fault fewer, or a server fewer in a partition. The boldest cuts come first. */
export function* withFewer(
  schedule: Schedule,
  aims: Aims,
  kinds: readonly TargetedKind[],
): Generator<Schedule> {
  if (schedule.length > 2) for (const incident of schedule) yield [incident]
  for (const index of schedule.keys()) yield schedule.toSpliced(index, 1)
  for (const [index, { fault, forMs }] of schedule.entries()) {
    if (forMs !== undefined && mayStay(fault, aims, kinds)) yield schedule.with(index, { fault })
    if (fault.kind !== 'partition' || fault.nodes.length === 1) continue
    for (const left of fault.nodes.keys())
      yield schedule.with(index, { fault: { ...fault, nodes: fault.nodes.toSpliced(left, 1) }, forMs })
  }
  for (const [index, incident] of schedule.entries()) {
    if (incident.forMs === undefined) continue
    for (const fault of standIns(incident, aims, kinds)) yield schedule.with(index, { fault })
  }
}
