import { loadScenario } from '../src/catalogue/index.ts'
import { runOnModel } from '../src/model/run.ts'
import { judge } from '../src/scenario/judge.ts'
import type { Scenario } from '../src/scenario/scenario.ts'
import { planOf, resolveSetup } from '../src/scenario/setup.ts'
import { Trace } from '../src/trace/trace.ts'
import { figure, type Row } from './row.ts'
import { median, repeat } from './timing.ts'

const WARM_UP_RUNS = 40
const RUNS = 41

/** From the choices to the verdict. The servers' start before time 0 costs wall time, and counts as no simulated time. */
async function timeRun(scenario: Scenario, variant: string, seed: number) {
  const startMs = performance.now()
  const setup = resolveSetup(scenario, { variant, seed })
  const { trace } = await runOnModel(planOf(setup), { seed })
  judge(setup, new Trace(trace))
  return { wallMs: performance.now() - startMs, simulatedMs: trace.endUs / 1000 }
}

export async function lockLoss(): Promise<Row[]> {
  const scenario = await loadScenario('lock-loss')
  const rows: Row[] = []
  for (const variant of Object.keys(scenario.variants)) {
    if (!planOf(resolveSetup(scenario, { variant })).topology.sentinels) continue
    let seed = 0
    const all = await repeat(WARM_UP_RUNS + RUNS, () => timeRun(scenario, variant, ++seed))
    const runs = all.slice(WARM_UP_RUNS)
    const simulatedMs = median(runs.map((run) => run.simulatedMs))
    rows.push({
      name: `lock-loss ${variant} / real time`,
      value: median(runs.map((run) => run.simulatedMs / run.wallMs)),
      target: { atLeast: 1000 },
      detail: `${figure(simulatedMs / 1000)} s in ${figure(median(runs.map((run) => run.wallMs)))} ms`,
    })
  }
  return rows
}
