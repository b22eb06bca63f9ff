import { isArray } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { actsOf, atLeastOnce, atMostOnce, firstActs, type Act } from '../../../scenario/checkers/once.ts'
import { both, given, needs, type Ruling } from '../../../scenario/checkers/ruling.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import { ranItsCourse } from '../../../scenario/runtime/ending.ts'
import type { Beat, JudgedRun, Params, Run, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { factType } from '../../../trace/fact.ts'
import type { Trace } from '../../../trace/trace.ts'
import {
  actMilestones,
  answersTo,
  onceBeats,
  onceMarks,
  tallyBeat,
  tripBefore,
} from '../../parts/once-story.ts'
import { replyBeat } from '../../parts/traffic.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  orders: { default: 3, min: 1, max: 20, unit: 'count' },
  delayMs: { default: 650, min: 1, max: 10_000, unit: 'ms' },
  pollMs: { default: 400, min: 50, max: 5000, unit: 'ms' },
  staggerMs: { default: 100, min: 0, max: 5000, unit: 'ms' },
  closeMs: { default: 200, min: 1, max: 5000, unit: 'ms' },
} as const
type Name = keyof typeof params

const BETWEEN_ORDERS_MS = 1000
const TOOK = factType<{ item: string }>('took')
const CLOSED = factType<{ item: string }>('closed')

const CLAIM = `local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, 1)[1]
if due then redis.call('ZREM', KEYS[1], due) end
return due`

/** Closes one order that is due, and says whether there was one. */
type Poll = (actor: Actor, closeMs: number) => Program<boolean>

function* placeOrders({ redis, clockMs }: Actor, orders: number, delayMs: number): Program {
  for (let order = 1; order <= orders; order++) {
    if (order > 1) yield* sleep(BETWEEN_ORDERS_MS)
    yield* redis.call('ZADD', 'unpaid', clockMs() + delayMs, `order:${order}`)
  }
}

function* rangeThenRemove(actor: Actor, closeMs: number): Program<boolean> {
  const { redis, clockMs } = actor
  const due = yield* redis.call('ZRANGEBYSCORE', 'unpaid', '-inf', clockMs(), 'LIMIT', 0, 1)
  const order = isArray(due) ? due[0] : undefined
  if (typeof order !== 'string') return false
  yield* close(actor, order, closeMs) // Other workers still see the order.
  yield* redis.call('ZREM', 'unpaid', order)
  return true
}

function* luaClaim(actor: Actor, closeMs: number): Program<boolean> {
  const order = yield* actor.redis.call('EVAL', CLAIM, 1, 'unpaid', actor.clockMs())
  if (typeof order !== 'string') return false
  yield* close(actor, order, closeMs)
  return true
}

function* close({ note }: Actor, order: string, closeMs: number): Program {
  note(TOOK, { item: order })
  yield* sleep(closeMs) // Cancel the order, and put its goods back in stock.
  note(CLOSED, { item: order })
}

interface Shift {
  readonly startMs: number
  readonly untilMs: number
  readonly pollMs: number
  readonly closeMs: number
}

function* work(actor: Actor, poll: Poll, { startMs, untilMs, pollMs, closeMs }: Shift): Program {
  yield* sleep(startMs)
  while (true) {
    const isLate = actor.elapsedMs() > untilMs
    const foundOne = yield* poll(actor, closeMs)
    if (isLate && !foundOne) return
    yield* sleep(pollMs)
  }
}

const LAST_POLL_AFTER_MS = 100
const SLACK_MS = 30_000

function plan(poll: Poll, { orders, delayMs, pollMs, staggerMs, closeMs }: Params<Name>): Plan {
  const untilMs = (orders - 1) * BETWEEN_ORDERS_MS + delayMs + LAST_POLL_AFTER_MS
  return {
    topology: singleNode(),
    clients: {
      shop: (actor) => placeOrders(actor, orders, delayMs),
      A: (actor) => work(actor, poll, { startMs: 0, untilMs, pollMs, closeMs }),
      B: (actor) => work(actor, poll, { startMs: staggerMs, untilMs, pollMs, closeMs }),
    },
    limitMs: untilMs + (orders + 1) * (pollMs + closeMs) + SLACK_MS,
  }
}

/** Both workers had polled before this order was closed, and lived to poll again. */
function isContested(trace: Trace, closing: Act): boolean {
  return ['A', 'B'].every((worker) => {
    const ids = answersTo(trace, worker).map(({ reply }) => reply.id)
    return ids.some((id) => id < closing.id) && ids.some((id) => id > closing.id)
  })
}

function check({ trace, params: { orders } }: Run<Name>): Ruling {
  const closed = actsOf(trace, CLOSED)
  return given(
    [
      needs(firstActs(closed).size === orders, 'unclosed'),
      needs(
        closed.some((closing) => isContested(trace, closing)),
        'uncontested',
      ),
    ],
    both(atMostOnce(closed), atLeastOnce(trace, actsOf(trace, TOOK), closed)),
  )
}

function pollBeat(trace: Trace, act: Act): Beat | undefined {
  const claim = tripBefore(trace, act, 'EVAL')
  const poll = claim ?? tripBefore(trace, act, 'ZRANGEBYSCORE')
  return poll && replyBeat(claim ? 'claims' : 'finds', poll, { client: act.client, item: act.item })
}

function story({ trace, violations }: JudgedRun): (Beat | undefined)[] {
  const missed = violations.find(({ kind }) => kind === 'missed')
  const dropped = actsOf(trace, TOOK).find(({ id }) => id === missed?.events[0])
  return [
    ...onceBeats(actsOf(trace, CLOSED), (closing) => pollBeat(trace, closing)),
    dropped && pollBeat(trace, dropped),
    missed && { ...missed, key: 'missed.detail', atUs: trace.data.endUs },
    tallyBeat(trace),
  ]
}

export const scenario: Scenario<Name> = {
  id: 'delay-queue',
  related: ['message-queue', 'scheduled-job', 'idempotency', 'time-range'],
  params,
  variants: {
    'range-then-remove': { plan: (values) => plan(rangeThenRemove, values) },
    'lua-claim': { plan: (values) => plan(luaClaim, values) },
  },
  check,
  madeProgress: ({ trace, params: { orders } }) => firstActs(actsOf(trace, CLOSED)).size === orders,
  metrics: ({ trace, violations }) => ({
    closedOrders: firstActs(actsOf(trace, CLOSED)).size,
    duplicates: violations.filter(({ kind }) => kind === 'repeated').length,
    lostOrders: ranItsCourse(trace) ? violations.filter(({ kind }) => kind === 'missed').length : null,
  }),
  story,
  annotations: ({ trace, violations }) => onceMarks(actsOf(trace, CLOSED), violations),
  picture: { kind: 'timeline' },
  validation: { level: 'outcome', milestones: (trace) => actMilestones(actsOf(trace, CLOSED)) },
  restartable: ['A', 'B'],
  text: { en, zh },
}
