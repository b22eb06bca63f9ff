import * as v from 'valibot'
import type { Wording } from '../scenario/text/wording.ts'
import type { SavedRealRun } from '../saved/saved-run.ts'
import type { ValidationResult } from '../validate/validate.ts'

/** The `<meta>` that holds the token. Only a page that the local server gave to a tab of its own has one. */
export const TOKEN_META = 'faultline-token'
export const TOKEN_HEADER = 'X-Faultline-Token'
/** Relative to the page. A POST of a `Job` as `application/json` gets a line of JSON for each `ValidationReport`, or a `Refusal`. */
export const VALIDATE_PATH = 'api/validate'
/** Relative to the page. Under `--open`, a GET gives the saved run, and the browser is sent to `OPENED_RUN_ADDRESS`. */
export const OPENED_RUN_PATH = 'api/run'
export const OPENED_RUN_ADDRESS = '#/file?from=server'

export const REFUSAL_CODES = [
  /** A wrong token, `Origin` or `Host`. After a restart of the server, the page has to be reloaded. */
  'forbidden',
  /** Another run is under way. */
  'busy',
  /** The request is larger than `values.bytes`. */
  'too-large',
  /** The real run would last longer than `values.seconds`. */
  'too-long',
  /** Not a job, or one that the model refuses: `message` says why. */
  'bad-job',
  /** There is no server to run: `message` says how to install one. */
  'no-redis',
] as const
export type RefusalCode = (typeof REFUSAL_CODES)[number]

/** The body of any answer other than 200. `message` is in English; what a reader can bring about also has a `wording`. */
export const RefusalSchema = v.object({
  code: v.picklist(REFUSAL_CODES),
  message: v.string(),
  wording: v.optional(v.object({ en: v.string(), zh: v.string() })),
  values: v.optional(v.record(v.string(), v.number())),
})
export type Refusal = v.InferOutput<typeof RefusalSchema>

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
export type ValidationReport =
  | ProgressReport
  | ({ readonly kind: 'done' } & Validated)
  | { readonly kind: 'failed'; readonly message: string; readonly wording: Wording }
