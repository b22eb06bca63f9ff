import type { CodeAnswer, CodeTask } from '../../explore/own-code/task.ts'
import type { TaskAnswer, SearchTask } from '../../explore/task.ts'
import type { InputError } from '../../scenario/input-error.ts'
import type { Judgement } from '../../scenario/judge.ts'
import type { WordedValues } from '../../scenario/text/wording.ts'
import type { TraceData } from '../../trace/trace.ts'
import type { Account } from '../../saved/account.ts'
import type { Chance } from '../../validate/chance.ts'
import type { Check } from '../../validate/compare/compare.ts'
import type { Job } from '../../source/job.ts'
import type { SavedRealRun } from '../../saved/saved-run.ts'
import type { SavedSession } from '../../saved/saved-session.ts'
import type { Beat } from '../../scenario/scenario.ts'

/** Asks for a run of the model. */
export interface RunRequest {
  readonly job: Job
  /** A run wanted only for its verdict leaves its trace in the worker, to be collected. */
  readonly wantsTrace: boolean
  /** A program runs in a sandbox. The worker then only checks and judges what came back. */
  readonly traceJson?: string
}

/** Asks for a piece of a search for faults. */
export interface SearchRequest {
  readonly job: Job
  readonly task: SearchTask | CodeTask
}

export interface Result {
  readonly judgement: Judgement
  readonly kept?: { readonly trace: TraceData; readonly digest: string }
}

/** Asks for `job` to be run on the model, and compared with a real run. */
export interface ProofRequest {
  readonly job: Job
  readonly saved: SavedRealRun
}

export interface ProofResult extends Record<'model' | 'real', { trace: TraceData; judgement: Judgement }> {
  readonly checks: readonly Check[]
  readonly chance?: Chance
}

/** Asks for a saved run to be read and judged. */
export interface FileRequest {
  readonly file: Blob
}

/** A way in which today's catalogue no longer has what a saved run was a run of. */
export interface Change {
  readonly kind: 'goneScenario' | 'goneVariant' | 'goneParam' | 'newParam' | 'refused'
  readonly values: WordedValues
}

export interface FileResult {
  readonly job: Job
  readonly trace: TraceData
  readonly digest: string
  /** What the file says of itself. Version 1 says nothing. */
  readonly claim?: Account
  /** What today's checkers say, if they can read it. */
  readonly today?: { readonly judgement: Judgement; readonly account: Account }
  readonly changes: readonly Change[]
  /** The job with today's parameters, if today's model can run it. */
  readonly runnable?: Job
  /** The whole file, if its run is a real one. */
  readonly real?: SavedRealRun
}

/** A file from `faultline resp --save`. */
export interface SessionResult extends Pick<FileResult, 'trace' | 'digest'> {
  readonly session: SavedSession['session']
  readonly story: readonly Beat[]
}

export type WorkerRequest = RunRequest | SearchRequest | ProofRequest | FileRequest

export type WorkerReport<
  Answer = Result | ProofResult | FileResult | SessionResult | TaskAnswer | CodeAnswer,
> =
  | { readonly kind: 'progress'; readonly simulatedMs: number }
  | { readonly kind: 'done'; readonly result: Answer }
  /** `input` is for an `InputError`, whose class does not survive the crossing. */
  | { readonly kind: 'failed'; readonly message: string; readonly input?: Pick<InputError, 'key' | 'values'> }
