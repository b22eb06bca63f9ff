import { beat } from '../../../scenario/beat.ts'
import { lockHolds } from '../../../scenario/checkers/lock-holds.ts'
import type { Annotation, Beat, JudgedRun } from '../../../scenario/scenario.ts'
import { overlapMarks, takesBeat } from '../../parts/locks/hold-story.ts'
import { lastWrite, lostUpdateMarks, queryMarks, refusedWrite } from '../../parts/locks/withdrawal-story.ts'

export function story(run: JudgedRun): (Beat | undefined)[] {
  const { trace } = run
  const [first, second] = lockHolds(trace)
  const [write] = trace.facts('db-write')
  const pause = trace.all('fault', 'A').find(({ detail }) => detail.kind === 'pause')
  const resume = trace.all('fault', 'A').find(({ detail }) => detail.kind === 'resume')
  const isHolding = pause && first?.lane === 'A' && first.atUs <= pause.atUs && pause.atUs < first.endUs
  const wasOvertaken = isHolding && resume && second && pause.atUs < second.atUs && second.atUs < resume.atUs
  return [
    takesBeat(trace, first),
    pause &&
      beat(isHolding ? 'freezes-holding' : 'freezes', pause, { forMs: (pause.endUs - pause.atUs) / 1000 }),
    takesBeat(trace, second, wasOvertaken ? 'takes-from-frozen' : 'takes-too'),
    write &&
      beat('writes', write, { client: String(write.detail.client), value: Number(write.detail.value) }),
    resume && beat(wasOvertaken ? 'wakes-unaware' : 'wakes', resume),
    refusedWrite(trace),
    lastWrite(run),
  ]
}

export function annotations({ trace, violations }: JudgedRun): Annotation[] {
  return [
    ...lostUpdateMarks(violations),
    ...overlapMarks(trace, violations.length > 0 ? 'violation' : 'warning'),
    ...queryMarks(trace),
  ]
}
