import type { Trace } from '../trace/trace.ts'
import type { Annotation, Beat, Metrics, Violation } from './scenario.ts'
import type { Setup } from './setup.ts'

/** What the checkers make of a trace, from either world. Plain data. */
export interface Judgement {
  readonly verdict: 'holds' | 'violated'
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

export function judge({ scenario, params }: Setup, trace: Trace): Judgement {
  const violations = scenario.violations({ trace, params })
  const run = { trace, params, violations }
  return {
    verdict: violations.length > 0 ? 'violated' : 'holds',
    violations,
    madeProgress: scenario.madeProgress(run),
    reachedLimit: trace.facts('time-limit').length > 0,
    hadSplitElection: hadSplitElection(trace),
    metrics: scenario.metrics(run),
    story: scenario
      .story(run)
      .filter((beat) => beat !== undefined)
      .sort((one, other) => one.atUs - other.atUs),
    annotations: scenario.annotations?.(run) ?? [],
  }
}
