import * as v from 'valibot'
import { ReplyParser } from '../resp/codec.ts'
import { isArray } from '../resp/reply.ts'
import { InputError } from '../scenario/input-error.ts'
import { DETAIL_SCHEMAS } from '../trace/details.ts'
import type { DetailKind } from '../trace/events.ts'
import { isEncodedGist } from '../trace/gist.ts'
import { PackedTraceSchema, type PackedTrace } from '../trace/packed.ts'
import { isAccountOf } from './account.ts'
import { migrateTrace } from './migrate.ts'
import { checkAmounts, checkJsonBulk } from './run-limits.ts'
import { isReal, SavedRunSchema, type SavedRealRun, type SavedRun } from './saved-run.ts'
import { SavedSessionSchema, type SavedSession } from './saved-session.ts'

const { format, version } = SavedRunSchema.entries
const HeadSchema = v.object({ format, version: v.optional(v.unknown()), session: v.optional(v.unknown()) })

/** Undefined if it is not JSON. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

function isSound(kind: DetailKind, text: string): boolean {
  checkJsonBulk(text)
  return v.is(DETAIL_SCHEMAS[kind], parseJson(text))
}

function checkEvents({ kinds, events, endUs }: PackedTrace, hasGists: boolean): void {
  let atUs = 0
  events.text.forEach((text, id) => {
    const kind = kinds[events.kind[id]!]!
    atUs += events.sincePreviousUs[id]!
    if (atUs + events.lastsUs[id]! > endUs) throw new InputError('run-late-event', { event: String(id) })
    if (kind in DETAIL_SCHEMAS ? !isSound(kind as DetailKind, text) : hasGists && !isEncodedGist(text))
      throw new InputError('run-bad-details', { event: String(id), kind })
  })
}

function isExchange(bytes: string): boolean {
  try {
    const [command = null, ...replies] = new ReplyParser().push(bytes)
    return replies.length === 1 && isArray(command) && command.every((word) => typeof word === 'string')
  } catch {
    return false
  }
}

function fieldsOf<Output>(schema: v.GenericSchema<unknown, Output>, json: unknown): Output {
  const parsed = v.safeParse(schema, json, { abortEarly: true })
  if (!parsed.success) throw new InputError('run-bad-field', { field: v.getDotPath(parsed.issues[0]) ?? '' })
  return parsed.output
}

/** Reads the JSON of a saved run or session. Throws an `InputError` that names what is wrong with it. */
export function parseSavedFile(text: string): SavedRun | SavedSession {
  checkJsonBulk(text)
  const json = parseJson(text)
  if (json === undefined) throw new InputError('run-not-json', {})
  if (!v.is(HeadSchema, json)) throw new InputError('run-other-format', {})
  if (typeof json.version === 'number' && json.version > version.literal)
    throw new InputError('run-newer', { version: String(json.version), known: String(version.literal) })
  const isFirstVersion = json.version === 1
  const saved =
    json.session === undefined
      ? fieldsOf(SavedRunSchema, isFirstVersion ? { ...json, version: version.literal } : json)
      : fieldsOf(SavedSessionSchema, json)
  checkAmounts(saved)
  checkEvents(saved.trace, !isFirstVersion)
  if ('session' in saved) return saved
  if (saved.account && !isAccountOf(saved.trace, saved.account))
    throw new InputError('run-bad-field', { field: 'account' })
  const broken = (saved.real?.exchanges ?? []).findIndex(([, bytes]) => !isExchange(bytes))
  if (broken >= 0) throw new InputError('run-bad-field', { field: `real.exchanges.${broken}` })
  return isFirstVersion ? { ...saved, trace: migrateTrace(saved.trace) } : saved
}

/** Reads the JSON of a trace alone, as strictly as a saved run's. Throws an `InputError`. */
export function parseTrace(text: string): PackedTrace {
  checkJsonBulk(text)
  const trace = fieldsOf(PackedTraceSchema, parseJson(text))
  checkAmounts({ trace })
  checkEvents(trace, true)
  return trace
}

export function parseSavedRun(text: string): SavedRun {
  const saved = parseSavedFile(text)
  if ('session' in saved) throw new InputError('run-bad-field', { field: 'job' })
  return saved
}

export function parseSavedRealRun(text: string): SavedRealRun {
  const saved = parseSavedRun(text)
  if (isReal(saved)) return saved
  throw new InputError('run-bad-field', { field: 'real' })
}
