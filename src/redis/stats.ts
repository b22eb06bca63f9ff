import { isError, type ErrorReply, type Reply } from '../resp/reply.ts'
import type { Call, Origin } from './call.ts'
import type { TableEntry } from './commands/spec.ts'
import { usedBytes } from './memory/usage.ts'

const MAX_CODE_BYTES = 30

export interface CommandStats {
  calls: number
  durationUs: number
  rejected: number
  failed: number
}

/** What INFO counts. CONFIG RESETSTAT starts a new one. */
export class Stats {
  readonly commands = new Map<TableEntry, CommandStats>()
  /** By an error's first word. */
  readonly errors = new Map<string, number>()
  connections = 0
  rejectedConnections = 0
  keyspaceHits = 0
  keyspaceMisses = 0
  expiredKeys = 0
  evictedKeys = 0
  fullSyncs = 0
  partialSyncs = 0
  refusedPartialSyncs = 0
  saves = 0
  rewrites = 0
  delayedFsyncs = 0
  peakBytes: number
  /** `commands` again, by the place in the table, which is quicker to look up. */
  private readonly byIndex: (CommandStats | undefined)[] = []
  /** The last error that the running script was given. If it ends the script, it is not counted again. */
  private scriptError: ErrorReply | undefined = undefined

  constructor(peakBytes = 0) {
    this.peakBytes = peakBytes
  }

  countCall({ node, origin, spec }: Call, reply: Reply | undefined, durationUs: number): void {
    const counts = this.of(spec)
    counts.calls++
    counts.durationUs += durationUs
    if (isError(reply)) {
      counts.failed++
      const isPassedOn =
        origin !== 'script' && this.scriptError && reply.error.startsWith(this.scriptError.error)
      if (!isPassedOn) this.countError(reply)
      this.scriptError = reply
    } else if (spec.mayGrow) this.peakBytes = Math.max(this.peakBytes, usedBytes(node))
    if (origin !== 'script') this.scriptError = undefined
  }

  /** A command that was turned away before it ran. There is no `spec` for an unknown one. */
  countRefusal(spec: TableEntry | undefined, refusal: ErrorReply, origin: Origin = 'client'): void {
    if (spec) this.of(spec).rejected++
    if (origin === 'script') this.scriptError = refusal
    this.countError(refusal)
  }

  /** A command that blocked, and was counted as a call then, has ended in an error. */
  countLateFailure(spec: TableEntry, error: ErrorReply): void {
    this.of(spec).failed++
    this.countError(error)
  }

  private countError({ error }: ErrorReply): void {
    const end = error.indexOf(' ')
    const code = end < 0 || end > MAX_CODE_BYTES ? 'ERR' : error.slice(0, end)
    this.errors.set(code, (this.errors.get(code) ?? 0) + 1)
  }

  private of(spec: TableEntry): CommandStats {
    return (this.byIndex[spec.index] ??= this.startCounting(spec))
  }

  private startCounting(spec: TableEntry): CommandStats {
    const counts = { calls: 0, durationUs: 0, rejected: 0, failed: 0 }
    this.commands.set(spec, counts)
    return counts
  }
}
