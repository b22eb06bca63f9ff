import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete'
import { insertCompletionText } from '@codemirror/autocomplete'
import { syntaxTree } from '@codemirror/language'
import type { EditorState } from '@codemirror/state'
import type { en } from './text.en.ts'

type Node = ReturnType<typeof syntaxTree>['topNode']
type Help = Readonly<Record<string, string>>

const OPTIONS_OF: Readonly<Record<string, readonly (keyof typeof en.options)[]>> = {
  single: ['config'],
  replicas: ['config'],
  independent: ['config'],
  sentinel: ['downAfterMs', 'config'],
  cluster: ['nodeTimeoutMs', 'config'],
}
const FAULTLINE_IMPORT = /^(import\s*\{)([^}]*)\}\s*from\s*['"]faultline['"]/m

function offer(help: Help): Completion[] {
  return Object.entries(help).map(([label, detail]) => ({ label, detail }))
}

/** Also adds the name to what the text imports from Faultline. */
function importing(option: Completion): Completion {
  const { label } = option
  return {
    ...option,
    apply(view, _, from, to) {
      const found = FAULTLINE_IMPORT.exec(view.state.doc.toString())
      const isMissing = found && !found[2]!.split(/\W+/).includes(label)
      const addition = isMissing ? { from: found.index + found[1]!.length, insert: ` ${label},` } : []
      view.dispatch(insertCompletionText(view.state, label, from, to), { changes: addition })
    },
  }
}

/** The name of the function to which this object is handed. */
function calleeOf(object: Node, state: EditorState): string {
  const callee = object.parent?.name === 'ArgList' ? object.parent.prevSibling : undefined
  return callee ? state.sliceDoc(callee.from, callee.to) : ''
}

/** What may be a key between the braces around `node`. */
function keysAt(node: Node, state: EditorState, words: typeof en): Help | undefined {
  let braces: Node | null = node
  while (
    braces &&
    !/^(Object(Expression|Pattern)|ImportGroup|Block|ArgList|ArrayExpression|ParamList)$/.test(braces.name)
  )
    braces = braces.parent
  if (!braces?.parent) return undefined
  const after = state.sliceDoc(braces.to, braces.to + 40)
  if (braces.name === 'ImportGroup')
    return /^\s*from\s*['"]faultline/.test(after) ? { ...words.exports, ...words.topologies } : undefined
  if (braces.name === 'ObjectPattern') {
    if (/^\s*=\s*(\w+\.)?servers\b/.test(after)) return words.servers
    const isUntyped = braces.parent.name === 'ParamList' && /^\s*\)/.test(after)
    return isUntyped || /^\s*(:\s*Context|=\s*(context|ctx))\b/.test(after) ? words.context : undefined
  }
  if (braces.name !== 'ObjectExpression') return undefined
  const callee = calleeOf(braces, state)
  if (callee === 'defineScenario') return words.fields
  if (!Object.hasOwn(OPTIONS_OF, callee)) return undefined
  return Object.fromEntries(OPTIONS_OF[callee]!.map((name) => [name, words.options[name]]))
}

function membersOf(owner: string, state: EditorState, words: typeof en, params: Help): Help | undefined {
  if (owner === 'servers') return words.servers
  if (owner === 'params') return params
  const isTyped = new RegExp(`\\b${owner}\\s*:\\s*Context\\b`).test(state.doc.toString())
  return isTyped || owner === 'context' || owner === 'ctx' ? words.context : undefined
}

/** Offers Faultline's own names where they fit. `params` has the program's parameters, each with its default. */
export function complete(
  { state, pos, explicit }: CompletionContext,
  words: typeof en,
  params: Help,
): CompletionResult | null {
  const before = state.sliceDoc(Math.max(0, pos - 200), pos)
  const node = syntaxTree(state).resolveInner(pos, -1)
  if (node.name.endsWith('Comment')) return null
  const specifier = /\b(?:from|import|require\()\s*['"]([\w:/@.-]*)$/.exec(before)?.[1]
  if (specifier !== undefined) return { from: pos - specifier.length, options: offer(words.imports) }
  if (node.name.endsWith('String')) return null

  const typed = /\w*$/.exec(before)![0]
  const lead = before.slice(0, before.length - typed.length)
  const owner = /(\w+)\??\.$/.exec(lead)?.[1]
  let options: Completion[] = []
  if (owner) options = offer(membersOf(owner, state, words, params) ?? {})
  else if (/\btopology:\s*$/.test(lead)) options = offer(words.topologies).map(importing)
  // With nothing typed the line may be whole, and Enter must not add to it.
  else if ((typed !== '' || explicit) && /([{,]|\/\/.*\n)\s*((async|type)\s+)?$/.test(lead))
    options = offer(keysAt(node, state, words) ?? {})
  const isWhole = !explicit && options.some(({ label }) => label === typed)
  return options.length === 0 || isWhole ? null : { from: pos - typed.length, options }
}
