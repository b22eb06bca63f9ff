import { isError, type ErrorReply, type Reply } from '../resp/reply.ts'
import type { Call } from './call.ts'
import type { CommandSpec } from './commands/spec.ts'

export interface CommandStats {
  calls: number
  durationUs: number
  rejected: number
  failed: number
}

/** What INFO counts. */
export class Stats {
  readonly commands = new Map<CommandSpec, CommandStats>()
  keyspaceHits = 0
  keyspaceMisses = 0
  expiredKeys = 0
  evictedKeys = 0

  countCall({ spec }: Call, reply: Reply | undefined, durationUs: number): void {
    const counts = this.of(spec)
    counts.calls++
    counts.durationUs += durationUs
    if (isError(reply)) counts.failed++
  }

  /** A command that was turned away before it ran. There is no `spec` for an unknown one. */
  countRefusal(spec: CommandSpec | undefined, _refusal: ErrorReply): void {
    if (spec) this.of(spec).rejected++
  }

  private of(spec: CommandSpec): CommandStats {
    let counts = this.commands.get(spec)
    if (!counts) this.commands.set(spec, (counts = { calls: 0, durationUs: 0, rejected: 0, failed: 0 }))
    return counts
  }
}
