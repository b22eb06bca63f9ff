import type { Scenario } from '../../scenario/scenario.ts'
import { libraryText } from './library-text.ts'
import { loadProgramWith } from './portable-code.ts'

/** Evaluates the text in this thread, so a stranger's belongs in a sandbox. Throws a `CodeProblem`. */
export function loadProgram(text: string, name?: string): Promise<Scenario> {
  return loadProgramWith(libraryText, text, name)
}
