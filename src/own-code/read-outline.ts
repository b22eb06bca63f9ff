import { runOnModel } from '../model/run.ts'
import type { Controls, Director } from '../scenario/plan.ts'
import { singleNode } from '../scenario/topology.ts'
import { Trace } from '../trace/trace.ts'
import type { Code } from './code.ts'
import { FAILED } from './facts.ts'
import { outlineOf, type Outline } from './outline.ts'
import { CodeProblem, placeBeside } from './problem.ts'
import { Machine } from './process/machine.ts'
import { ClientProcess } from './process/process.ts'

const LOADER = 'loader'
const LIMIT_MS = 60_000

/** Loads a file once to see what it defines. A module may connect as it loads, so even this happens in a simulation. */
export async function readOutline(code: Code): Promise<Outline> {
  const loaded: { exported?: unknown } = {}
  const director = (controls: Controls): Director => {
    const machine = new Machine(code, controls)
    return {
      get working() {
        return machine.working
      },
      prepare: (onReady) => onReady(),
      onFault() {},
      start(onEnd) {
        const process = new ClientProcess(machine, LOADER, 0)
        const keep = (exported: unknown): void => {
          loaded.exported = exported
          process.end()
        }
        process.onEnd.add(() => machine.world.after(0, onEnd))
        process.enqueue(() => void code.load(process).then(keep, (error: unknown) => process.fail(error)))
      },
    }
  }
  const plan = { topology: singleNode(), clients: {}, processes: [LOADER], director, limitMs: LIMIT_MS }
  const [failed] = new Trace((await runOnModel(plan, { seed: 1 })).trace).facts(FAILED)
  if (failed)
    throw new CodeProblem(
      'load-failed',
      { cause: failed.detail.message },
      placeBeside(code.path, failed.detail),
    )
  if (!('exported' in loaded)) throw new CodeProblem('load-stuck', {}, { file: code.path })
  return outlineOf(loaded.exported, code.path)
}
