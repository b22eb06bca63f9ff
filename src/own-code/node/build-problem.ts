import type { Message } from 'esbuild'
import { CodeProblem, missingModule, placeBeside } from '../problem.ts'
import { nearestTo } from '../read-definition.ts'
import { FAULTLINE_EXPORTS } from '../process/globals.ts'

/** The bundler's first error. `path` is the file as its user named it. */
export function buildProblem({ text, location }: Message, path: string): CodeProblem {
  const place = location && location.file !== '<stdin>' ? placeBeside(path, location) : { file: path }
  const [, specifier] = /^Could not resolve "(.*)"$/.exec(text) ?? []
  if (specifier !== undefined) return missingModule(specifier, place)
  const [, from, name] = /^No matching export in "(?:process:)?(.*)" for import "(.*)"$/.exec(text) ?? []
  if (from !== undefined && name !== undefined) {
    const near = nearestTo(name, from === 'faultline' ? FAULTLINE_EXPORTS : [])
    return new CodeProblem(near ? 'misspelt-export' : 'no-export', { from, name, near: near ?? '' }, place)
  }
  return new CodeProblem('does-not-build', { cause: text }, place)
}
