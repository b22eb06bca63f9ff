import { NO_EVENT, type EventId } from '../../trace/events.ts'
import { takeLine } from '../current-line.ts'
import type { Program } from '../program.ts'
import type { Client } from './client.ts'

/** One running program of a client. */
export class Task {
  readonly client: Client
  /** Whether the effect in hand goes into the trace. */
  isTraced = false
  private readonly program: Program<unknown>
  private readonly tracing: boolean | 'each-effect'
  private readonly onEnd: (result: unknown) => void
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

  readonly resume = (value?: unknown): void => {
    const { client } = this
    const { recorder } = client.world
    recorder.end(this.lineEvent)
    const step = this.program.next(value)
    const line = takeLine()
    if (step.done) return this.onEnd(step.value)
    this.isTraced = this.tracing === 'each-effect' ? recorder.admit() : this.tracing
    this.lineEvent =
      this.isTraced && line !== undefined ? recorder.begin('line', client.lane, line) : NO_EVENT
    step.value(this)
  }
}
