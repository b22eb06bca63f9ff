import { keyword } from '../redis/arguments.ts'
import { findCommand, loadAllCommands } from '../redis/commands/table.ts'
import { isError, isOk, itemsOf, type Command, type Reply } from '../resp/reply.ts'
import { clientsOf, type Plan } from '../scenario/plan.ts'
import type { Host } from '../sim/host.ts'
import type { Network } from '../sim/network.ts'
import type { Socket } from '../sim/socket.ts'
import { provideLua, runUntil, type ModelOptions } from './run.ts'

/** Long enough for a write to reach a replica and be acknowledged. */
const SETTLE_US = 1000
const SUBSCRIBES = new Set(['subscribe', 'psubscribe', 'ssubscribe'])
const BECOMES_REPLICA = new Set(['sync', 'psync'])
/** They change what other nodes see, without the `write` flag. */
const MAY_WRITE = new Set(['exec', 'eval', 'evalsha', 'replicaof', 'slaveof'])

/** What redis-cli shows of a connection in its prompt. */
export interface Prompt {
  readonly db: number
  readonly isInTransaction: boolean
}

export interface Answer {
  readonly replies: readonly Reply[]
  /** Why there is no reply, or no more. The connection is then closed, and the next command opens another. */
  readonly ending?: 'down' | 'paused' | 'blocked' | 'subscribed' | 'closed' | 'replication'
  readonly prompt: Prompt
}

interface Connection {
  readonly socket: Socket
  readonly replies: Reply[]
  prompt: Prompt
}

const FIRST_PROMPT: Prompt = { db: 0, isInTransaction: false }

/** Replays a run through the events of `atUs`, and stops it there for good. */
export async function openConsole(plan: Plan, options: ModelOptions, atUs: number): Promise<ModelConsole> {
  // What is typed later is answered at once, and may be any command or script.
  await Promise.all([provideLua(), loadAllCommands()])
  const { network } = await runUntil(plan, options, atUs)
  const hostsOf = (names: readonly string[]): Host[] => names.map((name) => network.host(name))
  const servers = hostsOf(network.servers)
  // A client that heard a reply would go on with its program.
  for (const client of hostsOf(clientsOf(plan))) {
    for (const server of servers)
      network.link(client, server).isCut = network.link(server, client).isCut = true
  }
  network.limitsData = true
  network.onExit = network.onLimit = undefined
  return new ModelConsole(network, servers, Math.floor(atUs))
}

function promptAfter(prompt: Prompt, command: Command, reply: Reply): Prompt {
  const name = keyword(command[0]!)
  if (name === 'reset' && !isError(reply)) return FIRST_PROMPT
  if (name === 'select' && isOk(reply)) return { ...prompt, db: Number(command[1]) }
  if (name === 'multi' && isOk(reply)) return { ...prompt, isInTransaction: true }
  const ends = name === 'exec' || (name === 'discard' && isOk(reply))
  return ends ? { ...prompt, isInTransaction: false } : prompt
}

/**
 * redis-cli on a stopped run. Only what a command itself sets off takes place, and each starts at the same instant: no
 * timer fires, and what the run had under way stays so, unless it is ahead of a write on the way to a replica.
 */
export class ModelConsole {
  private readonly network: Network
  private readonly servers: readonly Host[]
  private readonly atUs: number
  private readonly connections = new Map<string, Connection>()
  /** Each gives a server back the messages that it had in hand when it was stopped. */
  private readonly handBacks: (() => void)[] = []
  /** A link keeps its order, so a write arrives no earlier than the slowest before it. */
  private settledUs = 0

  constructor(network: Network, servers: readonly Host[], atUs: number) {
    this.network = network
    this.servers = servers
    this.atUs = atUs
    this.stop()
  }

  send(node: string, command: Command): Answer {
    const answer = this.exchange(node, command)
    this.stop()
    return answer
  }

  private stop(): void {
    this.network.scheduler.reset(this.atUs)
    for (const server of this.servers) this.handBacks.push(server.freeze())
  }

  private exchange(node: string, command: Command): Answer {
    const host = this.network.host(node)
    const name = keyword(command[0]!)
    if (host.state !== 'up') return { replies: [], ending: host.state, prompt: FIRST_PROMPT }
    const connection = this.connectionTo(host)
    if (BECOMES_REPLICA.has(name)) return this.hangUp(connection, [], 'replication')

    const spec = findCommand(command)
    const mayWrite = !isError(spec) && (spec.flags.includes('write') || MAY_WRITE.has(name))
    if (mayWrite) for (const handBack of this.handBacks.splice(0)) handBack()
    connection.socket.sendUntraced(command)
    this.awaitReply(host, connection)
    const replies = connection.replies.splice(0)
    const [reply] = replies
    if (reply === undefined)
      return this.hangUp(connection, [], connection.socket.isOpen ? 'blocked' : 'closed')
    if (SUBSCRIBES.has(name) && itemsOf(reply)) return this.hangUp(connection, replies, 'subscribed')
    if (name === 'quit') return this.hangUp(connection, replies, 'closed')

    if (mayWrite) {
      const { scheduler } = this.network
      this.settledUs = Math.max(this.settledUs, scheduler.nowUs + SETTLE_US)
      scheduler.runUntil(this.settledUs)
    }
    connection.prompt = promptAfter(connection.prompt, command, reply)
    return { replies, prompt: connection.prompt }
  }

  private connectionTo(host: Host): Connection {
    const open = this.connections.get(host.name)
    if (open?.socket.isOpen) return open
    // It runs on the node's own machine, and with no latency, so that it meets the node exactly as at the cursor.
    this.network.link(host, host).lagUs = -Infinity
    const replies: Reply[] = []
    const socket = host.connect(host.name, {
      onMessage: (reply) => replies.push(reply as Reply),
      onClose() {},
    })
    const connection = { socket, replies, prompt: FIRST_PROMPT }
    this.connections.set(host.name, connection)
    return connection
  }

  /** Waits out the command's work, and then only a moment more. */
  private awaitReply(host: Host, { replies }: Connection): void {
    const { scheduler } = this.network
    scheduler.runUntil(scheduler.nowUs)
    while (host.state === 'up' && !(host.isReady && host.sendsAtOnce) && scheduler.runNext());
    const giveUpUs = Math.max(this.settledUs, scheduler.nowUs) + SETTLE_US
    while (replies.length === 0 && scheduler.nextUs <= giveUpUs) scheduler.runNext()
    scheduler.runUntil(scheduler.nowUs)
  }

  private hangUp({ socket }: Connection, replies: Reply[], ending: Answer['ending']): Answer {
    this.stop()
    socket.close()
    this.network.scheduler.runUntil(this.atUs)
    return { replies, ending, prompt: FIRST_PROMPT }
  }
}
