import { murmur3 } from '../random/murmur3.ts'
import { lanesOf } from '../scenario/plan.ts'
import { headOf } from '../scenario/script/script.ts'
import { planOf, type Setup } from '../scenario/setup.ts'
import { firstOfEachShape } from './command-shapes.ts'
import { jobOf, type Job } from '../source/job.ts'
import { realRunOf, type SavedRealRun } from './saved-run.ts'
import { compareWithModel, type Compared, type RealRun } from '../validate/validate.ts'

type Parts = Readonly<Record<string, string>>

function fingerprint(text: string): string {
  return (murmur3(text, 1) >>> 0).toString(16)
}

/** A trace has only the start of a long command, so the Lua that the model's clients ran comes from its exchanges. */
function luaOf({ model }: Compared): string[] {
  const sources = model.exchanges.flatMap(({ command }) => {
    if (headOf(command) === 'eval') return command.slice(1, 2)
    return headOf(command, 2) === 'script load' ? command.slice(2, 3) : []
  })
  return [...new Set(sources)].map(fingerprint).sort()
}

function compareKeepingLua(setup: Setup, run: RealRun): Promise<Compared> {
  return compareWithModel(setup, run, { keepsExchanges: true })
}

function asParts(values: Readonly<Record<string, unknown>>): Parts {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, JSON.stringify(value ?? null)]),
  )
}

/** All that is staged, but for the clients' programs where they are code and not a text. */
function stagingOf(setup: Setup): Parts {
  const plan = planOf(setup)
  const { topology, faults = [], database, observer, limitMs, script } = plan
  const { program } = setup.scenario.variants[setup.variant]!
  return asParts({
    lanes: lanesOf(plan).map(({ name }) => name),
    servers: topology,
    faults,
    database,
    ending: { observer, limitMs },
    ...(program && { program: fingerprint(JSON.stringify(program.files)) }),
    // Lines that are skipped take no part in the run.
    script: script && fingerprint(JSON.stringify({ ...script, skipped: undefined })),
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
export async function asReceipt(setup: Setup, saved: SavedRealRun): Promise<SavedRealRun> {
  const compared = await compareKeepingLua({ ...setup, seed: saved.job.seed }, realRunOf(saved))
  const unshared = [...differencesIn(compared).keys()]
  return { ...saved, basis: { staging: stagingOf(setup), lua: luaOf(compared), unshared } }
}

function choicesOf({ source, variant, params, faults, settings }: Job): Parts {
  const named = Object.entries(params).map(([name, value]) => [`parameter ${name}`, value] as const)
  return asParts({
    source,
    variant,
    'added faults': faults,
    ...(settings && { settings }),
    ...Object.fromEntries(named),
  })
}

/** The seed that validation would end on, looking no further than `lastSeed`. */
async function seedPastSplits(setup: Setup, run: RealRun, lastSeed: number): Promise<number> {
  let { seed } = setup
  for (; seed < lastSeed; seed++) {
    const { model } = await compareWithModel({ ...setup, seed }, run)
    if (!model.judgement.hadSplitElection) break
  }
  return seed
}

/** Why a receipt no longer vouches for this setup. There is no reason if it still does. */
export async function staleReasons(setup: Setup, receipt: SavedRealRun): Promise<string[]> {
  const { job, basis, real } = receipt
  if (!basis) return ['it does not say what was staged']
  const changed = changes(
    { ...choicesOf(job), ...basis.staging },
    { ...choicesOf(jobOf(setup)), ...stagingOf(setup) },
  )
  // Today's checkers may make no sense of a run of something else.
  if (changed.length > 0) return changed

  const run = realRunOf(receipt)
  const seed = await seedPastSplits(setup, run, job.seed)
  if (seed !== job.seed) return [`seed: ${job.seed} when recorded, and ${seed} today`]

  const compared = await compareKeepingLua({ ...setup, seed }, run)
  const reasons = compared.checks
    .filter(({ agree }) => !agree)
    .map((check) => `${check.name}: ${check.real} on real Redis, and ${check.model} in the model`)
  for (const [name, told] of differencesIn(compared)) if (!basis.unshared.includes(name)) reasons.push(told)
  if (luaOf(compared).join() !== basis.lua.join()) reasons.push('the clients run other Lua today')
  const { trace } = compared.model
  const modelSends = trace.ids('command').length + trace.ids('lookup').length > 0
  if (modelSends !== (real.commands !== 0))
    reasons.push(`it counts ${real.commands} commands, and the model sends ${modelSends ? 'some' : 'none'}`)
  return reasons
}
