import type { Scenario } from '../../scenario/scenario.ts'
import type { Setup } from '../../scenario/setup.ts'
import type { Wording } from '../../scenario/text/wording.ts'
import type { TraceData } from '../../trace/trace.ts'
import type { Outline } from '../outline.ts'
import { checkSettings } from '../portable/check-settings.ts'
import { readOutline } from '../read-outline.ts'
import { compareWithRerun } from '../repeat.ts'
import { ownCodeScenario } from '../scenario.ts'
import { bundleFile, type Bundle } from './bundle.ts'
import { NodeCode } from './node-code.ts'

const codes = new WeakMap<Scenario, NodeCode>()

export function isCodeFile(path: string): boolean {
  return /\.[cm]?[jt]s$/i.test(path)
}

/** Undefined unless the scenario is a file that was loaded here. */
export function bundleOf(scenario: Scenario): Bundle | undefined {
  return codes.get(scenario)?.bundle
}

export function scenarioOfBundle(bundle: Bundle, outline: Outline, code = new NodeCode(bundle)): Scenario {
  const scenario = ownCodeScenario(outline, code, bundle.files)
  codes.set(scenario, code)
  return scenario
}

/** `onNote` hears of each setting that the model does not follow. Throws a `CodeProblem`. */
export async function loadCodeFile(path: string, onNote?: (note: Wording) => void): Promise<Scenario> {
  const bundle = await bundleFile(path)
  const code = new NodeCode(bundle)
  const text = bundle.files[code.name] ?? ''
  const outline = await readOutline(code, text)
  for (const note of checkSettings(outline, text)) onNote?.(note)
  return scenarioOfBundle(bundle, outline, code)
}

/** Makes a run, and throws a `CodeProblem` if a user's file does real asynchronous work in it. */
export function watching<Result>({ scenario }: Setup, run: () => Promise<Result>): Promise<Result> {
  return codes.get(scenario)?.watching(run) ?? run()
}

/** Throws a `CodeProblem` unless a second run of a user's file gives this trace again. Other setups always repeat. */
export async function checkRepeats(setup: Setup, trace: TraceData): Promise<void> {
  const code = codes.get(setup.scenario)
  if (code) await compareWithRerun(code, setup, trace)
}
