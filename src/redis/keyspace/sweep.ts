import type { Bytes } from '../../resp/bytes.ts'
import type { RedisNode } from '../node.ts'
import type { Database, Item } from './database.ts'

const KEYS_PER_ROUND = 20
const BUCKETS_PER_KEY = 20
const TOLERATED_STALE_PERCENT = 10
const ROUNDS_PER_BUDGET_CHECK = 16
const DATABASES_PER_CYCLE = 16
const SLOW_SHARE_OF_TICK = 0.25
const FAST_BUDGET_US = 1000
// What each step of `active-expire-effort` adds.
const EFFORT = { keys: 5, shareOfTick: 0.02, fastUs: 250 }
// In a row. A day's wait for one key would otherwise fill the trace.
const FRUITLESS_PASSES_RECORDED = 600

const SAMPLE_KEY_US = 0.05
const EXPIRE_KEY_US = 1

/** Active expiry (`activeExpireCycle`): walks the buckets of keys with a deadline while it keeps finding dead ones. */
export class Sweep {
  /** DEBUG SET-ACTIVE-EXPIRE turns it off. */
  isEnabled = true
  /** Keys that a writable replica's own clients left with a deadline. No master will ever delete these. */
  readonly ownDeadlines = new Map<Item, { readonly db: Database; readonly key: Bytes }>()
  private readonly node: RedisNode
  private nextDatabase = 0
  private fruitlessPasses = 0
  private ranOutOfTime = false
  private fastStartUs = -Infinity

  constructor(node: RedisNode) {
    this.node = node
  }

  /** On each cron tick. */
  runSlow(): void {
    if (this.ownDeadlines.size > 0) this.expireOwnKeys()
    const share = SLOW_SHARE_OF_TICK + this.effort * EFFORT.shareOfTick
    this.cycle('slow', (share * 1_000_000) / this.node.config.hz)
  }

  /** On each turn of the event loop, to catch up with what the last cycle had to leave. */
  runFast(): void {
    if (!this.ranOutOfTime) return
    const nowUs = this.node.host.freeAtUs
    const budgetUs = FAST_BUDGET_US + this.effort * EFFORT.fastUs
    if (nowUs < this.fastStartUs + 2 * budgetUs) return
    this.fastStartUs = nowUs
    this.cycle('fast', budgetUs)
  }

  private get effort(): number {
    return this.node.config['active-expire-effort'] - 1
  }

  /** `expireSlaveKeys`. It looks at a bounded number of living keys, and puts them at the back of the line. */
  private expireOwnKeys(): void {
    const { effects, host, keyspace, pause } = this.node
    let living = 0
    for (const [item, place] of this.ownDeadlines) {
      if (pause.mode || living === KEYS_PER_ROUND) return
      this.ownDeadlines.delete(item)
      if (place.db.items.get(place.key) !== item || item.expiresAtMs === undefined) continue
      if (host.unixMs > item.expiresAtMs) {
        keyspace.discard(place.db, place.key, 'expired')
        effects.propagate(false)
      } else {
        living++
        this.ownDeadlines.set(item, place)
      }
    }
  }

  private cycle(cycle: 'slow' | 'fast', budgetUs: number): void {
    const { host, keyspace, replication } = this.node
    if (replication.upstream || !this.isEnabled || this.node.pause.mode) return
    const { databases } = keyspace
    const endUs = host.freeAtUs + budgetUs
    const visits = this.ranOutOfTime ? databases.length : Math.min(databases.length, DATABASES_PER_CYCLE)
    let rounds = 0
    this.ranOutOfTime = false
    for (let visit = 0; visit < visits && !this.ranOutOfTime; visit++) {
      const db = databases[this.nextDatabase++ % databases.length]!
      if (db.expires.size === 0) {
        rounds++
        db.averageTtlMs = 0
        continue
      }
      const fromCursor = db.sweepCursor
      const tally = { sampled: 0, expired: 0 }
      for (let goesOn = true; goesOn && !this.ranOutOfTime;) {
        rounds++
        if (db.expires.size === 0) db.averageTtlMs = 0
        // Under 1% full, the walk would mostly see empty buckets. The cron is about to shrink such a table.
        if (db.expires.size * 100 < db.expires.bucketCount) break
        goesOn = this.round(db, tally)
        this.ranOutOfTime = rounds % ROUNDS_PER_BUDGET_CHECK === 0 && host.freeAtUs > endUs
      }
      if (db.sweepCursor === fromCursor) continue
      this.fruitlessPasses = tally.expired > 0 ? 0 : this.fruitlessPasses + 1
      if (this.fruitlessPasses > FRUITLESS_PASSES_RECORDED || !host.recorder.admit()) continue
      const { bucketCount } = db.expires
      host.recorder.instant('sweep', host.lane, {
        cycle,
        db: db.index,
        fromBucket: fromCursor % bucketCount,
        buckets: db.sweepCursor - fromCursor,
        bucketCount,
        hashSeed: keyspace.hashSeed,
        sampled: tally.sampled,
        expired: tally.expired,
        left: db.expires.size,
      })
    }
  }

  /** Takes whole chains until it has its sample. True if another round is worth while. */
  private round(db: Database, tally: { sampled: number; expired: number }): boolean {
    const { host, keyspace, effects, replication } = this.node
    const nowMs = host.unixMs
    const wanted = Math.min(KEYS_PER_ROUND + this.effort * EFFORT.keys, db.expires.size)
    let sampled = 0
    let expired = 0
    let ttlSumMs = 0
    for (let buckets = 0; sampled < wanted && buckets < wanted * BUCKETS_PER_KEY; buckets++) {
      for (let entry = db.expires.chainAt(db.sweepCursor++); entry; entry = entry.next) {
        const ttlMs = Number(entry.value.expiresAtMs) - nowMs
        sampled++
        if (ttlMs >= 0) ttlSumMs += ttlMs
        else {
          expired++
          keyspace.discard(db, entry.key, 'expired')
          effects.propagate(replication.isWritingStream && host.recorder.admit())
        }
      }
    }
    tally.sampled += sampled
    tally.expired += expired
    if (sampled > expired) db.averageTtlMs = blend(db.averageTtlMs, ttlSumMs / (sampled - expired))
    host.spend(sampled * SAMPLE_KEY_US + expired * EXPIRE_KEY_US)
    return sampled === 0 || Math.floor((expired * 100) / sampled) > TOLERATED_STALE_PERCENT - this.effort
  }
}

/** Each round counts for 2% of the estimate. */
function blend(averageMs: number, sampleMs: number): number {
  return Math.floor((averageMs || sampleMs) / 50) * 49 + Math.floor(sampleMs / 50)
}
