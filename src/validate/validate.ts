import { runOnModel, type ModelOptions } from '../model/run.ts'
import { cuesOf, type Cues, type Staged } from '../own-code/cues.ts'
import { judge, type Verdict } from '../scenario/judge.ts'
import { narrate } from '../scenario/narrate.ts'
import type { Plan } from '../scenario/plan.ts'
import type { Recording, StageOptions } from '../scenario/runtime/stage.ts'
import type { Metrics, Params, Validation } from '../scenario/scenario.ts'
import { scriptScenario } from '../scenario/script/scenario.ts'
import { planOf, SEED, type Setup } from '../scenario/setup.ts'
import { cause } from '../scenario/text/cause.ts'
import type { Wording } from '../scenario/text/wording.ts'
import { UPTIME, type LongDoubleBits } from '../scenario/world.ts'
import { Trace } from '../trace/trace.ts'
import type { Names } from './compare/addresses.ts'
import { chanceOf, type Chance } from './chance.ts'
import { compareFailover } from './compare/compare-failover.ts'
import { compare, exemptionsOf, type Check, type Observation } from './compare/compare.ts'
import { probe } from './compare/probes.ts'
import { realPops, realRunIds } from './real-choices.ts'
import { modelRefusalIn, tellStaging } from './validate-own-code.ts'

const REPEATS = 3

/** What a real run leaves behind: enough to judge it, and to run the model under the same conditions. */
export interface RealRun extends Recording {
  readonly startUnixMs: number
  /** How many commands the clients sent. */
  readonly commands: number
  readonly longDoubleBits: LongDoubleBits
  readonly names: Names
}

/** Runs a plan on real processes, or says why it has no run to give. */
export type RealRunner = (
  plan: Plan,
  options: StageOptions & { readonly measuresTime: boolean; readonly cues?: Cues },
) => Promise<
  | (RealRun & { readonly status: 'recorded'; readonly staged?: readonly Staged[] })
  | { readonly status: 'refused' | 'spoiled'; readonly reason: Wording }
>

export interface RunSummary {
  readonly verdict: Verdict
  /** Why the verdict is `unknown`. */
  readonly reason?: string
  readonly metrics: Metrics
}

export interface ValidationResult {
  readonly scenario: string
  readonly variant: string
  /** The seed of the runs shown. It is past the one asked for if the model's election split on that one. */
  readonly seed: number
  readonly params: Params
  readonly level: Validation['level']
  readonly model: RunSummary
  /** Null if the plan cannot be staged, or if every try was spoiled. */
  readonly real: RunSummary | null
  /** Null if the plan cannot be staged. */
  readonly agree: boolean | null
  readonly checks: readonly Check[]
  /** Present if chance decided that the runs differ. That is no agreement. */
  readonly chance?: Chance
  /** For a user's own code: how the real run was made to meet each fault as the model's did. */
  readonly staging?: readonly string[]
  /** The metrics that are not compared, each with its reason. */
  readonly exempt: Readonly<Record<string, string>>
  /** How many tries were spoiled, and what spoiled each. */
  readonly inconclusive: number
  readonly inconclusiveReasons: readonly string[]
  /** Why there is no agreement. */
  readonly reason?: string
}

export interface Compared {
  readonly model: Observation
  readonly real: Observation
  readonly checks: readonly Check[]
  readonly chance?: Chance
}

export interface ValidateEvents {
  readonly onInconclusive?: (reason: Wording) => void
  readonly onRefused?: (reason: Wording) => void
  /** For a user's own code: how long the model's run lasts, and whether it waits out its limit. */
  readonly onRehearsed?: (lastsMs: number, isStuck: boolean) => void
  /** Hears of the real run that the result is about. */
  readonly onCompared?: (run: RealRun) => void
}

function observe(setup: Setup, { trace: data, exchanges }: Recording): Observation {
  const trace = new Trace(data)
  return { trace, exchanges, judgement: judge(setup, trace) }
}

function summaryOf(setup: Setup, { judgement }: Observation): RunSummary {
  const { verdict, reason, metrics } = judgement
  return { verdict, reason: reason && narrate(setup, judgement, 'en').say(reason), metrics }
}

async function observeModel(setup: Setup, options?: Omit<ModelOptions, 'seed'>): Promise<Observation> {
  const keepsExchanges = setup.scenario.validation.level === 'exact'
  return observe(setup, await runOnModel(planOf(setup), { seed: setup.seed, keepsExchanges, ...options }))
}

/** The model, started when the real run was, and making its choices. A script's open replies are probed. */
async function observeModelAs(
  setup: Setup,
  run: RealRun,
  options?: Omit<ModelOptions, 'seed'>,
): Promise<Observation> {
  // A user's own code goes the other way: the real run follows the model's, which is the one that `run` shows.
  if (planOf(setup).processes) return observeModel(setup, options)
  // A run uses the choices up.
  const asReal = (): Omit<ModelOptions, 'seed'> => {
    const { exchanges, trace, startUnixMs, longDoubleBits } = run
    const real = new Trace(trace)
    const uptimesMs = new Map(real.facts(UPTIME).map(({ lane, detail }) => [lane, detail.ms]))
    const follows = { pops: realPops(exchanges), runIds: realRunIds(real), uptimesMs, longDoubleBits }
    return { startUnixMs, follows, ...options }
  }
  const model = await observeModel(setup, asReal())
  const { script } = planOf(setup)
  if (!script) return model
  const probed = await probe(model.exchanges, async (replace) => {
    const steps = script.steps.map((step) =>
      step.kind === 'command' ? { ...step, command: replace(step.command) } : step,
    )
    return (await observeModel({ ...setup, scenario: scriptScenario({ ...script, steps }) }, asReal()))
      .exchanges
  })
  return { ...model, probed }
}

/** Runs today's model as a real run was run, live or recorded, and compares the two. */
export async function compareWithModel(
  setup: Setup,
  run: RealRun,
  options?: { readonly keepsExchanges: true },
): Promise<Compared> {
  const real = { ...observe(setup, run), names: run.names }
  const model = await observeModelAs(setup, run, options)
  const { topology } = planOf(setup)
  // A user's faults, in a script or added to a scenario, can hold a failover up for any time.
  const timesFailover = setup.scenario.validation.level !== 'exact' && setup.faults.length === 0
  const checksOf = (one: Observation, other: Observation): Check[] => [
    ...compare(setup, one, other),
    ...(timesFailover ? compareFailover(topology, one.trace, other.trace) : []),
  ]
  const checks = checksOf(model, real)
  if (checks.every(({ agree }) => agree)) return { model, real, checks }
  const rerun = (serverSeed: number): Promise<Observation> => observeModelAs(setup, run, { serverSeed })
  return { model, real, checks, chance: await chanceOf(setup, { model, real, rerun, checksOf }) }
}

function reasonOf({ checks, chance }: Pick<Compared, 'checks' | 'chance'>): string | undefined {
  const differing = checks.filter(({ agree }) => !agree).map(({ name }) => name)
  if (differing.length === 0) return undefined
  const reason = `The two runs differ in: ${differing.join('; ')}.`
  if (!chance) return reason
  return `${reason} Chance decided: the model ends as the real run did on ${chance.likeReal} of ${chance.runs} seeds.`
}

/** Runs a setup in both worlds and compares them. Only a try that shows nothing is repeated, never a disagreement. */
export async function validate(
  setup: Setup,
  runOnReal: RealRunner,
  { onInconclusive, onRefused, onRehearsed, onCompared }: ValidateEvents = {},
): Promise<ValidationResult> {
  const { scenario, variant, params } = setup
  const { level } = scenario.validation
  const keepsExchanges = level === 'exact'
  const inconclusiveReasons: string[] = []
  const exempt = Object.fromEntries(Object.entries(exemptionsOf(setup)).map(([name, { en }]) => [name, en]))
  let { seed } = setup

  const spoil = (reason: Wording): void => {
    inconclusiveReasons.push(reason.en)
    onInconclusive?.(reason)
  }
  const result = (
    model: Observation,
    rest: Pick<ValidationResult, 'real' | 'agree' | 'checks' | 'chance' | 'reason' | 'staging'>,
  ): ValidationResult => {
    const tries = { inconclusive: inconclusiveReasons.length, inconclusiveReasons }
    return {
      scenario: scenario.id,
      variant,
      seed,
      params,
      level,
      model: summaryOf(setup, model),
      ...rest,
      exempt,
      ...tries,
    }
  }

  while (inconclusiveReasons.length <= REPEATS) {
    const plan = planOf(setup)
    const rehearsal = plan.processes && (await observeModel({ ...setup, seed }))
    const cues = rehearsal && cuesOf(plan, rehearsal.trace)
    const refusal = rehearsal && modelRefusalIn(rehearsal.trace)
    if (rehearsal && !refusal && inconclusiveReasons.length === 0)
      onRehearsed?.(rehearsal.trace.data.endUs / 1000, !rehearsal.judgement.madeProgress)
    const run = refusal
      ? ({ status: 'refused', reason: refusal } as const)
      : await runOnReal(plan, { seed, keepsExchanges, measuresTime: level === 'statistical', cues })
    if (run.status !== 'recorded') {
      const { status, reason } = run
      if (status === 'refused') {
        onRefused?.(reason)
        const model = await observeModel({ ...setup, seed })
        return result(model, { real: null, agree: null, checks: [], reason: reason.en })
      }
      spoil(reason)
      continue
    }
    const { model, real, checks, chance } = await compareWithModel({ ...setup, seed }, run)
    if (real.judgement.hadSplitElection) {
      spoil(cause('real-split-vote'))
      continue
    }
    if (model.judgement.hadSplitElection) {
      // The same seed would split again, and real Sentinels cannot be made to.
      const next = seed === SEED.max ? SEED.min : seed + 1
      spoil(cause('model-split-vote', { seed: String(seed), next: String(next) }))
      seed = next
      continue
    }
    onCompared?.(run)
    const reason = reasonOf({ checks, chance })
    const reported = checks.map(({ gap: _gap, place: _place, ...check }) => check)
    const staging = cues && tellStaging(plan, cues, run.staged ?? [])
    return result(model, {
      real: summaryOf(setup, real),
      agree: !reason,
      checks: reported,
      chance,
      reason,
      staging,
    })
  }
  const reason = `All ${inconclusiveReasons.length} tries were inconclusive, so nothing was compared.`
  return result(await observeModel({ ...setup, seed }), { real: null, agree: false, checks: [], reason })
}
