import { once, setMaxListeners } from 'node:events'
import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import { search, type Performer, type SearchOptions, type SearchResult } from '../explore/search.ts'
import { perform, type TaskAnswer } from '../explore/task.ts'
import {
  FAULT_KINDS,
  kindsOutside,
  kindsWithin,
  VICTIMS,
  type FaultScope,
  type TargetedKind,
} from '../faults/kinds.ts'
import type { ParamSpec } from '../scenario/scenario.ts'
import { parseNumber, type Setup } from '../scenario/setup.ts'
import { jobOf } from '../source/job.ts'
import { chooseOne, UsageError, type ChoiceFlags } from './choices.ts'
import { noteSettings, reviewAsJson, reviewFor, tellReviews } from './config.ts'
import { replayOf, reportOf, tell } from './explore-report.ts'
import { print, printable, printJson, Progress } from './output.ts'

const THREAD_FILE = new URL(/* @vite-ignore */ './explore-thread.js', import.meta.url)
export const RUNS: ParamSpec = { default: 3000, min: 1, max: 1_000_000, unit: 'count' }
const WORKERS: ParamSpec = { default: availableParallelism(), min: 1, max: 256, unit: 'count' }
const SIGNALS = ['SIGINT', 'SIGTERM'] as const
const SCOPES = FAULT_KINDS.flatMap((kind): FaultScope[] => [
  kind,
  ...VICTIMS.map((whom) => `${kind}:${whom}` as const),
])

interface ExploreFlags extends ChoiceFlags {
  readonly runs?: string
  readonly workers?: string
  readonly with?: readonly string[]
  readonly without?: readonly string[]
  readonly first?: boolean
  readonly json?: boolean
}

function parseKinds(flag: string, lists: readonly string[] = []): TargetedKind[] {
  const scopes = lists
    .flatMap((list) => list.split(','))
    .map((typed) => {
      const scope = SCOPES.find((each) => each === typed.trim().toLowerCase())
      if (scope) return scope
      throw new UsageError(
        `${flag} cannot be "${typed}". The kinds are: ${FAULT_KINDS.join(', ')}. A kind may end in :clients or :servers.`,
      )
    })
  return kindsWithin(scopes)
}

function chooseKinds({ scenario }: Setup, flags: ExploreFlags): TargetedKind[] {
  const on = [...kindsOutside(scenario.unfair), ...parseKinds('--with', flags.with)]
  const off = parseKinds('--without', flags.without)
  return on.filter((kind) => !off.includes(kind))
}

async function searchInThreads(
  setup: Setup,
  count: number,
  options: Omit<SearchOptions, 'performers'>,
): Promise<SearchResult> {
  const threads: Worker[] = []
  // A thread starts with its first task, so that a short search pays for no more than it uses.
  const performers = Array.from({ length: count }, (): Performer => {
    let thread: Worker | undefined
    return async (task) => {
      if (!thread) threads.push((thread = new Worker(THREAD_FILE, { workerData: jobOf(setup) })))
      thread.postMessage(task)
      try {
        return (await once(thread, 'message', { signal: options.signal }))[0] as TaskAnswer
      } catch (error) {
        // A run that is refused throws an `InputError`, whose class does not survive the way back from a thread.
        if (task.kind === 'aim' && !options.signal?.aborted) return perform(setup, task)
        throw error
      }
    }
  })
  try {
    return await search(setup, { ...options, performers })
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()))
  }
}

/** Aborts at Ctrl-C. The process still ends by that signal, but only once it has said what it has to say. */
function interruption(): AbortSignal {
  const controller = new AbortController()
  setMaxListeners(WORKERS.max, controller.signal)
  // Not `once`: under `npx`, Ctrl-C comes from the terminal and again from npm.
  const interrupt = (signal: NodeJS.Signals): void => controller.abort(signal)
  for (const signal of SIGNALS) process.on(signal, interrupt)
  process.once('beforeExit', () => {
    for (const signal of SIGNALS) process.off(signal, interrupt)
    if (controller.signal.aborted) process.kill(process.pid, controller.signal.reason)
  })
  return controller.signal
}

export async function explore(word: string | undefined, flags: ExploreFlags): Promise<void> {
  const setup = await chooseOne(word, flags)
  const runs = parseNumber('--runs', flags.runs ?? RUNS.default, RUNS)
  const workers = parseNumber('--workers', flags.workers ?? Math.min(WORKERS.default, WORKERS.max), WORKERS)
  const review = reviewFor(setup, flags)
  if (review && !flags.json) print(...tellReviews([review], 'en'))
  const notes = noteSettings(setup)
  const progress = new Progress()
  const signal = interruption()
  const found = await searchInThreads(setup, workers, {
    runs,
    signal,
    kinds: chooseKinds(setup, flags),
    stopsAtFirst: flags.first,
    onProgress: ({ phase, runs: done, violated }) =>
      progress.update(`Tried ${done} of ${runs} schedules, and ${violated} broke it: ${phase}`),
  }).finally(() => progress.clear())
  const result = { ...found, interrupted: signal.aborted }
  const { smallest } = result
  const replay = smallest && (await replayOf(word!, { ...setup, faults: smallest.faults }))
  if (flags.json)
    printJson({ ...reportOf(setup, result, replay), config: review && reviewAsJson(review), notes })
  else print(printable(tell(setup, result, replay).join('\n')))
}
