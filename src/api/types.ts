/** A path, from the working directory, or a `file:` URL. */
export type File = string | { readonly href: string }

export interface RunOptions {
  /** Seeds every random choice. 1 by default. */
  readonly seed?: number
  /** As `--set` gives them. */
  readonly params?: Readonly<Record<string, number>>
  /** As for `--fault`, such as `reset:A@110ms`. */
  readonly faults?: readonly string[]
  /** Paths of a redis.conf or a sentinel.conf. */
  readonly config?: string | readonly string[]
  /** Lines of such a file. */
  readonly settings?: readonly string[]
  /** For a scenario of the catalogue. */
  readonly variant?: string
  /** Ends the work, and rejects. */
  readonly signal?: AbortSignal
}

export interface ExploreOptions extends RunOptions {
  /** How many schedules of faults to try. */
  readonly runs?: number
  /** Kinds of fault to leave out, such as `skew` or `crash:clients`. */
  readonly without?: string | readonly string[]
  /** Kinds of fault to use although they are left out by default. */
  readonly with?: string | readonly string[]
  /** Stops at the first schedules that break it. */
  readonly first?: boolean
  /** How many threads to use. One a core by default. */
  readonly workers?: number
}

export interface Violation {
  /** For your own code: `overlap`, `assertion`, `uncaught` or `stuck`. */
  kind: string
  message: string
  atMs: number
  events: number[]
  values: Record<string, string | number | null>
}

interface Result {
  scenario: string
  variant: string
  seed: number
  /** The rest of what `--json` prints. */
  [field: string]: unknown
}

export interface RunResult extends Result {
  params: Record<string, number>
  faults: string[]
  verdict: 'holds' | 'violated' | 'unknown'
  /** Why the verdict is `unknown`. */
  reason?: string | null
  violations: Violation[]
  metrics: Record<string, number | null>
  events: number
  simulatedMs: number
  /** The same for the same file, seed and faults. */
  digest: string
}

export interface ExploreResult extends Result {
  /** How many schedules were tried, how many broke it, and how many could not be judged. */
  runs: number
  violated: number
  unknown: number
  kinds: string[]
  /** A run that could not be made, as when a fault led the code to call another host. */
  refused?: { message: string; args: string[] } | null
  /** Null if nothing was found. */
  smallest: Finding | null
  /** For a file of your own code: each distinct failure, beginning with `smallest`. */
  findings?: Finding[]
}

export interface Finding {
  /** `run` takes these. */
  faults: string[]
  /** The words after `faultline run` that replay it. */
  args: string[]
  /** False if it hangs on a few milliseconds, so that real Redis may end otherwise. */
  hasMargin: boolean | null
  /** For a file of your own code: the kinds of fault that it takes. `without` accepts these. */
  needs?: string[]
  violations?: RunResult['violations']
  story?: { atMs: number; text: string }[]
}
