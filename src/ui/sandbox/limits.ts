/** What a program may use in the page. docs/reference/programs.md states these. */
export const SANDBOX_LIMITS = {
  /** One callback, with the promises that it sets off. */
  turnMs: 3000,
  /** All the turns of one run. With `turnMs`, this also bounds what the count of memory misses. */
  turnsMs: 10_000,
  /** Work in which the program has no turn: starting, compiling, and packing a trace. */
  choreMs: 30_000,
  /** One run, or one task of a search, with the model's own work. */
  requestMs: 120_000,
  /** What one run allocates, whether or not it keeps it. */
  megabytes: 512,
  /** Between two looks at the sandbox, which are a quarter of a second apart. */
  messagesPerTick: 1000,
} as const
