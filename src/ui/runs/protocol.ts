import type { Judgement } from '../../scenario/judge.ts'
import type { Script } from '../../scenario/script/script.ts'
import type { Choices } from '../../scenario/setup.ts'
import type { TraceData } from '../../trace/trace.ts'

export interface Job {
  readonly source: { readonly scenarioId: string } | { readonly script: Script }
  readonly choices: Choices
  /** A run wanted only for its verdict leaves its trace in the worker, to be collected. */
  readonly wantsTrace: boolean
}

export interface Result {
  readonly judgement: Judgement
  readonly kept?: { readonly trace: TraceData; readonly digest: string }
}

export type Report =
  | { readonly kind: 'progress'; readonly simulatedMs: number }
  | { readonly kind: 'done'; readonly result: Result }
  | { readonly kind: 'failed'; readonly message: string }
