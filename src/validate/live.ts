import * as v from 'valibot'

/** The `<meta>` that holds the token. Only a page that the local server gave to a tab of its own has one. */
export const TOKEN_META = 'faultline-token'
export const TOKEN_HEADER = 'X-Faultline-Token'
/** Relative to the page. A POST of a `Job` as `application/json` gets a line of JSON for each `Report`, or a `Refusal`. */
export const VALIDATE_PATH = 'api/validate'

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
