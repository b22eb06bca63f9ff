/** What one script may ask for. docs/reference/scripts.md states these. */
export const LIMITS = {
  bytes: 4 * 2 ** 20,
  lines: 50_000,
  clients: 100,
  replicas: 16,
  sentinels: 9,
  shards: 8,
  sayCharacters: 300,
  simulatedMs: 7 * 24 * 3_600_000,
  /** Timers and deliveries in the model. An idle node has ten a second. */
  steps: 10_000_000,
  /** Replies and pushed messages, and the bytes that they hold, over a whole run. */
  replies: 200_000,
  replyBytes: 32 * 2 ** 20,
  /** How long a command may take, beyond the time that it asks to block for. */
  silenceMs: 10_000,
  /** A client gives up after this long on a node that is paused, or that a fault on their link keeps from answering. */
  patienceMs: 5000,
  /** `@await` gives up after this long. */
  awaitMs: 60_000,
  /** The length of a run that is replayed on real Redis. */
  realMs: 120_000,
} as const
