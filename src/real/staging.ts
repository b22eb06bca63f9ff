import type { TimedFault } from '../faults/fault.ts'
import type { Plan } from '../scenario/plan.ts'
import { scriptRefusal } from './confinement.ts'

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
  const outward = plan.directed && scriptRefusal(plan.directed.script)
  if (outward) return outward
  if (platform === 'win32') return 'Real runs need POSIX signals, which native Windows lacks. Use WSL.'
  if (platform !== 'linux' && needsSourceAddresses(plan)) {
    const system = platform === 'darwin' ? 'macOS' : platform
    return `Lag and partitions need loopback addresses besides 127.0.0.1, which ${system} lacks. Use Linux.`
  }
  return undefined
}
