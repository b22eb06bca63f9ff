import { diskOf, Files, type Image, type Log } from './files.ts'
import type { SavedKey } from '../keyspace/keyspace.ts'
import { keysFootprint } from '../memory/footprint.ts'
import { datasetBytes } from '../memory/usage.ts'
import type { RedisNode } from '../node.ts'
import type { Position } from '../replication/protocol.ts'
import { AppendOnly, ORDINARY_FSYNC_MS } from './append-only.ts'
import { DiskHealth } from './health.ts'
import { loadImage, replayLog } from './load.ts'

const SAVE_KEY_US = 1

export interface DiskOptions {
  /** How long an fsync takes. Left out, the disk is an ordinary one. */
  readonly fsyncMs?: number
}

/** The forked process that writes a snapshot or rewrites the log. There is one at a time. */
interface Child {
  readonly kind: 'rdb' | 'aof'
  /** What the parent does at the first tick after the child has ended. */
  readonly reap: () => void
  readonly reapFailure: () => void
  outcome?: 'written' | 'failed'
}

/** When a node saves a snapshot, and when it opens, rewrites and closes its append-only file. */
export class Persistence {
  readonly files: Files
  readonly health: DiskHealth
  aof: AppendOnly | undefined = undefined
  child: Child | undefined = undefined
  /** `rdb_changes_since_last_save`. */
  changes = 0
  savedAtSeconds: number
  isSaveScheduled = false
  isRewriteScheduled = false
  private readonly node: RedisNode
  private readonly fsyncUs: number
  private wantsLog: boolean

  constructor(node: RedisNode, { fsyncMs = ORDINARY_FSYNC_MS }: DiskOptions) {
    this.node = node
    this.files = diskOf(node.host).files ??= new Files(node.host)
    this.health = new DiskHealth(node)
    this.fsyncUs = Math.round(fsyncMs * 1000)
    this.savedAtSeconds = node.unixSeconds
    this.wantsLog = node.config.appendonly
  }

  /** The log has been turned on, and until its first rewrite ends, a restart would not find it. */
  get isLogUnborn(): boolean {
    return this.wantsLog && (!this.aof || this.aof.log !== this.files.aof)
  }

  /** `loadDataFromDisk`. With `appendonly` on, a snapshot is ignored, even if there is no log. */
  load(): void {
    const { files, node } = this
    files.applied = 0
    this.chooseMode()
    if (this.wantsLog) {
      if (files.aof) replayLog(node, files.aof)
      files.aof ??= emptyLog({ keys: [], footprint: 0, writes: 0 })
      this.aof = new AppendOnly(node, files, files.aof, this.fsyncUs)
    } else if (files.rdb) loadImage(node, files.rdb)
    files.record()
  }

  /** After CONFIG SET. */
  applyConfig(isInTransaction: boolean): void {
    this.chooseMode()
    if (this.wantsLog === this.node.config.appendonly) return
    this.wantsLog = !this.wantsLog
    this.closeLog()
    if (!this.wantsLog) return
    this.health.hasAppendFailed = false
    this.rewriteSoon(isInTransaction)
  }

  /** A replica that took its master's snapshot by way of the disk keeps the file whatever `save` says. Its own log is now of no use. */
  keepFullCopy(keys: readonly SavedKey[], position: Position, isOnDisk: boolean): void {
    if (isOnDisk) {
      this.files.rdb = { keys, position, writes: this.files.applied, footprint: keysFootprint(this.node) }
      this.node.footprint.grow(this.files.rdb.footprint)
    }
    this.killChild('rdb')
    if (!this.wantsLog) return
    this.closeLog()
    this.health.hasAppendFailed = false
    this.rewriteSoon(false)
  }

  /** In the process itself, so every client waits. False if the disk is full, which stops no writes. */
  save(): boolean {
    const { host } = this.node
    this.killChild('rdb')
    if (host.isDiskFull) {
      this.logFailedSave()
      return false
    }
    host.spend(this.imageUs())
    this.putImage(this.takeImage())
    this.changes = 0
    this.savedAtSeconds = this.node.unixSeconds
    this.health.hasSaveFailed = false
    return true
  }

  saveInBackground(): void {
    const { changes } = this
    const image = this.takeImage()
    this.isSaveScheduled = false
    this.node.stats.saves++
    this.health.saveTriedAtSeconds = this.node.unixSeconds
    this.fork('rdb', {
      finish: () => this.putImage(image),
      reap: () => {
        this.changes -= changes
        this.savedAtSeconds = this.node.unixSeconds
        this.health.hasSaveFailed = false
      },
      reapFailure: () => {
        this.health.hasSaveFailed = true
        this.logFailedSave()
      },
    })
  }

  /** False if it could not be started. */
  rewriteSoon(isInTransaction: boolean): boolean {
    if (!this.child && !isInTransaction) return this.rewrite()
    this.isRewriteScheduled = true
    return true
  }

  closeLog(): void {
    this.aof?.close()
    this.aof = undefined
    this.isRewriteScheduled = false
    this.killChild('aof')
  }

  killChild(kind: Child['kind']): void {
    if (this.child?.kind === kind) this.child = undefined
  }

  endTurn(): void {
    this.aof?.flush()
    this.health.record()
    this.files.record()
  }

  cron(): void {
    const { child, health } = this
    if (child) {
      if (!child.outcome) return
      this.child = undefined
      if (child.outcome === 'written') child.reap()
      else child.reapFailure()
    } else if (this.isRewriteScheduled && health.takeTurnToRewrite()) this.rewrite()
    else if (health.maySave && (this.isSaveScheduled || this.isAtSavePoint())) this.saveInBackground()
    else if (this.hasLogOutgrown() && health.takeTurnToRewrite()) this.rewrite()
  }

  private logFailedSave(): void {
    const { recorder, lane } = this.node.host
    recorder.instant('log', lane, { name: 'save-failed' })
  }

  private chooseMode(): void {
    const { appendonly, save } = this.node.config
    this.files.mode = appendonly ? 'aof' : save.length > 0 ? 'rdb' : undefined
  }

  private isAtSavePoint(): boolean {
    const { node } = this
    return node.config.save.some(
      ({ seconds, changes }) => this.changes >= changes && node.unixSeconds - this.savedAtSeconds > seconds,
    )
  }

  private hasLogOutgrown(): boolean {
    const { aof, node } = this
    const percent = node.config['auto-aof-rewrite-percentage']
    if (!aof || percent === 0 || aof.log.bytes <= node.config['auto-aof-rewrite-min-size']) return false
    return aof.log.bytes * 100 >= aof.baseBytes * (100 + percent)
  }

  /** The child writes the data as a new base. Writes go on meanwhile, and stay in the tail. */
  private rewrite(): boolean {
    const { files, health, node } = this
    // An open log first gets a new part, which must be written in its manifest.
    if (this.aof && node.host.isDiskFull) {
      health.hasRewriteFailed = true
      return false
    }
    const base = this.takeImage()
    const baseBytes = datasetBytes(node)
    this.isRewriteScheduled = false
    node.stats.rewrites++
    this.aof?.closePart()
    const log = this.aof?.log ?? emptyLog(base)
    if (this.wantsLog) this.aof ??= new AppendOnly(node, files, log, this.fsyncUs)
    const replacedBytes = log.bytes
    this.fork('aof', {
      reap: () => {
        log.tail = log.tail.slice(base.writes - log.base.writes)
        log.base = base
        log.synced = Math.max(log.synced, base.writes)
        log.bytes += baseBytes - replacedBytes
        files.aof = log
        node.footprint.grow(baseBytes)
        if (this.aof) this.aof.baseBytes = log.bytes
        health.hasRewriteFailed = false
        health.failedRewrites = 0
      },
      reapFailure: () => {
        health.hasRewriteFailed = true
        health.failedRewrites++
        if (!this.isLogUnborn) return
        this.aof = undefined
        this.isRewriteScheduled = true
      },
    })
    return true
  }

  private fork(
    kind: Child['kind'],
    { finish, ...reaping }: { finish?: () => void } & Pick<Child, 'reap' | 'reapFailure'>,
  ): void {
    const { host } = this.node
    const child: Child = (this.child = { kind, ...reaping })
    const wasFull = host.isDiskFull
    host.after(this.imageUs(), () => {
      if (this.child !== child) return
      child.outcome = wasFull || host.isDiskFull ? 'failed' : 'written'
      if (child.outcome === 'written') finish?.()
    })
  }

  private imageUs(): number {
    const keys = this.node.keyspace.databases.reduce((sum, { items }) => sum + items.size, 0)
    return keys * SAVE_KEY_US + this.fsyncUs
  }

  private takeImage(): Image {
    const { keyspace, replication } = this.node
    const keys = keyspace.save()
    const footprint = keysFootprint(this.node)
    return { keys, footprint, writes: this.files.applied, position: replication.position }
  }

  private putImage(image: Image): void {
    const { recorder, lane } = this.node.host
    this.files.rdb = image
    this.node.footprint.grow(image.footprint)
    this.files.record()
    recorder.instant('log', lane, { name: 'rdb-saved' })
  }
}

function emptyLog(base: Image): Log {
  return { base, tail: [], synced: base.writes, bytes: 0 }
}
