import { once, setMaxListeners } from 'node:events'
import { availableParallelism } from 'node:os'
import { Worker } from 'node:worker_threads'
import { searchCode, type CodePerformer } from '../explore/own-code/search.ts'
import { search, type Performer, type SearchOptions } from '../explore/search.ts'
import { perform } from '../explore/task.ts'
import {
  ONLY_WHEN_ASKED,
  FAULT_KINDS,
  kindsOutside,
  kindsWithin,
  VICTIMS,
  type FaultScope,
  type TargetedKind,
} from '../faults/kinds.ts'
import { portableJobOf } from '../own-code/node/portable-job.ts'
import type { ParamSpec } from '../scenario/scenario.ts'
import { parseNumber, type Setup } from '../scenario/setup.ts'
import { chooseOne, UsageError, type ChoiceFlags } from './choices.ts'
import { noteSettings, reviewAsJson, reviewFor, tellReviews } from './config.ts'
import { codeReportOf, replayAll, runChecked, tellCode } from './explore-code-report.ts'
import { replayOf, reportOf, tell } from './explore-report.ts'
import { print, printable, printJson, Progress } from './output.ts'
import { simulate } from './run.ts'
import { prepareShowing, type ShowFlags } from './show-run.ts'

const THREAD_FILE = new URL(/* @vite-ignore */ './explore-thread.js', import.meta.url)
export const RUNS: ParamSpec = { default: 3000, min: 1, max: 1_000_000, unit: 'count' }
const WORKERS: ParamSpec = { default: availableParallelism(), min: 1, max: 256, unit: 'count' }
const SIGNALS = ['SIGINT', 'SIGTERM'] as const
const SCOPES = FAULT_KINDS.flatMap((kind): FaultScope[] => [
  kind,
  ...VICTIMS.map((whom) => `${kind}:${whom}` as const),
])

interface ExploreFlags extends ChoiceFlags, ShowFlags {
  readonly runs?: string
  readonly workers?: string
  readonly with?: readonly string[]
  readonly without?: readonly string[]
  readonly first?: boolean
  readonly json?: boolean
}

interface Effort extends Pick<SearchOptions, 'runs' | 'stopsAtFirst' | 'onProgress'> {
  readonly workers: number
  readonly signal: AbortSignal
}

interface Ending {
  readonly json: () => object
  readonly lines: () => string[]
  /** The smallest failure, if there is one. */
  readonly failing?: Setup | null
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

function chooseKinds(unfair: readonly FaultScope[] | undefined, flags: ExploreFlags): TargetedKind[] {
  const on = [...kindsOutside(unfair), ...parseKinds('--with', flags.with)]
  const off = parseKinds('--without', flags.without)
  return on.filter((kind) => !off.includes(kind))
}

/** Lends `work` performers that are threads, and ends them after it. */
async function withThreads<Task, Answer, Result>(
  setup: Setup,
  { workers, signal }: Effort,
  work: (performers: ((task: Task) => Promise<Answer>)[]) => Promise<Result>,
): Promise<Result> {
  const threads: Worker[] = []
  const workerData = portableJobOf(setup)
  // A thread starts with its first task, so that a short search pays for no more than it uses.
  const performers = Array.from({ length: workers }, () => {
    let thread: Worker | undefined
    return async (task: Task): Promise<Answer> => {
      if (!thread) threads.push((thread = new Worker(THREAD_FILE, { workerData })))
      thread.postMessage(task)
      return (await once(thread, 'message', { signal }))[0] as Answer
    }
  })
  try {
    return await work(performers)
  } finally {
    await Promise.all(threads.map((thread) => thread.terminate()))
  }
}

/** Aborts at Ctrl-C, until `release`. The process still ends by that signal, but only once it has said what it has to say. */
function interruption(): { signal: AbortSignal; release: () => void } {
  const controller = new AbortController()
  setMaxListeners(WORKERS.max, controller.signal)
  // Not `once`: under `npx`, Ctrl-C comes from the terminal and again from npm.
  const interrupt = (signal: NodeJS.Signals): void => controller.abort(signal)
  for (const signal of SIGNALS) process.on(signal, interrupt)
  const release = (): void => {
    for (const signal of SIGNALS) process.off(signal, interrupt)
  }
  process.once('beforeExit', () => {
    release()
    if (controller.signal.aborted) process.kill(process.pid, controller.signal.reason)
  })
  return { signal: controller.signal, release }
}

async function exploreScenario(
  word: string,
  setup: Setup,
  flags: ExploreFlags,
  effort: Effort,
): Promise<Ending> {
  const { signal } = effort
  const kinds = chooseKinds(setup.scenario.unfair, flags)
  // A run that is refused throws an `InputError`, whose class does not survive the way back from a thread.
  const withOwnErrors =
    (performer: Performer): Performer =>
    (task) =>
      performer(task).catch((error: unknown) => {
        if (task.kind === 'aim' && !signal.aborted) return perform(setup, task)
        throw error
      })
  const found = await withThreads(setup, effort, (performers: Performer[]) =>
    search(setup, { ...effort, kinds, performers: performers.map(withOwnErrors) }),
  )
  const result = { ...found, interrupted: signal.aborted }
  const failing = result.smallest && { ...setup, faults: result.smallest.faults }
  const replay = failing && (await replayOf(word, failing))
  return { json: () => reportOf(setup, result, replay), lines: () => tell(setup, result, replay), failing }
}

async function exploreCode(word: string, setup: Setup, flags: ExploreFlags, effort: Effort): Promise<Ending> {
  const kinds = chooseKinds(ONLY_WHEN_ASKED, flags)
  const restartsAnyClient = parseKinds('--with', flags.with).includes('restart:clients')
  await runChecked(setup)
  const found = await withThreads(setup, effort, (performers: CodePerformer[]) =>
    searchCode(setup, { ...effort, kinds, restartsAnyClient, performers }),
  )
  const findings = await replayAll(setup, found.findings)
  const explored = { ...found, word, setup, findings, interrupted: effort.signal.aborted }
  return { json: () => codeReportOf(explored), lines: () => tellCode(explored), failing: findings[0]?.setup }
}

/** False if a user's own code failed. A scenario or a script that breaks has shown what the search is there to show. */
export async function explore(word: string | undefined, flags: ExploreFlags): Promise<boolean> {
  const setup = await chooseOne(word, flags)
  const runs = parseNumber('--runs', flags.runs ?? RUNS.default, RUNS)
  const workers = parseNumber('--workers', flags.workers ?? Math.min(WORKERS.default, WORKERS.max), WORKERS)
  const review = reviewFor(setup, flags)
  if (review && !flags.json) print(...tellReviews([review], 'en'))
  const notes = noteSettings(setup)
  const show = prepareShowing(setup, word, flags)
  const progress = new Progress()
  const { signal, release } = interruption()
  const isCode = 'ownCode' in setup.source
  const { json, lines, failing } = await (isCode ? exploreCode : exploreScenario)(word!, setup, flags, {
    runs,
    workers,
    signal,
    stopsAtFirst: flags.first,
    onProgress: ({ phase, runs: done, violated }) =>
      progress.update(`Tried ${done} of ${runs} schedules, and ${violated} broke it: ${phase}`),
  }).finally(() => progress.clear())
  if (flags.json) printJson({ ...json(), config: review && reviewAsJson(review), notes })
  else print(printable(lines().join('\n')))
  if (show && failing) {
    release()
    await show(failing, (await simulate(failing)).data)
  } else if (show) console.error('There is no failure to save or open.')
  return !(isCode && failing)
}
