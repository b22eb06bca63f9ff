import { AssertionError } from 'node:assert'
import { relative, sep } from 'node:path'
import { shellWord } from '../scenario/shell-word.ts'
import { askCommandLine, pathOf, wordsOf } from './command-line.ts'
import type { ExploreOptions, ExploreResult, File, RunOptions, RunResult } from './types.ts'

export * from '../own-code/definition.ts'
export type * from './types.ts'

async function askForJson<Result>(
  command: 'run' | 'explore',
  file: File,
  options: RunOptions | ExploreOptions,
): Promise<Result> {
  const words = [command, '--json', ...wordsOf(command, options), '--', pathOf(file)]
  return JSON.parse(await askCommandLine(words, options.signal)) as Result
}

/** Runs a file once on the model, and gives what `faultline run --json` prints. It rejects only if the file cannot be run. */
export function run(file: File, options: RunOptions = {}): Promise<RunResult> {
  return askForJson('run', file, options)
}

/** Searches for faults that break a file, and gives what `faultline explore --json` prints, whether or not it finds any. */
export function explore(file: File, options: ExploreOptions = {}): Promise<ExploreResult> {
  return askForJson('explore', file, options)
}

async function complaintAbout(result: ExploreResult, signal?: AbortSignal): Promise<string | undefined> {
  const { scenario, runs, violated, unknown, smallest, refused } = result
  const replay = (args: string[]): string => `Replay it: npx faultline run ${args.map(shellWord).join(' ')}`
  if (smallest) {
    const harshest = smallest.needs?.at(-1)
    const needs = harshest ? `If you accept this failure, add '${harshest}' to the option \`without\`.\n` : ''
    const story = await askCommandLine(['run', ...smallest.args], signal)
    return `${violated} of ${runs} schedules of faults broke ${scenario}.\n\n${story}\n${needs}${replay(smallest.args)}`
  }
  if (refused) return `A run was refused: ${refused.message}\n\n${replay(refused.args)}`
  return unknown < runs
    ? undefined
    : `None of the ${runs} schedules could be judged.\n\n${replay([scenario])}`
}

/**
 * Searches as `explore` does, and fails like a test: it rejects with an `AssertionError` that tells the smallest
 * failure and how to replay it. It also fails if a run was refused, or if no schedule could be judged.
 */
export async function check(file: File, options: ExploreOptions = {}): Promise<ExploreResult> {
  const given = pathOf(file)
  const path = given.startsWith(process.cwd() + sep) ? `.${sep}${relative('.', given)}` : given
  // Before `first` is added, so that what is no object is refused.
  wordsOf('explore', options)
  const result = await explore(path, { ...options, first: options.first ?? true })
  const complaint = await complaintAbout(result, options.signal)
  if (complaint) throw new AssertionError({ message: complaint, operator: 'fail', stackStartFn: check })
  return result
}
