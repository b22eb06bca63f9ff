import type { NodeFault } from '../../faults/fault.ts'
import type { Command } from '../../resp/reply.ts'
import { parseDirective, type Directive } from './directives.ts'
import { LIMITS } from './limits.ts'
import { afterPrompt, afterShell, splitShellWords, withoutColours } from './pasted.ts'
import { ScriptProblem } from './problem.ts'
import { DEFAULT_CLIENT, headOf, type ConfigLine, type Script, type Step } from './script.ts'
import { splitWords } from './words.ts'

export { DIRECTIVES } from './directives.ts'
export { ScriptProblem } from './problem.ts'
export type { Script } from './script.ts'

const SENDER = /^(\p{L}[\p{L}\p{N}_-]{0,39})?(?:\s?[@＠]([\w-]{1,40}))?\s?[:：]\s*/u
const COMMENT = /^([#＃]|\/\/|--\s|```)/
const DIRECTIVE = /^[@＠]/
// oxlint-disable-next-line no-control-regex
const CONTROL = /[\0-\x08\x0e-\x1f]/
const DAY_MS = 86_400_000

type NodeState = 'up' | 'down' | 'paused'

const TRANSITIONS: Readonly<Record<string, { from: readonly NodeState[]; to: NodeState }>> = {
  crash: { from: ['up', 'paused'], to: 'down' },
  restart: { from: ['down', 'up', 'paused'], to: 'up' },
  pause: { from: ['up'], to: 'paused' },
  resume: { from: ['paused'], to: 'up' },
}

/** A line, taken apart. `prefix` is the `A:` or `A@node:` as typed. */
interface Parts {
  readonly hasPrompt: boolean
  readonly isShell: boolean
  readonly prefix?: string
  readonly client?: string
  readonly node?: string
  readonly body: string
}

/** A prompt may stand before the client's name or after it. */
function takeApart(typed: string): Parts {
  const line = withoutColours(typed).replace(/^[\s\u200b]+/, '')
  const outer = afterPrompt(line)
  const sender = SENDER.exec(outer ?? line)
  const [prefix, client, node] = sender?.[1] || sender?.[2] ? sender : []
  const rest = (outer ?? line).slice(prefix?.length ?? 0)
  const inner = prefix === undefined ? undefined : afterPrompt(rest)
  const shell = afterShell(line) ?? afterShell(rest)
  return {
    hasPrompt: outer !== undefined || inner !== undefined || (shell?.hasPrompt ?? false),
    isShell: shell !== undefined,
    ...(afterShell(line) ? {} : { prefix: prefix?.trim(), client, node: node?.toLowerCase() }),
    body: shell?.rest ?? inner ?? rest,
  }
}

/** Gathers a script line by line, and knows enough of the lines before to tell whether the next makes sense. */
class Builder {
  private readonly nodes = new Map<string, NodeState>([['redis1', 'up']])
  private readonly config: ConfigLine[] = []
  private readonly steps: Step[] = []
  /** By the name in lower case, as first spelled. */
  private readonly clients = new Map<string, string>()
  private readonly inTransaction = new Set<string>()
  private hasTopology = false
  private hasCommand = false
  private sleptMs = 0

  get script(): Script {
    const { config, steps } = this
    return { nodes: [...this.nodes.keys()], config, clients: [...this.clients.values()], steps }
  }

  add({ prefix, client, node, body, isShell }: Parts, line: number): ScriptProblem | undefined {
    if (!isShell && (body === '' || COMMENT.test(body)))
      return prefix === undefined ? undefined : new ScriptProblem('no-command', { prefix })
    const code = CONTROL.exec(body)?.[0].charCodeAt(0)
    if (code !== undefined)
      return new ScriptProblem('control-character', { code: `0x${code.toString(16).padStart(2, '0')}` })
    if (DIRECTIVE.test(body)) {
      if (prefix !== undefined) return new ScriptProblem('directive-with-client', { prefix })
      const directive = parseDirective(body)
      return directive instanceof ScriptProblem ? directive : this.addDirective(directive, line)
    }
    const { words, problem } = isShell ? splitShellWords(body) : splitWords(body)
    if (words?.length === 0) return undefined
    this.hasCommand = true
    return problem ?? this.checkNode(node) ?? this.addCommand(client ?? DEFAULT_CLIENT, node, words, line)
  }

  private addCommand(
    name: string,
    node: string | undefined,
    command: Command,
    line: number,
  ): ScriptProblem | undefined {
    const { clients, inTransaction } = this
    const key = name.toLowerCase()
    if (this.nodes.has(key)) return new ScriptProblem('client-is-node', { name: key })
    if (!clients.has(key) && clients.size === LIMITS.clients)
      return new ScriptProblem('too-many-clients', { limit: LIMITS.clients })
    const client = clients.get(key) ?? name
    clients.set(key, client)
    if (headOf(command, 2) === 'multi') inTransaction.add(key)
    else if (/^(exec|discard|reset|quit)$/.test(headOf(command))) inTransaction.delete(key)
    else if (inTransaction.has(key) && headOf(command, 2) === 'client reply')
      return new ScriptProblem('reply-in-transaction')
    this.steps.push({ kind: 'command', line, client, node, command })
    return undefined
  }

  private addDirective(directive: Directive, line: number): ScriptProblem | undefined {
    switch (directive.kind) {
      case 'topology':
        if (this.hasTopology || this.hasCommand) return new ScriptProblem('late-topology')
        this.hasTopology = true
        if (directive.shape === 'single') return undefined
        return new ScriptProblem('not-supported', { what: `@topology ${directive.shape}` })
      case 'await':
        return new ScriptProblem('not-supported', { what: `@await ${directive.what}` })
      case 'config': {
        const { node, name, value } = directive
        this.config.push({ line, nodes: node === 'all' ? [...this.nodes.keys()] : [node], name, value })
        return node === 'all' ? undefined : this.checkNode(node)
      }
      case 'fault':
        return this.addFault(directive.fault, line)
      case 'sleep':
        if (this.sleptMs + directive.ms > LIMITS.simulatedMs)
          return new ScriptProblem('too-long', { limit: LIMITS.simulatedMs / DAY_MS })
        this.sleptMs += directive.ms
        break
      default:
        if (!this.hasCommand) return new ScriptProblem('nothing-to-expect')
    }
    this.steps.push({ ...directive, line })
    return undefined
  }

  private addFault(fault: NodeFault, line: number): ScriptProblem | undefined {
    const directive = `@${fault.kind}`
    if (!('target' in fault)) return new ScriptProblem('not-supported', { what: directive })
    const { kind, target } = fault
    const state = this.nodes.get(target)
    if (!state) return this.checkNode(target)
    const { from, to } = TRANSITIONS[kind]!
    if (!from.includes(state)) return new ScriptProblem(`node-is-${state}`, { node: target, directive })
    // To restart a process that runs is to end it first.
    if (kind === 'restart' && state !== 'down')
      this.steps.push({ kind: 'fault', line, fault: { kind: 'crash', target } })
    if (to === 'down') this.inTransaction.clear()
    this.nodes.set(target, to)
    this.steps.push({ kind: 'fault', line, fault })
    return undefined
  }

  private checkNode(name: string | undefined): ScriptProblem | undefined {
    if (name === undefined || this.nodes.has(name)) return undefined
    return new ScriptProblem('unknown-node', { name, allowed: [...this.nodes.keys()].join(', ') })
  }
}

/** Never throws. A script may run only if it has no problems. */
export function parseScript(text: string): { script: Script; problems: ScriptProblem[] } {
  const builder = new Builder()
  const refuse = (problem: ScriptProblem): ReturnType<typeof parseScript> => ({
    script: builder.script,
    problems: [problem],
  })
  if (text.length > LIMITS.bytes || new TextEncoder().encode(text).length > LIMITS.bytes)
    return refuse(new ScriptProblem('too-large', { limit: LIMITS.bytes / 2 ** 20 }))
  const typed = text.trimEnd().split(/\r\n?|\n/)
  if (typed.length > LIMITS.lines)
    return refuse(new ScriptProblem('too-many-lines', { limit: LIMITS.lines }, LIMITS.lines + 1))

  const lines = typed.map(takeApart)
  const isSession = lines.some(({ hasPrompt }) => hasPrompt)
  const problems: ScriptProblem[] = []
  lines.forEach((parts, index) => {
    const isDirective = parts.prefix === undefined && DIRECTIVE.test(parts.body)
    if (isSession && !parts.hasPrompt && !isDirective) return
    const problem = builder.add(parts, index + 1)
    if (problem) problems.push(problem.at(index + 1))
  })
  return { script: builder.script, problems }
}
