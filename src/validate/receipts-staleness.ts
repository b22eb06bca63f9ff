import { runOnModel } from '../model/run.ts'
import { murmur3 } from '../random/murmur3.ts'
import { lanesOf } from '../scenario/plan.ts'
import { headOf } from '../scenario/script/script.ts'
import { planOf, type Setup } from '../scenario/setup.ts'
import { firstOfEachShape } from './command-shapes.ts'
import { jobOf } from './job.ts'
import { realRunOf, type SavedRun } from './saved-run.ts'
import { compareWithModel, type Compared } from './validate.ts'

type Parts = Readonly<Record<string, string>>

function fingerprint(text: string): string {
  return (murmur3(text, 1) >>> 0).toString(16)
}

/** A trace has only the start of a long command, so the sources come from a run that keeps them whole. */
async function luaOf(setup: Setup): Promise<string[]> {
  const plan = planOf(setup)
  if (!plan.usesLua || plan.directed) return []
  const { exchanges } = await runOnModel(plan, { seed: setup.seed, keepsExchanges: true })
  const sources = exchanges.flatMap(({ command }) => {
    if (headOf(command) === 'eval') return command.slice(1, 2)
    return headOf(command, 2) === 'script load' ? command.slice(2, 3) : []
  })
  return [...new Set(sources)].map(fingerprint).sort()
}

function asParts(values: Readonly<Record<string, unknown>>): Parts {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, JSON.stringify(value ?? null)]),
  )
}

/** All that is staged, but for the clients' programs, which are code. */
async function stagingOf(setup: Setup): Promise<Parts> {
  const plan = planOf(setup)
  const { topology, faults = [], database, lastClient, awaitsLog, limitMs, directed } = plan
  return asParts({
    lanes: lanesOf(plan).map(({ name }) => name),
    servers: topology,
    faults,
    database,
    ending: { lastClient, awaitsLog, limitMs },
    script: directed && fingerprint(JSON.stringify(directed.script)),
    Lua: await luaOf(setup),
  })
}

function changes(recorded: Parts, today: Parts): string[] {
  return [...new Set([...Object.keys(recorded), ...Object.keys(today)])]
    .filter((name) => recorded[name] !== today[name])
    .map(
      (name) => `${name}: ${recorded[name] ?? 'absent'} when recorded, and ${today[name] ?? 'absent'} today`,
    )
}

/** Where the two worlds' clients sent different things: a lasting name for each difference, and its description. */
function differencesIn({ model, real }: Compared): Map<string, string> {
  const ofModel = firstOfEachShape(model.trace)
  const ofReal = firstOfEachShape(real.trace)
  const differences = new Map<string, string>()
  for (const [shape, { lane, text }] of ofReal) {
    const today = ofModel.get(shape)?.text
    if (today === undefined) differences.set(`real ${shape}`, `${lane} no longer sends ${text}`)
    else if (today !== text)
      differences.set(`numbers ${shape}`, `${lane} sent ${text}, and today sends ${today}`)
  }
  for (const [shape, { lane, text }] of ofModel) {
    if (!ofReal.has(shape)) differences.set(`model ${shape}`, `${lane} never sent ${text}, and does today`)
  }
  return differences
}

/** Makes a receipt of a run that has just been recorded, by noting what it was a run of. */
export async function asReceipt(setup: Setup, saved: SavedRun): Promise<SavedRun> {
  const recorded = { ...setup, seed: saved.job.seed }
  const unshared = [...differencesIn(await compareWithModel(recorded, realRunOf(saved))).keys()]
  return { ...saved, basis: { staging: await stagingOf(recorded), unshared } }
}

function choicesOf({ params, seed: _, ...choices }: SavedRun['job']): Parts {
  return asParts({
    ...choices,
    ...Object.fromEntries(Object.entries(params).map(([name, value]) => [`parameter ${name}`, value])),
  })
}

/** Why a receipt no longer vouches for this setup. There is no reason if it still does. */
export async function staleReasons(setup: Setup, receipt: SavedRun): Promise<string[]> {
  const { job, basis, real } = receipt
  if (!basis) return ['it does not say what was staged']
  const recorded = { ...setup, seed: job.seed }
  const changed = [
    ...changes(choicesOf(job), choicesOf(jobOf(setup))),
    ...changes(basis.staging, await stagingOf(recorded)),
  ]
  // Today's checkers may make no sense of a run of something else.
  if (changed.length > 0) return changed

  const run = realRunOf(receipt)
  let { seed } = setup
  while (
    seed < job.seed &&
    (await compareWithModel({ ...setup, seed }, run)).model.judgement.hadSplitElection
  )
    seed++
  if (seed !== job.seed) return [`seed: ${job.seed} when recorded, and ${seed} today`]

  const compared = await compareWithModel(recorded, run)
  const { trace } = compared.model
  const sendsCommands = trace.ids('command').length + trace.ids('lookup').length > 0
  return [
    ...compared.checks
      .filter(({ agree }) => !agree)
      .map((check) => `${check.name}: ${check.real} on real Redis, and ${check.model} in the model`),
    ...[...differencesIn(compared)]
      .filter(([name]) => !basis.unshared.includes(name))
      .map(([, told]) => told),
    ...(sendsCommands === real.commands > 0
      ? []
      : [`it counts ${real.commands} commands, and the model sends ${sendsCommands ? 'some' : 'none'}`]),
  ]
}
