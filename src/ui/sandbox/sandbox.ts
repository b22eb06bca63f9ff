import * as v from 'valibot'
import { PACKAGES } from '../../own-code/portable/imports.ts'
import { libraryText } from '../../own-code/portable/library-text.ts'
import { readFailure, ReportSchema, stopped } from './answers.ts'
import { startIsolated } from './frame.ts'
import { SANDBOX_LIMITS } from './limits.ts'
import type { Opening, Question } from './protocol.ts'

/** Time is counted in ticks, so a page that was busy or asleep does not blame the program. */
const TICK_MS = 250

export type OnProgress = (simulatedMs: number) => void

interface Asked {
  readonly resolve: (json: string) => void
  readonly reject: (error: unknown) => void
  readonly onProgress: OnProgress | undefined
  waitedMs: number
}

/** One program in one isolated worker, which is ended as soon as it falls silent or says anything out of turn. */
export class Sandbox {
  readonly text: string
  private readonly life = new AbortController()
  private readonly port: MessagePort
  private asked: Asked | undefined
  private hasStarted = false
  private patienceMs: number = SANDBOX_LIMITS.choreMs
  private messagesInTick = 0

  constructor(script: string, opening: Opening) {
    this.text = opening.text
    this.port = startIsolated(script, this.life.signal)
    this.port.onmessage = ({ data }) => this.hear(data)
    this.port.postMessage(opening)
    const ticker = setInterval(() => this.tick(), TICK_MS)
    this.life.signal.addEventListener('abort', () => clearInterval(ticker))
  }

  get isOpen(): boolean {
    return !this.life.signal.aborted
  }

  /** One question at a time. The answer is JSON that nobody has checked yet. Any failure closes the sandbox. */
  ask(question: Question, onProgress?: OnProgress): Promise<string> {
    return new Promise((resolve, reject) => {
      this.life.signal.throwIfAborted()
      this.asked = { resolve, reject, onProgress, waitedMs: 0 }
      this.port.postMessage(question)
    })
  }

  close(reason?: unknown): void {
    this.life.abort(reason)
    this.asked?.reject(this.life.signal.reason)
    this.asked = undefined
  }

  private tick(): void {
    this.messagesInTick = 0
    if ((this.patienceMs -= TICK_MS) < 0) this.close(stopped(this.hasStarted ? 'endless-turn' : 'no-start'))
    if (this.asked && (this.asked.waitedMs += TICK_MS) > SANDBOX_LIMITS.requestMs)
      this.close(stopped('too-long'))
  }

  private hear(report: unknown): void {
    const { asked } = this
    if (!this.isOpen) return
    if (!v.is(ReportSchema, report)) return this.close(stopped('bad-answer'))
    this.hasStarted = true
    this.patienceMs = SANDBOX_LIMITS[report.kind === 'alive' && report.isChore ? 'choreMs' : 'turnMs']
    if (report.kind === 'stopped') return this.close(stopped(report.cause))
    if (report.kind === 'alive') {
      if (++this.messagesInTick > SANDBOX_LIMITS.messagesPerTick) return this.close(stopped('flood'))
      if (report.simulatedMs !== undefined) asked?.onProgress?.(report.simulatedMs)
      return
    }
    if (!asked) return this.close(stopped('bad-answer'))
    if (report.kind === 'failed') return this.close(readFailure(report.json))
    this.asked = undefined
    asked.resolve(report.json)
  }
}

export async function openSandbox(text: string): Promise<Sandbox> {
  // This thread does not even parse the text. A name in quotes that is no import only loads a library in vain.
  const names = ['node' as const, ...PACKAGES.filter((name) => RegExp(`['"\`]${name}['"\`]`).test(text))]
  const [{ default: script }, libraries] = await Promise.all([
    import('virtual:program/sandbox-script'),
    Promise.all(names.map(async (name) => [name, await libraryText(name)] as const)),
  ])
  return new Sandbox(script, { text, libraries: Object.fromEntries(libraries) })
}
