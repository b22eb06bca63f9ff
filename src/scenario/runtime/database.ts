import { Fifo } from '../../collections/fifo.ts'
import { NO_EVENT, type EventId, type FactValue } from '../../trace/events.ts'
import { DATABASE } from '../topology.ts'
import type { World } from '../world.ts'
import type { Task } from './task.ts'

const ONE_WAY_US = 200

export interface DatabaseSpec {
  readonly connections: number
  readonly queryMs: number
  /** A query that has waited this long for a connection fails. */
  readonly queueTimeoutMs: number
  /** What every row holds until it is written. */
  readonly initialValue: number
  /** Records each read, write and refusal as a fact, for checkers that need the whole history. */
  readonly isAudited?: boolean
}

/** A row's new value, or undefined if the statement's condition does not hold. */
export type Change = (value: number) => number | undefined

export type Query =
  | { readonly op: 'read'; readonly row: string; readonly token?: number }
  | { readonly op: 'write'; readonly row: string; readonly token?: number; readonly value: number }
  | { readonly op: 'update'; readonly row: string; readonly text: string; readonly change: Change }
  | { readonly op: 'token' }

export type QueryResult = number | 'fenced-off' | 'timed-out'

interface Job {
  readonly query: Query
  readonly task: Task
  readonly event: EventId
  readonly arrivedUs: number
}

function describe(query: Query): string {
  if (query.op === 'token') return 'next token'
  if (query.op === 'update') return query.text
  const text = query.op === 'read' ? `read ${query.row}` : `write ${query.row} ${query.value}`
  return query.token === undefined ? text : `${text} (token ${query.token})`
}

/** The database behind the cache or the lock: a model in both worlds. Queries wait in line for its connections. */
export class Database {
  private readonly spec: DatabaseSpec
  private readonly world: World
  private readonly lane: number
  private readonly values = new Map<string, number>()
  private readonly fences = new Map<string, number>()
  private readonly queue = new Fifo<Job>()
  private busyConnections = 0
  private lastToken = 0
  private isWatchingQueue = false

  constructor(spec: DatabaseSpec, world: World) {
    this.spec = spec
    this.world = world
    this.lane = world.recorder.laneOf(DATABASE)
  }

  submit(query: Query, task: Task): void {
    const { world } = this
    const { recorder } = world
    const event = task.isTraced
      ? recorder.send('query', task.client.lane, this.lane, describe(query))
      : NO_EVENT
    world.after(ONE_WAY_US, () => {
      recorder.end(event)
      recorder.count('dbQueries')
      this.queue.push({ query, task, event, arrivedUs: world.nowUs() })
      this.serve()
    })
  }

  private serve(): void {
    const { spec, world, queue } = this
    while (queue.length > 0 && this.busyConnections < spec.connections) {
      const job = queue.shift()!
      this.busyConnections++
      world.recorder.count('dbStarted')
      world.after(spec.queryMs * 1000, () => {
        this.busyConnections--
        this.answer(job, this.execute(job))
        this.serve()
      })
    }
    if (!this.isWatchingQueue) this.dropOverdue()
  }

  // The queue is in order of arrival, so one timer for its head covers all of it.
  private readonly dropOverdue = (): void => {
    const { spec, world, queue } = this
    this.isWatchingQueue = false
    for (let job = queue.peek(); job; job = queue.peek()) {
      const leftUs = job.arrivedUs + spec.queueTimeoutMs * 1000 - world.nowUs()
      if (leftUs > 0) {
        this.isWatchingQueue = true
        return world.after(leftUs, this.dropOverdue)
      }
      world.recorder.count('dbTimeouts')
      this.answer(queue.shift()!, 'timed-out')
    }
  }

  private execute({ query, task }: Job): QueryResult {
    if (query.op === 'token') return ++this.lastToken
    if (query.op === 'update') return this.update(query.row, query.change, task)
    const { row, token } = query
    if (token !== undefined) {
      const fence = this.fences.get(row) ?? 0
      if (token < fence) {
        this.audit('db-refused', task, { row, token, fence })
        return 'fenced-off'
      }
      this.fences.set(row, token)
    }
    if (query.op === 'write') this.values.set(row, query.value)
    const value = this.values.get(row) ?? this.spec.initialValue
    this.audit(`db-${query.op}`, task, token === undefined ? { row, value } : { row, value, token })
    return value
  }

  private update(row: string, change: Change, task: Task): number {
    const before = this.values.get(row) ?? this.spec.initialValue
    const value = change(before)
    if (value !== undefined) this.values.set(row, value)
    this.audit(value === undefined ? 'db-unchanged' : 'db-update', task, { row, value: value ?? before })
    return value === undefined ? 0 : 1
  }

  private audit(name: string, task: Task, fields: Record<string, FactValue>): void {
    if (!this.spec.isAudited) return
    this.world.recorder.instant('fact', this.lane, { name, client: task.client.name, ...fields })
  }

  private answer({ task, event }: Job, result: QueryResult): void {
    const { recorder } = this.world
    const answer = event === NO_EVENT ? NO_EVENT : recorder.answer(event, String(result))
    this.world.after(ONE_WAY_US, () => {
      recorder.end(answer)
      task.client.run(() => task.resume(result))
    })
  }
}
