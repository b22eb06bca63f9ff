import type { Place } from '../../../../own-code/code.ts'
import { FAILED, OVERDUE } from '../../../../own-code/facts.ts'
import { InputError } from '../../../../scenario/input-error.ts'
import { fill, type Language, type Values } from '../../../../scenario/text/phrase.ts'
import type { RunView } from '../../../run-view.ts'
import type { en } from './text.en.ts'

/** Something that is wrong with the text or went wrong in its run. */
export interface Trouble {
  readonly line?: number
  /** What stands under that line. */
  readonly message: string
  /** The sentence under the editor, and what fills it. */
  readonly kind: keyof typeof en.troubles
  readonly values: Values
}

/** Why a text did not load, or could not be run. */
export function troubleOf(error: unknown, language: Language): Trouble {
  const whole = error instanceof InputError ? error.messageIn(language) : String(error)
  const message = whole.replace(/^program\.ts(:\d+)?[:：] ?/, '')
  const line = (error as { place?: Place } | null)?.place?.line
  return line === undefined
    ? { message, kind: 'refused', values: { message } }
    : { line, message, kind: 'refusedAt', values: { line: String(line), message } }
}

/** The assertions and errors that ended a process, and the lines at which one was stuck. */
export function troublesIn(run: RunView | undefined, words: typeof en): Trouble[] {
  if (!run || run.judgement.violations.length === 0) return []
  const failed = run.trace.facts(FAILED).map(({ lane, detail }) => ({
    kind: 'failed' as const,
    client: lane,
    line: detail.line,
    message: fill(words.failure, { client: lane, message: detail.message }),
  }))
  const overdue = run.trace.facts(OVERDUE).map(({ lane, detail }) => ({
    kind: 'overdue' as const,
    client: lane,
    line: detail.line,
    message: fill(words.overdue, { client: lane }),
  }))
  return [...failed, ...overdue].flatMap(({ client, line, ...rest }) =>
    line === undefined ? [] : { ...rest, line, values: { client, line: String(line) } },
  )
}
