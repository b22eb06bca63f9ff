import { namesIn } from '../../faults/fault-state.ts'
import type { TimedFault } from '../../faults/fault.ts'
import type { TargetedKind } from '../../faults/kinds.ts'
import type { Schedule } from '../incident.ts'

const MOST_LEADS = 500
/** From the kind that loses least to the kind that most programs cannot survive. */
const BY_HARSHNESS: readonly TargetedKind[] = [
  'reset:clients',
  'lag:clients',
  'partition:clients',
  'pause:servers',
  'pause:clients',
  'lag:servers',
  'partition:servers',
  'restart:servers',
  'disk-full:servers',
  'skew:clients',
  'skew:servers',
  'restart:clients',
]

/** One way in which a file fails. */
export interface Finding {
  /** The same for findings that end in the same violation, and differ in the kinds of fault that lead to it. */
  readonly failure: string
  readonly faults: readonly TimedFault[]
  /** Leaving out any of these leaves out this finding. */
  readonly needs: readonly TargetedKind[]
  /** The number of the first schedule that failed so, counted from 1. */
  readonly foundAt: number
  /** Null for a finding that an interruption left unshrunk. */
  readonly hasMargin: boolean | null
}

/** A finding as the search first met it. */
export interface Lead extends Finding {
  readonly schedule: Schedule
}

/** The kinds of these faults. A crash counts as the restart that always follows it. */
export function kindsIn(faults: readonly TimedFault[], clients: readonly string[]): TargetedKind[] {
  const kinds = faults.map((fault) => {
    const whom = namesIn(fault).some((name) => clients.includes(name)) ? 'clients' : 'servers'
    return `${fault.kind}:${whom}`
  })
  return BY_HARSHNESS.filter((kind) => kinds.includes(kind))
}

function harshnessOf({ needs }: Finding): number {
  return BY_HARSHNESS.indexOf(needs.at(-1)!)
}

/** Few programs do their work exactly once across their own crash, so what needs one comes last. */
export function bySize(one: Finding, other: Finding): number {
  const killsClient = ({ needs }: Finding): number => Number(needs.includes('restart:clients'))
  return (
    killsClient(one) - killsClient(other) ||
    one.faults.length - other.faults.length ||
    harshnessOf(one) - harshnessOf(other) ||
    Number(other.hasMargin) - Number(one.hasMargin) ||
    one.foundAt - other.foundAt
  )
}

/** Whether `other` tells nothing that `finding` does not. */
function covers(finding: Finding, other: Finding): boolean {
  return (
    finding.failure === other.failure &&
    finding.faults.length <= other.faults.length &&
    finding.needs.every((kind) => other.needs.includes(kind))
  )
}

/** The smallest first, without those that a smaller one covers. */
export function distinct<Each extends Finding>(findings: readonly Each[]): Each[] {
  return findings
    .toSorted(bySize)
    .filter((each, place, all) => !all.slice(0, place).some((earlier) => covers(earlier, each)))
}

/** Keeps the smallest schedule for each failure and each set of kinds, so that a common failure hides no rare one. */
export class Leads {
  private readonly byKey = new Map<string, Lead>()

  add(lead: Lead): void {
    const key = `${lead.needs.join()} ${lead.failure}`
    const known = this.byKey.get(key)
    if (known ? lead.faults.length < known.faults.length : this.byKey.size < MOST_LEADS)
      this.byKey.set(key, { ...lead, foundAt: known?.foundAt ?? lead.foundAt })
  }

  /** Gives up the smallest lead of each failure that none of these findings covers. */
  take(findings: readonly Finding[]): Lead[] {
    const open = [...this.byKey].filter(([, lead]) => !findings.some((finding) => covers(finding, lead)))
    const taken = new Map<string, Lead>()
    for (const [key, lead] of open.sort(([, one], [, other]) => bySize(one, other))) {
      if (taken.has(lead.failure)) continue
      taken.set(lead.failure, lead)
      this.byKey.delete(key)
    }
    return [...taken.values()]
  }
}
