import { checkSize } from '../../saved/run-limits.ts'
import { parseTrace } from '../../saved/parse-saved-run.ts'
import { InputError } from '../../scenario/input-error.ts'
import { judge, type Judgement } from '../../scenario/judge.ts'
import { lanesOf } from '../../scenario/plan.ts'
import { planOf, type Setup } from '../../scenario/setup.ts'
import { unpackTrace } from '../../trace/packed.ts'
import { Trace, type TraceData } from '../../trace/trace.ts'
import { stopped } from './answers.ts'

const TOO_LARGE: readonly InputError['key'][] = ['run-too-large', 'run-past-limit']

/** Checks what a sandbox gave as a saved run's trace is checked, and judges it where the program has never run. */
export function judgeRun(setup: Setup, traceJson: string): { trace: TraceData; judgement: Judgement } {
  const namesOf = (lanes: TraceData['lanes']): string =>
    JSON.stringify(lanes.map(({ name, kind }) => [name, kind]))
  const lanes = namesOf(lanesOf(planOf(setup)))
  try {
    checkSize(traceJson.length)
    const trace = unpackTrace(parseTrace(traceJson))
    if (namesOf(trace.lanes) !== lanes) throw new Error('It is a run of other clients or servers')
    return { trace, judgement: judge(setup, new Trace(trace)) }
  } catch (error) {
    throw error instanceof InputError && TOO_LARGE.includes(error.key) ? error : stopped('bad-answer')
  }
}
