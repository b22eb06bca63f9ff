import type { Trace } from '../../trace/trace.ts'

import { faultsAt, troubleOf } from './lane-state.ts'

const NAMES = {
  '+sdown': 'sdown',
  '+odown': 'odown',
  '-failover-abort-not-elected': 'notElected',
  '+elected-leader': 'elected',
  '+promoted-slave': 'promoted',
  '+switch-master': 'switched',
} as const

export interface Milestone {
  readonly name: (typeof NAMES)[keyof typeof NAMES]
  readonly lane: string
  readonly atUs: number
  /** As it stands in the Sentinel's log. */
  readonly line: string
}

/** A passing suspicion of a healthy master, which no quorum goes on to share, is no step of a failover. */
function isFalseAlarm(trace: Trace, master: string, atUs: number): boolean {
  if (troubleOf(faultsAt(trace, atUs), master)) return false
  return !trace.logs('+odown').some((log) => log.atUs >= atUs && log.detail.about === master)
}

/** The steps of each failover, as the first Sentinel to reach them announced them. */
export function milestonesOf(trace: Trace): Milestone[] {
  const seen = new Set<string>()
  return trace.all('log').flatMap(({ lane, atUs, detail }) => {
    const state = trace.latest('sentinel', lane, atUs)?.detail
    if (!state || !Object.hasOwn(NAMES, detail.name)) return []
    const name = NAMES[detail.name as keyof typeof NAMES]
    if (name === 'sdown' && (detail.about !== state.master || isFalseAlarm(trace, state.master, atUs)))
      return []
    const line = `${detail.name} ${detail.about ?? ''}`.trim()
    // A further fault may start the same steps over.
    const occasion = `${line} ${trace.countBegunBy(trace.ids('fault'), atUs)}`
    if (seen.has(occasion)) return []
    seen.add(occasion)
    return [{ name, lane, atUs, line }]
  })
}
