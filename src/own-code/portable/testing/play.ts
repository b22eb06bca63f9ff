import { runOnModel } from '../../../model/run.ts'
import { judge } from '../../../scenario/judge.ts'
import { planOf, resolveSetup } from '../../../scenario/setup.ts'
import { digestOf } from '../../../trace/digest.ts'
import { Trace } from '../../../trace/trace.ts'

export async function play(scenario, choices) {
  const setup = resolveSetup(scenario, choices)
  const { trace } = await runOnModel(planOf(setup), { seed: setup.seed })
  const { verdict, violations } = judge(setup, new Trace(trace))
  return { verdict, violations, digest: digestOf(trace) }
}

/** How each case of endings.ts ends, in a line. */
export async function endingsOf(scenario) {
  const endings = {}
  for (const name of Object.keys(scenario.params)) {
    const { verdict, violations, digest } = await play(scenario, { params: { [name]: 1 } })
    const found = violations.map(({ kind, values }) => `${kind} in ${values.client} at ${values.line}`)
    endings[name] = { ending: found.join() || verdict, digest }
  }
  return endings
}
