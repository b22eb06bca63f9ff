import type { Fault } from '../../../faults/fault.ts'
import { parseInfo } from '../../../resp/info.ts'
import { isArray, type Command, type Reply } from '../../../resp/reply.ts'
import { connectWith, logsInItself, passwordOf, passwordsSetBy } from '../../passwords.ts'
import { WHO_HAS_THE_SLOTS } from '../../runtime/slot-map.ts'
import { MASTER_NAME, type Topology } from '../../topology.ts'
import { RUN_ID } from '../replies.ts'
import type { Script } from '../script.ts'
import type { Pace, Waiting } from './waiting.ts'

const ANSWER_US = 500_000
const MASTER_STATE = ['SENTINEL', 'master', MASTER_NAME]

export type Fields = ReadonlyMap<string, string>

/** INFO is lines of text, and Sentinel gives a flat list of names and values. */
function fieldsOf(reply: Reply): Fields {
  if (typeof reply === 'string') return parseInfo(reply)
  const items = (isArray(reply) ? reply : []) as string[]
  return new Map(items.flatMap((name, at) => (at % 2 === 0 ? [[name, items[at + 1]!] as const] : [])))
}

/** What a script knows of its servers: what faults have done to them, and what they say when asked. */
export class Survey {
  readonly topology: Topology
  readonly nodes: readonly string[]
  /** How many faults there have been, lag aside. */
  disturbances = 0
  private readonly pace: Pace
  private readonly asker: string
  private readonly scriptPasswords: readonly string[]
  private readonly logsInItself: boolean
  private readonly stopped = new Map<string, 'down' | 'paused'>()
  private readonly restarts = new Map<string, number>()
  private readonly lagsMs = new Map<string, number>()
  private readonly clocks = new Map<string, { offsetMs: number; setBackMs: number }>()
  private partitions: (readonly string[])[] = []

  /** Its questions come from the machine of the script's first client. */
  constructor(topology: Topology, pace: Pace, script: Script) {
    this.topology = topology
    this.nodes = topology.nodes.map(({ name }) => name)
    this.pace = pace
    this.asker = script.clients[0]!
    this.scriptPasswords = passwordsSetBy(script)
    this.logsInItself = logsInItself(script)
  }

  /** What a script's client logs in with, before its first line on a connection. */
  clientPasswords(server: string): string[] {
    return this.logsInItself ? [] : [passwordOf(this.topology, server)]
  }

  /** The servers that keep track of who is master. Without Sentinel or a cluster, each node knows only of itself. */
  get witnesses(): readonly string[] {
    return this.topology.sentinels?.names ?? this.nodes
  }

  onFault(fault: Fault): void {
    if (fault.kind === 'lag') return void this.lagsMs.set(`${fault.from} ${fault.to}`, fault.delayMs)
    if (fault.kind === 'skew') {
      const { offsetMs = 0, setBackMs = 0 } = this.clocks.get(fault.target) ?? {}
      this.clocks.set(fault.target, {
        offsetMs: fault.offsetMs,
        setBackMs: setBackMs + Math.max(0, offsetMs - fault.offsetMs),
      })
    }
    if (fault.kind === 'heal') this.lagsMs.clear()
    this.disturbances++
    if (fault.kind === 'restart') this.restarts.set(fault.target, (this.restarts.get(fault.target) ?? 0) + 1)
    if (fault.kind === 'heal') this.partitions = []
    else if (fault.kind === 'partition') this.partitions.push(fault.nodes)
    else if (fault.kind === 'restart' || fault.kind === 'resume') this.stopped.delete(fault.target)
    else if (fault.kind === 'pause') this.stopped.set(fault.target, 'paused')
    else if (fault.kind === 'crash' || fault.kind === 'power-cut') this.stopped.set(fault.target, 'down')
  }

  isRunning(server: string): boolean {
    return !this.stopped.has(server)
  }

  isPaused(server: string): boolean {
    return this.stopped.get(server) === 'paused'
  }

  /** How far its clock has stepped back in all, and so the most that a timeout on it can be overdue. */
  setBackMs(server: string): number {
    return this.clocks.get(server)?.setBackMs ?? 0
  }

  /** What faults add to a round trip between a client and a server. */
  delayMs(client: string, server: string): number {
    const { partitions, lagsMs } = this
    if (partitions.some((side) => side.includes(client) && !side.includes(server))) return Infinity
    return (lagsMs.get(`${client} ${server}`) ?? 0) + (lagsMs.get(`${server} ${client}`) ?? 0)
  }

  areInTouch(one: string, other: string): boolean {
    const isCut = this.partitions.some((side) => side.includes(one) !== side.includes(other))
    return !isCut && this.isRunning(one) && this.isRunning(other)
  }

  /**
   * Asks those of the servers that run, each on a connection that lasts for this question alone. One that does not
   * answer has a nil reply. The trace shows the question only if it is the lookup of a client.
   */
  *ask(servers: readonly string[], command: Command, lookupBy?: string): Waiting<Map<string, Reply>> {
    const { world, wake } = this.pace
    const running = servers.filter((server) => this.isRunning(server))
    const replies = new Map<string, Reply>()
    const wires = running.map((server) => {
      const onReply = (reply: Reply): void => {
        if (!replies.has(server)) replies.set(server, reply)
        wake()
      }
      const passwords = [passwordOf(this.topology, server), ...this.scriptPasswords]
      const wire = connectWith(passwords, world, lookupBy ?? this.askerOf(server), server, {
        onReply,
        onClose: () => onReply(null),
      })
      wire.send(command, lookupBy === undefined ? undefined : 'lookup')
      return wire
    })
    const isLate = this.pace.timer(ANSWER_US)
    yield () => replies.size === running.length || isLate()
    for (const wire of wires) wire.close()
    return new Map(running.map((server) => [server, replies.get(server) ?? null]))
  }

  /** A fault on the asker must not blind the script, so the question then comes from the server's own machine. */
  private askerOf(server: string): string {
    const { asker } = this
    return this.isRunning(asker) && this.delayMs(asker, server) === 0 ? asker : server
  }

  *fields(servers: readonly string[], command: Command): Waiting<Map<string, Fields>> {
    const replies = yield* this.ask(servers, command)
    return new Map([...replies].map(([server, reply]) => [server, fieldsOf(reply)]))
  }

  /** Sentinel breaks a tie between replicas by their run ids, so a model that is to follow this run needs them. */
  *noteRunIds(nodes: readonly string[]): Waiting {
    if (!this.topology.sentinels) return
    const { recorder } = this.pace.world
    for (const [node, info] of yield* this.fields(nodes, ['INFO', 'server'])) {
      const runId = info.get('run_id')
      const restarts = this.restarts.get(node) ?? 0
      if (runId) recorder.note(recorder.laneOf(node), RUN_ID, { runId, restarts })
    }
  }

  /** The node at an address that a server gave, if it gave one. */
  nodeAt(ip: string | undefined, port: string | number | undefined): string | undefined {
    return ip === undefined ? undefined : this.pace.world.serverAt(ip, String(port))
  }

  /** Whom each running witness takes for the masters. */
  *mastersByWitness(): Waiting<Map<string, string[]>> {
    const { sentinels, cluster } = this.topology
    const question = sentinels ? MASTER_STATE : cluster ? WHO_HAS_THE_SLOTS : ['ROLE']
    const read = (witness: string, reply: readonly Reply[]): (string | undefined)[] => {
      if (cluster)
        return (reply as [number, number, [string, number]][]).map(([, , [ip, port]]) =>
          this.nodeAt(ip, port),
        )
      if (!sentinels) return reply[0] === 'master' ? [witness] : []
      const fields = fieldsOf(reply)
      return [this.nodeAt(fields.get('ip'), fields.get('port'))]
    }
    const replies = yield* this.ask(this.witnesses, question)
    return new Map(
      [...replies].map(([witness, reply]) => {
        const masters = isArray(reply) ? read(witness, reply) : []
        return [witness, [...new Set(masters.filter((master) => master !== undefined))].sort()]
      }),
    )
  }

  /** The first running Sentinel, or node of a cluster, of those that know of the latest failover. */
  *bestInformed(): Waiting<string | undefined> {
    const { cluster } = this.topology
    const replies = yield* this.ask(this.witnesses, cluster ? ['CLUSTER', 'NODES'] : MASTER_STATE)
    const epochOf = (reply: Reply): number => {
      if (typeof reply !== 'string') return Number(fieldsOf(reply).get('config-epoch') ?? -1)
      const lines = reply.trimEnd().split('\n')
      return Math.max(...lines.map((line) => Number(line.split(' ')[6])))
    }
    return [...replies].sort(([, one], [, other]) => epochOf(other) - epochOf(one))[0]?.[0]
  }
}
