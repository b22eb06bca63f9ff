import type { Bytes } from '../resp/bytes.ts'
import { MODEL_LIMITS, sizeOf, type ModelLimit } from '../resp/limits.ts'
import { itemsOf, type Command, type Reply } from '../resp/reply.ts'
import type { Client } from './client.ts'
import type { TableEntry } from './commands/spec.ts'
import { CommandFailure, fail, WRONG_TYPE } from './errors.ts'
import type { Int64 } from './int64.ts'
import type { Database, Item } from './keyspace/database.ts'
import { notify, type KeyEvent } from './keyspace/notifications.ts'
import { noteAccess } from './memory/access.ts'
import type { RedisNode } from './node.ts'
import { FREED_PARTS_PER_US, type Value, type ValueType } from './values/value.ts'

const COMMAND_US = 1
const BYTES_PER_US = 4096
const ELEMENTS_PER_US = 10

/** Who issued a command. Only one that comes straight from a client may block. */
export type Origin = 'client' | 'transaction' | 'script'

/** One run of one command: all that its handler is given. */
export class Call {
  readonly node: RedisNode
  readonly client: Client
  readonly spec: TableEntry
  /** The whole command. Its name is at 0, so positions are those of Redis's documentation. */
  readonly args: Command
  readonly origin: Origin
  readonly db: Database
  private effects: readonly Command[] | undefined = undefined
  private replyBytes = 0
  private hasChangedKey = false
  private hasCountedChanges = false

  constructor(node: RedisNode, client: Client, spec: TableEntry, args: Command, origin: Origin) {
    this.node = node
    this.client = client
    this.spec = spec
    this.args = args
    this.origin = origin
    this.db = client.db
  }

  /** Redis's `call`: runs the handler, and counts it. */
  run(): Reply | undefined {
    const { host } = this.node
    const startUs = host.freeAtUs
    this.spend(COMMAND_US)
    let reply = this.lacksRoom ? this.node.pastLimit('too-much-data') : this.attempt(this.spec.run)
    if (itemsOf(reply) && sizeOf(reply!, MODEL_LIMITS.replyBytes) > MODEL_LIMITS.replyBytes)
      reply = this.node.pastLimit('too-large-reply')
    if (this.client.tracker && this.isTrackedRead) this.node.tracking.remember(this)
    this.node.observe(this, reply, startUs)
    return reply
  }

  /** A script's reads are tracked by its session. */
  private get isTrackedRead(): boolean {
    return this.spec.isReadOnly && this.origin !== 'script' && !this.spec.name.startsWith('eval')
  }

  /** Past the model's limit, data may still be read and deleted. A replica takes whatever its master took. */
  private get lacksRoom(): boolean {
    return (
      this.node.footprint.isPastLimit && this.spec.flags.includes('denyoom') && this.client.role !== 'master'
    )
  }

  /** Ends the command at a limit of the model. */
  failPast(limit: ModelLimit): never {
    return fail(this.node.pastLimit(limit))
  }

  /** Counts a string toward the reply before it is read out, since that may copy it. */
  reserveReply(bytes: number): void {
    if ((this.replyBytes += bytes) > MODEL_LIMITS.replyBytes) this.failPast('too-large-reply')
  }

  /** Runs a handler, or a blocked one's next try, and queues its effects for the replicas. */
  attempt(handler: (call: Call) => Reply | undefined): Reply | undefined {
    try {
      return handler(this)
    } catch (thrown) {
      if (thrown instanceof CommandFailure) return thrown.reply
      throw thrown
    } finally {
      if (this.effects) for (const effect of this.effects) this.queue(effect)
      else if (this.hasChangedKey) this.queue(this.args)
      this.effects = undefined
      this.hasChangedKey = false
    }
  }

  private queue(effect: Command): void {
    const isWrite = !this.spec.isPubSub
    this.node.effects.add(this.db.index, effect, isWrite)
    if (isWrite && !this.hasCountedChanges) this.countChanges(1)
  }

  /** An argument that the command's arity guarantees. */
  arg(position: number): Bytes {
    return this.args[position]!
  }

  /** How many of the arguments from `first` on pass a test. Each is tested once, in order. */
  countArgs(first: number, passes: (argument: Bytes) => boolean | undefined): number {
    let count = 0
    for (let at = first; at < this.args.length; at++) if (passes(this.args[at]!)) count++
    return count
  }

  /** A live key, with no trace of the look. To a master's stream every key is live, until that stream deletes it. */
  live(key: Bytes, db = this.db): Item | undefined {
    return this.client.role === 'master' ? db.items.get(key) : this.node.keyspace.lookUp(db, key, this.spec)
  }

  /** A live key, counted as a hit or a miss, but not as a use: what EXISTS, TYPE and TTL do. */
  peek(key: Bytes): Item | undefined {
    const item = this.live(key)
    if (item) this.node.stats.keyspaceHits++
    else {
      this.node.stats.keyspaceMisses++
      this.notify(key, 'keymiss')
    }
    return item
  }

  /** A live key of any type, which is now recently used. Reads count as hits and misses. */
  item(key: Bytes, isRead = this.spec.isReadOnly): Item | undefined {
    const item = isRead ? this.peek(key) : this.live(key)
    if (item) noteAccess(this.node, item)
    return item
  }

  /** A live key's value. Fails if it has another type. */
  value<Typed extends Value>(key: Bytes, type: ValueType<Typed>, isRead?: boolean): Typed | undefined {
    const value = this.item(key, isRead)?.value
    // No type has a subclass, and `instanceof` is slow when the class varies.
    return value === undefined || value.constructor === type ? (value as Typed | undefined) : fail(WRONG_TYPE)
  }

  /** Adds a key, or replaces its value and its deadline, and returns the value. Follow it with `changed`. */
  put<Typed extends Value>(key: Bytes, value: Typed, expiresAtMs?: Int64): Typed {
    this.node.keyspace.put(this.db, key, value, expiresAtMs)
    return value
  }

  /** How the STORE commands end: the result replaces the key, and no result, or an empty one, deletes it. */
  store(key: Bytes, value: Value | undefined, event: KeyEvent): void {
    const existed = this.item(key) !== undefined
    if (value && !value.isEmpty) {
      this.put(key, value)
      this.changed(key, event)
    } else if (existed) {
      this.db.delete(key)
      this.changed(key, 'del')
    }
  }

  /**
   * Reports a key that was just written or deleted, and deletes a collection that is now empty.
   * The command then reaches the replicas as it was given.
   */
  changed(key: Bytes, event: KeyEvent, db = this.db): void {
    this.hasChangedKey = true
    this.node.keyspace.changed(db, key, event, this.origin === 'script' ? undefined : this.client)
  }

  /** Adds towards a save point (`server.dirty`). A write that never calls this counts as one change. */
  countChanges(count: number): void {
    this.hasCountedChanges = true
    this.node.persistence.changes += count
  }

  /** A further keyspace event, beyond the one that `changed` sends. */
  notify(key: Bytes, event: KeyEvent): void {
    notify(this.node, this.db, key, event)
  }

  /** Sends these to the replicas in the command's place, whether or not a key changed. */
  propagateAs(...commands: Command[]): void {
    this.effects = commands
  }

  /** Work beyond the microsecond that every command costs. Less than another microsecond is free. */
  spend(workUs: number): void {
    if (workUs >= 1) this.node.host.spend(workUs)
  }

  spendOnBytes(count: number): void {
    this.spend(count / BYTES_PER_US)
  }

  /** Giving memory back is slower than reading it. */
  spendOnFreeing(parts: number): void {
    this.spend(parts / FREED_PARTS_PER_US)
  }

  spendOnElements(count: number): void {
    this.spend(count / ELEMENTS_PER_US)
  }
}
