import type { Fault } from '../faults/fault.ts'
import { clientsOf, type Plan } from './plan.ts'
import { fill, type Language, type Phrase } from './text/phrase.ts'
import { stagingEn } from './text/staging.en.ts'
import { stagingZh } from './text/staging.zh.ts'

const TEXTS = { en: stagingEn, zh: stagingZh }

/** A part of a plan that no machine can stage on real processes. */
export interface Obstacle extends Phrase {
  readonly key: keyof typeof stagingEn
}

/** The plan's and its director's, less those that befall a client's process. */
export function nodeFaults(plan: Plan): Fault[] {
  const clients = clientsOf(plan)
  return [...(plan.faults ?? []), ...(plan.directedFaults ?? [])].filter(
    (fault) => fault.kind === 'reset' || !('target' in fault && clients.includes(fault.target)),
  )
}

export function filledDisks(plan: Plan): string[] {
  return nodeFaults(plan).flatMap((fault) => (fault.kind === 'disk-full' ? [fault.target] : []))
}

export function obstacleOf(plan: Plan): Obstacle | undefined {
  const { nodes, members = [] } = plan.topology
  if (members.length > 0) return { key: 'lock-service', values: { members: members.join(', ') } }
  for (const fault of nodeFaults(plan)) {
    if (fault.kind === 'power-cut' || fault.kind === 'skew')
      return { key: fault.kind, values: { node: fault.target } }
  }
  const [filled] = filledDisks(plan)
  if (filled && plan.topology.cluster) return { key: 'cluster-disk', values: { node: filled } }
  const slow = nodes.find(({ fsyncMs }) => fsyncMs !== undefined)
  return slow && { key: 'slow-disk', values: { node: slow.name } }
}

export function sayObstacle({ key, values }: Obstacle, language: Language): string {
  return fill(TEXTS[language][key], values)
}
