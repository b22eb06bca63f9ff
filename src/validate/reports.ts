import type { Wording } from '../scenario/text/wording.ts'
import type { SavedRealRun } from './saved-run.ts'
import type { ValidationResult } from './validate.ts'

/** News of a validation that is under way. */
export type ProgressReport =
  /** Once a second, with the real run's clock. It starts again from 0 after an inconclusive try. */
  | { readonly kind: 'progress'; readonly elapsedMs: number }
  | { readonly kind: 'inconclusive'; readonly reason: Wording }

export interface Validated {
  readonly result: ValidationResult
  /** What spoiled each try, and then the refusal, if there was one. */
  readonly causes: readonly Wording[]
  /** The real run that was compared, if there was one and it was asked for. */
  readonly saved?: SavedRealRun
}

/** The last report is `done` or `failed`. The local server sends them to the page as lines of JSON. */
export type Report =
  | ProgressReport
  | ({ readonly kind: 'done' } & Validated)
  | { readonly kind: 'failed'; readonly message: string; readonly wording: Wording }
