import type { Trace } from '../../../../trace/trace.ts'

import { faultsAt, troubleOf } from './lanes.ts'

const NAMES = {
  '+sdown': 'sdown',
  '+odown': 'odown',
  '-failover-abort-not-elected': 'notElected',
  '+elected-leader': 'elected',
  '+promoted-slave': 'promoted',
  '+switch-master': 'switched',
} as const

/** These are drawn on the lane of the node that they are about. */
const NODE_NAMES = {
  'cluster-fail': 'failed',
  'cluster-promoted': 'tookOver',
  'full-sync': 'fullSync',
  'partial-sync': 'partialSync',
  'loaded-from-disk': 'loaded',
  'output-buffer-limit': 'outputLimit',
  'query-buffer-limit': 'queryLimit',
  'save-failed': 'saveFailed',
} as const
/** By the name that stands in a server's log. */
export const MILESTONE_NAMES = new Map(Object.entries({ ...NAMES, ...NODE_NAMES }))
/** A dropped connection is drawn on the lane of the node that drops it. */
const DROPS: readonly string[] = ['outputLimit', 'queryLimit']
const MOST_MILESTONES = 80

export interface LaneMilestone {
  readonly name: (typeof NAMES)[keyof typeof NAMES] | (typeof NODE_NAMES)[keyof typeof NODE_NAMES]
  readonly lane: string
  readonly atUs: number
  /** As it stands in the server's log. */
  readonly line: string
}

function isAgreedLater(trace: Trace, node: string | undefined, atUs: number): boolean {
  return trace.logs('+odown').some((log) => log.atUs >= atUs && log.detail.about === node)
}

/** A passing suspicion of a healthy master, which no quorum goes on to share, is no step of a failover. */
function isFalseAlarm(trace: Trace, master: string, atUs: number): boolean {
  if (troubleOf(faultsAt(trace, atUs), master)) return false
  return !isAgreedLater(trace, master, atUs)
}

/** The steps of each failover, as the first Sentinel to reach them announced them. */
function sentinelMilestones(trace: Trace): LaneMilestone[] {
  const seen = new Set<string>()
  return trace.all('log').flatMap(({ lane, atUs, detail }) => {
    const state = trace.latest('sentinel', lane, atUs)?.detail
    if (!Object.hasOwn(NAMES, detail.name)) return []
    const name = NAMES[detail.name as keyof typeof NAMES]
    if (name === 'sdown') {
      // A real run has no states, but only a master is ever objectively down.
      const isStep = state
        ? detail.about === state.master && !isFalseAlarm(trace, state.master, atUs)
        : isAgreedLater(trace, detail.about, atUs)
      if (!isStep) return []
    }
    const line = `${detail.name} ${detail.about ?? ''}`.trim()
    // A further fault may start the same steps over.
    const occasion = `${line} ${trace.countBegunBy(trace.ids('fault'), atUs)}`
    if (seen.has(occasion)) return []
    seen.add(occasion)
    return [{ name, lane, atUs, line }]
  })
}

/** Every node of a cluster announces a failure, and the first to do so stands for all. */
function nodeMilestones(trace: Trace): LaneMilestone[] {
  const seen = new Set<string>()
  return trace.all('log').flatMap(({ lane, atUs, detail }) => {
    if (!Object.hasOwn(NODE_NAMES, detail.name)) return []
    const name = NODE_NAMES[detail.name as keyof typeof NODE_NAMES]
    const subject = DROPS.includes(name) ? lane : detail.about
    const about = trace.data.lanes.find((each) => each.name === subject)?.name ?? lane
    if (name === 'failed') {
      const occasion = `${about} ${trace.countBegunBy(trace.ids('fault'), atUs)}`
      if (seen.has(occasion)) return []
      seen.add(occasion)
    }
    return [{ name, lane: about, atUs, line: `${lane}: ${detail.name} ${detail.about ?? ''}`.trim() }]
  })
}

export function milestonesOf(trace: Trace): LaneMilestone[] {
  return [...sentinelMilestones(trace), ...nodeMilestones(trace).slice(0, MOST_MILESTONES)].sort(
    (one, other) => one.atUs - other.atUs,
  )
}
