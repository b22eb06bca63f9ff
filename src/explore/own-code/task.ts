import type { TimedFault } from '../../faults/fault.ts'
import { runOnModel, type Progress } from '../../model/run.ts'
import { VERIFIER } from '../../own-code/outline.ts'
import type { Violation } from '../../scenario/checkers/ruling.ts'
import { InputError } from '../../scenario/input-error.ts'
import { verdictOf, type Verdict } from '../../scenario/judge.ts'
import { planOf, type Setup } from '../../scenario/setup.ts'
import { Trace } from '../../trace/trace.ts'
import { faultsOf, type Schedule } from '../incident.ts'
import { withAdded } from '../task.ts'
import { leasesMsOf, phasesOf, withoutNumbers, type Phase } from './reading.ts'
import { shrink, type Shrunk } from './shrink.ts'

/** A piece of a search of a user's code. Tasks and answers are plain data, and a worker keeps nothing between them. */
export type CodeTask =
  /** Runs a schedule, and reads its trace from `fromMs` on. */
  | { readonly kind: 'probe'; readonly schedule: Schedule; readonly fromMs: number }
  | { readonly kind: 'shrink'; readonly schedule: Schedule; readonly failure: string }

export interface Outcome {
  readonly verdict: Verdict
  /** The same for all runs that fail in the same way. */
  readonly failure?: string
  /** Why the run could not be made, as when a fault led the code to dial another host. */
  readonly refusal?: string
  readonly phases: readonly Phase[]
  /** The delays of the processes' timers, and the lifetimes of keys. */
  readonly timersMs: readonly number[]
  readonly endMs: number
}

export interface CodeAnswers {
  probe: Outcome
  shrink: Shrunk
}
export type CodeAnswer = CodeAnswers[CodeTask['kind']]

/** Later violations tend to follow from the first. Clients often run the same function, so which of them failed is left out. */
function failureOf({ kind, values }: Violation): string {
  const [headline] = String(values.message ?? values.label ?? '').split('\n')
  const who = values.client === VERIFIER ? VERIFIER : 'client'
  return [kind, who, values.place, withoutNumbers(headline!)].join(' ')
}

/** A schedule's faults, with all that mends them. */
export function mendedFaults(schedule: Schedule, setup: Setup): TimedFault[] {
  const faults = faultsOf(schedule, planOf(setup))
  // A client's clock cannot be set back while the client is down.
  const skews = new Map(faults.flatMap((fault) => (fault.kind === 'skew' ? [[fault.target, fault]] : [])))
  const left = [...skews.values()].filter(({ offsetMs }) => offsetMs !== 0)
  return [...faults, ...left.map((skew) => ({ ...skew, offsetMs: 0, atMs: faults.at(-1)!.atMs }))]
}

/** `marksMs` are the times from which the trace is read, if it is. */
async function outcomeOf(
  setup: Setup,
  faults: readonly TimedFault[],
  progress: Progress,
  marksMs?: number[],
): Promise<Outcome> {
  const timersMs = new Set<number>()
  try {
    const onTimer = (delayMs: number): void => void timersMs.add(Number(delayMs.toPrecision(2)))
    const recording = await runOnModel(planOf(withAdded(setup, faults)), {
      seed: setup.seed,
      onTimer,
      ...progress,
    })
    const trace = new Trace(recording.trace)
    const { verdict, violations } = verdictOf(setup, trace)
    const isRead = marksMs !== undefined && verdict !== 'violated'
    return {
      verdict,
      failure: violations[0] && failureOf(violations[0]),
      phases: isRead ? phasesOf(trace, marksMs) : [],
      timersMs: [...timersMs, ...(isRead && faults.length === 0 ? leasesMsOf(trace) : [])],
      endMs: trace.data.endUs / 1000,
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error
    return { verdict: 'unknown', refusal: error.message, phases: [], timersMs: [], endMs: 0 }
  }
}

export function performOnCode(setup: Setup, task: CodeTask, progress: Progress = {}): Promise<CodeAnswer> {
  if (task.kind === 'shrink')
    return shrink(task.schedule, {
      faultsOf: (schedule) => mendedFaults(schedule, setup),
      failsAlike: async (faults) => (await outcomeOf(setup, faults, progress)).failure === task.failure,
    })
  const faults = mendedFaults(task.schedule, setup)
  const laterMs = faults.map(({ atMs }) => atMs).filter((atMs) => atMs > task.fromMs)
  return outcomeOf(setup, faults, progress, [task.fromMs, ...new Set(laterMs)])
}
