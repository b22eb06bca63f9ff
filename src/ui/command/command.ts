import { formatFault } from '../../faults/notation.ts'
import { resolveSetup, SEED, type Setup } from '../../scenario/setup.ts'

/** The names of the parameters that are not at the variant's defaults. */
export function changedParams({ scenario, variant, params }: Setup): string[] {
  const defaults = resolveSetup(scenario, { variant }).params
  return Object.keys(params).filter((name) => params[name] !== defaults[name])
}

/** The command that makes the same run, in parts that are best kept on one line. */
export function commandOf(verb: 'run' | 'validate', setup: Setup): string[] {
  const { scenario, variant, seed, params, faults } = setup
  const changed = changedParams(setup)
  // Given no value and no fault, `validate` would take the scenario's smaller parameters.
  const isBare = verb === 'validate' && changed.length === 0 && faults.length === 0
  const named = isBare ? Object.keys(scenario.validation.params ?? {}) : changed
  return [
    `faultline ${verb} ${scenario.id}`,
    `--variant ${variant}`,
    ...(seed === SEED.default ? [] : [`--seed ${seed}`]),
    ...named.map((name) => `--set ${name}=${params[name]}`),
    ...faults.map((fault) => `--fault ${formatFault(fault)}`),
  ]
}
