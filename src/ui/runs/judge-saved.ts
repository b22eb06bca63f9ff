import { parseFault } from '../../faults/notation.ts'
import { InputError } from '../../scenario/input-error.ts'
import { judge } from '../../scenario/judge.ts'
import type { Scenario } from '../../scenario/scenario.ts'
import { resolveSetup, type Setup } from '../../scenario/setup.ts'
import { wholeStory } from '../../scenario/story/shared.ts'
import { inEachLanguage } from '../../scenario/text/wording.ts'
import { digestOf } from '../../trace/digest.ts'
import { unpackTrace } from '../../trace/packed.ts'
import { Trace } from '../../trace/trace.ts'
import { accountOf } from '../../saved/account.ts'
import { scenarioOf, setupOf, type Job } from '../../source/job.ts'
import { parseSavedFile } from '../../saved/parse-saved-run.ts'
import { bucketsOf, checkLimit } from '../../saved/run-limits.ts'
import { isReal, type SavedRun } from '../../saved/saved-run.ts'
import type { Change, FileResult, SessionResult } from './protocol.ts'

const MOST_GONE_PARAMS = 20
const MOST_BEATS = 2000

function asRefusal(error: unknown): InputError {
  if (error instanceof InputError) return error
  throw error
}

function refusalOf(error: InputError): Change {
  return { kind: 'refused', values: { cause: inEachLanguage((language) => error.messageIn(language)) } }
}

/**
 * The nearest to a stored job that today's scenario has. Checkers never see the variant, and read a value that is now
 * out of range as well as any other, so this may be judged even where it could not be run.
 */
function nearestSetup(scenario: Scenario, job: Job): { setup: Setup; changes: Change[] } {
  const hasVariant = Object.hasOwn(scenario.variants, job.variant)
  const usual = resolveSetup(scenario, { variant: hasVariant ? job.variant : undefined })
  const changes: Change[] = hasVariant ? [] : [{ kind: 'goneVariant', values: { name: job.variant } }]
  const params = { ...usual.params }
  for (const [name, value] of Object.entries(usual.params)) {
    if (Object.hasOwn(job.params, name)) params[name] = job.params[name]!
    else changes.push({ kind: 'newParam', values: { name, value: String(value) } })
  }
  const gone = Object.keys(job.params).filter((name) => !Object.hasOwn(params, name))
  for (const name of gone.slice(0, MOST_GONE_PARAMS)) changes.push({ kind: 'goneParam', values: { name } })
  const faults = job.faults.flatMap((text) => parseFault(text) ?? [])
  return { setup: { ...usual, seed: job.seed, params, faults, settings: job.settings }, changes }
}

function refuseNaN(_: string, value: unknown): unknown {
  if (Number.isNaN(value)) throw new Error('A figure is not a number')
  return value
}

/** Checkers and texts count on the events that a run of today's scenario has. An older or edited file may lack them. */
function judgeIfAble(setup: Setup, trace: Trace, saved: SavedRun): FileResult['today'] {
  try {
    const judgement = judge(setup, trace)
    JSON.stringify(judgement, refuseNaN)
    setup.scenario.rowStates?.({ trace, params: setup.params })
    return { judgement, account: accountOf(setup, judgement, saved.trace) }
  } catch {
    return undefined
  }
}

type Reading = Pick<FileResult, 'changes' | 'runnable' | 'today'>

async function readToday(saved: SavedRun, trace: Trace): Promise<Reading> {
  const { job } = saved
  const { source } = job
  const scenario = await scenarioOf(source).catch(asRefusal)
  if (scenario instanceof InputError) {
    if (!('scenarioId' in source)) return { changes: [refusalOf(scenario)] }
    return { changes: [{ kind: 'goneScenario', values: { name: source.scenarioId } }] }
  }
  if (scenario.picture.kind === 'load') checkLimit('buckets', bucketsOf(saved.trace))
  const { setup, changes } = nearestSetup(scenario, job)
  const today = judgeIfAble(setup, trace, saved)
  if (setup.variant !== job.variant) {
    const variant = { name: inEachLanguage(() => job.variant), summary: inEachLanguage(() => '') }
    if (today) today.account.variant = saved.account?.variant ?? variant
    return { changes, today }
  }
  const runnable = { ...job, params: setup.params }
  const resolved = await setupOf(runnable).catch(asRefusal)
  if (resolved instanceof InputError) return { changes: [...changes, refusalOf(resolved)], today }
  return { changes, runnable, today }
}

/**
 * A stored run, with what it says of itself and what today's checkers make of it. The model does not run. Only a
 * damaged file throws an `InputError`: no change to the catalogue does.
 */
export async function judgeSaved(json: string): Promise<FileResult | SessionResult> {
  const saved = parseSavedFile(json)
  const trace = unpackTrace(saved.trace)
  const digest = digestOf(trace)
  if ('session' in saved) {
    const recorded = new Trace(trace)
    // A user asked for every fault, so none is a backdrop.
    const faults = recorded.all('fault').map(({ atUs, detail }) => ({ ...detail, atMs: atUs / 1000 }))
    return {
      session: saved.session,
      trace,
      digest,
      story: wholeStory(recorded, [], faults).slice(0, MOST_BEATS),
    }
  }
  return {
    job: saved.job,
    real: isReal(saved) ? saved : undefined,
    trace,
    digest,
    claim: saved.account,
    ...(await readToday(saved, new Trace(trace))),
  }
}
