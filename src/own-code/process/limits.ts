import { formatFault } from '../../faults/notation.ts'
import { MB } from '../../resp/limits.ts'
import type { Values } from '../../scenario/text/phrase.ts'
import { CodeProblem, placeBeside } from '../problem.ts'
import type { problemsEn } from '../problems.en.ts'
import type { ClientProcess } from './process.ts'

/** What one process may do in one run. docs/reference/own-code.md states these. */
export const PROCESS_LIMITS = {
  /** Turns of its event loop with no word to a server in between. Only timers and immediates keep that up. */
  quietTurns: 250_000,
  turns: 2_000_000,
  /** Dials with no word to a server in between. A client that reconnects with no wait gets there in about 13 s. */
  vainDials: 50_000,
  /** Notes, holds and connections, and the text that they hold. Output is cut off instead. */
  records: 200_000,
  recordBytes: 32 * MB,
} as const

/** A stack is dear, so only the timers of this many last turns have theirs taken. */
const LAST_TURNS = 8

type Key = keyof typeof problemsEn

interface Supervisor {
  /** Hears that a process's turn begins, and with no process, that it has ended. */
  onTurn(process?: ClientProcess): void
  /** Hears what each of the user's own calls takes and gives. */
  onValue?(value: unknown): void
  /** Hears of each value that the user's code makes without a call. See `instrument`. */
  onBuilt?(value: unknown): void
  /** Ends more than the run: a search that went on would meet the same endless code again and again. */
  refuse(message: string): void
}

export let supervisor: Supervisor | undefined

/** No count can end a turn that never does. That takes another thread, which only the engine can give. */
export function superviseTurns(given: Supervisor): void {
  supervisor = given
}

/** It names the run's faults, since a search chose them and its user has not seen them. */
export function runawayProblem(process: ClientProcess, key: Key, values: Values, origin: Error): CodeProblem {
  const { code, faults, seed } = process.machine
  const options = [`--seed ${seed}`, ...faults.map((fault) => `--fault ${formatFault(fault)}`)]
  const run = faults.length > 0 ? ` (${options.join(' ')})` : ''
  const place = placeBeside(code.path, code.placeOf(origin) ?? { file: code.name })
  return new CodeProblem(key, { ...values, client: process.name + run }, place)
}

/** Counts what a process does, and ends the run once that looks endless. */
export class Allowance {
  private readonly process: ClientProcess
  private quietTurns = 0
  private timerOrigin: Error | undefined
  private turns = 0
  private vainDials = 0
  private records = 0
  private recordBytes = 0

  constructor(process: ClientProcess) {
    this.process = process
  }

  countTurn(): void {
    const { quietTurns, turns } = PROCESS_LIMITS
    if (++this.quietTurns > quietTurns) this.stop('endless-timers', { limit: quietTurns }, this.timerOrigin)
    if (++this.turns > turns) this.stop('too-many-turns', { limit: turns }, this.timerOrigin)
  }

  /** Call it as a timer is set, while the user's line is on the stack. */
  noticeTimer(): void {
    const { quietTurns, turns } = PROCESS_LIMITS
    if (Math.min(quietTurns - this.quietTurns, turns - this.turns) > LAST_TURNS) return
    const origin = new Error()
    if (this.process.machine.code.placeOf(origin)) this.timerOrigin = origin
  }

  countTraffic(): void {
    this.quietTurns = 0
    this.vainDials = 0
  }

  /** Throws past the limit. That ends only the run: it takes a long outage, which most of a search's runs lack. */
  countDial(): void {
    const { vainDials } = PROCESS_LIMITS
    this.quietTurns = 0
    if (++this.vainDials <= vainDials) return
    throw this.endRun(runawayProblem(this.process, 'endless-dials', { limit: vainDials }, new Error()))
  }

  /** Throws past the limit, so that the code goes no further. */
  countRecord(text: string): void {
    const { records, recordBytes } = PROCESS_LIMITS
    this.recordBytes += text.length
    if (++this.records <= records && this.recordBytes <= recordBytes) return
    throw this.stop('endless-records', { limit: records, megabytes: recordBytes / MB })
  }

  private stop(key: Key, values: Values, origin = new Error()): CodeProblem {
    const problem = runawayProblem(this.process, key, values, origin)
    supervisor?.refuse(problem.message)
    return this.endRun(problem)
  }

  private endRun(problem: CodeProblem): CodeProblem {
    const { process } = this
    if (process.state !== 'down') process.machine.abort(problem)
    process.end()
    return problem
  }
}
