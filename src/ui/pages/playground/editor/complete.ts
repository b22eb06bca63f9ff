import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete'
import { DIRECTIVES, parseScript } from '../../../../scenario/script/parser/parse.ts'
import { scriptScenario } from '../../../../scenario/script/scenario.ts'
import { planOf, resolveSetup } from '../../../../scenario/setup.ts'
import { serverLanes } from '../../../../scenario/topology.ts'
import { LEAD } from './tokens.ts'

function serversOf(script: string): string[] {
  const [line = ''] = /^[ \t]*@topology .*/im.exec(script) ?? []
  const { topology } = planOf(resolveSetup(scriptScenario(parseScript(line).script)))
  return serverLanes(topology).map(({ name }) => name)
}

function clientsOf(script: string): readonly string[] {
  return parseScript(script).script.clients
}

/** What may follow a directive's words so far, as its synopsis says: one of its keywords, a server or a client. */
function wordsAfterDirective([name, ...given]: readonly string[], script: string): string[] {
  const known = DIRECTIVES.find((each) => each.name === name!.toLowerCase())
  const forms = known?.synopsis.slice(known.name.length).split('|') ?? []
  const words = forms.flatMap((form) => {
    const parts = [...form.matchAll(/<[^>]+>(?:\.\.\.)?|[\w-]+/g)].map(([part]) => part)
    const fits = given.every((word, index) => (parts[index] ?? '<').startsWith('<') || parts[index] === word)
    const next = parts[given.length] ?? parts.findLast((part) => part.endsWith('...'))
    if (!fits || next === undefined) return []
    if (!next.startsWith('<')) return [next]
    const isEnd = next === '<from>' || next === '<to>'
    return [
      ...(isEnd || next.includes('node') ? serversOf(script) : []),
      ...(isEnd || next.includes('client') ? clientsOf(script) : []),
      ...(next.includes('all') ? ['all'] : []),
    ]
  })
  return [...new Set(words)].filter((word) => !given.includes(word))
}

/** The names that may follow these words. The command table brings the model with it, so it is fetched on first use. */
async function namesAfter(words: readonly string[]): Promise<string[]> {
  const { allCommands, loadAllCommands } = await import('../../../../redis/commands/table.ts')
  await loadAllCommands()
  const names = allCommands()
    .map(({ name }) => name.toUpperCase().split('|'))
    .filter((name) => words.every((word, index) => word.toUpperCase() === name[index]))
    .flatMap((name) => name[words.length] ?? [])
  return [...new Set(names)]
}

export async function complete({
  state,
  pos,
  explicit,
}: CompletionContext): Promise<CompletionResult | null> {
  const before = state.sliceDoc(state.doc.lineAt(pos).from, pos)
  const words = before.replace(LEAD, '').split(/\s+/)
  const typed = words.pop()!
  const isInDirective = words[0]?.startsWith('@') ?? false
  if ((words.length > 1 && !isInDirective) || !/^@?[\w-]*$/.test(typed)) return null
  // After a directive's first argument the line may be whole, and Enter must not add to it.
  if (typed === '' && words.length !== 1 && !explicit) return null
  const known: Completion[] =
    typed.startsWith('@') && words.length === 0
      ? DIRECTIVES.map(({ name, synopsis }) => ({ label: name, detail: synopsis.slice(name.length) }))
      : (isInDirective
          ? wordsAfterDirective(words, state.doc.toString())
          : (await namesAfter(words)).sort()
        ).map((label) => ({ label }))
  const options = known.filter(({ label }) => label.toLowerCase().startsWith(typed.toLowerCase()))
  // A word that is already whole gets no offer, so that Enter starts the next line.
  if (options.some(({ label }) => label.length === typed.length) && !explicit) return null
  return { from: pos - typed.length, options, filter: false }
}
