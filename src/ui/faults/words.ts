import type { Fault } from '../../faults/fault.ts'
import { namesIn } from '../../faults/fault-state.ts'
import { formatFault } from '../../faults/notation.ts'
import { resolveSetup, SEED, type Setup } from '../../scenario/setup.ts'
import { fill } from '../../scenario/text/phrase.ts'
import type { en } from './text.en.ts'

export function nameOf(fault: Fault, text: typeof en): string {
  return fill(text.names[fault.kind], { names: namesIn(fault).join(fault.kind === 'lag' ? ' → ' : ', ') })
}

/** The command that makes the same run, in parts that are best kept on one line. */
export function replayCommand({ scenario, variant, seed, params, faults }: Setup): string[] {
  const defaults = resolveSetup(scenario, { variant }).params
  return [
    `faultline run ${scenario.id}`,
    `--variant ${variant}`,
    ...(seed === SEED.default ? [] : [`--seed ${seed}`]),
    ...Object.entries(params).flatMap(([name, value]) =>
      value === defaults[name] ? [] : `--set ${name}=${value}`,
    ),
    ...faults.map((fault) => `--fault ${formatFault(fault)}`),
  ]
}
