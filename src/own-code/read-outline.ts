import { runOnModel } from '../model/run.ts'
import type { Controls, Director } from '../scenario/plan.ts'
import {
  cluster,
  independentMasters,
  singleNode,
  withReplicas,
  withSentinels,
  type Topology,
} from '../scenario/topology.ts'
import { Trace } from '../trace/trace.ts'
import type { Code } from './code.ts'
import { DIALLED, EXITED, FAILED } from './facts.ts'
import { OUTLINE_LIMITS, type Outline } from './outline.ts'
import { CodeProblem, placeBeside } from './problem.ts'
import { Machine } from './process/machine.ts'
import { ClientProcess } from './process/process.ts'
import { BadField, lineOfField, outlineOf } from './read-definition.ts'

const LOADER = 'loader'
const LIMIT_MS = 60_000
/** A module may wait for its servers as it loads, before anyone knows which it wants. So these are tried in turn. */
const GUESSES = [
  singleNode(),
  withSentinels(1000),
  cluster(),
  independentMasters(OUTLINE_LIMITS.nodes),
  withReplicas(OUTLINE_LIMITS.nodes),
]

type Loading =
  { readonly exported: unknown } | { readonly problem: CodeProblem; readonly usedServers: boolean }

async function loadOn(topology: Topology, code: Code): Promise<Loading> {
  let loaded: Loading | undefined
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
          if (process.state !== 'down') loaded = { exported }
          process.end()
        }
        process.onEnd.add(() => machine.world.after(0, onEnd))
        process.enqueue(() => void code.load(process).then(keep, (error: unknown) => process.fail(error)))
      },
    }
  }
  const plan = { topology, clients: {}, processes: [LOADER], director, limitMs: LIMIT_MS }
  const trace = new Trace((await code.watching(() => runOnModel(plan, { seed: 1 }))).trace)
  const [failed] = trace.facts(FAILED)
  const problem = failed
    ? new CodeProblem('load-failed', { cause: failed.detail.message }, placeBeside(code.path, failed.detail))
    : new CodeProblem(
        trace.facts(EXITED).length > 0 ? 'load-exited' : 'load-stuck',
        { limitMs: LIMIT_MS },
        { file: code.path },
      )
  return loaded ?? { problem, usedServers: trace.facts(DIALLED).length > 0 }
}

/** If no servers suit the file, the problem is the first that it met with servers whose names it knew. */
async function exportOf(code: Code): Promise<unknown> {
  const problems: CodeProblem[] = []
  for (const topology of GUESSES) {
    const loading = await loadOn(topology, code).catch((problem: unknown): Loading => {
      if (problem instanceof CodeProblem && problem.kind === 'other-host')
        return { problem, usedServers: true }
      throw problem
    })
    if ('exported' in loading) return loading.exported
    problems.push(loading.problem)
    if (!loading.usedServers) break
  }
  throw problems.find(({ kind }) => kind !== 'other-host') ?? problems[0]!
}

/**
 * Loads a file to see what it defines. A module may connect as it loads, so even this happens in a simulation.
 * `text` is the file's own. Throws a `CodeProblem`.
 */
export async function readOutline(code: Code, text: string): Promise<Outline> {
  const file = code.path
  try {
    return outlineOf(await exportOf(code), file)
  } catch (error) {
    if (!(error instanceof BadField)) throw error
    throw new CodeProblem(error.key, error.values, { file, line: lineOfField(text, error.at) })
  }
}
