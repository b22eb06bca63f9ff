import { CACHE_WARMED } from '../../../catalogue/parts/cache/cache.ts'
import { DATABASE_SUMS, OUTCOMES, POOL_SUMS } from '../../../scenario/load.ts'
import { planOf, type Setup } from '../../../scenario/setup.ts'
import { latencyQuantileUs, totalOf, type SumsData } from '../../../trace/sums.ts'
import { countLeading } from '../../../trace/trace.ts'
import { oncePer } from '../../parts/look-ups.ts'
import type { RunView } from '../../run-view.ts'

export type RequestOutcome = (typeof OUTCOMES)[number]

const MOST_SLICES = 240
const FEWEST_SLICES = 12
// With fewer requests than this in a slice, its rates and shares are mostly noise.
const REQUESTS_PER_SLICE = 20

/** A stretch of the run: one step of every chart. */
export interface Slice {
  readonly fromUs: number
  readonly toUs: number
  /** Of the requests that ended in it. Null if none did, as are the latencies. */
  readonly shares: Readonly<Record<RequestOutcome, number>> | null
  readonly p50Us: number | null
  readonly p99Us: number | null
  readonly queriesPerSecond: number
  /** Those that got a connection. */
  readonly servedPerSecond: number
  readonly attacksPerSecond: number
  readonly attackQueriesPerSecond: number
  readonly expiredPerSecond: number
  /** The longest that the database's queue was at the end of any of its buckets. */
  readonly queued: number
}

interface Series {
  readonly sliceUs: number
  /** When requests stop arriving. The run goes on until the last has its answer. */
  readonly loadEndUs: number
  /** End to end from 0 to the run's end, and never empty. */
  readonly slices: readonly Slice[]
  /** The outcomes that any request had. */
  readonly outcomes: readonly RequestOutcome[]
}

function bucketsPerSlice(sums: SumsData, loadBuckets: number, allBuckets: number): number {
  const forNoise = (loadBuckets * REQUESTS_PER_SLICE) / Math.max(1, totalOf(sums, 'requests'))
  const least = Math.max(allBuckets / MOST_SLICES, Math.min(forNoise, loadBuckets / FEWEST_SLICES))
  for (let power = 1; ; power *= 10) {
    const round = [power, 2 * power, 5 * power].find((buckets) => buckets >= least)
    if (round) return round
  }
}

/** Where each slice from `first` to `end` starts. What is left over joins the last, so none is a sliver. */
function startsBetween(first: number, end: number, width: number): number[] {
  const count = end > first ? Math.max(1, Math.floor((end - first) / width)) : 0
  return Array.from({ length: count }, (_, index) => first + index * width)
}

/** While requests arrive. */
interface LoadSpan {
  readonly fromUs: number
  readonly toUs: number
}

/** The first bucket of each slice. A bucket that the load fills only in part joins its neighbour under load. */
function sliceStarts(bucketUs: number, width: number, load: LoadSpan, endUs: number): number[] {
  const [first, end] = [load.fromUs / bucketUs, load.toUs / bucketUs]
  const loaded = startsBetween(Math.round(first), Math.floor(end), width)
  const afterLoad = Math.max(1, Math.ceil(end))
  const whole = Math.floor(endUs / bucketUs)
  return [
    ...startsBetween(0, Math.floor(first), width),
    Math.floor(first),
    ...loaded.slice(1),
    // The last few answers trail the load. Only a real backlog gets slices of its own.
    ...(whole - afterLoad >= width ? startsBetween(afterLoad, whole, width) : []),
  ]
}

export function buildSeries(sums: SumsData, load: LoadSpan, endUs: number, names = DATABASE_SUMS): Series {
  const { bucketUs, counts } = sums
  const allBuckets = Math.ceil(endUs / bucketUs)
  const width = bucketsPerSlice(sums, (load.toUs - load.fromUs) / bucketUs, allBuckets)
  const starts = sliceStarts(bucketUs, width, load, endUs)

  const countIn = (name: string, bucket: number): number => counts[name]?.[bucket] ?? 0
  let queue = 0
  const slices = starts.map((first, index): Slice => {
    const end = starts[index + 1] ?? allBuckets + 1
    const fromUs = first * bucketUs
    const toUs = Math.min(end * bucketUs, endUs)
    const sum = (name: string): number => totalOf(sums, name, first, end)
    const loadedUs = Math.min(toUs, load.toUs) - Math.max(fromUs, load.fromUs)
    const lengthUs = Math.max(1, toUs - fromUs)
    const perSecond = (name: string): number => (sum(name) * 1e6) / (loadedUs > 0 ? loadedUs : lengthUs)
    let queued = 0
    for (let bucket = first; bucket < end; bucket++) {
      queue += countIn(names.asked, bucket) - countIn(names.started, bucket) - countIn(names.timedOut, bucket)
      queued = Math.max(queued, queue)
    }
    const ended = OUTCOMES.reduce((total, outcome) => total + sum(outcome), 0)
    const shares = Object.fromEntries(OUTCOMES.map((outcome) => [outcome, sum(outcome) / ended]))
    return {
      fromUs,
      toUs,
      shares: ended === 0 ? null : (shares as Record<RequestOutcome, number>),
      p50Us: latencyQuantileUs(sums, 0.5, first, end),
      p99Us: latencyQuantileUs(sums, 0.99, first, end),
      queriesPerSecond: perSecond(names.asked),
      servedPerSecond: (sum(names.started) * 1e6) / lengthUs,
      attacksPerSecond: perSecond('attacks'),
      attackQueriesPerSecond: perSecond('attackQueries'),
      expiredPerSecond: (sum('expiredKeys') * 1e6) / lengthUs,
      queued,
    }
  })
  const outcomes = OUTCOMES.filter((outcome) => totalOf(sums, outcome) > 0)
  return { sliceUs: width * bucketUs, loadEndUs: load.toUs, slices, outcomes }
}

/** The client's pool, where the picture charts one in place of the database. */
export function poolOf({
  scenario: { picture },
  params,
}: Setup): { connections: number; holdMs: number; timeoutMs: number } | undefined {
  return picture.kind === 'load' ? picture.pool?.(params) : undefined
}

export function hasAttack({ trace }: RunView): boolean {
  return 'attacks' in trace.data.sums.counts
}

export const seriesOf = oncePer(({ trace, setup }: RunView): Series => {
  const { sums, endUs } = trace.data
  const fromUs = trace.facts(CACHE_WARMED)[0]?.atUs ?? 0
  const toUs = Math.min(endUs, fromUs + (setup.params.durationMs ?? Infinity) * 1000)
  return buildSeries(sums, { fromUs, toUs }, endUs, poolOf(setup) ? POOL_SUMS : DATABASE_SUMS)
})

export function sliceAt({ slices }: Series, atUs: number): Slice {
  return slices[Math.max(0, countLeading(slices.length, (index) => slices[index]!.fromUs <= atUs) - 1)]!
}

const NOTHING_YET: Slice = {
  fromUs: 0,
  toUs: 0,
  shares: null,
  p50Us: null,
  p99Us: null,
  queriesPerSecond: 0,
  servedPerSecond: 0,
  attacksPerSecond: 0,
  attackQueriesPerSecond: 0,
  expiredPerSecond: 0,
  queued: 0,
}

/** The last slice that is over by this moment. The one under way sums up what is still to come. */
export function sliceBefore({ slices }: Series, atUs: number): Slice {
  return slices.findLast(({ toUs }) => toUs <= atUs) ?? NOTHING_YET
}

/** How many of something there were, from the start of one slice to the end of another. */
export function totalOver(
  { trace }: RunView,
  name: string,
  { fromUs, toUs }: Pick<Slice, 'fromUs' | 'toUs'>,
): number {
  const { sums, endUs } = trace.data
  return totalOf(
    sums,
    name,
    Math.floor(fromUs / sums.bucketUs),
    toUs < endUs ? toUs / sums.bucketUs : Infinity,
  )
}

interface Limits {
  readonly capacityPerSecond: number
  readonly timeoutUs: number
}

export const limitsOf = oncePer(({ setup }: RunView): Limits => {
  const pool = poolOf(setup)
  if (pool)
    return { capacityPerSecond: (pool.connections * 1000) / pool.holdMs, timeoutUs: pool.timeoutMs * 1000 }
  const { database } = planOf(setup)
  if (!database) throw new Error(`${setup.scenario.id} is drawn as load on a database, but has none`)
  const { connections, queryMs, queueTimeoutMs } = database
  return { capacityPerSecond: (connections * 1000) / queryMs, timeoutUs: queueTimeoutMs * 1000 }
})
