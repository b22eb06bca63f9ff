import * as v from 'valibot'
import type { CodeAnswers } from '../../explore/own-code/task.ts'
import type { TimedFault } from '../../faults/fault.ts'
import { formatFault, parseFault } from '../../faults/notation.ts'
import type { Place } from '../../own-code/code.ts'
import { OUTLINE_LIMITS, OutlineSchema } from '../../own-code/outline.ts'
import { PROGRAM_FILE } from '../../own-code/portable/imports.ts'
import { checkJsonBulk } from '../../saved/run-limits.ts'
import { InputError } from '../../scenario/input-error.ts'
import { errorsEn } from '../../scenario/text/errors.en.ts'
import { fill } from '../../scenario/text/phrase.ts'
import { inEachLanguage } from '../../scenario/text/wording.ts'
import type { ConsoleNews } from '../panels/console/protocol.ts'
import { SANDBOX_LIMITS } from './limits.ts'
import type { Report } from './protocol.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** Of any answer but a run, which another worker reads. */
const MOST_LETTERS = 4_000_000
const MOST_MESSAGE_LETTERS = 20_000
const MOST_FAULTS = 200

const Amount = v.pipe(v.number(), v.finite(), v.minValue(0))
const text = (mostLetters: number): v.GenericSchema<string> => v.pipe(v.string(), v.maxLength(mostLetters))
const Message = text(MOST_MESSAGE_LETTERS)

export const ReportSchema: v.GenericSchema<Report> = v.variant('kind', [
  v.object({ kind: v.literal('alive'), simulatedMs: v.optional(Amount), isChore: v.optional(v.boolean()) }),
  v.object({ kind: v.picklist(['done', 'failed']), json: v.string() }),
  v.object({ kind: v.literal('stopped'), cause: v.picklist(['too-long', 'too-much-memory']) }),
])

export const ProgramOutlineSchema = v.pipe(
  OutlineSchema,
  v.check(({ path, title, clients, params }) => {
    const names = Object.keys(params)
    return (
      path === PROGRAM_FILE &&
      title.length <= OUTLINE_LIMITS.titleLetters &&
      clients.length <= OUTLINE_LIMITS.clients &&
      new Set(clients).size === clients.length &&
      names.length <= OUTLINE_LIMITS.params &&
      [...clients, ...names].every(({ length }) => length <= OUTLINE_LIMITS.nameLetters)
    )
  }),
)

/** A fault is sound if a user could have typed it. */
const FaultSchema = v.pipe(
  v.unknown(),
  v.transform((fault) => parseFault(formatFault(fault as TimedFault))),
  v.custom<TimedFault>((fault) => fault !== undefined),
)

export const TASK_SCHEMAS: { [Kind in keyof CodeAnswers]: v.GenericSchema<unknown, CodeAnswers[Kind]> } = {
  probe: v.object({
    verdict: v.picklist(['holds', 'violated', 'unknown']),
    failure: v.optional(v.string()),
    refusal: v.optional(Message),
    phases: v.array(
      v.object({
        shape: v.string(),
        client: v.optional(v.string()),
        server: v.optional(v.string()),
        isRecovery: v.boolean(),
        isReply: v.optional(v.boolean()),
        timesMs: v.pipe(v.array(v.pipe(v.number(), v.finite())), v.nonEmpty()),
      }),
    ),
    timersMs: v.array(v.pipe(v.number(), v.finite())),
    endMs: Amount,
  }),
  shrink: v.object({
    faults: v.pipe(v.array(FaultSchema), v.maxLength(MOST_FAULTS)),
    hasMargin: v.boolean(),
    runs: Amount,
  }),
}

export const ConsoleAnswerSchema: v.GenericSchema<unknown, ConsoleNews> = v.object({
  kind: v.literal('answer'),
  printed: v.object({
    text: v.string(),
    isCut: v.boolean(),
    ending: v.optional(v.picklist(['down', 'paused', 'blocked', 'subscribed', 'closed', 'replication'])),
    prompt: v.object({ db: Amount, isInTransaction: v.boolean() }),
    note: v.object({ en: Message, zh: Message }),
  }),
})

const FailureSchema = v.union([
  v.object({
    key: v.picklist(Object.keys(errorsEn) as InputError['key'][]),
    values: v.record(
      v.string(),
      v.union([Message, v.number(), v.null(), v.object({ en: Message, zh: Message })]),
    ),
    line: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(1))),
  }),
  v.object({ message: Message }),
])

/** Why a program cannot be run, or was stopped. */
export class ProgramError extends InputError {
  readonly place: Place

  constructor(key: InputError['key'], values: InputError['values'], line?: number) {
    super(key, values)
    this.place = { file: PROGRAM_FILE, line }
  }
}

export function stopped(why: keyof typeof en): ProgramError {
  const values = { turnSeconds: SANDBOX_LIMITS.turnMs / 1000, megabytes: SANDBOX_LIMITS.megabytes }
  const cause = inEachLanguage((language) => fill({ en, zh }[language][why], values))
  return new ProgramError('bad-code', { place: PROGRAM_FILE, cause })
}

/** Throws a `ProgramError`. */
export function readAnswer<Output>(schema: v.GenericSchema<unknown, Output>, json: string): Output {
  if (json.length > MOST_LETTERS) throw stopped('bad-answer')
  try {
    checkJsonBulk(json)
    return v.parse(schema, JSON.parse(json), { abortEarly: true })
  } catch {
    throw stopped('bad-answer')
  }
}

export function readFailure(json: string): ProgramError {
  try {
    const failure = readAnswer(FailureSchema, json)
    if ('message' in failure)
      return new ProgramError('bad-code', { place: PROGRAM_FILE, cause: failure.message })
    const error = new ProgramError(failure.key, failure.values, failure.line)
    // A text throws for want of a value, which must not wait until the page draws it.
    inEachLanguage((language) => error.messageIn(language))
    return error
  } catch {
    return stopped('bad-answer')
  }
}
