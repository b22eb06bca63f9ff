import { formatFault } from '../faults/notation.ts'
import type { Params } from './scenario.ts'
import { defaultsOf, SEED, type Setup } from './setup.ts'

/** The names of the parameters that are not at the variant's defaults. */
export function changedParams(setup: Setup): string[] {
  const defaults = defaultsOf(setup)
  return Object.keys(setup.params).filter((name) => setup.params[name] !== defaults[name])
}

/** Their values. A setup that is made from these derives the rest anew. */
export function changedValues(setup: Setup): Params {
  return Object.fromEntries(changedParams(setup).map((name) => [name, setup.params[name]!]))
}

/** The command-line options that make the same run. `named` are the parameters to spell out. */
export function optionsOf(setup: Setup, named = changedParams(setup)): [flag: string, value: string][] {
  const { variant, seed, params, faults, settings = [] } = setup
  return [
    ['--variant', variant],
    ...(seed === SEED.default ? [] : [['--seed', String(seed)]]),
    ...named.map((name) => ['--set', `${name}=${params[name]}`]),
    ...faults.map((fault) => ['--fault', formatFault(fault)]),
    ...settings.map((setting) => ['--setting', setting]),
  ] as [string, string][]
}

export { shellWord } from './shell-word.ts'

/** What an address means by these names is never a parameter. */
const OPTION =
  /^(variant|seed|t|view|zoom|lang|theme|panels|autoplay|fault|setting|program|starter|param\..*)$/

/** A program may call a parameter anything, so in an address `t` becomes `param.t`. */
export function paramsInAddress(params: Readonly<Record<string, string | number>>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(params).map(([name, value]) => [name.replace(OPTION, 'param.$1'), String(value)]),
  )
}

/** An address of the page, from its `#` on. A value that is undefined is left out. */
export function fragmentOf(
  path: string,
  values: Readonly<Record<string, string | undefined>>,
  faults: readonly string[],
  settings: readonly string[] = [],
): string {
  const pairs = Object.entries(values).filter((pair): pair is [string, string] => pair[1] !== undefined)
  const query = new URLSearchParams([
    ...pairs,
    ...faults.map((fault) => ['fault', fault]),
    ...settings.map((setting) => ['setting', setting]),
  ])
  // A fragment may hold a fault's punctuation as it is.
  const readable = query.toString().replace(/%(3A|40|2C)/g, decodeURIComponent)
  return query.size > 0 ? `#${path}?${readable}` : `#${path}`
}
