import { runOnModel, type ModelOptions } from '../model/run.ts'
import { judge } from '../scenario/judge.ts'
import type { Plan } from '../scenario/plan.ts'
import type { Recording, StageOptions } from '../scenario/runtime/stage.ts'
import type { Metrics, Params, Validation } from '../scenario/scenario.ts'
import { planOf, SEED, type Setup } from '../scenario/setup.ts'
import { Trace } from '../trace/trace.ts'
import type { Names } from './addresses.ts'
import { compare, type Check, type Observation } from './compare.ts'
import { realPops } from './real-pops.ts'
import { realRunIds } from './real-run-ids.ts'

const REPEATS = 3

/** Runs a plan on real processes, or says why it has no run to give. */
export type RealRunner = (
  plan: Plan,
  options: StageOptions & { readonly measuresTime: boolean },
) => Promise<
  | (Recording & {
      readonly status: 'recorded'
      readonly startUnixMs: number
      readonly longDoubleBits: 64 | 113
      readonly names: Names
    })
  | { readonly status: 'refused' | 'spoiled'; readonly reason: string }
>

export interface Outcome {
  readonly verdict: 'holds' | 'violated'
  readonly metrics: Metrics
}

export interface ValidationResult {
  readonly scenario: string
  readonly variant: string
  /** The seed of the runs shown. It is past the one asked for if the model's election split on that one. */
  readonly seed: number
  readonly params: Params
  readonly level: Validation['level']
  readonly model: Outcome
  /** Null if the plan cannot be staged, or if every try was spoiled. */
  readonly real: Outcome | null
  /** Null if the plan cannot be staged. */
  readonly agree: boolean | null
  readonly checks: readonly Check[]
  /** How many tries were spoiled, and what spoiled each. */
  readonly inconclusive: number
  readonly inconclusiveReasons: readonly string[]
  /** Why there is no agreement. */
  readonly reason?: string
}

function observe(setup: Setup, { trace: data, exchanges }: Recording): Observation {
  const trace = new Trace(data)
  return { trace, exchanges, judgement: judge(setup, trace) }
}

function outcomeOf({ judgement: { verdict, metrics } }: Observation): Outcome {
  return { verdict, metrics }
}

/** Runs a setup in both worlds and compares them. Only a try that shows nothing is repeated, never a disagreement. */
export async function validate(
  setup: Setup,
  runOnReal: RealRunner,
  onInconclusive: (reason: string) => void = () => {},
): Promise<ValidationResult> {
  const { scenario, variant, params } = setup
  const { level } = scenario.validation
  const keepsExchanges = level === 'exact'
  const inconclusiveReasons: string[] = []
  let { seed } = setup

  const observeModel = async (asReal?: Pick<ModelOptions, 'startUnixMs' | 'follows'>): Promise<Observation> =>
    observe(setup, await runOnModel(planOf(setup), { seed, keepsExchanges, ...asReal }))
  const spoil = (reason: string): void => {
    inconclusiveReasons.push(reason)
    onInconclusive(reason)
  }
  const result = (
    model: Observation,
    rest: Pick<ValidationResult, 'real' | 'agree' | 'checks' | 'reason'>,
  ): ValidationResult => {
    const tries = { inconclusive: inconclusiveReasons.length, inconclusiveReasons }
    return { scenario: scenario.id, variant, seed, params, level, model: outcomeOf(model), ...rest, ...tries }
  }

  while (inconclusiveReasons.length <= REPEATS) {
    const run = await runOnReal(planOf(setup), {
      seed,
      keepsExchanges,
      measuresTime: level === 'statistical',
    })
    if (run.status !== 'recorded') {
      const { status, reason } = run
      if (status === 'refused')
        return result(await observeModel(), { real: null, agree: null, checks: [], reason })
      spoil(reason)
      continue
    }
    const real = { ...observe(setup, run), names: run.names }
    if (real.judgement.hadSplitElection) {
      spoil('The real Sentinels split their vote.')
      continue
    }
    const follows = {
      pops: realPops(run.exchanges),
      runIds: realRunIds(real.trace),
      longDoubleBits: run.longDoubleBits,
    }
    const model = await observeModel({ startUnixMs: run.startUnixMs, follows })
    if (model.judgement.hadSplitElection) {
      // The same seed would split again, and real Sentinels cannot be made to.
      const next = seed === SEED.max ? SEED.min : seed + 1
      spoil(`The model's Sentinels split their vote on seed ${seed}, so both worlds go on with seed ${next}.`)
      seed = next
      continue
    }
    const checks = compare(scenario.validation, model, real)
    const differing = checks.filter(({ agree }) => !agree).map(({ name }) => name)
    const reason = differing.length > 0 ? `The two runs differ in: ${differing.join('; ')}.` : undefined
    return result(model, { real: outcomeOf(real), agree: differing.length === 0, checks, reason })
  }
  const reason = `All ${inconclusiveReasons.length} tries were inconclusive, so nothing was compared.`
  return result(await observeModel(), { real: null, agree: false, checks: [], reason })
}
