import { NO_EVENT, type EventId } from '../../trace/events.ts'
import { takeLine } from '../current-line.ts'
import type { Program } from '../program.ts'
import type { Client } from './client.ts'

/** One running program of a client. */
export class Task {
  readonly client: Client
  // Bound, since there is a task for every request, and the first call of a new closure is slow.
  readonly resume = this.step.bind(this)
  private readonly program: Program<unknown>
  private readonly tracing: boolean | 'each-effect'
  private readonly onEnd: (result: unknown) => void
  private isEffectAdmitted: boolean | undefined
  private lineEvent: EventId = NO_EVENT

  /** A short task is traced whole or not at all. One that lasts is sampled effect by effect. */
  constructor(
    client: Client,
    program: Program<unknown>,
    tracing: boolean | 'each-effect',
    onEnd: (result: unknown) => void,
  ) {
    this.client = client
    this.program = program
    this.tracing = tracing
    this.onEnd = onEnd
  }

  /** Whether the effect in hand goes into the trace. Decided when first asked, so a bare sleep takes no place in the sample. */
  get isTraced(): boolean {
    if (this.tracing !== 'each-effect') return this.tracing
    return (this.isEffectAdmitted ??= this.client.world.recorder.admit())
  }

  private step(value?: unknown): void {
    const { client } = this
    const { recorder } = client.world
    recorder.end(this.lineEvent)
    const step = this.program.next(value)
    const line = takeLine()
    if (step.done) return this.onEnd(step.value)
    this.isEffectAdmitted = undefined
    this.lineEvent =
      line !== undefined && this.isTraced ? recorder.begin('line', client.lane, line) : NO_EVENT
    step.value.start(this)
  }
}
