import type { Node } from '@babel/types'
import { childrenOf, parseModule } from '../instrument.ts'
import { PACKAGES, PROGRAM_FILE, type Library } from './imports.ts'

/** Each node of a tree that may run, in the order of the text. */
export function nodesIn(node: Node, found: Node[] = []): Node[] {
  const { importKind, exportKind, declare } = node as {
    importKind?: string
    exportKind?: string
    declare?: boolean
  }
  if (importKind === 'type' || exportKind === 'type' || declare) return found
  found.push(node)
  for (const child of childrenOf(node)) nodesIn(child, found)
  return found
}

function sourceOf(node: Node): Node | null | undefined {
  if (node.type === 'TSExternalModuleReference') return node.expression
  if (node.type !== 'CallExpression') return 'source' in node ? node.source : undefined
  const { callee } = node
  const isLoading = callee.type === 'Import' || (callee.type === 'Identifier' && callee.name === 'require')
  return isLoading ? node.arguments[0] : undefined
}

/** What a node imports, if it is an import whose name is written out. */
export function specifierOf(node: Node): string | undefined {
  const source = sourceOf(node)
  if (source?.type === 'TemplateLiteral' && source.expressions.length === 0)
    return source.quasis[0]!.value.cooked
  return source?.type === 'StringLiteral' ? source.value : undefined
}

/** What a text imports, without running it. A text that does not parse imports nothing. */
export function importsOf(text: string, name = PROGRAM_FILE): string[] {
  try {
    return [...new Set(nodesIn(parseModule(text, name)).flatMap((node) => specifierOf(node) ?? []))]
  } catch {
    return []
  }
}

/** Every library that loading this text will ask its loader for. */
export function librariesOf(text: string, name = PROGRAM_FILE): Library[] {
  const imports = importsOf(text, name)
  return ['node', ...PACKAGES.filter((each) => imports.includes(each))]
}
