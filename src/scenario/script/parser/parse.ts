import type { Fault } from '../../../faults/fault.ts'
import { FaultState, namesIn } from '../../../faults/fault-state.ts'
import type { Lane } from '../../../trace/events.ts'
import { serverLanes, singleNode, type Topology } from '../../topology.ts'
import type { Directive } from './directives.ts'
import { readEntries, type CommandEntry, type Entry } from './entries.ts'
import { LIMITS } from '../limits.ts'
import { areTwoServers, type Address } from './pasted.ts'
import { ScriptProblem } from './problem.ts'
import { DEFAULT_CLIENT, headOf, type ConfigLine, type Script, type Step } from '../script.ts'
import { holdsTerminal, Terminals } from './terminals.ts'

export { DIRECTIVES } from './directives.ts'
export { ScriptProblem } from './problem.ts'
export type { Script } from '../script.ts'

const DAY_MS = 86_400_000
const STOCK_DATABASES = 16
const CLIENT_FAULTS: readonly Fault['kind'][] = ['pause', 'resume', 'reset']

function renamed(fault: Fault, rename: (name: string) => string): Fault {
  if (fault.kind === 'heal') return fault
  if (fault.kind === 'partition') return { ...fault, nodes: fault.nodes.map(rename) }
  if (fault.kind === 'lag') return { ...fault, from: rename(fault.from), to: rename(fault.to) }
  return { ...fault, target: rename(fault.target) }
}

/** Gathers a script line by line, and knows enough of the lines before to tell whether the next makes sense. */
class Builder {
  private readonly topology: Topology
  private readonly servers: readonly string[]
  /** It knows a client by its name in lower case. */
  private readonly faults: FaultState
  /** The first spelling of each client that any line names, since a fault may come before that line. */
  private readonly spellings: ReadonlyMap<string, string>
  private readonly config: ConfigLine[] = []
  private readonly steps: Step[] = []
  /** By the name in lower case, as first spelled. */
  private readonly clients = new Map<string, string>()
  private readonly struck = new Set<string>()
  private readonly terminals = new Terminals()
  /** The nodes that have crashed, or were told to shut down. */
  private readonly down = new Set<string>()
  private readonly databases: number
  /** Of the servers that pasted lines were sent to. */
  private readonly addresses: Address[] = []
  private hasTwoServers = false
  private hasTopology = false
  private hasCommand = false
  private sleptMs = 0

  /** Some directives hold for the lines before them too. */
  constructor(entries: readonly Entry[]) {
    const directives = entries.flatMap((entry) => (entry.kind === 'directive' ? entry.directive : []))
    this.topology = directives.find((each) => each.kind === 'topology')?.topology ?? singleNode()
    const servers = serverLanes(this.topology)
    const names = entries.flatMap((entry) =>
      entry.kind === 'command' ? (entry.client ?? DEFAULT_CLIENT) : [],
    )
    const spellings = new Map<string, string>()
    for (const name of names) if (!spellings.has(name.toLowerCase())) spellings.set(name.toLowerCase(), name)
    for (const { name } of servers) spellings.delete(name)
    this.servers = servers.map(({ name }) => name)
    this.spellings = spellings
    this.faults = new FaultState([
      ...servers,
      ...[...spellings.keys()].map((name): Lane => ({ name, kind: 'client' })),
    ])
    const settings = directives.filter((each) => each.kind === 'config')
    const databases = settings.findLast(({ name }) => name === 'databases')?.value ?? STOCK_DATABASES
    this.databases = this.topology.cluster ? 1 : Number(databases)
  }

  get script(): Omit<Script, 'skipped'> {
    const { topology, config, steps } = this
    const clients = [...new Set([...this.clients.values(), ...this.struck])]
    // Somebody has to ask the servers how they are.
    const needsAsker = clients.length === 0 && steps.some(({ kind }) => kind === 'await' || kind === 'fault')
    return { topology, config, clients: needsAsker ? [DEFAULT_CLIENT] : clients, steps }
  }

  add(entry: Entry): ScriptProblem | undefined {
    const { line } = entry
    switch (entry.kind) {
      case 'directive':
        return this.addDirective(entry.directive, line)
      case 'command':
        this.hasCommand = true
        return this.checkNode(entry.node) ?? this.checkAddress(entry) ?? this.addCommand(entry, line)
      case 'hang-up': {
        const { client, interrupts } = entry
        const waiting = interrupts ? this.terminals.latestWaiting : undefined
        this.hangUp(client?.toLowerCase() ?? waiting ?? DEFAULT_CLIENT, interrupts, line)
        return undefined
      }
      case 'problem':
        // An `@expect` after a bad command is not a second mistake.
        this.hasCommand ||= entry.isCommand
        return entry.problem
      case 'skipped':
        return undefined
    }
  }

  private addCommand(entry: CommandEntry, line: number): ScriptProblem | undefined {
    const { clients, terminals, steps, topology } = this
    const { command, node, times = 1, gapMs, isFromShell } = entry
    const name = entry.client ?? (isFromShell ? terminals.clientForShell(command, entry.db) : DEFAULT_CLIENT)
    const key = name.toLowerCase()
    // A SELECT would become a part of the transaction.
    const db = terminals.isInTransaction(key) ? undefined : entry.db
    if (this.servers.includes(key)) return new ScriptProblem('client-is-node', { name: key })
    if (this.faults.isPaused(key)) return new ScriptProblem('client-is-paused', { name })
    if (!clients.has(key) && clients.size === LIMITS.clients)
      return new ScriptProblem('too-many-clients', { limit: LIMITS.clients })
    if (db !== undefined && db >= this.databases)
      return new ScriptProblem('no-database', { db: String(db), last: String(this.databases - 1) })
    if (times < 1 || (times > 1 && steps.length + times > LIMITS.lines))
      return new ScriptProblem('bad-repeat', { limit: LIMITS.lines })
    if (terminals.isInTransaction(key) && headOf(command, 2) === 'client reply')
      return new ScriptProblem('reply-in-transaction')
    const client = clients.get(key) ?? name
    clients.set(key, client)
    terminals.onCommand(key, command, db)
    if (headOf(command) === 'shutdown' && (node || topology.nodes.length === 1))
      this.down.add(node ?? topology.nodes[0]!.name)
    for (let count = 0; count < times; count++)
      steps.push({ kind: 'command', line, client, node, command, db, gapMs })
    if (isFromShell && !entry.client && key !== DEFAULT_CLIENT && !holdsTerminal(command))
      this.hangUp(key, false, line)
    return this.passTime(gapMs ?? 0)
  }

  private hangUp(key: string, interrupts: boolean, line: number): void {
    const client = this.clients.get(key)
    this.terminals.onHangUp(key)
    if (client !== undefined) this.steps.push({ kind: 'hang-up', line, client, interrupts })
  }

  private passTime(ms: number): ScriptProblem | undefined {
    if (this.sleptMs + ms > LIMITS.simulatedMs)
      return new ScriptProblem('too-long', { limit: LIMITS.simulatedMs / DAY_MS })
    this.sleptMs += ms
    return undefined
  }

  private addDirective(directive: Directive, line: number): ScriptProblem | undefined {
    if (directive.kind === 'config') return this.addConfig(directive, line)
    if (directive.kind === 'fault') return this.addFault(directive.fault, line)
    if (directive.kind === 'topology') {
      if (this.hasTopology || this.hasCommand) return new ScriptProblem('late-topology')
      this.hasTopology = true
      return undefined
    }
    if (directive.kind === 'expect' && !this.hasCommand) return new ScriptProblem('nothing-to-expect')
    this.steps.push({ ...directive, line })
    return directive.kind === 'sleep' ? this.passTime(directive.ms) : undefined
  }

  private addConfig(
    { node, name, value }: Extract<Directive, { kind: 'config' }>,
    line: number,
  ): ScriptProblem | undefined {
    const { down } = this
    const named = this.topology.nodes.map((each) => each.name).filter((each) => [each, 'all'].includes(node))
    this.config.push({ line, nodes: named.filter((each) => !down.has(each)), name, value })
    for (const each of named)
      if (down.has(each)) this.steps.push({ kind: 'configure', line, node: each, name, value })
    if (named.length > 0) return undefined
    return this.checkNode(node) ?? new ScriptProblem('config-of-sentinel', { node })
  }

  private addFault(fault: Fault, line: number): ScriptProblem | undefined {
    const { faults } = this
    const unknown = namesIn(fault).find((name) => !faults.targets.includes(name))
    const spell = (name: string): string => this.spellings.get(name) ?? name
    if (unknown !== undefined)
      return new ScriptProblem('unknown-target', {
        name: unknown,
        allowed: faults.targets.map(spell).join(', '),
      })
    const directive = `@${fault.kind}`
    if ('target' in fault && this.spellings.has(fault.target) && !CLIENT_FAULTS.includes(fault.kind))
      return new ScriptProblem('not-for-client', { name: spell(fault.target), directive })
    // To restart a process that runs is to end it first.
    if (fault.kind === 'restart' && faults.check(fault))
      this.addFault({ kind: 'crash', target: fault.target }, line)
    const nonsense = faults.apply(fault)
    // To heal a network that is whole does no harm.
    if (nonsense?.why === 'nothing-to-heal') return undefined
    if (nonsense) {
      const { why, name } = nonsense
      const values = { node: spell(name), directive }
      if (why === 'not-a-client' || why === 'not-a-data-node' || why === 'is-full')
        return new ScriptProblem(why, values)
      if (why === 'cuts-nothing' || why === 'same-ends') return new ScriptProblem(why)
      return new ScriptProblem(
        why === 'is-down' || why === 'is-paused' ? `node-${why}` : 'node-is-up',
        values,
      )
    }
    if (fault.kind === 'restart') this.down.delete(fault.target)
    if (fault.kind === 'crash' || fault.kind === 'power-cut') {
      this.down.add(fault.target)
      if (this.topology.nodes.length === 1)
        for (const key of this.clients.keys()) this.terminals.onHangUp(key)
    }
    if (fault.kind === 'reset') this.terminals.onHangUp(fault.target)
    for (const key of namesIn(fault)) if (this.spellings.has(key)) this.struck.add(spell(key))
    this.steps.push({ kind: 'fault', line, fault: renamed(fault, spell) })
    return undefined
  }

  /** Told once. In a cluster the key decides the node, as it does for `redis-cli -c`. */
  private checkAddress({ address, node }: CommandEntry): ScriptProblem | undefined {
    const { addresses } = this
    if (!address || node !== undefined || this.topology.cluster || this.hasTwoServers) return undefined
    const earlier = addresses.find((each) => areTwoServers(each, address))
    if (!addresses.some(({ host }) => host === address.host)) addresses.push(address)
    if (!earlier) return undefined
    this.hasTwoServers = true
    const [one, other] = [earlier, address].map(({ host, port }) => `${host}:${port}`) as [string, string]
    return new ScriptProblem('two-servers', { one, other })
  }

  private checkNode(name: string | undefined): ScriptProblem | undefined {
    const { servers } = this
    if (name === undefined || servers.includes(name)) return undefined
    return new ScriptProblem('unknown-node', { name, allowed: servers.join(', ') })
  }
}

/** Never throws. A script may run only if it has no problems. */
export function parseScript(text: string): { script: Script; problems: ScriptProblem[] } {
  const refuse = (problem: ScriptProblem): ReturnType<typeof parseScript> => ({
    script: { ...new Builder([]).script, skipped: [] },
    problems: [problem],
  })
  if (text.length > LIMITS.bytes || new TextEncoder().encode(text).length > LIMITS.bytes)
    return refuse(new ScriptProblem('too-large', { limit: LIMITS.bytes / 2 ** 20 }))
  if (text.trimEnd().split(/\r\n?|\n/).length > LIMITS.lines)
    return refuse(new ScriptProblem('too-many-lines', { limit: LIMITS.lines }, LIMITS.lines + 1))

  const { entries, skipped } = readEntries(text)
  const builder = new Builder(entries)
  const problems = entries.flatMap((entry) => builder.add(entry)?.at(entry.line) ?? [])
  return { script: { ...builder.script, skipped }, problems }
}
