import { superviseTurns } from '../../../own-code/process/limits.ts'
import type { ClientProcess } from '../../../own-code/process/process.ts'
import { SANDBOX_LIMITS } from '../limits.ts'
import type { Report } from '../protocol.ts'
import { MemoryMeter } from './memory.ts'

const BEAT_MS = 250

/** Tells the page that this thread is not stuck, and stops a run that takes too much time or memory. */
export class Watch {
  private readonly report: (report: Report) => void
  private readonly nowMs = performance.now.bind(performance)
  private readonly memory = new MemoryMeter(() => this.stop('too-much-memory'))
  private beatMs = -Infinity
  private machine: ClientProcess['machine'] | undefined
  private turnBeganMs = 0
  private turnsMs = 0

  constructor(report: (report: Report) => void) {
    this.report = report
    setInterval(() => this.beat(), BEAT_MS)
    superviseTurns({
      onTurn: (process) => (process ? this.beginTurn(process) : this.endTurn()),
      onValue: (value) => this.memory.notice(value),
      onBuilt: (value) => this.memory.noticeBuilt(value),
      // The run ends with the same problem, and the page then ends this worker.
      refuse() {},
    })
  }

  beat(simulatedMs?: number): void {
    // A beat with no news gives way to those that have some.
    if (this.nowMs() - this.beatMs < (simulatedMs === undefined ? 2 * BEAT_MS : BEAT_MS)) return
    this.beatMs = this.nowMs()
    this.report({ kind: 'alive', simulatedMs })
  }

  /** Announces long work in which the program has no turn. Its next turn ends the page's patience. */
  beginChore(): void {
    this.beatMs = -Infinity
    this.memory.reset()
    this.report({ kind: 'alive', isChore: true })
  }

  private beginTurn({ machine }: ClientProcess): void {
    if (machine !== this.machine) {
      this.machine = machine
      this.turnsMs = 0
      this.memory.reset()
    }
    this.beat(Math.max(0, machine.world.nowUs() / 1000))
    this.turnBeganMs = this.nowMs()
  }

  private endTurn(): void {
    if ((this.turnsMs += this.nowMs() - this.turnBeganMs) > SANDBOX_LIMITS.turnsMs) this.stop('too-long')
  }

  /** A program could catch an error and go on, and a browser takes seconds to end a busy worker. So this never returns. */
  private stop(cause: (Report & { kind: 'stopped' })['cause']): never {
    this.report({ kind: 'stopped', cause })
    for (;;);
  }
}
