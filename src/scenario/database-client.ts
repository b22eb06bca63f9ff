import { perform, SingleEffect, type Effect, type Program } from './program.ts'
import type { RowChange } from './runtime/binlog.ts'
import type { Change, Query } from './runtime/database-rows.ts'
import type { Database } from './runtime/database.ts'
import type { Task } from './runtime/task.ts'

export const TIMED_OUT = new Error('Timed out')
export const FENCED_OFF = new Error('The row has seen a higher fencing token')

function missing(server: string): never {
  throw new Error(`A program queried the ${server}, but its plan has none`)
}

class PendingQuery<Result> extends SingleEffect<Result> {
  private readonly database: Database
  private readonly query: Query

  constructor(database: Database, query: Query) {
    super()
    this.database = database
    this.query = query
  }

  start(task: Task): void {
    this.database.submit(this.query, task)
  }
}

/** Returns a query's number, or throws its failure. */
class ThrowingQuery extends PendingQuery<number> {
  override next(result?: unknown): IteratorResult<Effect, number> {
    if (typeof result === 'string') throw result === 'timed-out' ? TIMED_OUT : FENCED_OFF
    return super.next(result)
  }
}

/**
 * Queries the modelled database. A query that waits too long for a connection throws `TIMED_OUT`.
 * One that carries a fencing token raises the row's fence to it, or throws `FENCED_OFF` if the fence is higher.
 */
export class DatabaseClient {
  private readonly database: Database | undefined

  constructor(database: Database | undefined) {
    this.database = database
  }

  read(row: string, token?: number): Program<number> {
    return this.run({ op: 'read', row, token })
  }

  /** For a load, where queries time out by the million, and a throw through generators is slow. */
  tryRead(row: string): Program<number | 'timed-out'> {
    return new PendingQuery(this.connected(), { op: 'read', row })
  }

  /** Reads the replica, which may not have the latest writes. */
  readReplica(row: string): Program<number> {
    return this.run({ op: 'read', row }, this.connected().replica ?? missing('replica'))
  }

  /** Waits for the change at this position of the binlog, counted from 0. */
  binlogAt(position: number): Program<RowChange> {
    return perform((task) => this.connected().follow(position, task))
  }

  write(row: string, value: number, token?: number): Program<number> {
    return this.run({ op: 'write', row, value, token })
  }

  /** One atomic statement with a condition, shown as `text`. Gives how many rows it changed: 1 or 0. */
  update(row: string, text: string, change: Change): Program<number> {
    return this.run({ op: 'update', row, text, change })
  }

  /** A number higher than any that the database has given before. */
  nextToken(): Program<number> {
    return this.run({ op: 'token' })
  }

  private connected(): Database {
    return this.database ?? missing('database')
  }

  private run(query: Query, database = this.connected()): Program<number> {
    return new ThrowingQuery(database, query)
  }
}
