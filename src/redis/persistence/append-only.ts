import type { RedisNode } from '../node.ts'
import type { Effect } from '../replication/effects.ts'
import { loggedBytes, writesIn, type Files, type Log } from './files.ts'

/** An ordinary disk. Its background fsync is over so soon that the model lets no write meet it. */
export const ORDINARY_FSYNC_MS = 1
const MAX_PUT_OFF_SECONDS = 2

/** An open append-only file: when the process writes to it, and when it syncs it. */
export class AppendOnly {
  readonly log: Log
  /** The size after the last rewrite, against which growth is measured. */
  baseBytes: number
  bufferBytes = 0
  /** Applied, and perhaps acknowledged, but in no file: a kill loses these. */
  private buffer: (readonly Effect[])[] = []
  private readonly node: RedisNode
  private readonly files: Files
  private readonly fsyncUs: number
  /** The writes that some fsync, finished or not, covers. */
  private covered: number
  private syncedAtSeconds: number
  private syncEndsUs = -Infinity
  private putOffAtSeconds: number | undefined = undefined
  private sharesFsync = false

  constructor(node: RedisNode, files: Files, log: Log, fsyncUs: number) {
    this.node = node
    this.files = files
    this.log = log
    this.fsyncUs = fsyncUs
    this.baseBytes = log.bytes
    this.covered = writesIn(log)
    this.syncedAtSeconds = node.unixSeconds
  }

  get isSyncing(): boolean {
    return this.fsyncUs > ORDINARY_FSYNC_MS * 1000 && this.node.host.freeAtUs < this.syncEndsUs
  }

  /** Call it before the write's reply and its replication leave. */
  add(write: readonly Effect[]): void {
    this.buffer.push(write)
    this.bufferBytes += loggedBytes(write)
    this.flush()
  }

  /** `flushAppendOnlyFile`. */
  flush(): void {
    const { config, unixSeconds } = this.node
    if (this.buffer.length > 0) {
      if (config.appendfsync === 'everysec' && this.isSyncing) {
        // A write could block behind the fsync, so it is put off. The replies are not.
        this.putOffAtSeconds ??= unixSeconds
        if (unixSeconds - this.putOffAtSeconds < MAX_PUT_OFF_SECONDS) return
        this.node.stats.delayedFsyncs++
        this.syncedAtSeconds = unixSeconds
      }
      if (!this.write()) return
    }
    if (this.covered === writesIn(this.log)) return
    if (config.appendfsync === 'always') this.syncTurn()
    else if (config.appendfsync === 'everysec' && unixSeconds > this.syncedAtSeconds && !this.isSyncing)
      this.syncInBackground()
  }

  /** A rewrite starts a new part of the file, and the old part is finished off. */
  closePart(): void {
    this.write()
    if (this.covered < writesIn(this.log)) this.syncInBackground()
  }

  close(): void {
    this.write()
    this.node.host.spend(this.fsyncUs)
    this.sync(this.node.host.freeAtUs)
  }

  /** False if the disk is full. The buffer is then kept for the next try. */
  private write(): boolean {
    const { config, host, persistence } = this.node
    this.putOffAtSeconds = undefined
    if (this.buffer.length === 0) return true
    persistence.health.hasAppendFailed = host.isDiskFull
    if (host.isDiskFull) {
      // The write is in memory and cannot be undone, and `always` may not acknowledge it.
      if (config.appendfsync === 'always') host.exit('disk-full')
      return false
    }
    this.files.append(this.log, this.buffer, this.bufferBytes)
    this.buffer = []
    this.bufferBytes = 0
    return true
  }

  /** Redis syncs once for each turn of its loop, so the commands that are already waiting share this fsync. */
  private syncTurn(): void {
    const { host } = this.node
    if (!this.sharesFsync) {
      this.sharesFsync = true
      host.spend(this.fsyncUs)
      host.run(() => (this.sharesFsync = false))
    }
    this.sync(host.freeAtUs)
  }

  private syncInBackground(): void {
    this.syncEndsUs = Math.max(this.syncEndsUs, this.node.host.freeAtUs) + this.fsyncUs
    this.sync(this.syncEndsUs)
  }

  private sync(doneAtUs: number): void {
    this.files.sync(this.log, doneAtUs)
    this.covered = writesIn(this.log)
    this.syncedAtSeconds = this.node.unixSeconds
  }
}
