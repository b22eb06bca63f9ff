import { filledDisks, nodeFaults, obstacleOf, sayObstacle } from '../scenario/obstacle.ts'
import type { Plan } from '../scenario/plan.ts'
import { cause } from '../scenario/text/cause.ts'
import { inEachLanguage, type Wording } from '../scenario/text/wording.ts'
import { passwordRefusal } from './confinement/passwords.ts'
import { hasPrlimit } from './processes/full-disk.ts'
import { scriptRefusal, settingsRefusal } from './confinement/vetting.ts'

/** Otherwise clients dial the servers directly. */
export function needsProxies(plan: Plan): boolean {
  const { sentinels, cluster } = plan.topology
  return sentinels !== undefined || cluster !== undefined || nodeFaults(plan).length > 0
}

/**
 * A fault on a link needs a proxy to know who is calling, so each host then dials from an address of its own. A user's
 * own code can do without for a reset, and uses them where it can to keep a write from a replica.
 */
export function needsSourceAddresses(plan: Plan, platform = process.platform): boolean {
  const kinds = plan.processes ? ['lag', 'partition'] : ['lag', 'partition', 'reset']
  if (plan.processes && platform === 'linux') kinds.push('crash')
  return nodeFaults(plan).some(({ kind }) => kinds.includes(kind))
}

/** Why this plan cannot run on real processes here, if it cannot. */
export function refusalOf(plan: Plan, platform: NodeJS.Platform): Wording | undefined {
  const obstacle = obstacleOf(plan)
  if (obstacle) return inEachLanguage((language) => sayObstacle(obstacle, language))
  const outward =
    settingsRefusal(plan) ?? (plan.confinement && scriptRefusal(plan.confinement, plan.topology))
  if (outward) return outward
  const lockedOut = passwordRefusal(plan)
  if (lockedOut) return lockedOut
  if (platform === 'win32') return cause('windows')
  if (platform !== 'linux' && needsSourceAddresses(plan, platform)) {
    const system = platform === 'darwin' ? 'macOS' : platform
    return cause('one-loopback-address', { system })
  }
  const [node] = filledDisks(plan)
  return node && (platform !== 'linux' || !hasPrlimit()) ? cause('no-prlimit', { node }) : undefined
}
