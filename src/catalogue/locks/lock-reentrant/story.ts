import { lockHolds } from '../../../scenario/checkers/lock-holds.ts'
import type { Annotation, Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'
import { decisionBeat, decisionsOf, type Decision } from '../../parts/locks/decisions.ts'
import { lapseBeat, overlapMarks, takesBeat, unfinishedBeat } from '../../parts/locks/hold-story.ts'

/** Refusals of the very client that was last granted the lock. */
export function selfRefusals(trace: Trace): Decision[] {
  return decisionsOf(trace, 'refused').filter(({ client, lastGrant }) => lastGrant?.peer === client)
}

export function story({ trace }: JudgedRun): (Beat | undefined)[] {
  const [first, second] = lockHolds(trace)
  const [blocked] = selfRefusals(trace)
  const [, again] = decisionsOf(trace, 'granted', 'A')
  const [countedDown] = decisionsOf(trace, 'counted-down', 'A')
  const keptOut = decisionsOf(trace, 'refused', 'B').find(({ lastGrant }) => lastGrant?.peer === 'A')
  return [
    takesBeat(trace, first),
    decisionBeat('blocks-itself', blocked),
    lapseBeat(first),
    decisionBeat(countedDown ? 'reenters' : 'takes-anew', again),
    decisionBeat('counts-down', countedDown),
    blocked ? undefined : decisionBeat('kept-out', keptOut),
    decisionBeat(countedDown ? 'counts-to-zero' : 'deletes', decisionsOf(trace, 'deleted', 'A')[0]),
    takesBeat(trace, second) ?? unfinishedBeat(trace),
  ]
}

export function annotations({ trace }: JudgedRun): Annotation[] {
  const refusals = selfRefusals(trace)
  const [first, last] = [refusals[0], refusals.at(-1)]
  const marks = overlapMarks(trace, 'warning')
  if (!first || !last) return marks
  const stretch = { lanes: [first.client], fromUs: first.request.atUs, toUs: last.reply.endUs }
  return [{ key: 'mark.self-blocked', tone: 'violation', ...stretch }, ...marks]
}
