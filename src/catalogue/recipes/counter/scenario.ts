import { actsOf, atMostOnce } from '../../../scenario/checkers/once.ts'
import type { Plan } from '../../../scenario/plan.ts'
import type { Params, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { actMilestones, onceBeats, onceMarks, tallyBeat, tripBefore } from '../../parts/once-story.ts'
import { replyBeat } from '../../parts/traffic.ts'
import { BETWEEN_DRAWS_MS, drawIds, getThenSet, incr, type NextId } from './ids.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  draws: { default: 2, min: 1, max: 100, unit: 'count' },
  gapMs: { default: 200, min: 1, max: 5000, unit: 'ms' },
  staggerMs: { default: 100, min: 0, max: 10_000, unit: 'ms' },
} as const
type Name = keyof typeof params

// Room for both commands of a draw to time out.
const SLACK_PER_DRAW_MS = 11_000

function plan(nextId: NextId, { draws, gapMs, staggerMs }: Params<Name>): Plan {
  return {
    topology: singleNode(),
    clients: {
      A: (actor) => drawIds(actor, nextId, draws, 0),
      B: (actor) => drawIds(actor, nextId, draws, staggerMs),
    },
    limitMs: staggerMs + draws * (gapMs + BETWEEN_DRAWS_MS + SLACK_PER_DRAW_MS),
  }
}

export const scenario: Scenario<Name> = {
  id: 'counter',
  related: ['oversell', 'rate-limit', 'persistence'],
  params,
  variants: {
    'get-then-set': { plan: (given) => plan((redis) => getThenSet(redis, given.gapMs), given) },
    incr: { ignores: ['gapMs'], plan: (given) => plan(incr, given) },
  },
  violations: ({ trace }) => atMostOnce(actsOf(trace, 'drew')),
  madeProgress: ({ trace, params: { draws } }) => trace.facts('drew').length === 2 * draws,
  metrics: ({ trace, violations }) => ({ ids: trace.facts('drew').length, duplicates: violations.length }),
  story: ({ trace }) => [
    ...onceBeats(actsOf(trace, 'drew'), (draw) => {
      const read = tripBefore(trace, draw, 'GET')
      return read && replyBeat('reads', read, { client: draw.client, item: draw.item })
    }),
    tallyBeat(trace),
  ],
  annotations: ({ trace, violations }) => onceMarks(actsOf(trace, 'drew'), violations),
  unfair: ['restart'],
  picture: { kind: 'timeline' },
  validation: { level: 'outcome', milestones: (trace) => actMilestones(actsOf(trace, 'drew')) },
  text: { en, zh },
}
