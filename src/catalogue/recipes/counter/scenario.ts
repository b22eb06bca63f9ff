import { isError, isOk } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { actsOf, atMostOnce } from '../../../scenario/checkers/once.ts'
import { given, needs } from '../../../scenario/checkers/ruling.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { RedisClient } from '../../../scenario/redis-client.ts'
import type { Params, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { factType } from '../../../trace/fact.ts'
import { actMilestones, onceBeats, onceMarks, tallyBeat, tripBefore } from '../../parts/once-story.ts'
import { replyBeat } from '../../parts/traffic.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  draws: { default: 2, min: 1, max: 100, unit: 'count' },
  gapMs: { default: 200, min: 1, max: 5000, unit: 'ms' },
  staggerMs: { default: 100, min: 0, max: 10_000, unit: 'ms' },
} as const
type Name = keyof typeof params

const BETWEEN_DRAWS_MS = 400
const DREW = factType<{ item: number }>('drew')

/** Gives no id if Redis fails. */
type NextId = (redis: RedisClient) => Program<number | undefined>

function* getThenSet(redis: RedisClient, gapMs: number): Program<number | undefined> {
  const last = yield* redis.call('GET', 'last-id')
  if (isError(last)) return undefined
  const id = Number(last) + 1
  yield* sleep(gapMs) // Any other client can run here.
  return isOk(yield* redis.call('SET', 'last-id', id)) ? id : undefined
}

function* incr(redis: RedisClient): Program<number | undefined> {
  const id = yield* redis.call('INCR', 'last-id')
  return typeof id === 'number' ? id : undefined
}

function* drawIds({ redis, note }: Actor, nextId: NextId, draws: number, startMs: number): Program {
  for (let draw = 0; draw < draws; draw++) {
    yield* sleep(draw === 0 ? startMs : BETWEEN_DRAWS_MS)
    const id = yield* nextId(redis)
    if (id !== undefined) note(DREW, { item: id })
  }
}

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
    'get-then-set': { plan: (values) => plan((redis) => getThenSet(redis, values.gapMs), values) },
    incr: { ignores: ['gapMs'], plan: (values) => plan(incr, values) },
  },
  check: ({ trace }) => {
    const draws = actsOf(trace, DREW)
    const idle = ['A', 'B'].find((name) => !draws.some(({ client }) => client === name))
    return given([needs(!idle, 'drew-nothing', { client: idle ?? '' })], atMostOnce(draws))
  },
  madeProgress: ({ trace, params: { draws } }) => trace.facts(DREW).length === 2 * draws,
  metrics: ({ trace, violations }) => ({ ids: trace.facts(DREW).length, duplicates: violations.length }),
  story: ({ trace }) => [
    ...onceBeats(actsOf(trace, DREW), (draw) => {
      const read = tripBefore(trace, draw, 'GET')
      return read && replyBeat('reads', read, { client: draw.client, item: draw.item })
    }),
    tallyBeat(trace),
  ],
  annotations: ({ trace, violations }) => onceMarks(actsOf(trace, DREW), violations),
  unfair: ['restart:servers'],
  picture: { kind: 'timeline' },
  validation: { level: 'outcome', milestones: (trace) => actMilestones(actsOf(trace, DREW)) },
  restartable: ['A', 'B'],
  text: { en, zh },
}
