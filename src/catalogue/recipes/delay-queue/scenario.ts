import { actsOf, atLeastOnce, atMostOnce, firstActs } from '../../../scenario/checkers/once.ts'
import type { Plan } from '../../../scenario/plan.ts'
import type { Params, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { actMilestones, onceBeats, onceMarks, tallyBeat, tripBefore } from '../../parts/once-story.ts'
import { replyBeat } from '../../parts/traffic.ts'
import { BETWEEN_ORDERS_MS, luaClaim, placeOrders, rangeThenRemove, work, type Poll } from './orders.ts'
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

export const scenario: Scenario<Name> = {
  id: 'delay-queue',
  related: ['message-queue', 'scheduled-job', 'idempotency', 'time-range'],
  params,
  variants: {
    'range-then-remove': { plan: (given) => plan(rangeThenRemove, given) },
    'lua-claim': { plan: (given) => ({ ...plan(luaClaim, given), usesLua: true }) },
  },
  violations: ({ trace }) => {
    const closed = actsOf(trace, 'closed')
    return [...atMostOnce(closed), ...atLeastOnce(actsOf(trace, 'took'), closed)]
  },
  madeProgress: ({ trace, params: { orders } }) => firstActs(actsOf(trace, 'closed')).size === orders,
  metrics: ({ trace, violations }) => ({
    closedOrders: firstActs(actsOf(trace, 'closed')).size,
    duplicates: violations.filter(({ kind }) => kind === 'repeated').length,
    lostOrders: violations.filter(({ kind }) => kind === 'missed').length,
  }),
  story: ({ trace }) => [
    ...onceBeats(actsOf(trace, 'closed'), (closing) => {
      const claim = tripBefore(trace, closing, 'EVAL')
      const poll = claim ?? tripBefore(trace, closing, 'ZRANGEBYSCORE')
      return (
        poll && replyBeat(claim ? 'claims' : 'finds', poll, { client: closing.client, item: closing.item })
      )
    }),
    tallyBeat(trace),
  ],
  annotations: ({ trace, violations }) => onceMarks(actsOf(trace, 'closed'), violations),
  picture: { kind: 'timeline' },
  validation: { level: 'outcome', milestones: (trace) => actMilestones(actsOf(trace, 'closed')) },
  text: { en, zh },
}
