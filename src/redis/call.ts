import type { Bytes } from '../resp/bytes.ts'
import type { Command, Reply } from '../resp/reply.ts'
import type { Client } from './client.ts'
import type { CommandSpec } from './commands/spec.ts'
import { CommandFailure, fail, WRONG_TYPE } from './errors.ts'
import type { Database, Item } from './keyspace/database.ts'
import type { RedisNode } from './node.ts'
import type { Value, ValueType } from './values/value.ts'

const COMMAND_US = 1
const BYTES_PER_US = 4096

/** Who issued a command. Only one that comes straight from a client may block. */
export type Origin = 'client' | 'transaction' | 'script'

/** One run of one command: all that its handler is given. */
export class Call {
  readonly node: RedisNode
  readonly client: Client
  readonly spec: CommandSpec
  /** The whole command. Its name is at 0, so positions are those of Redis's documentation. */
  readonly args: Command
  readonly origin: Origin
  readonly db: Database
  private effect: Command | undefined = undefined

  constructor(node: RedisNode, client: Client, spec: CommandSpec, args: Command, origin: Origin) {
    this.node = node
    this.client = client
    this.spec = spec
    this.args = args
    this.origin = origin
    this.db = client.db
  }

  /** Redis's `call`: runs the handler, and queues its effect for the replicas. */
  run(): Reply | undefined {
    this.spend(COMMAND_US)
    try {
      return this.spec.run(this)
    } catch (thrown) {
      if (thrown instanceof CommandFailure) return thrown.reply
      throw thrown
    } finally {
      if (this.effect) this.node.effects.add(this.db.index, this.effect)
    }
  }

  /** An argument that the command's arity guarantees. */
  arg(position: number): Bytes {
    return this.args[position]!
  }

  /** A live key of any type. To a master's stream every key is live, until that stream deletes it. */
  item(key: Bytes): Item | undefined {
    return this.client.role === 'master' ? this.db.items.get(key) : this.node.keyspace.lookUp(this.db, key)
  }

  /** A live key's value. Fails if it has another type. */
  value<Typed extends Value>(key: Bytes, type: ValueType<Typed>): Typed | undefined {
    const value = this.item(key)?.value
    return value === undefined || value instanceof type ? value : fail(WRONG_TYPE)
  }

  /** Reports a key that was just written or deleted. The command then reaches the replicas as it was given. */
  changed(key: Bytes): void {
    this.effect ??= this.args
    this.node.keyspace.changed(this.db, key)
  }

  /** Sends this to the replicas in the command's place, whether or not a key changed. */
  propagateAs(command: Command): void {
    this.effect = command
  }

  /** Work beyond the microsecond that every command costs. Less than another microsecond is free. */
  spend(workUs: number): void {
    if (workUs >= 1) this.node.host.spend(workUs)
  }

  spendOnBytes(count: number): void {
    this.spend(count / BYTES_PER_US)
  }
}
