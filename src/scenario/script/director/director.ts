import type { Fault } from '../../../faults/fault.ts'
import { namesIn } from '../../../faults/fault-state.ts'
import { firstKeyOf } from '../../../resp/first-key.ts'
import { summariseCommand } from '../../../resp/format.ts'
import { sizeOf } from '../../../resp/limits.ts'
import { isError, isOk, type Reply } from '../../../resp/reply.ts'
import type { FactType } from '../../../trace/fact.ts'
import type { Controls, Director } from '../../plan.ts'
import { blockMs, breaksTurns, mayRunLua, printedReply } from '../commands.ts'
import { flatten, matches } from '../expectation.ts'
import { LIMITS } from '../limits.ts'
import { Recovery } from './recovery.ts'
import { AWAITED, EXPECT, HALT, REPLY, SAID, SENT, UNANSWERED, type HaltCause } from '../replies.ts'
import { Router, transactionKeys } from './router.ts'
import { headOf, type CommandStep, type Script, type Step } from '../script.ts'
import type { Request, Session } from './session.ts'
import { Survey } from './survey.ts'
import { Pace, type Waiting } from './waiting.ts'

// The commands between the longest sleeps take time too.
const LONGEST_US = (LIMITS.simulatedMs + 3_600_000) * 1000
/** Lua that has not answered by then may keep its server busy. */
const BRIEF_LUA_US = 20_000

/** Takes a script's lines in order, on behalf of all its clients, and notes what comes of each as facts. */
export class ScriptDirector implements Director {
  private readonly script: Script
  private readonly controls: Controls
  private readonly pace: Pace
  private readonly survey: Survey
  private readonly recovery: Recovery
  private readonly routers: ReadonlyMap<string, Router>
  private readonly transactionKeys: ReadonlyMap<CommandStep, string>
  private readonly hasSeveralServers: boolean
  private readonly awaitsFailover: boolean
  private readonly program = this.play()
  private mayGoOn = (): boolean => false
  private onEnd: (() => void) | undefined
  private line = 0
  private previous: { readonly request: Request; readonly texts: string[] } | undefined
  /** While this holds, a command's one reply is all that comes of it. */
  private takesTurns: boolean
  private clientsPausedUntilUs = 0
  /** Requests whose Lua was still running when the next line began. */
  private readonly longLua = new Set<Request>()
  private hasEndlessLua = false
  private replyCount = 0
  private replyBytes = 0

  constructor(script: Script, controls: Controls) {
    this.script = script
    this.controls = controls
    this.pace = new Pace(controls.world, this.advance)
    this.survey = new Survey(controls.topology, this.pace, script)
    this.recovery = new Recovery(this.survey, this.pace)
    this.routers = new Map(
      script.clients.map((client) => [client, new Router(client, this.survey, this.pace, this.onReply)]),
    )
    this.transactionKeys = transactionKeys(script.steps)
    this.hasSeveralServers = script.topology.nodes.length > 1
    this.awaitsFailover = script.steps.some((step) => step.kind === 'await' && step.what === 'failover')
    this.takesTurns = !this.hasSeveralServers
    controls.world.recorder.onLog = ({ name }) => (this.hasEndlessLua ||= name === 'endless-script')
    // The reply would not do: `pcall` can swallow it, and a replica's copy has none.
    controls.world.watchLimits?.((limit) =>
      this.halt(limit, { line: this.line, client: this.previous?.request.client ?? script.clients[0]! }),
    )
  }

  /** One after another, so that clients have their ids in the order of the script. */
  prepare(onReady: (error?: Error) => void, index = 0): void {
    const { clients, topology } = this.script
    const client = clients[index]
    // Where the master can change, a client finds it at its first line.
    if (client === undefined || topology.sentinels || topology.cluster) return onReady()
    this.sessionOf({ client }).greet((isUp) =>
      isUp ? this.prepare(onReady, index + 1) : onReady(new Error(`${client} could not reach the master`)),
    )
  }

  start(onEnd: () => void): void {
    this.onEnd = onEnd
    this.mayGoOn = () => true
    this.advance()
  }

  onFault(fault: Fault): void {
    this.takesTurns = false
    this.survey.onFault(fault)
    if (fault.kind !== 'pause' && fault.kind !== 'partition' && fault.kind !== 'resume') return
    const names = namesIn(fault)
    for (const session of this.sessions)
      if (names.includes(session.node) || names.includes(session.client)) this.giveUpLater(session)
  }

  private get sessions(): Session[] {
    return [...this.routers.values()].flatMap(({ sessions }) => [...sessions.values()])
  }

  private readonly advance = (): void => {
    while (this.onEnd && this.mayGoOn()) {
      // A line that closes a connection wakes the director, which must not then start the next.
      this.mayGoOn = () => false
      const next = this.program.next()
      if (next.done) this.end()
      else this.mayGoOn = next.value
    }
  }

  private end(): void {
    const { onEnd } = this
    this.onEnd = undefined
    onEnd?.()
  }

  private halt(
    cause: HaltCause,
    { line, client }: Pick<Request, 'line' | 'client'>,
    stoppedLine = this.line,
  ): void {
    if (this.onEnd) this.note(client, HALT, { cause, line, stoppedLine })
    this.end()
  }

  private *play(): Waiting {
    if (this.script.clients.length > 0) yield* this.survey.noteRunIds(this.survey.nodes)
    for (const step of this.script.steps) yield* this.take(step)
    for (const session of this.sessions) {
      if (this.isLeftRunning(session)) {
        const isLate = this.pace.timer(LIMITS.silenceMs * 1000)
        yield () => !session.awaited || isLate()
      } else if (
        session.awaited &&
        this.survey.isRunning(session.client) &&
        this.deadlineUs(session) <= LONGEST_US
      )
        yield* this.awaitReply(session, this.line)
    }
    for (const { awaited } of this.sessions)
      if (awaited) this.note(awaited.client, UNANSWERED, { line: awaited.line })
  }

  private *take(step: Step): Waiting {
    if (step.kind === 'command') return yield* this.command(step)
    if (step.kind === 'expect') return yield* this.expect(step)
    if (step.kind === 'hang-up') return yield* this.hangUp(step)
    if (step.kind === 'say') return this.say(step)
    this.line = step.line
    if (step.kind === 'configure') return this.controls.world.configure(step.node, step.name, step.value)
    if (step.kind === 'fault') return yield* this.fault(step.fault)
    if (step.kind === 'await') return yield* this.await(step)
    yield this.pace.timer(step.ms * 1000)
    if (!this.takesTurns) yield this.pace.quiet()
  }

  private *command(step: Extract<Step, { kind: 'command' }>): Waiting {
    const { line, client, command } = step
    if (step.gapMs) yield* this.awaitGap(step.gapMs)
    let session = this.sessionOf(step)
    yield* this.awaitReply(session, line)
    if (step.node === undefined) {
      session = yield* this.routers.get(client)!.choose(this.transactionKeys.get(step) ?? firstKeyOf(command))
      yield* this.awaitReply(session, line)
    }
    const request = { ...step, sentUs: this.controls.world.nowUs() }
    this.line = line
    this.previous = { request, texts: [] }
    if (breaksTurns(command)) this.takesTurns = false
    this.note(client, SENT, { line, text: summariseCommand(command) })
    session.send(request)
    if (mayRunLua(command) && !this.isOutOfReach(session) && (yield* this.keepsServerBusy(request))) return
    if (this.takesTurns || this.isOutOfReach(session)) return yield* this.awaitReply(session, line)
    if (this.hasSeveralServers && session.awaited && this.isSureToBeAnswered(session))
      return yield* this.awaitReply(session, line)
    yield this.pace.quiet()
    // A new connection, or a redirect, takes more turns to reach its server.
    if (this.hasSeveralServers) yield this.pace.quiet()
    this.giveUpLater(this.sessionOf(step))
  }

  /** A server is quiet once the Lua has ended, or has run for so long that the server answers others. */
  private *keepsServerBusy(request: Request): Waiting<boolean> {
    const isAwaited = (): boolean => this.sessionOf(request).awaited === request
    if (request.sentUs < this.clientsPausedUntilUs) return false
    const isLate = this.pace.timer(BRIEF_LUA_US)
    yield () => !isAwaited() || isLate()
    if (!isAwaited() || this.survey.isPaused(this.sessionOf(request).node)) return false
    yield this.pace.quiet()
    if (!isAwaited()) return false
    this.takesTurns = false
    this.longLua.add(request)
    return true
  }

  /** A script may end with its server busy, if it has gone on to show what that does to another command. */
  private isLeftRunning({ awaited }: Session): boolean {
    return awaited !== undefined && this.longLua.has(awaited) && awaited !== this.previous?.request
  }

  /** The time that the command before took is a part of the gap. */
  private *awaitGap(gapMs: number): Waiting {
    const sinceUs = this.previous?.request.sentUs ?? 0
    const leftUs = Math.round(gapMs * 1000) - (this.controls.world.nowUs() - sinceUs)
    if (leftUs <= 0) return
    yield this.pace.timer(leftUs)
    if (!this.takesTurns) yield this.pace.quiet()
  }

  private *hangUp({ line, client, interrupts }: Extract<Step, { kind: 'hang-up' }>): Waiting {
    const sessions = [...this.routers.get(client)!.sessions.values()]
    if (!interrupts) for (const session of sessions) yield* this.awaitReply(session, line)
    this.line = line
    for (const session of sessions) session.close('IOERR the command was interrupted by ^C')
    yield this.pace.quiet()
  }

  private isSureToBeAnswered(session: Session): boolean {
    return !this.survey.isPaused(session.node) && this.deadlineUs(session) <= session.awaited!.sentUs
  }

  private *expect({ line, text, patterns }: Extract<Step, { kind: 'expect' }>): Waiting {
    const { request, texts } = this.previous!
    yield* this.awaitReply(this.sessionOf(request), line)
    const actual = flatten(texts.join('\n'))
    const isMet = patterns.some((pattern) => matches(pattern, actual))
    // The reply has a fact of its own, and any number of lines may check it.
    const excerpt = actual.length > 500 ? `${actual.slice(0, 500)}…` : actual
    const fact = { line, commandLine: request.line, expected: text, actual: excerpt, isMet }
    this.note(request.client, EXPECT, fact)
  }

  /** It takes no time and causes no reply. A fact needs a lane, and a script may have no client. */
  private say({ line, text }: Extract<Step, { kind: 'say' }>): void {
    this.note(this.script.topology.nodes[0]!.name, SAID, { line, text })
  }

  private *fault(fault: Fault): Waiting {
    const { kind } = fault
    const strikes = kind !== 'lag' && kind !== 'restart' && kind !== 'resume' && kind !== 'heal'
    if (strikes && this.awaitsFailover) yield* this.recovery.beforeFaultOn(namesIn(fault))
    this.controls.inject(fault)
    if (kind === 'crash' || kind === 'power-cut' || kind === 'reset') {
      const { survey } = this
      const willHear = ({ client, node }: Session): boolean =>
        survey.isRunning(client) &&
        (client === fault.target || (node === fault.target && survey.delayMs(client, node) < Infinity))
      yield () => !this.sessions.some((session) => session.isOpen && willHear(session))
    }
    yield this.pace.quiet()
    if (kind === 'restart') yield* this.recovery.rejoin(fault.target)
  }

  private *await({ line, what }: Extract<Step, { kind: 'await' }>): Waiting {
    const { world } = this.controls
    const client = this.script.clients[0]!
    const sinceUs = world.nowUs()
    const node = what === 'failover' ? yield* this.recovery.failover() : undefined
    const cameTrue = what === 'failover' ? node !== undefined : yield* this.recovery.sync()
    if (!cameTrue) this.halt(`no-${what}`, { line, client })
    else {
      if (what === 'failover') for (const router of this.routers.values()) router.forget()
      this.note(client, AWAITED, {
        line,
        what,
        node: node ?? '',
        waitedMs: (world.nowUs() - sinceUs) / 1000,
      })
    }
    yield this.pace.quiet()
  }

  /** No other line runs meanwhile, so only its own timeout can release a blocked command. */
  private *awaitReply(first: Session, line: number): Waiting {
    const request = first.awaited
    if (!request) return
    // A redirect takes the request on to another session.
    for (let session = first; session.awaited === request; session = this.sessionOf(request)) {
      this.giveUpLater(session)
      const deadlineUs = this.deadlineUs(session)
      if (deadlineUs > LONGEST_US) {
        this.halt(deadlineUs === Infinity ? 'blocked' : 'too-long', request, line)
        yield () => false
      }
      const leftUs = Math.max(0, deadlineUs - this.controls.world.nowUs())
      const isLate = this.pace.timer(leftUs + LIMITS.silenceMs * 1000)
      yield () => session.awaited !== request || isLate()
      if (session.awaited === request) {
        this.halt(this.hasEndlessLua && this.longLua.has(request) ? 'too-long-lua' : 'silent', request, line)
        yield () => false
      }
    }
    if (!this.takesTurns) yield this.pace.quiet()
  }

  /** When the wait that a command asked for, or that CLIENT PAUSE put on it, is over. */
  private deadlineUs(session: Session): number {
    const { awaited, node } = session
    if (this.survey.isPaused(node) || this.isOutOfReach(session)) return 0
    const { sentUs, command } = awaited!
    const untilUs = Math.max(sentUs, this.clientsPausedUntilUs) + blockMs(command) * 1000
    return untilUs > sentUs ? untilUs + this.survey.setBackMs(node) * 1000 : untilUs
  }

  private isOutOfReach({ client, node }: Session): boolean {
    return this.survey.delayMs(client, node) >= LIMITS.patienceMs
  }

  /** A client does not wait long for a node that is paused or out of its reach. A paused client gives up on nothing. */
  private giveUpLater(session: Session): void {
    const { awaited, client, node } = session
    const isInVain = (): boolean =>
      this.survey.isRunning(client) && (this.survey.isPaused(node) || this.isOutOfReach(session))
    if (!awaited || !isInVain()) return
    const ms = LIMITS.patienceMs
    this.controls.world.after(ms * 1000, () => {
      if (session.awaited === awaited && isInVain())
        session.close(`IOERR ${node} did not answer within ${ms} ms`)
    })
  }

  private sessionOf({ client, node }: Pick<CommandStep, 'client' | 'node'>): Session {
    return this.routers.get(client)!.session(node)
  }

  private readonly onReply = (request: Request, reply: Reply, isPush: boolean): void => {
    const { line, client, command, sentUs } = request
    this.replyBytes += sizeOf(reply, LIMITS.replyBytes)
    if (++this.replyCount > LIMITS.replies || this.replyBytes > LIMITS.replyBytes)
      return this.halt('too-much-output', request)
    if (isOk(reply) && headOf(command, 2) === 'client pause')
      this.clientsPausedUntilUs = Math.max(this.clientsPausedUntilUs, sentUs + Number(command[2]) * 1000)
    if (isOk(reply) && headOf(command, 2) === 'client unpause') this.clientsPausedUntilUs = 0
    const text = printedReply(command, reply)
    if (!isPush && this.previous?.request === request) this.previous.texts.push(text)
    this.note(client, REPLY, { line, causeLine: this.line, text, isPush, sentUs, isError: isError(reply) })
    this.controls.onExchange({ client, command, reply })
  }

  private note<Fields>(client: string, type: FactType<Fields>, fields: NoInfer<Fields>): void {
    const { recorder } = this.controls.world
    recorder.note(recorder.laneOf(client), type, fields)
  }
}
