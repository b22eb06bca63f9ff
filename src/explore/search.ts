import type { TimedFault } from '../faults/fault.ts'
import { kindsWithin, type FaultScope, type TargetedKind } from '../faults/kinds.ts'
import { planOf, type Setup } from '../scenario/setup.ts'
import { kindsThatApply } from './aims.ts'
import { scheduleAt } from './generate.ts'
import { faultsOf } from './incident.ts'
import type { Finding } from './shrink.ts'
import {
  withAdded,
  type Aimed,
  type Answers,
  type Failure,
  type SearchTask,
  type TaskAnswer,
  type Tried,
} from './task.ts'

const RUNS_PER_TASK = 10
/** Shrinking can end in a local minimum, so several failures are shrunk. */
const FAILURES_TO_SHRINK = 6
/** A failure with no more faults than this needs no others beside it. */
const FEW_FAULTS = 3

/** Does one task at a time, by calling `perform` wherever it likes. */
export type Performer = (task: SearchTask) => Promise<TaskAnswer>

export interface SearchProgress {
  readonly phase: 'searching' | 'shrinking'
  readonly runs: number
  readonly violated: number
  /** Runs that could not tell. They are no failures, and no credit to the variant either. */
  readonly unknown: number
  /** Those asked for that have something to strike. */
  readonly kinds: readonly TargetedKind[]
}

export interface SearchOptions<Worker = Performer> {
  readonly runs: number
  readonly kinds: readonly FaultScope[]
  readonly performers: readonly Worker[]
  /** Tries no more schedules once it has enough failures to shrink. */
  readonly stopsAtFirst?: boolean
  readonly onProgress?: (progress: SearchProgress) => void
  /** Once it aborts, a task that fails is only left out, and the search gives what it has. */
  readonly signal?: AbortSignal
}

export interface SearchResult extends Omit<SearchProgress, 'phase'> {
  readonly shrinkRuns: number
  readonly smallest: {
    /** All that the user's run then has: theirs, and those found. */
    readonly faults: readonly TimedFault[]
    /** Null for a failure that an interruption left unshrunk. */
    readonly hasMargin: boolean | null
  } | null
}

function ask<Asked extends SearchTask>(performer: Performer, task: Asked): Promise<Answers[Asked['kind']]> {
  return performer(task) as Promise<Answers[Asked['kind']]>
}

export async function unlessInterrupted<Value>(
  work: Promise<Value>,
  signal?: AbortSignal,
): Promise<Value | undefined> {
  try {
    return await work
  } catch (error) {
    if (!signal?.aborted) throw error
    return undefined
  }
}

/** Hands the numbers from 0 to whichever performer is free, for as long as `isWanted` says so. */
export async function shareOut<Worker>(
  { performers, signal }: SearchOptions<Worker>,
  isWanted: (number: number) => boolean,
  work: (performer: Worker, number: number) => Promise<void>,
): Promise<void> {
  let next = 0
  await Promise.all(
    performers.map(async (performer) => {
      while (!signal?.aborted && isWanted(next)) await unlessInterrupted(work(performer, next++), signal)
    }),
  )
}

/** The runs up to the end of the task that found a small failure, or enough large ones. */
function runsNeeded(failures: readonly Failure[]): number {
  const enough = failures
    .toSorted((one, other) => one.index - other.index)
    .find(({ faultCount }, place) => faultCount <= FEW_FAULTS || place + 1 === FAILURES_TO_SHRINK)
  return enough ? (Math.floor(enough.index / RUNS_PER_TASK) + 1) * RUNS_PER_TASK : Infinity
}

async function tryAll(aimed: Aimed, options: SearchOptions): Promise<Tried & { runs: number }> {
  const { stopsAtFirst, onProgress, signal } = options
  const { kinds } = aimed
  // With no kind to use there is one schedule, the empty one.
  let runs = kinds.length === 0 ? 1 : options.runs
  const failures: Failure[] = []
  const unknown: number[] = []
  let done = 0
  await shareOut(
    options,
    (number) => number * RUNS_PER_TASK < runs,
    async (performer, number) => {
      const first = number * RUNS_PER_TASK
      const count = Math.min(RUNS_PER_TASK, runs - first)
      const found = await ask(performer, { kind: 'try', ...aimed, first, count })
      failures.push(...found.failures)
      unknown.push(...found.unknown)
      if (stopsAtFirst) runs = Math.min(runs, runsNeeded(failures))
      onProgress?.({
        phase: 'searching',
        runs: (done += count),
        violated: failures.length,
        unknown: unknown.length,
        kinds,
      })
    },
  )
  if (signal?.aborted) return { runs: done, failures, unknown }
  // What other performers had begun past the stop is left out, so that their number makes no difference.
  return {
    runs,
    failures: failures.filter(({ index }) => index < runs),
    unknown: unknown.filter((index) => index < runs),
  }
}

function bySize(one: Finding, other: Finding): number {
  return (
    one.faults.length - other.faults.length ||
    Number(other.hasMargin) - Number(one.hasMargin) ||
    one.sizeMs - other.sizeMs
  )
}

/** Looks for faults that break a run. The result depends on the setup's seed, and not on who performs the tasks. */
export async function search(setup: Setup, options: SearchOptions): Promise<SearchResult> {
  const { performers, onProgress, signal } = options
  const aims = await unlessInterrupted(ask(performers[0]!, { kind: 'aim' }), signal)
  if (!aims) return { runs: 0, violated: 0, unknown: 0, kinds: [], shrinkRuns: 0, smallest: null }
  const kinds = kindsThatApply(aims).filter((kind) => kindsWithin(options.kinds).includes(kind))
  const { runs, failures, unknown } = await tryAll({ aims, kinds }, options)
  const counts = { runs, violated: failures.length, unknown: unknown.length, kinds }
  if (failures.length === 0) return { ...counts, shrinkRuns: 0, smallest: null }

  onProgress?.({ phase: 'shrinking', ...counts })
  failures.sort((one, other) => one.faultCount - other.faultCount || one.index - other.index)
  const count = failures[0]!.faultCount === 0 ? 1 : Math.min(FAILURES_TO_SHRINK, failures.length)
  const findings: Finding[] = []
  await shareOut(
    options,
    (number) => number < count,
    async (performer, number) => {
      findings[number] = await ask(performer, { kind: 'shrink', aims, kinds, index: failures[number]!.index })
    },
  )
  const { faults, hasMargin } = findings.sort(bySize)[0] ?? {
    faults: faultsOf(scheduleAt(failures[0]!.index, setup.seed, aims, kinds), planOf(setup)),
    hasMargin: null,
  }
  const shrinkRuns = findings.reduce((sum, finding) => sum + finding.runs, 0)
  return { ...counts, shrinkRuns, smallest: { faults: withAdded(setup, faults).faults, hasMargin } }
}
