import { Fifo } from '../collections/fifo.ts'
import type { ExitCause, Fault } from '../faults/fault.ts'
import { isError, isPush, type Command, type Reply } from '../resp/reply.ts'
import { clientsOf, type Plan } from '../scenario/plan.ts'
import { headOf } from '../scenario/script/script.ts'
import type { Wording } from '../scenario/text/wording.ts'
import type { ByteListener, ByteWire, Wire, WireListener, World } from '../scenario/world.ts'
import { NO_EVENT, type EventId } from '../trace/events.ts'
import { gistOfCommand, gistOfReply } from '../trace/gist.ts'
import type { Recorder } from '../trace/recorder.ts'
import type { Clock } from './clock.ts'
import { ByteSocket, type Surroundings } from './network/byte-socket.ts'
import { LOOPBACK } from './network/loopback.ts'
import { RespSocket } from './network/resp-socket.ts'
import { commandRefusal, denialOf, withRealAddress, withUnlistedVetoed } from './confinement/vetting.ts'
import type { Prompter } from './prompter.ts'
import type { Servers } from './servers.ts'

const MAY_END_MISCONF = /^config set .*\b(?:stop-writes-on-bgsave-error|save|appendonly) /i

/** What only a run of a user's own code has. */
export interface OwnCodeStaging {
  readonly prompter: Prompter
  /** The code sent what a real server may not be given, which ends the run. */
  readonly onRefused: (reason: Wording) => void
}

/** Real processes and real time, as programs see them. */
export class RealWorld implements World {
  readonly recorder: Recorder
  /** How many commands the clients have sent since time 0. */
  commands = 0
  private readonly clock: Clock
  private readonly servers: Servers
  private readonly plan: Plan
  /** Each open socket, and whose it is. */
  private readonly sockets = new Map<RespSocket, string>()
  private readonly dialled = new Set<ByteSocket>()
  private readonly staging: OwnCodeStaging | undefined

  constructor(plan: Plan, recorder: Recorder, clock: Clock, servers: Servers, staging?: OwnCodeStaging) {
    this.staging = staging
    this.plan = plan
    this.recorder = recorder
    this.clock = clock
    this.servers = servers
  }

  get startUnixMs(): number {
    return this.clock.startUnixMs
  }

  nowUs(): number {
    return this.clock.nowUs()
  }

  after(delayUs: number, run: () => void): void {
    this.clock.after(delayUs, run)
  }

  atFaultTime(atMs: number, run: () => void): void {
    if (this.staging) this.staging.prompter.atFaultTime(atMs, run)
    else this.after(atMs * 1000, run)
  }

  beginLoading(): void {
    this.clock.skipTurn()
  }

  dial(client: string, server: string, listener: ByteListener): ByteWire {
    const { plan, clock, recorder, servers } = this
    const { prompter, onRefused } = this.staging!
    const surroundings: Surroundings = {
      clock,
      recorder,
      prompter,
      network: servers.network,
      port: () => servers.clientPort(server),
      vet: (command) => {
        const refusal = commandRefusal(command, plan.topology)
        if (refusal) onRefused(refusal)
        else this.commands++
        return refusal ? undefined : this.prepare(command, server)
      },
      onReply: (command, reply) => {
        const denial = isError(reply) && denialOf(command, reply.error)
        if (denial) onRefused(denial)
        this.noteReply(reply, server)
      },
      onGone: () => this.dialled.delete(socket),
    }
    const socket: ByteSocket = new ByteSocket(surroundings, client, server, listener)
    this.dialled.add(socket)
    return socket
  }

  /** When a command reached its server cannot be seen from here, so it lasts until its reply, which is an instant. */
  connect(client: string, server: string, listener: WireListener): Wire {
    const { plan, recorder, clock, servers } = this
    const { network } = servers
    const from = recorder.laneOf(client)
    const to = recorder.laneOf(server)
    const unanswered = new Fifo<EventId>()
    const giveUp = (): void => unanswered.drain().forEach((event) => recorder.end(event, 'lost'))
    const onReply = (reply: Reply): void => {
      // Of RESP3's pushes, only the news of a subscription answers a command.
      const isAnswer = !isPush(reply) || (reply.items[0] as string).endsWith('subscribe')
      const request = (isAnswer ? unanswered.shift() : undefined) ?? NO_EVENT
      if (request !== NO_EVENT) {
        recorder.end(request)
        recorder.end(recorder.answer(request, gistOfReply(reply)))
      }
      this.noteReply(reply, server)
      listener.onReply(reply)
    }
    const onClose = (): void => {
      this.sockets.delete(socket)
      giveUp()
      listener.onClose()
    }
    const socket = new RespSocket(
      clock,
      servers.clientPort(server),
      { onReply, onClose },
      network.sourceOf(client),
      network.traffic,
    )
    this.sockets.set(socket, client)
    return {
      send: (command, kind) => {
        unanswered.push(kind ? recorder.send(kind, from, to, gistOfCommand(command)) : NO_EVENT)
        // What a script leaves out of the trace is its director's own polling.
        if (clock.nowUs() >= 0 && (kind || !plan.director)) this.commands++
        socket.send(this.prepare(command, server))
      },
      close: () => {
        this.sockets.delete(socket)
        giveUp()
        socket.close()
      },
    }
  }

  serverAt(_ip: string, port: string): string {
    return this.servers.network.serverAt(port)
  }

  addressOf(server: string): [ip: string, port: string] {
    return [LOOPBACK, String(this.servers.network.proxyPort(server))]
  }

  inject(fault: Fault): void {
    if (!('target' in fault)) return this.servers.inject(fault)
    const { kind, target } = fault
    const dialled = [...this.dialled].filter(({ client, server }) => client === target || server === target)
    if (!clientsOf(this.plan).includes(target)) {
      if (kind === 'crash') for (const socket of dialled) socket.reset({ crossesLink: true })
      this.servers.inject(fault)
    } else if (kind === 'pause' || kind === 'resume') {
      const connected = [...this.sockets].flatMap(([socket, client]) => (client === target ? [socket] : []))
      for (const socket of [...connected, ...dialled]) socket.setPaused(kind === 'pause')
    } else if (kind === 'reset' || kind === 'crash') {
      for (const socket of dialled) socket.reset()
      this.servers.network.resetClient(target)
    }
  }

  configure(node: string, name: string, value: string): void {
    this.servers.configure(node, name, value)
  }

  watchExits(onExit: (server: string, cause: ExitCause) => void): void {
    this.servers.onExit = onExit
  }

  whenQuiet(run: () => void): void {
    void this.servers.untilQuiet().then(() => this.clock.enter(run))
  }

  /** The command as the real server must get it. */
  private prepare(command: Command, server: string): Command {
    const { plan, recorder } = this
    const { network } = this.servers
    const sent = plan.confinement
      ? withRealAddress(withUnlistedVetoed(command), plan.topology, network)
      : command
    if (headOf(sent) === 'config' && MAY_END_MISCONF.test(sent.join(' ')))
      recorder.setCondition(recorder.laneOf(server), 'misconf', false)
    if (headOf(sent) === 'migrate') network.expectMigration(server, sent[2] ?? '')
    return sent
  }

  /** Redis does not log that it refuses writes, so that is known only from its replies. */
  private noteReply(reply: Reply, server: string): void {
    const { recorder } = this
    if (isError(reply) && reply.error.startsWith('MISCONF'))
      recorder.setCondition(recorder.laneOf(server), 'misconf', true)
  }
}
