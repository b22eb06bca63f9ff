import type { NodeFault } from '../../faults/fault.ts'
import { summariseCommand } from '../../resp/format.ts'
import { isOk, type Reply } from '../../resp/reply.ts'
import type { Details } from '../../trace/events.ts'
import type { Controls, Director } from '../plan.ts'
import { blockMs, breaksTurns, printedReply, sizeOf } from './commands.ts'
import { flatten, matches } from './expectation.ts'
import { LIMITS } from './limits.ts'
import type { HaltCause } from './replies.ts'
import { headOf, type CommandStep, type Script, type Step } from './script.ts'
import { Session, type Request } from './session.ts'

// The commands between the longest sleeps take time too.
const LONGEST_US = (LIMITS.simulatedMs + 3_600_000) * 1000

/** Each value that it yields is a condition to wait for. */
type Waiting<Result = void> = Generator<() => boolean, Result, void>

/** Takes a script's lines in order, on behalf of all its clients, and notes what comes of each as facts. */
export class ScriptDirector implements Director {
  private readonly script: Script
  private readonly controls: Controls
  private readonly sessions = new Map<string, Session>()
  private readonly pausedNodes = new Set<string>()
  private readonly program = this.play()
  private mayGoOn = (): boolean => false
  private onEnd: (() => void) | undefined
  private line = 0
  private previous: { readonly request: Request; readonly texts: string[] } | undefined
  /** While this holds, a command's one reply is all that comes of it. */
  private takesTurns = true
  private clientsPausedUntilUs = 0
  private replyCount = 0
  private replyBytes = 0

  constructor(script: Script, controls: Controls) {
    this.script = script
    this.controls = controls
  }

  /** One after another, so that clients have their ids in the order of the script. */
  prepare(onReady: (error?: Error) => void, index = 0): void {
    const client = this.script.clients[index]
    if (client === undefined) return onReady()
    this.sessionOf({ client }).greet((isUp) =>
      isUp ? this.prepare(onReady, index + 1) : onReady(new Error(`${client} could not reach the master`)),
    )
  }

  start(onEnd: () => void): void {
    this.onEnd = onEnd
    this.mayGoOn = () => true
    this.advance()
  }

  private readonly advance = (): void => {
    while (this.onEnd && this.mayGoOn()) {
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

  private halt(cause: HaltCause, { line, client }: Request, stoppedLine = this.line): void {
    this.note(client, { name: 'halt', cause, line, stoppedLine })
    this.end()
  }

  private *play(): Waiting {
    for (const step of this.script.steps) yield* this.take(step)
    for (const session of this.sessions.values()) {
      if (session.awaited && this.deadlineUs(session) <= LONGEST_US)
        yield* this.awaitReply(session, this.line)
    }
    for (const { awaited } of this.sessions.values())
      if (awaited) this.note(awaited.client, { name: 'unanswered', line: awaited.line })
  }

  private *take(step: Step): Waiting {
    if (step.kind === 'command') return yield* this.command(step)
    if (step.kind === 'expect') return yield* this.expect(step)
    this.line = step.line
    if (step.kind === 'fault') return yield* this.fault(step.fault)
    yield this.timer(step.ms * 1000)
    if (!this.takesTurns) yield* this.settle()
  }

  private *command(step: Extract<Step, { kind: 'command' }>): Waiting {
    const { line, client, command } = step
    const session = this.sessionOf(step)
    yield* this.awaitReply(session, line)
    const request = { ...step, sentUs: this.controls.world.nowUs() }
    this.line = line
    this.previous = { request, texts: [] }
    if (breaksTurns(command)) this.takesTurns = false
    this.note(client, { name: 'sent', line, text: summariseCommand(command) })
    session.send(request)
    if (this.pausedNodes.has(session.node)) this.giveUpLater(session, request)
    if (this.takesTurns) yield* this.awaitReply(session, line)
    else yield* this.settle()
  }

  private *expect({ line, text, patterns }: Extract<Step, { kind: 'expect' }>): Waiting {
    const { request, texts } = this.previous!
    yield* this.awaitReply(this.sessionOf(request), line)
    const actual = flatten(texts.join('\n'))
    const isMet = patterns.some((pattern) => matches(pattern, actual))
    // The reply has a fact of its own, and any number of lines may check it.
    const excerpt = actual.length > 500 ? `${actual.slice(0, 500)}…` : actual
    const fact = { line, commandLine: request.line, expected: text, actual: excerpt, isMet }
    this.note(request.client, { name: 'expect', ...fact })
  }

  private *fault(fault: NodeFault): Waiting {
    this.takesTurns = false
    this.controls.inject(fault)
    if ('target' in fault) {
      const { kind, target } = fault
      if (kind === 'pause') this.pausedNodes.add(target)
      else this.pausedNodes.delete(target)
      if (kind === 'crash')
        yield () => [...this.sessions.values()].every(({ node, isOpen }) => node !== target || !isOpen)
    }
    yield* this.settle()
  }

  /** Until the servers have done what they can with all that was sent. A reply that is still due then is blocked. */
  private *settle(): Waiting {
    let isQuiet = false
    this.controls.world.whenQuiet(() => {
      isQuiet = true
      this.advance()
    })
    yield () => isQuiet
  }

  /** No other line runs meanwhile, so only its own timeout can release a blocked command. */
  private *awaitReply(session: Session, line: number): Waiting {
    const request = session.awaited
    if (!request) return
    if (this.pausedNodes.has(session.node)) this.giveUpLater(session, request)
    const deadlineUs = this.deadlineUs(session)
    if (deadlineUs > LONGEST_US) this.halt(deadlineUs === Infinity ? 'blocked' : 'too-long', request, line)
    const { world } = this.controls
    const isLate = this.timer(Math.max(0, deadlineUs - world.nowUs()) + LIMITS.silenceMs * 1000)
    yield () => session.awaited !== request || isLate()
    if (session.awaited === request) this.halt('silent', request, line)
    if (!this.takesTurns) yield* this.settle()
  }

  /** When the wait that a command asked for, or that CLIENT PAUSE put on it, is over. */
  private deadlineUs({ awaited, node }: Session): number {
    if (this.pausedNodes.has(node)) return 0
    return Math.max(awaited!.sentUs, this.clientsPausedUntilUs) + blockMs(awaited!.command) * 1000
  }

  private giveUpLater(session: Session, request: Request): void {
    const ms = LIMITS.pausedNodeMs
    this.controls.world.after(ms * 1000, () => {
      if (session.awaited === request && this.pausedNodes.has(session.node))
        session.close(`IOERR ${session.node} did not answer within ${ms} ms`)
    })
  }

  private timer(delayUs: number): () => boolean {
    let isDue = false
    if (!this.onEnd) return () => false
    this.controls.world.after(delayUs, () => {
      isDue = true
      this.advance()
    })
    return () => isDue
  }

  private sessionOf({ client, node = this.script.nodes[0]! }: Pick<CommandStep, 'client' | 'node'>): Session {
    const key = `${client} ${node}`
    let session = this.sessions.get(key)
    if (!session) {
      session = new Session(this.controls.world, client, node, this.onReply, this.advance)
      this.sessions.set(key, session)
    }
    return session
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
    this.note(client, { name: 'reply', line, causeLine: this.line, text, isPush, sentUs })
    this.controls.onExchange({ client, command, reply })
  }

  private note(client: string, fact: Details['fact']): void {
    const { recorder } = this.controls.world
    recorder.instant('fact', recorder.laneOf(client), fact)
  }
}
