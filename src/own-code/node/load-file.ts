import type { Scenario } from '../../scenario/scenario.ts'
import { readOutline } from '../read-outline.ts'
import { ownCodeScenario } from '../scenario.ts'
import { bundleFile } from './bundle.ts'
import { NodeCode } from './node-code.ts'

export function isCodeFile(path: string): boolean {
  return /\.[cm]?[jt]s$/i.test(path)
}

/** Throws a `CodeProblem`. */
export async function loadCodeFile(path: string): Promise<Scenario> {
  const code = new NodeCode(await bundleFile(path))
  const outline = await readOutline(code)
  return { ...ownCodeScenario(outline, code), source: { ownCode: outline } }
}
