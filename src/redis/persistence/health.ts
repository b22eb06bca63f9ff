import type { ErrorReply } from '../../resp/reply.ts'
import type { RedisNode } from '../node.ts'

export const NO_SPACE = 'No space left on device'
const CANNOT_PERSIST = "but it's currently unable to persist to disk."
const SCRIPTS_BLOCKED = "Writable scripts are blocked. Use 'no-writes' flag for read only scripts."

/** What a command is told, and what a script that declares writes is. */
const MISCONF = {
  rdb: {
    command: {
      error:
        `MISCONF Redis is configured to save RDB snapshots, ${CANNOT_PERSIST} Commands that may modify the data set ` +
        'are disabled, because this instance is configured to report errors during writes if RDB snapshotting fails ' +
        '(stop-writes-on-bgsave-error option). Please check the Redis logs for details about the RDB error.',
    },
    script: {
      error: `MISCONF Redis is configured to save RDB snapshots, ${CANNOT_PERSIST} ${SCRIPTS_BLOCKED}`,
    },
  },
  aof: {
    command: { error: `MISCONF Errors writing to the AOF file: ${NO_SPACE}` },
    script: {
      error: `MISCONF Redis is configured to persist data to AOF, ${CANNOT_PERSIST} ${SCRIPTS_BLOCKED} AOF error: ${NO_SPACE}`,
    },
  },
} as const

const SAVE_RETRY_SECONDS = 5
const REWRITES_BEFORE_DELAY = 3
const MOST_REWRITE_DELAY_MINUTES = 60

/** How a node's last writes to its disk went, and what it refuses because of that. */
export class DiskHealth {
  hasSaveFailed = false
  hasAppendFailed = false
  hasRewriteFailed = false
  saveTriedAtSeconds = 0
  /** Those in a row whose child process failed. */
  failedRewrites = 0
  private readonly node: RedisNode
  private rewriteDelayMinutes = 0
  private nextRewriteAtSeconds: number | undefined = undefined
  private wasRefusing = false

  constructor(node: RedisNode) {
    this.node = node
  }

  /** `writeCommandsDeniedByDiskError`. */
  get refusal(): { readonly command: ErrorReply; readonly script: ErrorReply } | undefined {
    const { config } = this.node
    if (this.hasSaveFailed && config['stop-writes-on-bgsave-error'] && config.save.length > 0)
      return MISCONF.rdb
    return this.hasAppendFailed && config.appendonly ? MISCONF.aof : undefined
  }

  /** BGSAVE itself does not wait for this. */
  get maySave(): boolean {
    return !this.hasSaveFailed || this.node.unixSeconds - this.saveTriedAtSeconds > SAVE_RETRY_SECONDS
  }

  /** `aofRewriteLimited`: once several have failed, each waits twice as long as the last. */
  takeTurnToRewrite(): boolean {
    const { unixSeconds } = this.node
    if (this.failedRewrites < REWRITES_BEFORE_DELAY) this.rewriteDelayMinutes = 0
    else if (this.nextRewriteAtSeconds === undefined) {
      this.rewriteDelayMinutes = Math.min(2 * this.rewriteDelayMinutes || 1, MOST_REWRITE_DELAY_MINUTES)
      this.nextRewriteAtSeconds = unixSeconds + this.rewriteDelayMinutes * 60
      return false
    } else if (unixSeconds < this.nextRewriteAtSeconds) return false
    this.nextRewriteAtSeconds = undefined
    return true
  }

  /** Puts the condition in the trace, if it has changed. */
  record(): void {
    const isRefusing = this.refusal !== undefined
    if (isRefusing === this.wasRefusing) return
    const { recorder, lane } = this.node.host
    recorder.setCondition(lane, 'misconf', (this.wasRefusing = isRefusing))
  }
}
