import type { Lane } from '../trace/events.ts'
import type { Fault } from './fault.ts'

/** Why a fault makes no sense, and whom that concerns. */
export interface Nonsense {
  readonly why:
    | 'unknown-target'
    | 'not-a-server'
    | 'not-a-client'
    | 'not-a-data-node'
    | 'on-script-client'
    | 'is-down'
    | 'is-not-down'
    | 'is-paused'
    | 'is-not-paused'
    | 'is-full'
    | 'cuts-nothing'
    | 'same-ends'
    | 'nothing-to-heal'
  readonly name: string
}

/** What the faults so far have done, and so which fault can come next. */
export class FaultState {
  private readonly kinds: Map<string, Lane['kind']>
  private readonly states = new Map<string, 'down' | 'paused'>()
  private readonly scriptClients: readonly string[]
  private readonly fullDisks = new Set<string>()
  private hasLinkFault = false

  /** A script's clients have no process to strike, but their connections can be struck. */
  constructor(lanes: readonly Lane[], scriptClients: readonly string[] = []) {
    this.scriptClients = scriptClients
    this.kinds = new Map(
      lanes.filter(({ kind }) => kind !== 'database').map(({ name, kind }) => [name, kind]),
    )
  }

  /** Everything that a fault can name. */
  get targets(): string[] {
    return [...this.kinds.keys()]
  }

  isPaused(name: string): boolean {
    return this.states.get(name) === 'paused'
  }

  /** For a client that was not known at the start. */
  addClient(name: string): void {
    this.kinds.set(name, 'client')
  }

  /** Takes the fault in, unless it makes no sense. */
  apply(fault: Fault): Nonsense | undefined {
    const nonsense = this.check(fault)
    if (nonsense) return nonsense
    if (fault.kind === 'crash' || fault.kind === 'power-cut') this.states.set(fault.target, 'down')
    else if (fault.kind === 'pause') this.states.set(fault.target, 'paused')
    else if (fault.kind === 'restart' || fault.kind === 'resume') this.states.delete(fault.target)
    else if (fault.kind === 'disk-full') this.fullDisks.add(fault.target)
    else if (fault.kind === 'lag' || fault.kind === 'partition') this.hasLinkFault = true
    else if (fault.kind === 'heal') {
      this.hasLinkFault = false
      this.fullDisks.clear()
    }
    return undefined
  }

  check(fault: Fault): Nonsense | undefined {
    if (fault.kind === 'heal')
      return this.hasLinkFault || this.fullDisks.size > 0 ? undefined : { why: 'nothing-to-heal', name: '' }
    const names = namesIn(fault)
    const unknown = names.find((name) => !this.kinds.has(name))
    if (unknown !== undefined) return { why: 'unknown-target', name: unknown }
    const why = ('target' in fault && this.misfitOf(fault)) || this.conflictOf(fault)
    return why && { why, name: names.join(', ') }
  }

  private misfitOf({ kind, target }: Extract<Fault, { target: string }>): Nonsense['why'] | undefined {
    const party = this.kinds.get(target)
    if (kind === 'reset') return party === 'client' ? undefined : 'not-a-client'
    if (kind === 'disk-full') return party === 'redis' ? undefined : 'not-a-data-node'
    if (this.scriptClients.includes(target)) return 'on-script-client'
    return kind === 'power-cut' && party === 'client' ? 'not-a-server' : undefined
  }

  private conflictOf(fault: Exclude<Fault, { kind: 'heal' }>): Nonsense['why'] | undefined {
    if (fault.kind === 'lag') return fault.from === fault.to ? 'same-ends' : undefined
    if (fault.kind === 'partition') {
      const hasOutside = [...this.kinds].some(
        ([name, kind]) => kind !== 'client' && !fault.nodes.includes(name),
      )
      return hasOutside ? undefined : 'cuts-nothing'
    }
    // A server's disk and clock are its machine's, so they can be struck while its process is down.
    if (fault.kind === 'disk-full') return this.fullDisks.has(fault.target) ? 'is-full' : undefined
    if (fault.kind === 'skew' && this.kinds.get(fault.target) !== 'client') return undefined
    const state = this.states.get(fault.target)
    if (fault.kind === 'restart') return state === 'down' ? undefined : 'is-not-down'
    if (state === 'down') return 'is-down'
    if (fault.kind === 'resume') return state === 'paused' ? undefined : 'is-not-paused'
    return fault.kind === 'pause' && state === 'paused' ? 'is-paused' : undefined
  }
}

export function namesIn(fault: Fault): readonly string[] {
  if (fault.kind === 'heal') return []
  if (fault.kind === 'partition') return fault.nodes
  return fault.kind === 'lag' ? [fault.from, fault.to] : [fault.target]
}
