import { fork, type ChildProcess } from 'node:child_process'
import type { Bundle } from '../../own-code/node/bundle.ts'
import { forget, guard, terminate, untilSignalIsDealtWith } from '../../real/processes/exit-guard.ts'
import type { RedisBinary } from '../../real/processes/find-redis.ts'
import { SetupError } from '../../real/setup-error.ts'
import { clearUpAfter } from '../../real/processes/workspace.ts'
import { cause } from '../../scenario/text/cause.ts'
import type { Wording } from '../../scenario/text/wording.ts'
import type { Job } from '../../source/job.ts'
import type { ProgressReport, Refusal, Validated, ValidationReport } from '../../live/protocol.ts'
import { UsageError } from '../choices.ts'

const PROCESS_FILE = new URL(/* @vite-ignore */ './validator-process.js', import.meta.url)
const MOST_CLEAN_UP_MS = 10_000

export interface Order {
  readonly job: Job
  /** The code of a user's own file. Only the command line has it, so no job from a page can run any. */
  readonly bundle?: Bundle
  readonly redis: RedisBinary
  /** How much of the real run to give back. */
  readonly keeps: 'nothing' | 'compact' | 'all'
}

export type Question =
  { readonly kind: 'validate'; readonly order: Order } | { readonly kind: 'rehearse'; readonly job: Job }
/** How long the real run of a user's own code is going to take. */
type Forecast = { readonly kind: 'forecast'; readonly lastsMs: number; readonly isStuck: boolean }
export type ValidatorAnswer =
  | ValidationReport
  | Forecast
  | { readonly kind: 'runaway'; readonly message: string }
  | { readonly kind: 'rehearsed'; readonly refusal?: Refusal }
type LastAnswer = Extract<ValidatorAnswer, { kind: 'done' | 'rehearsed' }>

/**
 * A process that validates, one order at a time. A real run keeps real time, so it needs an event loop of its own; and
 * ending the process is a way to cancel that works at any moment.
 */
export class Validator {
  private readonly child: ChildProcess
  /** Gives what ended the process. */
  private readonly exited: Promise<Wording | string>
  private removal: { readonly reason?: Wording; readonly done: Promise<void> } | undefined

  constructor() {
    guard(this)
    // In a process group of its own, Ctrl-C reaches it only through this process, which so always hears of it first.
    const child = fork(PROCESS_FILE, { detached: true, stdio: ['ignore', 'ignore', 'inherit', 'ipc'] })
    this.child = child
    this.exited = new Promise((resolve) => {
      child.on('error', ({ message }) => resolve(message))
      child.on('exit', (code, signal) => {
        void clearUpAfter(child.pid!).then(() => resolve(signal ?? cause('exit-code', { code })))
      })
    })
  }

  /** Throws a `SetupError` if the order cannot be carried out, or if the validator is removed meanwhile. */
  run(
    order: Order,
    onReport: (report: ProgressReport) => void,
    onForecast?: (forecast: Forecast) => void,
  ): Promise<Validated> {
    return this.ask<LastAnswer & { kind: 'done' }>({ kind: 'validate', order }, (report) =>
      report.kind === 'forecast' ? onForecast?.(report) : onReport(report),
    )
  }

  /** Asks the model whether a page may run this job. It starts no server, and throws as `run` does. */
  async rehearse(job: Job): Promise<Refusal | undefined> {
    return (await this.ask<LastAnswer & { kind: 'rehearsed' }>({ kind: 'rehearse', job })).refusal
  }

  /** Settles once the process has removed its servers and their folder, and has ended. Its order fails with `reason`. */
  remove(reason?: Wording): Promise<void> {
    this.removal ??= { reason, done: this.end() }
    return this.removal.done
  }

  removeNow(): void {
    this.child.kill('SIGTERM')
  }

  private async ask<Last extends LastAnswer>(
    question: Question,
    onReport?: (report: ProgressReport | Forecast) => void,
  ): Promise<Last> {
    const { child } = this
    try {
      return await new Promise<Last>((resolve, reject) => {
        child.on('message', (answer: ValidatorAnswer) => {
          if (answer.kind === 'done' || answer.kind === 'rehearsed') resolve(answer as Last)
          else if (answer.kind === 'failed') reject(new SetupError(answer.wording))
          else if (answer.kind === 'runaway') reject(new UsageError(answer.message))
          else onReport?.(answer)
        })
        void this.exited.then((exit) => {
          const early = cause('validator-ended', { exit })
          reject(new SetupError(this.removal?.reason ?? early))
        })
        // A process that cannot be written to has ended, or is about to.
        child.send(question, () => {})
      })
    } finally {
      child.removeAllListeners('message')
      await untilSignalIsDealtWith()
    }
  }

  private async end(): Promise<void> {
    const asking = terminate(() => this.removeNow())
    const patience = setTimeout(() => this.child.kill('SIGKILL'), MOST_CLEAN_UP_MS)
    await this.exited
    clearInterval(asking)
    clearTimeout(patience)
    forget(this)
  }
}
