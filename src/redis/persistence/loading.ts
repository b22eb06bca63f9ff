import type { InfoFields } from '../commands/server/info.ts'
import type { SavedKey } from '../keyspace/keyspace.ts'
import type { RedisNode } from '../node.ts'
import { StringValue } from '../values/string.ts'
import type { Value } from '../values/value.ts'
import { loggedBytes, type Log } from './files.ts'

// Beyond the microsecond that each key takes. docs/internals/accuracy.md has the measurements.
const PART_US = 0.5
const BYTES_PER_US = 400
/** By how much Linux oversleeps a `key-load-delay`. */
const OVERSLEEP_US = 65
/** Loading that ends sooner, and never looks up from its file, is done in one instant. */
const BRIEF_US = 5000
const COMMANDS_PER_LOOK = 1024
const FILE_HEADER_BYTES = 90
/** A key's type, and the lengths of its name and its value. */
const ENTRY_BYTES = 3
const DEADLINE_BYTES = 9
const PART_OVERHEAD_BYTES = 48

/** An estimate, which leaves compression out. */
function savedBytes(value: Value): number {
  if (value instanceof StringValue)
    return value.encoding === 'int' ? Math.ceil(value.length / 2) : value.length
  return Math.max(value.size ?? 0, value.memoryBytes - value.parts * PART_OVERHEAD_BYTES)
}

interface Progress {
  readonly startedAtSeconds: number
  readonly totalBytes: number
  /** No event loop has run yet in this process. */
  readonly isAtStart: boolean
  loadedBytes: number
}

export interface Load {
  readonly keys: readonly SavedKey[]
  /** An append-only file's commands, which follow the keys. */
  readonly tail?: Log['tail']
  readonly isAtStart: boolean
  /** Puts the data in memory, and spends the time of each key and command. */
  readonly apply: () => void
  readonly onLook?: () => void
  readonly onDone: () => void
}

/** The time that a node takes to read a snapshot or a log. It looks at its connections only after each so many bytes. */
export class Loading {
  private readonly node: RedisNode
  private progress: Progress | undefined = undefined

  constructor(node: RedisNode) {
    this.node = node
  }

  get isOn(): boolean {
    return this.progress !== undefined
  }

  get isAtStart(): boolean {
    return this.progress?.isAtStart === true
  }

  get info(): InfoFields {
    const { progress } = this
    if (!progress) return {}
    const { startedAtSeconds, totalBytes, loadedBytes } = progress
    const elapsedSeconds = this.node.unixSeconds - startedAtSeconds
    return {
      loading_start_time: startedAtSeconds,
      loading_total_bytes: totalBytes,
      loading_rdb_used_mem: this.node.keyspace.databases.reduce((sum, db) => sum + db.itemBytes, 0),
      loading_loaded_bytes: loadedBytes,
      loading_loaded_perc: ((100 * loadedBytes) / totalBytes).toFixed(2),
      loading_eta_seconds:
        elapsedSeconds === 0
          ? 1
          : Math.floor((elapsedSeconds * (totalBytes - loadedBytes)) / (loadedBytes + 1)),
    }
  }

  run({ keys, tail = [], isAtStart, apply, onLook, onDone }: Load): void {
    const { config, host, longWork, unixSeconds } = this.node
    const startUs = host.freeAtUs
    let [imageBytes, parts, commands, tailBytes] = [FILE_HEADER_BYTES, 0, 0, 0]
    for (const { key, value, expiresAtMs } of keys) {
      imageBytes +=
        ENTRY_BYTES + key.length + savedBytes(value) + (expiresAtMs === undefined ? 0 : DEADLINE_BYTES)
      parts += value.parts - 1
    }
    for (const write of tail) {
      commands += write.length
      tailBytes += loggedBytes(write)
    }
    const totalBytes = imageBytes + tailBytes
    apply()
    host.spend(
      Math.floor(parts * PART_US + totalBytes / BYTES_PER_US + (keys.length + commands) * this.delayUs),
    )
    const durationUs = host.freeAtUs - startUs
    // Each as the share of the work that is done by then.
    const imageShare = keys.length / Math.max(1, keys.length + commands)
    const looks = [
      ...multiples(config['loading-process-events-interval-bytes'] / imageBytes).map((at) => at * imageShare),
      ...multiples(COMMANDS_PER_LOOK / commands).map((at) => imageShare + at * (1 - imageShare)),
    ]
    if (host.isFrozen || (looks.length === 0 && durationUs < BRIEF_US)) return onDone()

    const progress = (this.progress = {
      startedAtSeconds: unixSeconds,
      totalBytes,
      isAtStart,
      loadedBytes: 0,
    })
    const dueUs = (index: number): number => Math.round((looks[index] ?? 1) * durationUs)
    const readOn = (index: number): void => {
      host.spend(dueUs(index) - (index === 0 ? 0 : dueUs(index - 1)))
      host.secondLookUs = host.freeAtUs + dueUs(index + 1) - dueUs(index)
      host.sendWhenFree(() => {
        if (index === looks.length) return finish()
        progress.loadedBytes = Math.floor(looks[index]! * totalBytes)
        onLook?.()
        // Behind the input that has come in the meantime.
        host.run(() => readOn(index + 1))
      })
    }
    const finish = (): void => {
      this.progress = host.secondLookUs = undefined
      host.recorder.setCondition(host.lane, 'loading', false)
      onDone()
      longWork.catchUp()
    }
    for (const { send } of host.beFreeAt(startUs)) longWork.whenOver(send)
    host.recorder.setCondition(host.lane, 'loading', true)
    readOn(0)
  }

  /** For each key or command. A negative setting sleeps for a microsecond once in so many. */
  private get delayUs(): number {
    const setting = this.node.config['key-load-delay']
    if (setting === 0) return 0
    return setting > 0 ? setting + OVERSLEEP_US : (1 + OVERSLEEP_US) / -setting
  }
}

/** The multiples of `step` that lie between 0 and 1. */
function multiples(step: number): number[] {
  return Array.from({ length: Math.max(0, Math.ceil(1 / step) - 1) }, (_, index) => (index + 1) * step)
}
