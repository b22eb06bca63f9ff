import { isArray, type Reply } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import { needs, type Ruling, type Violation } from '../../../scenario/checkers/ruling.ts'
import type { Program } from '../../../scenario/program.ts'
import type { RedisClient } from '../../../scenario/redis-client.ts'
import type { Annotation, Beat, JudgedRun, Run, Scenario, Variant } from '../../../scenario/scenario.ts'
import { LATE_MS } from '../../../scenario/tolerances.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { factType } from '../../../trace/fact.ts'
import type { Trace } from '../../../trace/trace.ts'
import { replyBeat, roundTrips, type RoundTrip } from '../../parts/traffic.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  reads: { default: 100, min: 1, max: 1000, unit: 'count' },
  roundTripMs: { default: 20, min: 1, max: 1000, unit: 'ms' },
  deadlineMs: { default: 500, min: 1, max: 60_000, unit: 'ms' },
} as const
type Name = keyof typeof params

const PAGE_ASKED = factType('page-asked')
const PAGE_BUILT = factType<{ found: number }>('page-built')

type ReadAll = (redis: RedisClient, keys: readonly string[]) => Program<readonly Reply[]>

function* oneByOne(redis: RedisClient, keys: readonly string[]): Program<Reply[]> {
  const prices: Reply[] = []
  for (const key of keys) prices.push(yield* redis.call('GET', key))
  return prices
}

function* pipelined(redis: RedisClient, keys: readonly string[]): Program<Reply[]> {
  return yield* redis.pipeline(keys.map((key) => ['GET', key]))
}

function* inOneCommand(redis: RedisClient, keys: readonly string[]): Program<readonly Reply[]> {
  const prices = yield* redis.call('MGET', ...keys)
  return isArray(prices) ? prices : []
}

function* showPrices({ redis, note }: Actor, readAll: ReadAll, reads: number): Program {
  const keys = Array.from({ length: reads }, (_, index) => `price:${index + 1}`)
  yield* redis.call('MSET', ...keys.flatMap((key) => [key, 10]))

  note(PAGE_ASKED, {})
  const prices = yield* readAll(redis, keys)
  note(PAGE_BUILT, { found: prices.filter((price) => typeof price === 'string').length })
}

const CLIENT = 'app'

function pageMs(trace: Trace): number | null {
  const [asked] = trace.facts(PAGE_ASKED)
  const [built] = trace.facts(PAGE_BUILT)
  return asked && built ? (built.atUs - asked.atUs) / 1000 : null
}

function readTrips(trace: Trace): RoundTrip[] {
  return roundTrips(trace, CLIENT).filter(({ request }) => ['GET', 'MGET'].includes(request.command))
}

/** A wait begins with each read that is sent while no other is out. */
function countWaits(trips: readonly RoundTrip[]): number {
  return trips.filter(({ request }, index) => request.atUs >= (trips[index - 1]?.reply.endUs ?? 0)).length
}

function missedDeadline({ trace, params }: Run<'deadlineMs'>): Violation[] {
  const [asked] = trace.facts(PAGE_ASKED)
  if (!asked) return []
  const [built] = trace.facts(PAGE_BUILT)
  const atUs = asked.atUs + params.deadlineMs * 1000
  const death = trace.all('fault', CLIENT).find(({ detail }) => detail.kind === 'crash')
  if (((built ?? death)?.atUs ?? trace.data.endUs) <= atUs) return []
  const answered = readTrips(trace).filter(({ reply }) => reply.endUs <= atUs).length
  return [{ kind: 'late', atUs, events: [(built ?? asked).id], values: { answered } }]
}

function isPageWhole({ trace, params }: Run<'reads'>): boolean {
  return trace.facts(PAGE_BUILT)[0]?.detail.found === params.reads
}

/** Errors come back fast, so a page that lacks prices has met no deadline. */
function meetsDeadline(run: Run<'deadlineMs' | 'reads'>): Ruling {
  return { violations: missedDeadline(run), evidence: [needs(isPageWhole(run), 'unknown.incomplete')] }
}

function story({ trace, violations: [late] }: JudgedRun): (Beat | undefined)[] {
  const [asked] = trace.facts(PAGE_ASKED)
  const [built] = trace.facts(PAGE_BUILT)
  const trips = readTrips(trace)
  const [first] = trips
  return [
    asked && beat('asks', asked),
    first &&
      replyBeat('first-reply', first, {
        tripMs: (first.reply.endUs - first.request.atUs) / 1000,
        sent: trips.filter(({ request }) => request.atUs < first.reply.endUs).length,
      }),
    late && { key: 'deadline', values: late.values, atUs: late.atUs, events: [] },
    built
      ? beat('built', built, { found: built.detail.found })
      : { key: 'stalled', atUs: trace.data.endUs, events: [] },
  ]
}

function annotations({ trace, violations }: JudgedRun): Annotation[] {
  const toUs = trace.facts(PAGE_BUILT)[0]?.atUs ?? trace.data.endUs
  return violations.map(({ atUs }) => ({
    key: 'mark.late',
    tone: 'violation',
    lanes: [CLIENT],
    fromUs: atUs,
    toUs,
  }))
}

// Room for a command to time out.
const SLACK_MS = 10_000

function reading(readAll: ReadAll): Variant<Name> {
  return {
    plan: ({ reads, roundTripMs, deadlineMs }) => ({
      topology: singleNode(),
      clients: { [CLIENT]: (actor) => showPrices(actor, readAll, reads) },
      faults: [
        { atMs: 0, kind: 'lag', from: CLIENT, to: 'redis1', delayMs: roundTripMs / 2 },
        { atMs: 0, kind: 'lag', from: 'redis1', to: CLIENT, delayMs: roundTripMs / 2 },
      ],
      limitMs: 2 * (reads + 1) * roundTripMs + deadlineMs + SLACK_MS,
    }),
  }
}

export const scenario: Scenario<Name> = {
  id: 'pipelining',
  related: ['slow-command', 'connection-pool', 'cluster-slots'],
  params,
  variants: { 'one-by-one': reading(oneByOne), pipeline: reading(pipelined), mget: reading(inOneCommand) },
  check: meetsDeadline,
  madeProgress: isPageWhole,
  metrics: ({ trace }) => {
    const trips = readTrips(trace)
    return { pageMs: pageMs(trace), commands: trips.length, waits: countWaits(trips) }
  },
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: {
    level: 'exact',
    tolerances: ({ roundTripMs }) => ({
      // The proxy's two timers add up to 4 ms to each round trip.
      pageMs: { absolute: LATE_MS, relative: 4 / (roundTripMs + 4) },
    }),
  },
  unfair: ['lag', 'pause', 'partition:clients'],
  text: { en, zh },
}
