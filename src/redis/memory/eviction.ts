import type { Bytes } from '../../resp/bytes.ts'
import type { Command } from '../../resp/reply.ts'
import type { Details } from '../../trace/events.ts'
import type { Database, Item } from '../keyspace/database.ts'
import { randomEntry, someEntries, type Dict } from '../keyspace/dict.ts'
import type { RedisNode } from '../node.ts'
import { clip } from '../values/value.ts'
import { frequency, idleSeconds, MAX_COUNT, usesFrequency } from './access.ts'
import { OBJECT_BYTES, sdsBytes } from './sizes.ts'
import { hasRoomFor } from './usage.ts'

const POOL_SIZE = 16
const TIME_LIMIT_US = 500
const KEYS_PER_TIME_CHECK = 16
const EVICT_KEY_US = 1

interface Candidate {
  readonly db: Database
  readonly key: Bytes
  /** The highest goes first. */
  readonly score: number
}

/** `performEvictions`: keeps a master within `maxmemory`, by its policy. */
export class Eviction {
  /** Whether the last attempt to make room failed. It stands through a transaction or a script. */
  isOutOfMemory = false
  private readonly node: RedisNode
  /** The best candidates seen so far, worst first. Their scores are never refreshed, so a key just read can still go. */
  private readonly pool: Candidate[] = []
  private lastDatabase = 0
  private isContinuing = false

  constructor(node: RedisNode) {
    this.node = node
  }

  /**
   * Before every command, reads too. Its arguments are in memory by then, and count. What it goes on to allocate can
   * overshoot, and the next command pays.
   */
  makeRoom(args: Command = []): void {
    const { node } = this
    this.isOutOfMemory = false
    if (node.config.maxmemory === 0 || node.replication.upstream || node.pause.mode) return
    const argumentBytes = args.reduce((sum, { length }) => sum + OBJECT_BYTES + sdsBytes(length), 0)
    const deadlineUs = node.host.freeAtUs + TIME_LIMIT_US
    for (let evicted = 1; !hasRoomFor(node, argumentBytes); evicted++) {
      this.isOutOfMemory = !this.evictOne()
      if (this.isOutOfMemory) return
      if (evicted % KEYS_PER_TIME_CHECK === 0 && node.host.freeAtUs > deadlineUs) return this.continueLater()
    }
  }

  /** Makes room in a turn of its own, with no command to set it off. */
  continueLater(): void {
    if (this.isContinuing) return
    this.isContinuing = true
    this.node.longWork.after(0, () => {
      this.isContinuing = false
      this.makeRoom()
      this.node.endTurn()
    })
  }

  private evictOne(): boolean {
    const { config, keyspace, effects, host } = this.node
    const policy = config['maxmemory-policy']
    if (policy === 'noeviction' || keyspace.databases.every((db) => this.tableOf(db).size === 0)) return false
    const sample: Candidate[] = []
    const { db, key, score } = policy.endsWith('random') ? this.pickAtRandom() : this.pickBest(sample)
    const isTraced = host.recorder.admit()
    if (isTraced) {
      const show = (list: Candidate[]): Details['eviction']['pool'] =>
        list.map((each) => [clip(each.key), each.score])
      const detail = {
        policy,
        db: db.index,
        key: clip(key),
        score,
        sample: show(sample),
        pool: show(this.pool),
      }
      host.recorder.instant('eviction', host.lane, detail)
    }
    keyspace.discard(db, key, 'evicted')
    effects.propagate(isTraced)
    host.spend(EVICT_KEY_US)
    return true
  }

  private tableOf(db: Database): Dict<Item> {
    return this.node.config['maxmemory-policy'].startsWith('allkeys') ? db.items : db.expires
  }

  /** The databases take turns. */
  private pickAtRandom(): Candidate {
    const { databases } = this.node.keyspace
    while (true) {
      const db = databases[++this.lastDatabase % databases.length]!
      const table = this.tableOf(db)
      if (table.size > 0) return { db, key: randomEntry(table, this.node.host.random).key, score: 0 }
    }
  }

  private pickBest(sample: Candidate[]): Candidate {
    const { config, host, keyspace } = this.node
    while (true) {
      for (const db of keyspace.databases) {
        if (this.tableOf(db).size === 0) continue
        for (const { key, value } of someEntries(
          this.tableOf(db),
          config['maxmemory-samples'],
          host.random,
        )) {
          const candidate = { db, key, score: this.scoreOf(value) }
          sample.push(candidate)
          this.offer(candidate)
        }
      }
      for (let best = this.pool.pop(); best; best = this.pool.pop()) {
        if (this.tableOf(best.db).get(best.key)) return best
      }
    }
  }

  private scoreOf(item: Item): number {
    const { node } = this
    if (usesFrequency(node)) return MAX_COUNT - frequency(node, item)
    if (node.config['maxmemory-policy'] !== 'volatile-ttl') return idleSeconds(node, item)
    return node.host.network.startUnixMs - Number(item.expiresAtMs)
  }

  /** A newcomer ranks below its equals, so a full pool takes only a score above its worst. */
  private offer(candidate: Candidate): void {
    const { pool } = this
    const place = pool.findIndex(({ score }) => score >= candidate.score)
    pool.splice(place < 0 ? pool.length : place, 0, candidate)
    if (pool.length > POOL_SIZE) pool.shift()
  }
}
