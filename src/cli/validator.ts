import { fork, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { forget, guard, untilSignalIsDealtWith } from '../real/exit-guard.ts'
import type { RedisBinary } from '../real/find-redis.ts'
import { SetupError } from '../real/setup-error.ts'
import type { Job } from '../validate/job.ts'
import type { ProgressReport, Report, Validated } from '../validate/reports.ts'

const PROCESS_FILE = new URL(/* @vite-ignore */ './validator-process.js', import.meta.url)

export interface Order {
  readonly job: Job
  readonly redis: RedisBinary
  /** How much of the real run to give back. */
  readonly keeps: 'nothing' | 'compact' | 'all'
}

/**
 * A process that validates, one order at a time. A real run keeps real time, so it needs an event loop of its own; and
 * ending the process is a way to cancel that works at any moment.
 */
export class Validator {
  private readonly child: ChildProcess
  private readonly exited: Promise<unknown>

  constructor() {
    guard(this)
    this.child = fork(PROCESS_FILE, { stdio: ['ignore', 'ignore', 'inherit', 'ipc'] })
    this.exited = once(this.child, 'exit')
  }

  /** Throws a `SetupError` if the order cannot be carried out, or if the validator is removed meanwhile. */
  async run(order: Order, onReport: (report: ProgressReport) => void): Promise<Validated> {
    const { child } = this
    try {
      return await new Promise<Validated>((resolve, reject) => {
        child.on('message', (report: Report) => {
          if (report.kind === 'done') resolve(report)
          else if (report.kind === 'failed') reject(new SetupError(report.message))
          else onReport(report)
        })
        const onExit = (): void => {
          const cause = child.signalCode ?? `exit code ${child.exitCode}`
          reject(new SetupError(`The process that ran the validation ended early, with ${cause}.`))
        }
        this.exited.then(onExit, reject)
        // A process that cannot be written to has ended, or is about to.
        child.send(order, () => {})
      })
    } finally {
      child.removeAllListeners('message')
      await untilSignalIsDealtWith()
    }
  }

  /** Settles once the process has removed its servers and their folder, and has ended. */
  async remove(): Promise<void> {
    this.removeNow()
    await this.exited.finally(() => forget(this))
  }

  removeNow(): void {
    this.child.kill('SIGTERM')
  }
}
