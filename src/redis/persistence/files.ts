import type { Host } from '../../sim/host.ts'
import type { Address } from '../../sim/network.ts'
import type { DiskState } from '../../trace/events.ts'
import type { Config } from '../config/config.ts'
import type { SavedKey } from '../keyspace/keyspace.ts'
import type { Effect } from '../replication/effects.ts'
import { wireBytes, type Position } from '../replication/protocol.ts'

/** Linux writes a changed page back by itself after about this long (`vm.dirty_expire_centisecs`). */
const WRITE_BACK_US = 30_000_000

/** The data at one moment. It is synced before it takes an older one's place, so it is on the disk whole or not at all. */
export interface Image {
  readonly keys: readonly SavedKey[]
  /** How many of the node's writes it holds. */
  readonly writes: number
  readonly position?: Position
  /** What it takes of the model's own memory. */
  readonly footprint: number
}

/** An append-only file: an image, and then each command, transaction or script as one write. */
export interface Log {
  base: Image
  tail: (readonly Effect[])[]
  /** How many writes a power cut would leave, counted as `Image.writes` is. */
  synced: number
  /** As they would be on a real disk. */
  bytes: number
}

export function writesIn({ base, tail }: Log): number {
  return base.writes + tail.length
}

/** A node's data files, and the kernel that holds what is written and not yet synced. They outlive the process. */
export class Files {
  rdb: Image | undefined = undefined
  aof: Log | undefined = undefined
  /** How many writes the process's data holds. */
  applied = 0
  /** Which file the trace follows. */
  mode: DiskState['mode'] | undefined = undefined
  private readonly host: Host
  private powerCuts = 0
  private isWriteBackDue = false
  private recorded: DiskState | undefined = undefined

  constructor(host: Host) {
    this.host = host
    host.onPowerCut = () => this.loseUnsynced()
  }

  append(log: Log, writes: readonly (readonly Effect[])[], bytes: number): void {
    for (const write of writes) log.tail.push(write)
    log.bytes += bytes
    if (this.isWriteBackDue) return
    this.isWriteBackDue = true
    this.inKernel(this.host.nowUs + WRITE_BACK_US, () => {
      this.isWriteBackDue = false
      if (this.aof) this.aof.synced = writesIn(this.aof)
    })
  }

  /** An fsync that starts now. It covers only what is already written. */
  sync(log: Log, doneAtUs: number): void {
    const writes = writesIn(log)
    this.inKernel(doneAtUs, () => (log.synced = Math.max(log.synced, writes)))
  }

  /** Puts the counts in the trace, if they have changed. */
  record(): void {
    const { aof, applied, host, mode, recorded } = this
    if (!mode || !host.recorder.keepsEverything) return
    const written = mode === 'rdb' ? (this.rdb?.writes ?? 0) : aof ? writesIn(aof) : 0
    const synced = mode === 'rdb' ? written : (aof?.synced ?? 0)
    const isSameFile = recorded?.mode === mode && recorded.written === written && recorded.synced === synced
    if (isSameFile && recorded.applied === applied) return
    this.recorded = { mode, applied, written, synced }
    host.recorder.instant('disk', host.lane, this.recorded)
  }

  /** The kernel's work goes on when the process is paused or killed. Only a power cut stops it. */
  private inKernel(atUs: number, work: () => unknown): void {
    const { powerCuts } = this
    this.host.scheduler.at(atUs, () => {
      if (powerCuts !== this.powerCuts) return
      work()
      this.record()
    })
  }

  private loseUnsynced(): void {
    const { aof } = this
    this.powerCuts++
    this.isWriteBackDue = false
    if (aof)
      for (const write of aof.tail.splice(aof.synced - aof.base.writes)) aof.bytes -= loggedBytes(write)
    this.record()
  }
}

/** Leaves out the SELECT, MULTI and EXEC that a real file has too. */
export function loggedBytes(write: readonly Effect[]): number {
  return write.reduce((sum, { command }) => sum + wireBytes(command), 0)
}

/** What a node's next start finds. */
interface Disk {
  files?: Files
  /** Written by CONFIG REWRITE. It then takes the place of the start-up options. */
  configFile?: { readonly config: Config; readonly master: Address | undefined }
  /** Lines put at the end of the config file since the node last wrote it. */
  addedSettings?: Readonly<Record<string, string>>
}

const DISKS = new WeakMap<Host, Disk>()

/** A disk belongs to the host, so it outlives the process and ends with the run. */
export function diskOf(host: Host): Disk {
  let disk = DISKS.get(host)
  if (!disk) DISKS.set(host, (disk = {}))
  return disk
}
