import type { Fault, TimedFault } from '../../faults/fault.ts'
import { FaultState, namesIn, type Nonsense } from '../../faults/fault-state.ts'
import { formatFault, parseFault } from '../../faults/notation.ts'
import { SERVER_NAME } from '../../model/session/client-names.ts'
import { InputError } from '../../scenario/input-error.ts'
import { parseDirective } from '../../scenario/script/parser/directives.ts'
import { ScriptProblem } from '../../scenario/script/parser/problem.ts'
import { readFaults } from '../../scenario/setup.ts'
import type { Lane } from '../../trace/events.ts'
import { UsageError } from '../choices.ts'

/** An outside client's process is not Faultline's to strike, but its connections are. */
const CLIENT_KINDS: readonly Fault['kind'][] = ['reset', 'partition', 'lag']

export const TYPED_HELP = [
  '  crash redis1             also restart, power-cut, pause, resume and disk-full',
  '  partition redis1 orders  cuts these servers and clients off from the other servers',
  '  lag redis1 redis2 500ms  delays what the first sends to the second',
  '  reset orders             resets the connections of a client',
  '  skew redis1 60s          steps the clock of a server',
  '  heal                     ends every partition, lag and full disk',
  '  crash redis1 @+5s        in 5 s; @5s counts from the first connection',
  '  quit                     stops the servers',
  '  The forms of --fault work too, such as crash:redis1.',
]

/** As `--fault` has it, less the time. */
export function labelOf(fault: Fault): string {
  return formatFault({ ...fault, atMs: 0 }).replace(/@0$/, '')
}

export function refusalOf(fault: Fault, { why, name }: Nonsense, targets: readonly string[]): InputError {
  return new InputError(`fault-${why}`, { fault: labelOf(fault), name, allowed: targets.join(', ') })
}

function renamed<Kind extends Fault>(fault: Kind, rename: (name: string) => string): Kind {
  if (fault.kind === 'partition') return { ...fault, nodes: fault.nodes.map(rename) }
  if (fault.kind === 'lag') return { ...fault, from: rename(fault.from), to: rename(fault.to) }
  return 'target' in fault ? { ...fault, target: rename(fault.target) } : fault
}

/** The fault with each name spelled as its bearer has it. Throws if it cannot strike whom it names. */
export function aim<Kind extends Fault>(
  typed: Kind,
  servers: readonly string[],
  clients: readonly string[],
): Kind {
  const targets = [...servers, ...clients]
  const fault = renamed(typed, (name) => {
    const found = targets.find((each) => each.toLowerCase() === name.toLowerCase())
    if (found === undefined) throw refusalOf(typed, { why: 'unknown-target', name }, targets)
    return found
  })
  const client = namesIn(fault).find((name) => clients.includes(name))
  if (client !== undefined && !CLIENT_KINDS.includes(fault.kind))
    throw new UsageError(
      `${labelOf(fault)}: ${client} is a program of yours. Only reset, partition and lag can strike it.`,
    )
  if (fault.kind === 'lag' && clients.includes(fault.from) && clients.includes(fault.to))
    throw new UsageError(`${labelOf(fault)}: one end of a link must be a server.`)
  return fault
}

/** The clients that a fault may be naming before they have connected. */
export function expectedClients(fault: Fault): string[] {
  return CLIENT_KINDS.includes(fault.kind) ? namesIn(fault).filter((name) => !SERVER_NAME.test(name)) : []
}

/** The `--fault` options in order of time. It refuses now what could not strike later. */
export function scheduleOf(typed: readonly string[], lanes: readonly Lane[]): TimedFault[] {
  const state = new FaultState(lanes)
  const servers = state.targets
  return readFaults(typed).map((each) => {
    const clients = expectedClients(each)
    const fault = aim(each, servers, clients)
    for (const client of clients) state.addClient(client)
    const nonsense = state.apply(fault)
    if (nonsense) throw refusalOf(fault, nonsense, servers)
    return fault
  })
}

export interface TypedFault {
  readonly fault: Fault
  /** Without it, the fault strikes now. */
  readonly time?: { readonly ms: number; readonly isFromNow: boolean }
}

function faultIn(text: string): Fault {
  const noted = parseFault(`${text}@0`)
  if (noted) {
    const { atMs: _, ...fault } = noted
    return fault
  }
  const directive = parseDirective(`@${text}`)
  if (directive instanceof ScriptProblem) {
    if (directive.key !== 'unknown-directive') throw new UsageError(directive.messageIn('en'))
  } else if (directive.kind === 'fault') return directive.fault
  throw new UsageError(`"${text.slice(0, 100)}" is no fault. Type help for the forms.`)
}

/** A line of standard input: a fault in the notation or as a script's directive, with or without a time. */
export function readTyped(line: string): TypedFault {
  const [, what = '', when] = /^@?([^@]*)(?:@\s*(.*))?$/s.exec(line)!
  const fault = faultIn(what.trim())
  if (when === undefined) return { fault }
  const ms = parseFault(`heal@${when}`)?.atMs
  if (ms === undefined)
    throw new UsageError(
      `"${when.slice(0, 100)}" is no time. Write one such as 500ms, 30s or +5s, up to an hour.`,
    )
  return { fault, time: { ms, isFromNow: when.startsWith('+') } }
}
