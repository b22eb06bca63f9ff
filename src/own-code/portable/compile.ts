import type { Node } from '@babel/types'
import { transform } from 'sucrase'
import type { Place } from '../code.ts'
import { instrument, parseModule } from '../instrument.ts'
import { CodeProblem } from '../problem.ts'
import { FAULTLINE_EXPORTS } from '../process/globals.ts'
import { nearestTo } from '../read-definition.ts'
import { ALLOWED_IMPORTS, isAllowed } from './imports.ts'
import { nodesIn, specifierOf } from './read-imports.ts'

export function importValues(specifier: string, file: string): Record<string, string> {
  return { specifier, file, allowed: ALLOWED_IMPORTS.map((name) => `\`${name}\``).join(', ') }
}

/** Syntax that the command line's compiler takes, and that this one would drop or leave to a browser that may lack it. */
function unsupportedIn(node: Node): string | undefined {
  if (node.type === 'TSModuleDeclaration') return 'namespace'
  if (node.type === 'MetaProperty' && node.meta.name === 'import') return 'import.meta'
  if (node.type === 'VariableDeclaration' && node.kind.endsWith('using')) return 'using'
  if (node.type === 'ClassAccessorProperty') return 'accessor'
  return 'decorators' in node && node.decorators?.length ? '@decorator' : undefined
}

function placeOf(node: Node, file: string): Place {
  return { file, line: node.loc!.start.line }
}

function checkNode(node: Node, file: string): void {
  const feature = unsupportedIn(node)
  if (feature) throw new CodeProblem('program-feature', { name: feature, file }, placeOf(node, file))
  const from = specifierOf(node)
  if (from !== undefined && !isAllowed(from))
    throw new CodeProblem('program-import', importValues(from, file), placeOf(node, file))
}

/** An import that is used only as a type is dropped, so the compiled `body` says which names must exist. */
function checkFaultlineNames(nodes: Node[], body: string, file: string): void {
  const imports = nodes.filter(
    (node) => node.type === 'ImportDeclaration' && specifierOf(node) === 'faultline',
  )
  const used = new Set([...body.matchAll(/\b_faultline\d*\.([\w$]+)/g)].map(([, name]) => name))
  for (const node of imports.flatMap((each) => nodesIn(each))) {
    if (node.type !== 'ImportSpecifier' && node.type !== 'ImportDefaultSpecifier') continue
    const imported = 'imported' in node ? node.imported : { name: 'default' }
    const name = 'name' in imported ? imported.name : imported.value
    if (!used.has(name) || FAULTLINE_EXPORTS.includes(name)) continue
    const near = nearestTo(name, FAULTLINE_EXPORTS)
    const values = { from: 'faultline', name, near: near ?? '' }
    throw new CodeProblem(near ? 'misspelt-export' : 'no-export', values, placeOf(node, file))
  }
}

/** Only the engine knows whether a pattern is one. */
function checkPattern(node: Node): void {
  try {
    if (node.type === 'RegExpLiteral') RegExp(node.pattern, node.flags)
  } catch (error) {
    throw Object.assign(error as Error, { loc: node.loc!.start })
  }
}

export function syntaxProblem(error: unknown, file: string): CodeProblem {
  const { message, loc } = error as Error & { loc?: { line: number } }
  const cause = message.replace(/ \(\d+:\d+\)$/, '')
  return new CodeProblem('does-not-build', { cause }, { file, line: loc?.line })
}

/** A program as the body of an async CommonJS module, in which each line has its old number. Throws a `CodeProblem`. */
export function compileProgram(given: string, file: string): string {
  const text = given.replace(/^\uFEFF/, '').replace(/^#!/, '//')
  try {
    const nodes = nodesIn(parseModule(text, file))
    for (const node of nodes) {
      checkNode(node, file)
      checkPattern(node)
    }
    const { code } = transform(instrument(text, file, { countsMemory: true }), {
      transforms: /\.[cm]?ts$/i.test(file) ? ['typescript', 'imports'] : ['imports'],
      disableESTransforms: true,
    })
    checkFaultlineNames(nodes, code, file)
    return code
  } catch (error) {
    throw error instanceof CodeProblem ? error : syntaxProblem(error, file)
  }
}
