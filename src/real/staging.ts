import type { Fault } from '../faults/fault.ts'
import { clientsOf, type Plan } from '../scenario/plan.ts'
import { scriptRefusal } from './script-refusal.ts'

/** The plan's and its script's, less those that befall a client's process. */
function nodeFaults(plan: Plan): Fault[] {
  const scripted = plan.directed?.script.steps.flatMap((step) => (step.kind === 'fault' ? [step.fault] : []))
  const clients = clientsOf(plan)
  return [...(plan.faults ?? []), ...(scripted ?? [])].filter(
    (fault) => !('target' in fault && clients.includes(fault.target)),
  )
}

/** Otherwise clients dial the servers directly. */
export function needsProxies(plan: Plan): boolean {
  const { sentinels, cluster } = plan.topology
  return sentinels !== undefined || cluster !== undefined || nodeFaults(plan).length > 0
}

/** A fault on a link needs a proxy to know who is calling, so each host then dials from an address of its own. */
export function needsSourceAddresses(plan: Plan): boolean {
  return nodeFaults(plan).some(({ kind }) => kind === 'lag' || kind === 'partition')
}

/** Why this plan cannot run on real processes here, if it cannot. */
export function refusalOf(plan: Plan, platform: NodeJS.Platform): string | undefined {
  const { nodes, members = [] } = plan.topology
  if (members.length > 0) {
    return `The lock service (${members.join(', ')}) is an abstract model, with no real process to run.`
  }
  const cut = nodeFaults(plan).find((fault) => fault.kind === 'power-cut')
  if (cut && 'target' in cut) {
    return `The power-cut of ${cut.target} cannot be staged: when a process is killed, the kernel still writes out what was not yet synced.`
  }
  const slow = nodes.find(({ fsyncMs }) => fsyncMs !== undefined)
  if (slow)
    return `The slow disk of ${slow.name} (fsyncMs) cannot be staged: a real fsync takes as long as this machine's disk does.`
  const outward = plan.directed && scriptRefusal(plan.directed.script, plan.topology)
  if (outward) return outward
  if (platform === 'win32') return 'Real runs need POSIX signals, which native Windows lacks. Use WSL.'
  if (platform !== 'linux' && needsSourceAddresses(plan)) {
    const system = platform === 'darwin' ? 'macOS' : platform
    return `Lag and partitions need loopback addresses besides 127.0.0.1, which ${system} lacks. Use Linux.`
  }
  return undefined
}
