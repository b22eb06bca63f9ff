import { Fifo } from '../../../collections/fifo.ts'
import { isError } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import {
  keptUp,
  mostRequestsAnswered,
  noFailedRequest,
} from '../../../scenario/checkers/no-failed-request.ts'
import { needs, type Ruling } from '../../../scenario/checkers/ruling.ts'
import { TIMED_OUT } from '../../../scenario/database-client.ts'
import { POOL_SUMS, requestCount, steadyLoad, type Answer, type Load } from '../../../scenario/load.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { perform, sleep, type Program } from '../../../scenario/program.ts'
import type { RedisClient } from '../../../scenario/redis-client.ts'
import type { Beat, JudgedRun, Params, Run, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { factType } from '../../../trace/fact.ts'
import { peakPerSecond, totalOf } from '../../../trace/sums.ts'
import { p99LatencyMs, TOLERANCES } from '../../parts/cache/judging.ts'
import { beatAt, busiest, firstCounted, timeoutMarks, timeouts } from '../../parts/cache/story.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  poolSize: { default: 10, min: 1, max: 200, unit: 'count' },
  holdMs: { default: 2, min: 1, max: 1000, unit: 'ms' },
  requestsPerSecond: { default: 6000, min: 1, max: 20_000, unit: 'perSecond' },
  durationMs: { default: 3000, min: 1, max: 20_000, unit: 'ms' },
  timeoutMs: { default: 100, min: 1, max: 5000, unit: 'ms' },
} as const
type Name = keyof typeof params

interface Pool {
  /** Throws `TIMED_OUT` if no connection comes free in time. */
  borrow(): Program<{ connection: RedisClient; hasWaited: boolean }>
  giveBack(connection: RedisClient): void
}

/** Lends each connection to one borrower at a time, in order of arrival. */
function poolOf({ redis, count }: Actor, size: number, maxWaitMs: number): Pool {
  const idle = Array.from({ length: size }, () => redis.ownConnection())
  const waiters = new Fifo<(connection: RedisClient) => boolean>()

  const waitInLine = (): Program<RedisClient | undefined> =>
    perform((task) => {
      let isWaiting = true
      const wake = (connection?: RedisClient): boolean => {
        if (!isWaiting) return false
        isWaiting = false
        task.client.after(0, () => task.resume(connection))
        return true
      }
      waiters.push(wake)
      task.client.after(maxWaitMs * 1000, () => wake())
    })

  return {
    *borrow() {
      count(POOL_SUMS.asked)
      const hasWaited = idle.length === 0
      const connection = idle.pop() ?? (yield* waitInLine())
      count(connection ? POOL_SUMS.started : POOL_SUMS.timedOut)
      if (!connection) throw TIMED_OUT
      return { connection, hasWaited }
    },
    giveBack(connection) {
      while (waiters.length > 0) if (waiters.shift()!(connection)) return
      idle.push(connection)
    },
  }
}

const PEAK_BEGINS = factType('peak-begins')

type Given = Params<'poolSize' | 'holdMs' | 'requestsPerSecond' | 'durationMs' | 'timeoutMs'>

function* request({ elapsedMs }: Actor, pool: Pool, holdMs: number): Program<Answer> {
  const { connection, hasWaited } = yield* pool.borrow()
  try {
    const untilMs = elapsedMs() + holdMs
    if (isError(yield* connection.call('GET', 'item:1'))) return 'degraded'
    // Stands for a longer network path, and for decoding the reply.
    yield* sleep(Math.max(0, untilMs - elapsedMs()))
    return hasWaited ? 'waited' : 'hit'
  } finally {
    pool.giveBack(connection)
  }
}

/** The peak fills the middle half of the run. Before and after it, the load is half as high. */
function phasesOf({ requestsPerSecond, durationMs }: Given): [before: Load, peak: Load, after: Load] {
  // Only the pool times a request out.
  const peak = { requestsPerSecond, durationMs: durationMs / 2, timeoutMs: Infinity }
  const calm = { ...peak, requestsPerSecond: requestsPerSecond / 2, durationMs: durationMs / 4 }
  return [calm, peak, calm]
}

function* service(actor: Actor, given: Given): Program {
  const pool = poolOf(actor, given.poolSize, given.timeoutMs)
  const [before, peak, after] = phasesOf(given)
  const serve = (load: Load): Program => steadyLoad(actor, load, () => request(actor, pool, given.holdMs))
  yield* actor.redis.call('SET', 'item:1', 42)
  yield* serve(before)
  actor.note(PEAK_BEGINS, {})
  yield* serve(peak)
  yield* serve(after)
}

const SLACK_MS = 20_000
/** A request that fails at once does not hold its connection, so many of them take the peak away. */
const MOST_ERROR_SHARE = 0.1

function plan(given: Params<Name>): Plan {
  return {
    topology: singleNode(),
    clients: { app: (actor) => service(actor, given) },
    limitMs: given.durationMs + SLACK_MS,
    bucketUs: 50_000,
  }
}

function isEnough({ poolSize, holdMs, requestsPerSecond }: Params<Name>): boolean {
  return poolSize * 1000 >= requestsPerSecond * holdMs
}

function check({ trace, params: given }: Run<Name>): Ruling {
  const { sums } = trace.data
  const phases = phasesOf(given)
  const fromUs = trace.facts(PEAK_BEGINS)[0]?.atUs ?? 0
  const toUs = fromUs + phases[1].durationMs * 1000
  const errors = totalOf(
    sums,
    'degraded',
    Math.floor(fromUs / sums.bucketUs),
    Math.ceil(toUs / sums.bucketUs),
  )
  const planned = phases.reduce((sum, phase) => sum + requestCount(phase), 0)
  return noFailedRequest(trace, planned, [
    needs(errors <= MOST_ERROR_SHARE * requestCount(phases[1]), 'unknown.errors', { errors }),
    ...keptUp(
      trace,
      { fromUs, toUs },
      { ...POOL_SUMS, connections: given.poolSize },
      'unknown.queue-growing',
    ),
  ])
}

function story(run: JudgedRun<Name>): (Beat | undefined)[] {
  const { trace } = run
  const { poolSize, holdMs, requestsPerSecond } = run.params
  const [peak] = trace.facts(PEAK_BEGINS)
  const served = busiest(trace, POOL_SUMS.started)
  return [
    beatAt(trace, 'capacity', 0, { capacity: Math.floor((poolSize * 1000) / holdMs) }),
    peak && beat('peak-begins', peak, { needed: Math.ceil((requestsPerSecond * holdMs) / 1000) }),
    firstCounted(trace, 'waited'),
    served && beatAt(trace, 'served', served.atUs),
    ...timeouts(run),
  ]
}

export const scenario: Scenario<Name> = {
  id: 'connection-pool',
  related: ['slow-command', 'pipelining', 'cache-outage'],
  params,
  variants: {
    undersized: {
      isDescribedAt: (given) => given.poolSize <= params.poolSize.default || !isEnough(given),
      plan,
    },
    sized: { defaults: { poolSize: 20 }, isDescribedAt: isEnough, plan },
  },
  check,
  madeProgress: ({ trace }) => mostRequestsAnswered(trace),
  metrics: ({ trace: { data } }) => ({
    requests: totalOf(data.sums, 'requests'),
    failedRequests: totalOf(data.sums, 'failed'),
    degradedRequests: totalOf(data.sums, 'degraded'),
    waitedRequests: totalOf(data.sums, 'waited'),
    peakServedQps: peakPerSecond(data.sums, POOL_SUMS.started).count,
    p99LatencyMs: p99LatencyMs(data.sums),
  }),
  story,
  annotations: timeoutMarks,
  picture: {
    kind: 'load',
    pool: ({ poolSize, holdMs, timeoutMs }: Params<Name>) => ({ connections: poolSize, holdMs, timeoutMs }),
  },
  validation: {
    level: 'statistical',
    // A real timer is too coarse for a hold of 2 ms. This needs as many connections.
    params: { holdMs: 40, requestsPerSecond: 300 },
    tolerances: () => ({
      failedRequests: TOLERANCES.failedRequests,
      waitedRequests: TOLERANCES.failedRequests,
      peakServedQps: TOLERANCES.peakDbQps,
      p99LatencyMs: TOLERANCES.p99LatencyMs,
    }),
  },
  unfair: ['pause:clients', 'partition:clients'],
  text: { en, zh },
}
