import { Fifo } from '../collections/fifo.ts'
import type { ExitCause, Fault } from '../faults/fault.ts'
import { isError, isPush, type Reply } from '../resp/reply.ts'
import { clientsOf, type Plan } from '../scenario/plan.ts'
import { headOf } from '../scenario/script/script.ts'
import type { Wire, WireListener, World } from '../scenario/world.ts'
import { NO_EVENT, type EventId } from '../trace/events.ts'
import { gistOfCommand, gistOfReply } from '../trace/gist.ts'
import type { Recorder } from '../trace/recorder.ts'
import type { Clock } from './clock.ts'
import { LOOPBACK } from './network/loopback.ts'
import { RespSocket } from './network/resp-socket.ts'
import { withRealAddress, withUnlistedVetoed } from './confinement/vetting.ts'
import type { Servers } from './servers.ts'

const MAY_END_MISCONF = /^config set .*\b(?:stop-writes-on-bgsave-error|save|appendonly) /i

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

  constructor(plan: Plan, recorder: Recorder, clock: Clock, servers: Servers) {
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
      // Redis does not log that it refuses writes, so that is known only from its replies.
      if (isError(reply) && reply.error.startsWith('MISCONF')) recorder.setCondition(to, 'misconf', true)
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
        const sent = plan.confinement
          ? withRealAddress(withUnlistedVetoed(command), plan.topology, network)
          : command
        if (headOf(sent) === 'config' && MAY_END_MISCONF.test(sent.join(' ')))
          recorder.setCondition(to, 'misconf', false)
        if (headOf(sent) === 'migrate') network.expectMigration(server, sent[2] ?? '')
        // What a script leaves out of the trace is its director's own polling.
        if (clock.nowUs() >= 0 && (kind || !plan.director)) this.commands++
        socket.send(sent)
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
    if ((fault.kind !== 'pause' && fault.kind !== 'resume') || !clientsOf(this.plan).includes(fault.target))
      return this.servers.inject(fault)
    for (const [socket, client] of this.sockets)
      if (client === fault.target) socket.setPaused(fault.kind === 'pause')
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
}
