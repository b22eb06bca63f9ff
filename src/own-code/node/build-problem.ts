import type { Message } from 'esbuild'
import { CodeProblem, missingModule, placeBeside } from '../problem.ts'

/** The bundler's first error. `path` is the file as its user named it. */
export function buildProblem({ text, location }: Message, path: string): CodeProblem {
  const place = location && location.file !== '<stdin>' ? placeBeside(path, location) : { file: path }
  const [, specifier] = /^Could not resolve "(.*)"$/.exec(text) ?? []
  if (specifier !== undefined) return missingModule(specifier, place)
  return new CodeProblem('does-not-build', { cause: text }, place)
}
