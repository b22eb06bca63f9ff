import type { TimedFault } from '../faults/fault.ts'
import type { Plan } from '../scenario/plan.ts'

// Under this, a pause is the ordinary noise of an operating system, and no run could be had without one.
const LEAST_STALL_MS = 25
// Well under the time after which a client gives up on a command.
const MOST_STALL_MS = 2000

function nodeFaults({ faults = [], clients }: Plan): TimedFault[] {
  return faults.filter((fault) => !('target' in fault && Object.hasOwn(clients, fault.target)))
}

/** Otherwise clients dial the servers directly. */
export function needsProxies(plan: Plan): boolean {
  return plan.topology.sentinels !== undefined || nodeFaults(plan).length > 0
}

/** A fault on a link needs a proxy to know who is calling, so each host then dials from an address of its own. */
export function needsSourceAddresses(plan: Plan): boolean {
  return nodeFaults(plan).some(({ kind }) => kind === 'lag' || kind === 'partition')
}

/** Why this plan cannot run on real processes here, if it cannot. */
export function refusalOf(plan: Plan, platform: NodeJS.Platform): string | undefined {
  const { members = [] } = plan.topology
  if (members.length > 0) {
    return `The lock service (${members.join(', ')}) is an abstract model, with no real process to run.`
  }
  if (platform === 'win32') return 'Real runs need POSIX signals, which native Windows lacks. Use WSL.'
  if (platform !== 'linux' && needsSourceAddresses(plan)) {
    const system = platform === 'darwin' ? 'macOS' : platform
    return `Lag and partitions need loopback addresses besides 127.0.0.1, which ${system} lacks. Use Linux.`
  }
  return undefined
}

/** The longest that the runner may stand still from `sinceMs` on: a fraction of the plan's shortest deadline. */
export function stallLimitMs({ topology, database, faults = [] }: Plan): (sinceMs: number) => number {
  const steadyMs = Math.min(
    MOST_STALL_MS,
    (topology.sentinels?.downAfterMs ?? Infinity) / 4,
    (database?.queueTimeoutMs ?? Infinity) / 4,
  )
  const momentsMs = [...new Set([0, ...faults.map(({ atMs }) => atMs)])].sort((one, other) => one - other)
  return (sinceMs) => {
    // What should happen between two faults must have had most of its time.
    const next = momentsMs.findIndex((atMs) => atMs > sinceMs)
    const betweenMs = next > 0 ? momentsMs[next]! - momentsMs[next - 1]! : Infinity
    return Math.max(LEAST_STALL_MS, Math.min(steadyMs, betweenMs / 2))
  }
}
