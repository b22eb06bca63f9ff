import type { Command } from '../../resp/reply.ts'
import type { RedisNode } from '../node.ts'

/** The writes of the running command, transaction or script, which reach the replicas together. */
export class Effects {
  private readonly node: RedisNode
  private pending: { readonly db: number; readonly command: Command }[] = []

  constructor(node: RedisNode) {
    this.node = node
  }

  add(db: number, command: Command): void {
    if (this.node.replication.isWritingStream) this.pending.push({ db, command })
  }

  /** `propagatePendingCommands`: several effects travel as a transaction, so that a replica applies all or none. */
  propagate(isTraced: boolean): void {
    const { pending } = this
    if (pending.length === 0) return
    this.pending = []
    const { replication } = this.node
    if (pending.length > 1) replication.write(['MULTI'], isTraced, pending[0]!.db)
    for (const { db, command } of pending) replication.write(command, isTraced, db)
    if (pending.length > 1) replication.write(['EXEC'], isTraced)
  }
}
