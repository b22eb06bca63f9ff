import { isError } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import { closingUsOf, mostRequestsAnswered } from '../../../scenario/checkers/no-failed-request.ts'
import { needs, type Ruling } from '../../../scenario/checkers/ruling.ts'
import type { Answer } from '../../../scenario/load.ts'
import type { Program } from '../../../scenario/program.ts'
import type { Beat, JudgedRun, Params, Run, Scenario, Variant } from '../../../scenario/scenario.ts'
import {
  cluster,
  configured,
  replicasOf,
  singleNode,
  withSentinels,
  type Topology,
} from '../../../scenario/topology.ts'
import { factType } from '../../../trace/fact.ts'
import {
  application,
  cacheAside,
  cacheOf,
  cachePlan,
  reload,
  type Cache,
  type Strategy,
} from '../../parts/cache/cache.ts'
import { cacheMetrics, checkLoad, loadOf, sawMisses, TOLERANCES } from '../../parts/cache/judging.ts'
import { databasePeak, firstCounted, timeoutMarks, timeouts, warmed } from '../../parts/cache/story.ts'
import { queryBudget, sameTtl } from '../../parts/cache/strategies.ts'
import { checkWorkload } from '../../parts/cache/workload.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  keys: { default: 200, min: 1, max: 2_000_000, unit: 'count' },
  crashAfterMs: { default: 1500, min: 1, max: 600_000, unit: 'ms' },
  outageMs: { default: 4000, min: 1, max: 600_000, unit: 'ms' },
  detectMs: { default: 1000, min: 500, max: 60_000, unit: 'ms' },
  localTtlMs: { default: 1000, min: 1, max: 60_000, unit: 'ms' },
  requestsPerSecond: { default: 1000, min: 1, max: 100_000, unit: 'perSecond' },
  durationMs: { default: 9000, min: 1, max: 600_000, unit: 'ms' },
  dbConnections: { default: 8, min: 1, max: 100_000, unit: 'count' },
  dbQueryMs: { default: 20, min: 1, max: 3000, unit: 'ms' },
  timeoutMs: { default: 1000, min: 1, max: 3000, unit: 'ms' },
} as const

type Name = keyof typeof params
type Given = Params<Name | 'ttlMs'>

const BREAKER_OPENED = factType('breaker-opened')
const BREAKER_CLOSED = factType('breaker-closed')

const ERRORS_TO_OPEN = 5
const PROBE_EVERY_MS = 300

// The process keeps its own copies. One request renews an expired copy, while the others go on using it.
function localCache(given: Given, { elapsedMs }: Actor): Strategy {
  const freshUntilMs = new Map<string, number>()
  const renewing = new Set<string>()
  function* read(cache: Cache, key: string): Program<Answer> {
    if (elapsedMs() < (freshUntilMs.get(key) ?? 0)) return 'local'
    if (freshUntilMs.has(key) && renewing.has(key)) return 'stale'
    renewing.add(key)
    const answer = yield* cacheAside(cache, key)
    if (answer !== 'failed') freshUntilMs.set(key, elapsedMs() + given.localTtlMs)
    renewing.delete(key)
    return answer
  }
  return { ...sameTtl(given), read }
}

/** Opens after a few errors in a row. Then it lets one probe through now and then, and closes when one succeeds. */
function breakerOf({ elapsedMs, note }: Actor): { allows(): boolean; record(hasFailed: boolean): void } {
  let errors = 0
  let probeAtMs = 0
  return {
    allows() {
      if (errors >= ERRORS_TO_OPEN && elapsedMs() < probeAtMs) return false
      probeAtMs = elapsedMs() + PROBE_EVERY_MS
      return true
    },
    record(hasFailed) {
      if (!hasFailed && errors >= ERRORS_TO_OPEN) note(BREAKER_CLOSED, {})
      errors = hasFailed ? errors + 1 : 0
      if (errors === ERRORS_TO_OPEN) note(BREAKER_OPENED, {})
    },
  }
}

// The breaker only spares the calls to Redis. It is the budget that spares the database.
function circuitBreaker(given: Given, actor: Actor): Strategy {
  const breaker = breakerOf(actor)
  const mayQuery = queryBudget(given, actor)
  function* read(cache: Cache, key: string): Program<Answer> {
    if (breaker.allows()) {
      const reply = yield* cache.redis.call('GET', key)
      breaker.record(isError(reply))
      if (cache.isHit(reply)) return 'hit'
      if (!isError(reply)) return mayQuery() ? yield* reload(cache, key) : 'degraded'
    }
    if (!mayQuery()) return 'degraded'
    return (yield* cache.db.tryRead(key)) === 'timed-out' ? 'failed' : 'database'
  }
  return { ...sameTtl(given), read }
}

const VICTIM = 'redis1'
// Longer than any run: no key expires here.
const TTL_MS = 3_600_000

function shards(nodeTimeoutMs: number): Topology {
  return configured(cluster({ nodeTimeoutMs }), { 'cluster-require-full-coverage': 'no' })
}

/** A large cache takes seconds to warm, and by default the crash waits for that. */
function warmingAllowanceMs(keys: number): number {
  return 250 * Math.floor(keys / 100_000)
}

function variant(
  topology: (detectMs: number) => Topology,
  strategy: (given: Given, actor: Actor) => Strategy,
  uses?: Name,
): Variant<Name> {
  return {
    ignores: (['detectMs', 'localTtlMs'] as const).filter((name) => name !== uses),
    derive: ({ keys }) => ({ crashAfterMs: params.crashAfterMs.default + warmingAllowanceMs(keys) }),
    checkLimits: (given, labelOf) =>
      checkWorkload(given, labelOf, {
        copies: 1 + replicasOf(topology(given.detectMs), VICTIM).length,
        goneFromMs: given.crashAfterMs,
        downMs: given.outageMs,
      }),
    plan: (chosen) => {
      const given = { ...chosen, ttlMs: TTL_MS }
      const plan = cachePlan(given, (actor) => application(cacheOf(actor, given, strategy(given, actor))))
      return {
        ...plan,
        limitMs: plan.limitMs + given.crashAfterMs + given.outageMs,
        topology: topology(given.detectMs),
        faults: [
          { atMs: given.crashAfterMs, kind: 'crash', target: VICTIM },
          { atMs: given.crashAfterMs + given.outageMs, kind: 'restart', target: VICTIM },
        ],
      }
    },
  }
}

function check(run: Run<Name>): Ruling {
  const load = loadOf(run)
  const lastUs = load.toUs - closingUsOf(run.trace, load)
  const outage = run.trace
    .all('fault', VICTIM)
    .filter(({ detail }) => detail.kind === 'crash' || detail.kind === 'power-cut')
    .find(({ atUs, endUs }) => atUs <= lastUs && endUs > load.fromUs)
  return checkLoad(run, [needs(outage, 'unknown.no-outage'), needs(sawMisses(run), 'unknown.no-miss')])
}

function story(run: JudgedRun<Name>): (Beat | undefined)[] {
  const { trace } = run
  const [opened] = trace.facts(BREAKER_OPENED)
  const [closed] = trace.facts(BREAKER_CLOSED)
  return [
    warmed(trace),
    firstCounted(trace, 'local'),
    opened && beat('breaker-opened', opened),
    databasePeak(run),
    closed && beat('breaker-closed', closed),
    ...timeouts(run),
  ]
}

export const scenario: Scenario<Name> = {
  id: 'cache-outage',
  related: ['avalanche', 'sentinel-failover', 'cluster-failover', 'cache-pollution'],
  params,
  variants: {
    'single-node': variant(singleNode, sameTtl),
    'local-cache': variant(singleNode, localCache, 'localTtlMs'),
    'circuit-breaker': variant(singleNode, circuitBreaker),
    sentinel: variant(withSentinels, sameTtl, 'detectMs'),
    cluster: variant(shards, sameTtl, 'detectMs'),
  },
  check,
  madeProgress: ({ trace }) => mostRequestsAnswered(trace),
  metrics: ({ trace }) => cacheMetrics(trace.data.sums),
  story,
  annotations: timeoutMarks,
  picture: { kind: 'load' },
  validation: {
    level: 'statistical',
    // How long a failover takes is partly chance.
    tolerances: () => ({
      ...TOLERANCES,
      hitRate: { absolute: 0.03, relative: 0 },
      peakDbQps: { absolute: 10, relative: 0.15 },
    }),
  },
  unfair: ['lag:clients', 'pause:clients', 'partition:clients', 'skew:servers'],
  text: { en, zh },
}
