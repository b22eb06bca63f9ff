import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import type { Violation } from '../../../scenario/checkers/ruling.ts'
import { FENCED_OFF } from '../../../scenario/database-client.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { DatabaseSpec } from '../../../scenario/runtime/database.ts'
import { DB_READ, DB_REFUSED, DB_WRITE } from '../../../scenario/runtime/database-rows.ts'
import type { Annotation, Beat, JudgedRun, Metrics, Run } from '../../../scenario/scenario.ts'
import type { FactOf } from '../../../trace/fact.ts'
import type { Trace } from '../../../trace/trace.ts'
import { overlapMarks } from './holds.ts'
import { RETRY_MS, type Lock } from './lock.ts'

const OPENING_BALANCE = 100
const AMOUNT = 10
const BANK: DatabaseSpec = {
  connections: 2,
  queryMs: 2,
  queueTimeoutMs: 1000,
  initialValue: OPENING_BALANCE,
  isAudited: true,
}

export interface Safeguards {
  readonly lock: Lock
  /** Where a fencing token comes from, if the database is to check one. */
  readonly takeToken?: (actor: Actor) => Program<number>
}

interface Times {
  readonly leaseMs: number
  readonly workMs: number
}

function* withdraw(actor: Actor, { lock, takeToken }: Safeguards, { leaseMs, workMs }: Times): Program {
  const held = yield* lock(actor, leaseMs)
  const endHold = actor.span({ name: 'lock', validMs: held.validMs })
  try {
    const token = takeToken && (yield* takeToken(actor))
    const balance = yield* actor.db.read('balance', token)
    yield* sleep(workMs)
    yield* actor.db.write('balance', balance - AMOUNT, token)
  } finally {
    endHold()
    yield* held.release()
  }
}

function* customer(actor: Actor, startMs: number, safeguards: Safeguards, times: Times): Program {
  if (startMs > 0) yield* sleep(startMs)
  while (true) {
    try {
      return yield* withdraw(actor, safeguards, times)
    } catch (error) {
      if (error !== FENCED_OFF) throw error // Refused for an old token: start again.
    }
  }
}

/** A withdraws at once, and B from `secondStartMs`. B then keeps the run going for `lingerMs`. */
export function twoCustomers(
  safeguards: Safeguards,
  times: Times,
  secondStartMs: number,
  lingerMs = 0,
): Pick<Plan, 'database' | 'clients'> {
  return {
    database: BANK,
    clients: {
      A: (actor) => customer(actor, 0, safeguards, times),
      *B(actor) {
        yield* customer(actor, secondStartMs, safeguards, times)
        if (lingerMs > 0) yield* sleep(lingerMs)
      },
    },
  }
}

export function* tokenFromDatabase({ db }: Actor): Program<number> {
  return yield* db.nextToken()
}

export function* tokenFromRedis({ redis }: Actor): Program<number> {
  while (true) {
    const token = yield* redis.call('INCR', 'token')
    if (typeof token === 'number') return token
    yield* sleep(RETRY_MS)
  }
}

export function bothWithdrew({ trace }: Pick<Run, 'trace'>): boolean {
  return new Set(trace.facts(DB_WRITE).map(({ detail }) => detail.client)).size === 2
}

export function balances({ trace, violations }: JudgedRun): Metrics {
  const writes = trace.facts(DB_WRITE)
  return {
    lostUpdates: violations.length,
    balance: writes.at(-1)?.detail.value ?? OPENING_BALANCE,
    rightBalance: OPENING_BALANCE - AMOUNT * writes.length,
  }
}

export function refusedWrite(trace: Trace): Beat | undefined {
  const [event] = trace.facts(DB_REFUSED)
  return event && beat('fenced-off', event, event.detail)
}

/** A client that is restarted withdraws again, so there may be more than two writes. */
export function lastWrite({ trace, violations: [lost] }: JudgedRun): Beat | undefined {
  if (lost) return { key: 'overwrites', atUs: lost.atUs, events: lost.events, values: lost.values }
  const writes = trace.facts(DB_WRITE)
  return writeBeat(bothWithdrew({ trace }) && writes.length === 2 ? 'writes-last' : 'writes', writes.at(-1))
}

export function writeBeat(key: string, write: FactOf<typeof DB_WRITE> | undefined): Beat | undefined {
  return write && beat(key, write, { client: write.detail.client, value: write.detail.value })
}

export function withdrawalBeats(run: JudgedRun): (Beat | undefined)[] {
  const [first, second] = run.trace.facts(DB_WRITE)
  return [second && writeBeat('writes', first), refusedWrite(run.trace), lastWrite(run)]
}

export function withdrawalMarks({ trace, violations }: JudgedRun): Annotation[] {
  return [
    ...lostUpdateMarks(violations),
    ...overlapMarks(trace, violations.length > 0 ? 'violation' : 'warning'),
    ...queryMarks(trace),
  ]
}

export function lostUpdateMarks(violations: readonly Violation[]): Annotation[] {
  return violations.map(({ events }) => ({
    key: 'mark.lost-update',
    tone: 'violation',
    event: events.at(-1)!,
  }))
}

export function queryMarks(trace: Trace): Annotation[] {
  return [
    ...trace.facts(DB_READ).map(({ id, detail: { value, token } }): Annotation => ({
      key: token === undefined ? 'mark.db-read' : 'mark.db-read-token',
      values: { value, token: token ?? null },
      tone: 'plain',
      event: id,
    })),
    ...trace.facts(DB_WRITE).map(({ id, detail: { value } }): Annotation => ({
      key: 'mark.db-write',
      values: { value },
      tone: 'plain',
      event: id,
    })),
    ...trace.facts(DB_REFUSED).map(({ id, detail: { token } }): Annotation => ({
      key: 'mark.db-refused',
      values: { token },
      tone: 'warning',
      event: id,
    })),
  ]
}
