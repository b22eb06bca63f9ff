import { InputError, type Label } from '../../../scenario/input-error.ts'
import { MAX_REQUESTS, MAX_WAITING, requestCount, type Load } from '../../../scenario/load.ts'
import type { Params } from '../../../scenario/scenario.ts'
import { dbCapacityQps } from './cache.ts'

// A rough estimate of what a cache under load will cost, so that a run which cannot finish is refused before it starts.

const MAX_COMMANDS = 25_000_000

type Name = keyof Load | 'keys' | 'dbConnections' | 'dbQueryMs'

/** What a scenario and its variant do to the work. */
export interface Workload {
  /** Each key is stored this many times, as a copy or on a replica. */
  readonly copies?: number
  /** From this time into the load, the keys are gone. */
  readonly goneFromMs: number
  /** They cannot be stored again for this long. */
  readonly downMs?: number
  /** How long a key lasts once it is stored again. */
  readonly ttlMs?: number
  /** The commands that a miss sends whether or not its query succeeds, beyond the first GET. */
  readonly commandsPerMiss?: number
  /** A miss on a key that another is rebuilding sends two commands this often. */
  readonly pollMs?: number
  /** Misses that the database has no room for are answered at once. */
  readonly sheds?: boolean
  /** The reloads that no request asks for. */
  readonly refreshes?: number
}

function estimate(given: Params<Name>, workload: Workload): { commands: number; waiting: number } {
  const { keys, durationMs, dbConnections, dbQueryMs, timeoutMs } = given
  const { copies = 1, goneFromMs, downMs = 0, ttlMs = Infinity, commandsPerMiss = 0 } = workload
  const { pollMs = Infinity, sheds, refreshes = 0 } = workload
  const askedPerMs = given.requestsPerSecond / 1000
  const servedPerMs = Math.min(askedPerMs, dbCapacityQps(given) / 1000)
  const waveMs = downMs + dbQueryMs + keys / servedPerMs
  const leftMs = Math.max(0, durationMs - goneFromMs)
  const missingMs = Math.min(leftMs, waveMs * Math.max(1, leftMs / (waveMs + ttlMs)))
  const misses = askedPerMs * missingMs
  const queued = sheds ? 0 : (askedPerMs - servedPerMs) * Math.min(missingMs, waveMs, timeoutMs)

  const lockedMs = Math.min(queued > 0 ? waveMs : dbQueryMs, timeoutMs)
  const lockedShare = (askedPerMs * lockedMs) / (keys + askedPerMs * lockedMs)
  const polls = misses * lockedShare * (lockedMs / pollMs)
  const writes = copies * (keys + servedPerMs * missingMs + refreshes)
  return {
    commands: requestCount(given) + writes + misses * commandsPerMiss + 2 * polls,
    waiting: Math.min(misses, queued + Math.min(dbConnections, askedPerMs * dbQueryMs)),
  }
}

const LIMITS = { waiting: MAX_WAITING, commands: MAX_COMMANDS }
const LOWERABLE = ['requestsPerSecond', 'durationMs', 'keys', 'dbQueryMs', 'timeoutMs'] as const

function anyOf(labels: readonly Label[]): Label {
  const join = (words: string[], or: string, comma: string): string =>
    [words.slice(0, -1).join(comma), words.at(-1)].filter(Boolean).join(or)
  return {
    id: labels.map(({ id }) => id).join(', '),
    en: join(
      labels.map(({ en }) => en),
      ' or ',
      ', ',
    ),
    zh: join(
      labels.map(({ zh }) => zh),
      '或',
      '、',
    ),
  }
}

/** Throws an `InputError` that names each parameter which, lowered far enough, would lift the refusal by itself. */
export function checkWorkload(given: Params<Name>, labelOf: (name: Name) => Label, workload: Workload): void {
  const requests = requestCount(given)
  const labels = { rate: labelOf('requestsPerSecond'), duration: labelOf('durationMs') }
  if (requests > MAX_REQUESTS)
    throw new InputError('too-many-requests', { ...labels, requests, limit: MAX_REQUESTS })
  for (const cost of ['waiting', 'commands'] as const) {
    const [count, limit] = [estimate(given, workload)[cost], LIMITS[cost]]
    if (count <= limit) continue
    const helpful = LOWERABLE.filter((name) => estimate({ ...given, [name]: 1 }, workload)[cost] <= limit)
    const names = helpful.length > 0 ? anyOf(helpful.map(labelOf)) : labels.duration
    throw new InputError(`too-many-${cost}`, { names, count: Number(count.toPrecision(3)), limit })
  }
}
