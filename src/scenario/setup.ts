import { allInAtMs, byTime, type TimedFault } from '../faults/fault.ts'
import { FAULT_FORMS, formatFault, MAX_FAULT_MS, parseFault } from '../faults/notation.ts'
import { InputError, type Label } from './input-error.ts'
import { faultStateOf, type Plan } from './plan.ts'
import type { Params, ParamSpec, Scenario, Source } from './scenario.ts'
import { inEachLanguage } from './text/wording.ts'
import { paramsFrom, withSettings } from './user-settings.ts'

export const SEED: ParamSpec = { default: 1, min: 0, max: Number.MAX_SAFE_INTEGER, unit: 'count' }
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i
/** Commas count only between thousands: `1,5` may be meant as one and a half. */
const GROUPED = /^[+-]?[1-9]\d{0,2}(,\d{3})+$/
const SEED_LABEL: Label = { id: 'seed', en: 'seed', zh: '随机种子' }

/** What a user chose, as typed on the command line or in an address. Whatever is absent takes its default. */
export interface Choices {
  readonly variant?: string
  readonly seed?: string | number
  readonly params?: Readonly<Record<string, string | number>>
  readonly faults?: readonly (string | TimedFault)[]
  readonly settings?: readonly string[]
}

/** Everything that a run is a function of. */
export interface Setup {
  readonly source: Source
  readonly scenario: Scenario
  readonly variant: string
  readonly seed: number
  readonly params: Params
  /** Those that the user added to the scenario's own, in order of time. */
  readonly faults: readonly TimedFault[]
  /** The lines of the user's redis.conf and sentinel.conf that the model follows, if there are any. */
  readonly settings?: readonly string[]
}

/** Only a `ratio` may be written as a percentage. A `decimal` is any other number with a fraction. */
type Range = Omit<ParamSpec, 'unit'> & { readonly unit: ParamSpec['unit'] | 'decimal' }

/** A share in hundredths, without the noise of binary fractions. */
export function percentOf(share: number): number {
  return Number((share * 100).toPrecision(15))
}

function readNumber(text: string, unit: Range['unit']): number {
  if (unit === 'ratio' && text.endsWith('%'))
    return Number((readNumber(text.slice(0, -1).trimEnd(), 'decimal') / 100).toPrecision(15))
  if (unit === 'ratio' || unit === 'decimal') return DECIMAL.test(text) ? Number(text) : NaN
  const value = readNumber(GROUPED.test(text) ? text.replaceAll(',', '') : text, 'decimal')
  return unit === 'any' || Number.isInteger(value) ? value : NaN
}

export function parseNumber(name: string | Label, typed: string | number, { min, max, unit }: Range): number {
  const text = String(typed).trim()
  // A Chinese keyboard types full-width digits and signs.
  const value = readNumber(
    text.replace(/[！-～]/g, (letter) => letter.normalize('NFKC')),
    unit,
  )
  if (unit === 'any' ? Number.isFinite(value) : value >= min && value <= max) return value + 0
  if (unit === 'any') throw new InputError('not-a-number', { name, value: text })
  const key = unit === 'ratio' ? 'bad-share' : unit === 'decimal' ? 'bad-number' : 'bad-whole-number'
  const shown = (end: number): string => (unit === 'ratio' ? `${percentOf(end)}%` : String(end))
  throw new InputError(key, { name, value: text, min: shown(min), max: shown(max) })
}

function labelOf({ text }: Scenario, id: string): Label {
  return { id, ...inEachLanguage((language) => `“${text[language].params[id] ?? id}”`) }
}

function lookUp<Item>(
  items: Readonly<Record<string, Item>>,
  name: string,
  key: 'unknown-variant' | 'unknown-param',
  scenario: Scenario,
): Item {
  if (Object.hasOwn(items, name)) return items[name]!
  throw new InputError(key, { scenario: scenario.id, name, allowed: Object.keys(items).join(', ') })
}

/** What each parameter is if the user leaves it alone, now that these are `set`. */
export function defaultsOf({
  scenario,
  variant,
  params: set,
  settings,
}: Pick<Setup, 'scenario' | 'variant' | 'params' | 'settings'>): Params {
  const chosen = scenario.variants[variant]!
  const fixed = Object.fromEntries(
    Object.entries(scenario.params).map(([name, spec]) => [name, chosen.defaults?.[name] ?? spec.default]),
  )
  const derived = (): Params => Object.assign(fixed, chosen.derive?.({ ...fixed, ...set }))
  if (settings) Object.assign(fixed, paramsFrom({ scenario, variant, settings }, derived()), chosen.defaults)
  return derived()
}

/** Checks a user's choices, and fills in the defaults. Throws an `InputError`. */
export function resolveSetup(scenario: Scenario, choices: Choices = {}): Setup {
  const variant = choices.variant ?? Object.keys(scenario.variants)[0]!
  const chosen = lookUp(scenario.variants, variant, 'unknown-variant', scenario)
  const set: Record<string, number> = {}
  for (const [name, typed] of Object.entries(choices.params ?? {})) {
    const spec = lookUp(scenario.params, name, 'unknown-param', scenario)
    set[name] = parseNumber(labelOf(scenario, name), typed, spec)
  }
  const settings = choices.settings?.length ? choices.settings : undefined
  const params = { ...defaultsOf({ scenario, variant, params: set, settings }), ...set }
  chosen.checkLimits?.(params, (name) => labelOf(scenario, name))
  const seed = parseNumber(SEED_LABEL, choices.seed ?? SEED.default, SEED)
  const { source = { scenarioId: scenario.id } } = scenario
  const setup = {
    source,
    scenario,
    variant,
    seed,
    params,
    faults: readFaults(choices.faults ?? []),
    settings,
  }
  // Whether a fault makes sense depends on the plan.
  if (setup.faults.length > 0) planOf(setup)
  return setup
}

/** Whether a user wrote what runs. That is so of every source but the catalogue. */
export function isUsersOwn({ source }: Pick<Setup, 'source'>): boolean {
  return !('scenarioId' in source)
}

export function planOf(setup: Setup): Plan {
  const { scenario, variant, params, faults } = setup
  const plan = withFaults(withSettings(scenario.variants[variant]!.plan(params), setup), faults)
  // A user's programs are confined whether or not their plan asks for it.
  return isUsersOwn(setup) ? { ...plan, confinement: plan.confinement ?? { config: [], steps: [] } } : plan
}

export const MAX_USER_FAULTS = 100

/** In order of time. */
export function readFaults(typed: readonly (string | TimedFault)[]): TimedFault[] {
  if (typed.length > MAX_USER_FAULTS) throw new InputError('too-many-faults', { limit: MAX_USER_FAULTS })
  const read = (text: string): TimedFault => {
    const fault = parseFault(text)
    if (fault) return fault
    throw new InputError('bad-fault', {
      fault: text.slice(0, 100),
      allowed: FAULT_FORMS,
      max: String(MAX_FAULT_MS),
    })
  }
  return typed.map((each) => read(typeof each === 'string' ? each : formatFault(each))).sort(byTime)
}

/**
 * A plan with the user's faults among its own. One of the user's that makes no sense is an `InputError`. One of the
 * plan's that theirs have made senseless, such as the crash of a node that is already down, is left out.
 */
export function withFaults(plan: Plan, added: readonly TimedFault[]): Plan {
  if (added.length === 0) return plan
  const state = faultStateOf(plan)
  const merged = [...(plan.faults ?? []), ...added].sort(byTime)
  const faults = merged.filter((fault) => {
    const nonsense = state.apply(fault)
    if (!nonsense || !added.includes(fault)) return !nonsense
    const values = { fault: formatFault(fault), name: nonsense.name, allowed: state.targets.join(', ') }
    throw new InputError(`fault-${nonsense.why}`, values)
  })
  // The programs get as long after the last fault as they had from the start.
  return { ...plan, faults, limitMs: plan.limitMs + allInAtMs(added) }
}

/** The text of a script's run, or of a recipe's. */
export function scriptOf({ source, scenario: { picture } }: Setup): string | undefined {
  return 'script' in source ? source.script : picture.kind === 'recipe' ? picture.source : undefined
}
