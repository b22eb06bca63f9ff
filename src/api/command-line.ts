import { spawn } from 'node:child_process'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { inspect } from 'node:util'
import type { ExploreOptions, File, RunOptions } from './types.ts'

// From dist/package/api, where this file is CommonJS.
const COMMAND = join(__dirname, '../../../bin/faultline.js')

interface Form {
  readonly takes: string
  /** Undefined for a value of another type. The command line checks the rest. */
  readonly wordsOf: (value: unknown) => string[] | undefined
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  Object.prototype.toString.call(value) === '[object Object]'

const single = (flag: string, type: 'number' | 'string'): Form => ({
  takes: `a ${type}`,
  wordsOf: (value) => (typeof value === type ? [`${flag}=${String(value)}`] : undefined),
})

const texts = (flag: string): Form => ({
  takes: 'an array of strings',
  wordsOf(value) {
    const all = [value].flat()
    return all.every((each) => typeof each === 'string') ? all.map((each) => `${flag}=${each}`) : undefined
  },
})

const RUN_FORMS: Record<keyof RunOptions, Form> = {
  seed: single('--seed', 'number'),
  params: {
    takes: 'an object of numbers',
    wordsOf: (value) =>
      isRecord(value) && Object.values(value).every((each) => typeof each === 'number')
        ? Object.entries(value).map((pair) => `--set=${pair.join('=')}`)
        : undefined,
  },
  faults: texts('--fault'),
  config: texts('--config'),
  settings: texts('--setting'),
  variant: single('--variant', 'string'),
  signal: { takes: 'an AbortSignal', wordsOf: (value) => ('aborted' in Object(value) ? [] : undefined) },
}

const EXPLORE_FORMS: Record<keyof ExploreOptions, Form> = {
  ...RUN_FORMS,
  runs: single('--runs', 'number'),
  without: texts('--without'),
  with: texts('--with'),
  first: {
    takes: 'true or false',
    wordsOf: (value) => (typeof value === 'boolean' ? ['--first'].filter(() => value) : undefined),
  },
  workers: single('--workers', 'number'),
}

/** The command line's options that say the same. Throws a `TypeError`. */
export function wordsOf(command: 'run' | 'explore', options: unknown): string[] {
  if (!isRecord(options)) throw new TypeError(`The options must be an object, not ${inspect(options)}.`)
  const forms = new Map(Object.entries(command === 'run' ? RUN_FORMS : EXPLORE_FORMS))
  return Object.entries(options).flatMap(([name, value]) => {
    const form = forms.get(name)
    if (!form)
      throw new TypeError(
        `${command} has no option "${name}". The options are: ${[...forms.keys()].join(', ')}.`,
      )
    const words = value === undefined ? [] : form.wordsOf(value)
    if (!words) throw new TypeError(`The option "${name}" takes ${form.takes}, not ${inspect(value)}.`)
    return words
  })
}

/** Throws a `TypeError`. A test runner's sandbox may have a `URL` class of its own, so any `href` will do. */
export function pathOf(file: File): string {
  if (typeof file === 'string' && file !== '') return file.startsWith('file:') ? fileURLToPath(file) : file
  const { href } = Object(file) as { href?: unknown }
  if (typeof href === 'string' && href.startsWith('file:')) return fileURLToPath(href)
  throw new TypeError(
    `Give the path or the file: URL of a file that exports a scenario, not ${inspect(href ?? file, { depth: 0 })}.`,
  )
}

/** Gives what the command prints. It has a process of its own, so the caller's globals, mocks and timers do not matter. */
export function askCommandLine(words: readonly string[], signal?: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    // The channel carries nothing. Its end tells the command that the caller is gone.
    const child = spawn(process.execPath, [COMMAND, ...words], {
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      signal,
      killSignal: 'SIGKILL',
    })
    const printed = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr'] as const)
      child[name]!.setEncoding('utf8').on('data', (text: string) => (printed[name] += text))
    child.on('error', reject).on('close', (code, endedBy) => {
      const { stdout, stderr } = printed
      // Exit code 1 is also a verdict.
      if (code === 0 || (code === 1 && stdout !== '')) return resolve(stdout)
      const [, refusal] = /^faultline: ([^]*)/m.exec(stderr) ?? []
      reject(
        new Error((refusal ?? `Faultline ended with ${endedBy ?? `exit code ${code}`}.\n${stderr}`).trim()),
      )
    })
  })
}
