import { runOnModel } from '../model/run.ts'
import { judge } from '../scenario/judge.ts'
import { planOf, resolveSetup } from '../scenario/setup.ts'
import { scenarioOf } from '../source/job.ts'
import { Trace } from '../trace/trace.ts'
import { runsIn, type RunDirective, type Spec, type Written } from './format.ts'
import type { Choice, Question } from './lesson.ts'
import { errorIn } from './read-lesson.ts'
import { answererSource, readingsOf, type Readings, type ReadRun } from './readings.ts'

export interface LessonRun extends ReadRun {
  readonly readings: Readings
  /** What the text's holes may name: the directive's values, and the run's parameters and metrics. */
  readonly values: Readonly<Record<string, unknown>>
}

export function answerTo(question: Question, readings: Readings): unknown {
  try {
    // oxlint-disable-next-line typescript/no-implied-eval -- The question is a part of this repository.
    return new Function('readings', `return (${answererSource(question, readings)})(readings)`)(readings)
  } catch (error) {
    throw errorIn(`"${question}"`, error)
  }
}

export function choiceOf({ variant, seed, set, faults }: Spec<'run'>): Choice {
  const params = Object.fromEntries(Object.entries(set).map(([name, value]) => [name, String(value)]))
  return { variant, seed: seed?.toString(), params, faults }
}

/** A challenge as its author solved it. */
export function solved(spec: Spec<'challenge'>): Spec<'challenge'> {
  const { variant = spec.variant, set, faults } = spec.solution
  return { ...spec, variant, set: { ...spec.set, ...set }, faults }
}

export async function runOf(spec: RunDirective['spec']): Promise<LessonRun> {
  const { scenario: scenarioId, script } = spec
  if ((scenarioId === undefined) === (script === undefined)) throw new Error('Give a scenario or a script')
  const scenario = await scenarioOf(scenarioId === undefined ? { script: script! } : { scenarioId })
  const setup = resolveSetup(scenario, choiceOf(spec))
  const trace = new Trace((await runOnModel(planOf(setup), { seed: setup.seed })).trace)
  const run = { setup, trace, judgement: judge(setup, trace) }
  const readings = readingsOf(run, 'limits' in spec ? spec.limits : {})
  const own = Object.entries(spec.values).map(([name, question]) => [name, answerTo(question, readings)])
  const values = { ...setup.params, ...readings.metrics, ...readings.limits, ...Object.fromEntries(own) }
  return { ...run, readings, values }
}

/** By the id of their directive. */
export async function runsOf(written: Written): Promise<Map<string, LessonRun>> {
  const runs = new Map<string, LessonRun>()
  for (const { id, spec } of runsIn(written)) {
    runs.set(
      id,
      await runOf(spec).catch((error: unknown) => {
        throw errorIn(id, error)
      }),
    )
  }
  return runs
}
