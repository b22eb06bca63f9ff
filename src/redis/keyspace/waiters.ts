import type { Bytes } from '../../resp/bytes.ts'
import { NIL_ARRAY, type Reply } from '../../resp/reply.ts'
import { NO_EVENT } from '../../trace/events.ts'
import type { Call } from '../call.ts'
import type { RedisNode } from '../node.ts'
import type { Database } from './database.ts'
import { KeyIndex } from './key-index.ts'

interface Waiter {
  readonly call: Call
  readonly serve: (key: Bytes) => Reply | undefined
}

/** Clients that are blocked on keys, as by BLPOP or XREAD. */
export class Waiters {
  private readonly node: RedisNode
  private readonly index = new KeyIndex<Waiter>()
  private readonly ready = new Map<
    string,
    { readonly db: Database; readonly key: Bytes; readonly hasPlace: boolean }
  >()

  constructor(node: RedisNode) {
    this.node = node
  }

  /**
   * Blocks the caller until `untilMs` (Unix time, or Infinity). After any change to one of the keys, `serve` is tried
   * with it: a reply ends the wait, and undefined goes on waiting. It may use `call` as a handler would.
   */
  block(call: Call, keys: readonly Bytes[], untilMs: number, serve: Waiter['serve']): undefined {
    const waiter = { call, serve }
    for (const key of keys) this.index.add(call.db, key, waiter)
    this.node.blocking.block(call.client, {
      untilMs,
      key: keys[0],
      timeoutReply: () => NIL_ARRAY,
      onEnd: () => keys.forEach((key) => this.index.remove(call.db, key, waiter)),
    })
  }

  /** A key takes its place in line when it first holds something to serve. Any other change can only end an XREADGROUP. */
  signal(db: Database, key: Bytes): void {
    if (this.index.isUnused || this.index.at(db, key).size === 0) return
    const name = `${db.index} ${key}`
    if (this.ready.get(name)?.hasPlace) return
    const type = db.items.get(key)?.value.type
    this.ready.delete(name)
    this.ready.set(name, { db, key, hasPlace: type === 'list' || type === 'zset' || type === 'stream' })
  }

  signalAll(db: Database): void {
    for (const key of this.index.keysIn(db)) this.signal(db, key)
  }

  /** After a whole command, script or transaction: keys in the order they changed, clients in the order they blocked. */
  serveReady(): void {
    if (this.ready.size === 0) return
    for (const [name, { db, key }] of this.ready) {
      this.ready.delete(name)
      const hadValue = db.items.get(key) !== undefined
      for (const { call, serve } of this.index.at(db, key)) {
        const reply = call.attempt(() => serve(key))
        this.node.effects.propagate(call.client.request !== NO_EVENT)
        if (reply === undefined) continue
        call.client.writeOffset = this.node.replication.history.offset
        this.node.blocking.release(call.client, reply)
        // The key is used up, so a long line behind this client need not be walked.
        if (hadValue && !db.items.get(key)) break
      }
      // Serving the key signalled it again, which must not hold a place for it.
      if (this.ready.delete(name) && !db.items.get(key)) this.signal(db, key)
    }
  }
}
