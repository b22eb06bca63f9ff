import { loadScenario } from '../../catalogue/index.ts'
import { InputError } from '../../scenario/input-error.ts'
import { judge, type Judgement } from '../../scenario/judge.ts'
import { narrate } from '../../scenario/narrate.ts'
import type { Setup } from '../../scenario/setup.ts'
import { digestOf } from '../../trace/digest.ts'
import { unpackTrace } from '../../trace/packed.ts'
import { Trace } from '../../trace/trace.ts'
import { setupOf } from '../../validate/job.ts'
import { parseSavedRun } from '../../validate/parse-saved-run.ts'
import { bucketsOf, checkLimit } from '../../validate/run-limits.ts'
import { isReal } from '../../validate/saved-run.ts'
import type { FileResult } from './protocol.ts'

/** Checkers and texts count on the events that a run of their scenario has. An edited file may lack them. */
function judgeOrRefuse(setup: Setup, trace: Trace): Judgement {
  try {
    const judgement = judge(setup, trace)
    judgement.story.forEach(narrate(setup, judgement, 'en').say)
    return judgement
  } catch (error) {
    throw new InputError('run-unreadable', {
      scenario: setup.scenario.id,
      cause: String(error).slice(0, 200),
    })
  }
}

/** The stored trace under today's checkers. The model does not run. Throws an `InputError`. */
export async function judgeSaved(json: string): Promise<FileResult> {
  const saved = parseSavedRun(json)
  const setup = await setupOf(saved.job, loadScenario)
  if (setup.scenario.picture.kind === 'load') checkLimit('buckets', bucketsOf(saved.trace))
  const trace = unpackTrace(saved.trace)
  const judgement = judgeOrRefuse(setup, new Trace(trace))
  return {
    job: saved.job,
    real: isReal(saved) ? saved : undefined,
    trace,
    judgement,
    digest: digestOf(trace),
  }
}
