import { overlappingHolds } from '../../../scenario/checkers/lock-holds.ts'
import type { Annotation, JudgedRun } from '../../../scenario/scenario.ts'
import { overlapMark } from '../../parts/locks/hold-story.ts'
import { lostUpdateMarks, queryMarks } from '../../parts/locks/withdrawal-story.ts'
import { lockCopies } from './lock-traffic.ts'

export function annotations({ trace, violations }: JudgedRun): Annotation[] {
  const copies = lockCopies(trace)
  const lostCopy = copies.every(({ fate }) => fate === 'lost') ? copies.slice(0, 1) : []
  return [
    ...lostUpdateMarks(violations),
    ...overlappingHolds(trace).map((overlap) =>
      overlapMark(overlap, violations.length > 0 ? 'violation' : 'warning'),
    ),
    ...lostCopy.map(({ id }): Annotation => ({ key: 'mark.never-replicated', tone: 'warning', event: id })),
    ...queryMarks(trace),
  ]
}
