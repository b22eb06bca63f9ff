import type { Trace } from '../trace/trace.ts'
import { restartsOf, type Violation } from './checkers/ruling.ts'
import { evidenceOfEnd, wasCutShort } from './runtime/ending.ts'
import type { Annotation, Beat, Metrics } from './scenario.ts'
import type { Setup } from './setup.ts'
import { wholeStory } from './story/shared.ts'
import type { Phrase } from './text/phrase.ts'

/** `unknown` is a run that broke nothing, but never put its invariant to the test, or could not observe it. */
export type Verdict = 'holds' | 'violated' | 'unknown'

/** What the checkers make of a trace, from either world. Plain data. */
export interface Judgement {
  readonly verdict: Verdict
  /** Why the verdict is `unknown`, and what to change. */
  readonly reason?: Phrase
  readonly violations: readonly Violation[]
  readonly madeProgress: boolean
  /** The run was stopped at its time limit, still waiting for something that never came. */
  readonly reachedLimit: boolean
  /** Sentinel's first election chose nobody. That is rare, and may change how a run ends. */
  readonly hadSplitElection: boolean
  readonly metrics: Metrics
  readonly story: readonly Beat[]
  readonly annotations: readonly Annotation[]
}

function hadSplitElection(trace: Trace): boolean {
  const [gaveUp] = trace.logs('-failover-abort-not-elected')
  const [elected] = trace.logs('+elected-leader')
  if (gaveUp === undefined || (elected !== undefined && elected.id < gaveUp.id)) return false
  // A lone candidate that fails had too few voters, which is no matter of chance.
  return trace.logs('+try-failover').some(({ id, lane }) => id < gaveUp.id && lane !== gaveUp.lane)
}

/** The verdict alone, for a search, which needs no story. */
export function verdictOf(
  { scenario, params }: Setup,
  trace: Trace,
): Pick<Judgement, 'verdict' | 'reason' | 'violations'> {
  const rerun = restartsOf(trace, 'client').find(({ lane }) => !scenario.restartable?.includes(lane))
  if (rerun)
    return {
      verdict: 'unknown',
      reason: { key: 'unknown.ran-twice', values: { client: rerun.lane } },
      violations: [],
    }
  const { violations, evidence } = scenario.check({ trace, params })
  if (violations.length > 0) return { verdict: 'violated', violations }
  const lacking = [...evidenceOfEnd(trace), ...evidence].find(({ isFound }) => !isFound)
  return lacking
    ? { verdict: 'unknown', reason: lacking.reason, violations }
    : { verdict: 'holds', violations }
}

export function judge(setup: Setup, trace: Trace): Judgement {
  const { scenario, params } = setup
  const ruled = verdictOf(setup, trace)
  const { violations } = ruled
  const run = { trace, params, violations }
  return {
    ...ruled,
    madeProgress: scenario.madeProgress(run),
    reachedLimit: wasCutShort(trace),
    hadSplitElection: hadSplitElection(trace),
    metrics: scenario.metrics(run),
    story: wholeStory(trace, scenario.story(run), setup.faults),
    annotations: scenario.annotations?.(run) ?? [],
  }
}
