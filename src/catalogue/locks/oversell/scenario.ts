import type { Fault } from '../../../faults/fault.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import { actsOf, type Act } from '../../../scenario/checkers/once.ts'
import { given, needs, type Ruling } from '../../../scenario/checkers/ruling.ts'
import { SOLD, SOLD_OUT, withinStock } from '../../../scenario/checkers/within-stock.ts'
import type { Plan } from '../../../scenario/plan.ts'
import type { Program } from '../../../scenario/program.ts'
import type {
  Annotation,
  Beat,
  JudgedRun,
  Params,
  RowState,
  Run,
  Scenario,
  Variant,
} from '../../../scenario/scenario.ts'
import { timedByClients } from '../../../scenario/tolerances.ts'
import { DATABASE, singleNode } from '../../../scenario/topology.ts'
import type { DetailEvent, MessageEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { RETRY_MS, type Lock } from '../../parts/locks/lock.ts'
import { redisLock } from '../../parts/locks/redis-lock.ts'
import { actBeat, onceMarks, tallyBeat, tripBefore } from '../../parts/once-story.ts'
import {
  checkThenDecrement,
  compareAndSet,
  CONFLICT,
  createMutex,
  luaDecrement,
  RESERVED,
  SAW_STOCK,
  serve,
  underLock,
  watchMulti,
  whileStockPositive,
  type Buy,
  type Buyer,
} from './sale.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  stock: { default: 3, min: 1, max: 30, unit: 'count' },
  buyers: { default: 6, min: 1, max: 30, unit: 'count' },
  arrivalGapMs: { default: 70, min: 0, max: 2000, unit: 'ms' },
  workMs: { default: 500, min: 1, max: 1000, unit: 'ms' },
  leaseMs: { default: 30_000, min: 1, max: 60_000, unit: 'ms' },
} as const
type Name = keyof typeof params

const OPENS_MS = 100
const QUERY_MS = 5
const SLACK_MS = 10_000

/** A1, B1, A2 and so on, each named after its server. */
function buyersOf(server: string, { buyers, arrivalGapMs }: Params<Name>): Buyer[] {
  return Array.from({ length: buyers }, (_, index) => ({
    name: `${'AB'[index % 2]!}${Math.floor(index / 2) + 1}`,
    arrivesMs: OPENS_MS + index * arrivalGapMs,
  })).filter(({ name }) => name.startsWith(server))
}

function onTwoServers(values: Params<Name>, run: (actor: Actor, buyers: Buyer[]) => Program): Plan {
  const server = (actor: Actor): Program => run(actor, buyersOf(actor.me, values))
  return {
    topology: singleNode(),
    clients: { A: server, B: server },
    limitMs: values.buyers * (values.arrivalGapMs + values.workMs + OPENS_MS) + SLACK_MS,
  }
}

/** `buyOfServer` is called once in each server's process. */
function stockInDatabase(values: Params<Name>, buyOfServer: () => Buy): Plan {
  const { buyers, stock, workMs } = values
  return {
    ...onTwoServers(values, (actor, own) => serve(actor, buyOfServer(), own, workMs)),
    database: { connections: buyers, queryMs: QUERY_MS, queueTimeoutMs: SLACK_MS, initialValue: stock },
  }
}

function stockInRedis(values: Params<Name>, buy: Buy): Plan {
  return onTwoServers(values, function* (actor, own) {
    yield* actor.redis.call('SET', 'stock', values.stock, 'NX')
    yield* serve(actor, buy, own, values.workMs)
  })
}

function locked(lock: Lock, { leaseMs }: Params<Name>): Buy {
  return (actor, workMs) => underLock(actor, lock, leaseMs, workMs)
}

function leaseless(plan: Variant<Name>['plan']): Variant<Name> {
  return { ignores: ['leaseMs'], plan }
}

function check(run: Run<Name>): Ruling {
  const { trace } = run
  const { stock, buyers } = run.params
  const takings = [...trace.facts(SOLD), ...trace.facts(RESERVED)]
  const dealings = [...takings, ...trace.facts(SOLD_OUT)]
  const silent = ['A', 'B'].find((server) => !dealings.some(({ lane }) => lane === server))
  const takers = new Set(takings.map(({ detail }) => detail.item))
  return given(
    [
      needs(buyers > stock, 'few-buyers'),
      needs(!silent, 'one-server', { server: silent ?? '' }),
      needs(takers.size >= stock, 'not-sold-out'),
      needs(stockRow(run).at(-1)!.value >= 0, 'unheard-sale'),
    ],
    withinStock(trace, stock),
  )
}

/** The check on which a sale rested. */
function checkBefore(trace: Trace, { id, item }: Act): Beat | undefined {
  const reserved = actsOf(trace, RESERVED).find((each) => each.item === item)
  if (reserved) return actBeat('reserves', reserved)
  const read = trace.facts(SAW_STOCK).findLast((each) => each.id < id && each.detail.item === item)
  return read && beat('reads', read, { client: read.lane, item, seen: read.detail.stock })
}

/** The first lease to end while its holder was still at work. */
function overrunBefore(trace: Trace, sale: Act): Beat | undefined {
  const leaseEndUs = ({ atUs, detail }: DetailEvent<'span'>): number =>
    atUs + (detail.validMs ?? Infinity) * 1000
  const hold = trace.all('span').find((span) => leaseEndUs(span) < Math.min(span.endUs, sale.atUs))
  return hold && beat('overruns', { id: hold.id, atUs: leaseEndUs(hold) }, { client: hold.lane })
}

function howOversold(trace: Trace, sale: Act): string {
  const read = trace.facts(SAW_STOCK).findLast(({ id, detail }) => id < sale.id && detail.item === sale.item)
  const exec = tripBefore(trace, sale, 'EXEC')
  if (!read) return 'oversells'
  if (!exec) return 'oversells.unchecked'
  const befell = (lane: string, kind: Fault['kind']): boolean =>
    trace
      .all('fault', lane)
      .some(({ atUs, detail }) => detail.kind === kind && atUs > read.atUs && atUs < sale.atUs)
  if (befell(exec.request.lane, 'reset')) return 'oversells.reset'
  return befell(exec.request.peer, 'restart') ? 'oversells.unwatched' : 'oversells'
}

/** The sale of the last unit, and then the first sale too many, or else the first buyer who was turned away. */
function story({ trace, params: { stock } }: JudgedRun<'stock'>): (Beat | undefined)[] {
  const sales = actsOf(trace, SOLD)
  const last = sales[Math.min(stock, sales.length) - 1]
  const extra = sales[stock]
  const [conflict] = actsOf(trace, CONFLICT)
  const [refusal] = actsOf(trace, SOLD_OUT)
  return [
    conflict && actBeat('conflict', conflict),
    last && checkBefore(trace, last),
    last && actBeat(sales.length >= stock ? 'sells-last' : 'sells', last),
    extra && checkBefore(trace, extra),
    extra && overrunBefore(trace, extra),
    extra ? actBeat(howOversold(trace, extra), extra) : refusal && actBeat('sold-out', refusal),
    tallyBeat(trace),
  ]
}

function annotations({ trace, violations }: JudgedRun): Annotation[] {
  const sales = actsOf(trace, SOLD).map((sale, index) => ({ ...sale, item: String(index + 1) }))
  const [refusal] = trace.facts(SOLD_OUT)
  const marks = onceMarks(sales, violations)
  return refusal ? [...marks, { key: 'mark.sold-out', tone: 'plain', event: refusal.id }] : marks
}

/** From the database's own answers, so a sale counts even if its server dies before it hears so. */
function stockRow({ trace, params: { stock } }: Run<'stock'>): RowState[] {
  const sales = trace
    .all('query', DATABASE)
    .filter(({ value, cause }) => value === '1' && (trace.event(cause) as MessageEvent).command === 'UPDATE')
  return [
    { atUs: 0, row: 'stock', value: stock },
    ...sales.map(({ atUs, peer }, index) => ({ atUs, row: 'stock', value: stock - index - 1, writer: peer })),
  ]
}

export const scenario: Scenario<Name> = {
  id: 'oversell',
  related: ['counter', 'lock-contention', 'idempotency', 'lock-loss'],
  params,
  variants: {
    'no-lock': leaseless((values) => stockInDatabase(values, () => checkThenDecrement)),
    'process-lock': leaseless((values) => stockInDatabase(values, () => locked(createMutex(), values))),
    cas: leaseless((values) => stockInDatabase(values, () => compareAndSet)),
    'stock-positive': leaseless((values) => stockInDatabase(values, () => whileStockPositive)),
    'watch-multi': leaseless((values) => stockInRedis(values, watchMulti)),
    'redis-lock': {
      plan: (values) => {
        const plan = stockInDatabase(values, () => locked(redisLock, values))
        // The others may have to wait out the lease of a holder that has died.
        return { ...plan, limitMs: plan.limitMs + values.leaseMs }
      },
    },
    'lua-decrement': leaseless((values) => stockInRedis(values, luaDecrement)),
  },
  check,
  madeProgress: ({ trace, params: { stock, buyers } }) => trace.facts(SOLD).length >= Math.min(stock, buyers),
  metrics: ({ trace, params: { buyers }, violations }) => {
    const answersMs = [...trace.facts(SOLD), ...trace.facts(SOLD_OUT)].map(({ atUs }) => atUs / 1000)
    return {
      sold: trace.facts(SOLD).length,
      oversold: violations.length,
      retries: trace.facts(CONFLICT).length,
      saleMs: answersMs.length === buyers ? Math.max(...answersMs) - OPENS_MS : null,
    }
  },
  story,
  annotations,
  rowStates: stockRow,
  picture: { kind: 'timeline' },
  // Which waiting buyer gets a freed lock is a matter of microseconds, so the counts are compared and not the order.
  validation: {
    level: 'statistical',
    tolerances: () => ({ saleMs: timedByClients(RETRY_MS) }),
  },
  text: { en, zh },
}
