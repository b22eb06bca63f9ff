import { readConfig } from '../redis/config/config.ts'
import { ScriptProblem } from '../scenario/script/problem.ts'
import type { Script } from '../scenario/script/script.ts'

/** The `@config` lines that a node would not start with. The parser cannot tell, since it knows nothing of Redis. */
export function configProblems({ config }: Script): ScriptProblem[] {
  return config.flatMap(({ line, name, value }) => {
    try {
      readConfig({ [name]: value })
      return []
    } catch (error) {
      return [new ScriptProblem('bad-config', { cause: (error as Error).message }, line)]
    }
  })
}
