import { isError, type Reply } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import { given, needs } from '../../../scenario/checkers/ruling.ts'
import {
  ADMITTED,
  answeredMs,
  BURST,
  busiestWindow,
  withinRate,
} from '../../../scenario/checkers/within-rate.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { all, sleep, type Program } from '../../../scenario/program.ts'
import type { RedisClient } from '../../../scenario/redis-client.ts'
import type { Annotation, Beat, JudgedRun, Params, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import type { FactOf } from '../../../trace/fact.ts'
import type { Trace } from '../../../trace/trace.ts'
import { tallyBeat } from '../../parts/once-story.ts'
import { roundTrips } from '../../parts/traffic.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  limit: { default: 5, min: 1, max: 100, unit: 'count' },
  windowMs: { default: 1000, min: 100, max: 60_000, unit: 'ms' },
  burstSize: { default: 6, min: 1, max: 100, unit: 'count' },
  gapMs: { default: 400, min: 10, max: 60_000, unit: 'ms' },
} as const
type Name = keyof typeof params

const SLIDE = `local now, window = tonumber(ARGV[1]), tonumber(ARGV[2])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - window)
if redis.call('ZCARD', KEYS[1]) >= tonumber(ARGV[3]) then return 0 end
redis.call('ZADD', KEYS[1], now, ARGV[4])
redis.call('PEXPIRE', KEYS[1], window)
return 1`

const TAKE_TOKEN = `local now, window, size = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local bucket = redis.call('HMGET', KEYS[1], 'tokens', 'at')
local tokens, at = tonumber(bucket[1]) or size, tonumber(bucket[2]) or now
tokens = math.min(size, tokens + math.max(0, now - at) * size / window)
if tokens < 1 then return 0 end
redis.call('HSET', KEYS[1], 'tokens', tokens - 1, 'at', now)
redis.call('PEXPIRE', KEYS[1], window)
return 1`

interface Rule {
  readonly limit: number
  readonly windowMs: number
}

/** A request is not let through if Redis fails. */
type Answer = 'admitted' | 'refused' | 'failed'

type Limiter = (redis: RedisClient, rule: Rule, nowMs: number, requestId: number) => Program<Answer>

function* fixedWindow(redis: RedisClient, rule: Rule, nowMs: number): Program<Answer> {
  const key = `rate:${Math.floor(nowMs / rule.windowMs)}`
  const count = yield* redis.call('INCR', key)
  if (count === 1) yield* redis.call('PEXPIRE', key, rule.windowMs)
  if (typeof count !== 'number') return 'failed'
  return count <= rule.limit ? 'admitted' : 'refused'
}

function* sameMember(redis: RedisClient, rule: Rule, nowMs: number): Program<Answer> {
  const member = nowMs // Requests of one millisecond overwrite each other.
  return answerOf(yield* redis.call('EVAL', SLIDE, 1, 'rate', nowMs, rule.windowMs, rule.limit, member))
}

function* slidingWindow(redis: RedisClient, rule: Rule, nowMs: number, id: number): Program<Answer> {
  const member = `request-${id}`
  return answerOf(yield* redis.call('EVAL', SLIDE, 1, 'rate', nowMs, rule.windowMs, rule.limit, member))
}

function* tokenBucket(redis: RedisClient, rule: Rule, nowMs: number): Program<Answer> {
  return answerOf(yield* redis.call('EVAL', TAKE_TOKEN, 1, 'rate', nowMs, rule.windowMs, rule.limit))
}

function answerOf(reply: Reply): Answer {
  if (isError(reply)) return 'failed'
  return reply === 1 ? 'admitted' : 'refused'
}

// The requests of a burst arrive in one millisecond.
function* serveBursts(actor: Actor, limiter: Limiter, rule: Rule, size: number, timesMs: number[]): Program {
  let lastId = 0
  for (const atMs of timesMs) {
    yield* sleep(Math.max(0, atMs - actor.elapsedMs()))
    const nowMs = Math.round(actor.elapsedMs())
    const answers = yield* all(
      Array.from({ length: size }, () => limiter(actor.redis, rule, nowMs, ++lastId)),
    )
    const admitted = answers.filter((answer) => answer === 'admitted')
    const failed = answers.filter((answer) => answer === 'failed').length
    admitted.forEach(() => actor.note(ADMITTED, { arrivedMs: nowMs }))
    actor.note(BURST, { arrivedMs: nowMs, passed: admitted.length, failed })
  }
}

const SLACK_MS = 40_000

function plan(limiter: Limiter, { limit, windowMs, burstSize, gapMs }: Params<Name>): Plan {
  const edgeMs = Math.ceil(gapMs / 2 / windowMs) * windowMs
  const secondMs = edgeMs + gapMs / 2
  // The last burst finds the window clear, and shows that the limiter lets requests through again.
  const lastMs = secondMs + windowMs * 1.2
  const timesMs = [edgeMs - gapMs / 2, secondMs, lastMs]
  return {
    topology: singleNode(),
    clients: { A: (actor) => serveBursts(actor, limiter, { limit, windowMs }, burstSize, timesMs) },
    limitMs: lastMs + SLACK_MS,
  }
}

/** The earliest moment that rounds to the fact's `arrivedMs`. */
function arrivalUs({ detail }: FactOf<typeof BURST>): number {
  return Math.max(0, detail.arrivedMs - 0.5) * 1000
}

/** A burst, with what the limiter's key holds after it if the burst changed that. */
function burstBeat(trace: Trace, burst: FactOf<typeof BURST>): Beat {
  const { arrivedMs, passed, failed = 0 } = burst.detail
  const values = { arrivedMs, passed, failed, waitedMs: answeredMs(burst) - arrivedMs }
  const trips = roundTrips(trace, burst.lane).filter(
    ({ request }) =>
      request.id < burst.id && request.atUs >= arrivalUs(burst) && request.command !== 'PEXPIRE',
  )
  const ends = trips
    .filter((trip) => trip === trips[0] || trip === trips.at(-1))
    .flatMap(({ request, reply }) => [request, reply])
  if (failed > 0) return beat('burst.failed', burst, values, ends)
  if (values.waitedMs > 0) return beat('burst.late', burst, values, ends)
  const stored = trace
    .all('key')
    .findLast(({ id, atUs, detail }) => id < burst.id && atUs >= arrivalUs(burst) && 'value' in detail)
  if (!stored || !('value' in stored.detail)) return beat('burst', burst, values, ends)
  const { key, value } = stored.detail
  if (value.type === 'hash') {
    const tokens = Number(value.fields.find(([field]) => field === 'tokens')?.[1])
    return beat('burst.bucket', burst, { ...values, tokens: Math.floor(tokens * 100) / 100 }, ends)
  }
  return value.type === 'string'
    ? beat('burst.counter', burst, { ...values, key, count: value.head }, ends)
    : beat('burst.set', burst, { ...values, members: value.size }, ends)
}

function story({ trace }: JudgedRun): Beat[] {
  return [...trace.facts(BURST).map((burst) => burstBeat(trace, burst)), tallyBeat(trace)]
}

/** Where the clock's windows begin, for those that a burst falls in. */
function edgesMs(trace: Trace, windowMs: number): number[] {
  const startsMs = trace.facts(BURST).map(({ detail }) => detail.arrivedMs - (detail.arrivedMs % windowMs))
  return [...new Set(startsMs)].filter((startMs) => startMs > 0)
}

function annotations({
  trace,
  params: { windowMs },
  violations: [violation],
}: JudgedRun<'windowMs'>): Annotation[] {
  const lanes = trace.data.lanes.map(({ name }) => name)
  const marks = [
    ...trace.facts(BURST).map(({ id, detail }): Annotation => ({
      key: 'mark.burst',
      values: { passed: detail.passed },
      tone: 'plain',
      event: id,
    })),
    ...edgesMs(trace, windowMs).map((atMs): Annotation => ({
      key: 'mark.edge',
      tone: 'plain',
      lanes,
      fromUs: atMs * 1000,
      toUs: atMs * 1000,
    })),
  ]
  const [first] = busiestWindow(trace, windowMs)
  if (!first) return marks
  const fromUs = Math.max(0, answeredMs(first) - 0.5) * 1000
  const busiest: Annotation = violation
    ? { key: 'mark.over', values: violation.values, tone: 'violation', lanes, fromUs, toUs: violation.atUs }
    : {
        key: 'mark.within',
        tone: 'plain',
        lanes,
        fromUs,
        toUs: Math.min(fromUs + windowMs * 1000, trace.data.endUs),
      }
  return [...marks, busiest]
}

export const scenario: Scenario<Name> = {
  id: 'rate-limit',
  related: ['counter', 'avalanche', 'sms-code', 'time-range'],
  params,
  variants: {
    'fixed-window': { plan: (values) => plan(fixedWindow, values) },
    'same-member': { plan: (values) => plan(sameMember, values) },
    'sliding-window': { plan: (values) => plan(slidingWindow, values) },
    'token-bucket': { plan: (values) => plan(tokenBucket, values) },
  },
  check: ({ trace, params: { limit, windowMs, burstSize } }) => {
    const [first, second] = trace.facts(BURST)
    const isAnswered = [first, second].every((burst) => burst && !burst.detail.failed)
    return given([needs(isAnswered, 'unanswered')], withinRate(trace, limit, windowMs, burstSize))
  },
  madeProgress: ({ trace, params: { limit, burstSize } }) => {
    const [first, , last] = trace.facts(BURST)
    return [first, last].every((burst) => (burst?.detail.passed ?? 0) >= Math.min(limit, burstSize))
  },
  metrics: ({ trace, params: { burstSize, windowMs } }) => {
    const admitted = trace.facts(ADMITTED).length
    return {
      admitted,
      refused: trace.facts(BURST).length * burstSize - admitted,
      mostInWindow: busiestWindow(trace, windowMs).length,
    }
  },
  story,
  annotations,
  unfair: ['lag', 'pause', 'skew:servers', 'partition:clients'],
  picture: { kind: 'timeline' },
  comparesMetrics: true,
  validation: {
    level: 'outcome',
    milestones: (trace) =>
      trace.facts(BURST).map(({ atUs, detail }) => ({
        name: `${detail.passed} admitted`,
        phrase: { key: 'admitted', values: { count: detail.passed } },
        atUs,
      })),
  },
  text: { en, zh },
}
