import { parse, type ParserPlugin } from '@babel/parser'
import type { Node } from '@babel/types'
import { REPORTER } from './code.ts'

/** The bundler must see these calls as they are written, and `eval` must stay direct. */
const LEFT_ALONE = new Set(['require', 'eval', 'import', 'super'])
/** These call no library and give no promise, and loops call them often. */
const BUILT_INS = new Set(['Math', 'JSON', 'Number', 'String', 'Object', 'Date', 'console', 'require'])
const CHAINS = new Set(['OptionalMemberExpression', 'OptionalCallExpression', 'TSNonNullExpression'])
const FUNCTION = /Function(Declaration|Expression)$|Method$/

function pluginsFor(file: string): ParserPlugin[] {
  const plugins: ParserPlugin[] = [
    'decorators-legacy',
    'decoratorAutoAccessors',
    'explicitResourceManagement',
  ]
  if (/\.[cm]?tsx?$/i.test(file)) plugins.push('typescript')
  if (/x$/i.test(file)) plugins.push('jsx')
  return plugins
}

/** Throws a `SyntaxError` that has a `loc`. */
export function parseModule(text: string, file: string): Node {
  return parse(text, {
    sourceType: 'unambiguous',
    plugins: pluginsFor(file),
    allowReturnOutsideFunction: true,
    allowAwaitOutsideFunction: true,
    createParenthesizedExpressions: true,
    attachComment: false,
  }).program
}

function treeOf(text: string, file: string): Node | undefined {
  try {
    return parseModule(text, file)
  } catch {
    // The bundler says better what is wrong with it, and may well accept it.
    return undefined
  }
}

export function childrenOf(node: Node): Node[] {
  const isNode = (value: unknown): value is Node => typeof (value as Partial<Node> | null)?.type === 'string'
  return Object.entries(node)
    .flatMap(([name, value]): unknown => (name === 'decorators' ? [] : value))
    .filter(isNode)
}

/** The name that a call goes by, and where that stands. Undefined for a call that is left alone. */
function namedPart(callee: Node): { name: string; at: Node } | undefined {
  if (callee.type === 'Identifier')
    return LEFT_ALONE.has(callee.name) || BUILT_INS.has(callee.name)
      ? undefined
      : { name: callee.name, at: callee }
  if (callee.type !== 'MemberExpression' && callee.type !== 'OptionalMemberExpression')
    return LEFT_ALONE.has(callee.type.toLowerCase()) ? undefined : { name: '', at: callee }
  const { object, property, computed } = callee
  if (object.type === 'Identifier' && BUILT_INS.has(object.name)) return undefined
  return { name: property.type === 'Identifier' && !computed ? property.name : '', at: property }
}

/** Whether the node may take memory with no call: a literal, or an assignment that lengthens a string. */
function allocates(node: Node): boolean {
  if (node.type !== 'AssignmentExpression') return /^(Array|Object)Expression$/.test(node.type)
  return node.operator === '+=' || ['BinaryExpression', 'TemplateLiteral'].includes(node.right.type)
}

/**
 * Makes a module's calls, awaits and throws report their lines. It only inserts text, and no line break, so each line
 * keeps its number. A site is `file:line:name`, where the name is the callee's, or for a wait, which function waits.
 * `countsMemory` is for an engine that cannot measure its heap.
 */
export function instrument(text: string, file: string, { countsMemory = false } = {}): string {
  const insertions: [at: number, text: string][] = []
  const siteOf = (node: Node, name: string | number): string =>
    JSON.stringify(`${file}:${node.loc!.start.line}:${name}`)

  function visit(node: Node, parent: Node, owner: Node): void {
    const ends: typeof insertions = []
    const wrap = (method: string, site: string, { start, end }: Node): void => {
      // The inner brackets keep a comma expression one argument.
      insertions.push([start!, ` ${REPORTER}.${method}(${site},(`])
      ends.unshift([end!, '))'])
    }
    const isAsync = 'async' in owner && owner.async
    const isReturned =
      parent.type === 'ReturnStatement' ||
      (parent.type === 'ArrowFunctionExpression' && parent.body === node && node.type !== 'BlockStatement')
    // An async function waits for a promise that it returns, as it does for one that it awaits.
    if (parent.type === 'AwaitExpression' || (isAsync && isReturned))
      wrap('wait', siteOf(node, owner.start!), node)
    if (parent.type === 'ThrowStatement') wrap('threw', siteOf(parent, ''), node)
    if (countsMemory && allocates(node)) {
      insertions.push([node.start!, ` ${REPORTER}.built(`])
      ends.unshift([node.end!, ')'])
    }

    const isCall = node.type === 'CallExpression' || node.type === 'OptionalCallExpression'
    if (isCall || node.type === 'NewExpression') {
      const named = namedPart(node.callee)
      // Brackets inside an optional chain would end its short circuit.
      const isWithinChain = node.type === 'OptionalCallExpression' && CHAINS.has(parent.type)
      if (named && !isWithinChain) {
        const site = siteOf(named.at, named.name)
        wrap(isCall ? 'done' : 'made', site, node)
        if (isCall) {
          const closeAt = node.end! - 1
          insertions.push([node.arguments[0]?.start ?? closeAt, `...${REPORTER}.call(${site},[`])
          ends.unshift([closeAt, '])'])
        }
      }
    }
    // What follows `new` cannot have a call put around it.
    for (const child of node.type === 'NewExpression' ? node.arguments : childrenOf(node))
      visit(child, node, FUNCTION.test(node.type) ? node : owner)
    insertions.push(...ends)
  }

  const tree = treeOf(text, file)
  if (tree) visit(tree, tree, tree)
  // The sort is stable, so at one spot the brackets nest as their nodes do.
  insertions.sort(([one], [other]) => one - other)
  const parts = insertions.map(([at, added], index) => text.slice(insertions[index - 1]?.[0], at) + added)
  return parts.join('') + text.slice(insertions.at(-1)?.[0])
}
