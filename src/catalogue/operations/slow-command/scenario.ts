import { beat } from '../../../scenario/beat.ts'
import { needs, type Ruling } from '../../../scenario/checkers/ruling.ts'
import type { Argument } from '../../../scenario/redis-client.ts'
import type {
  Annotation,
  Beat,
  JudgedRun,
  Metrics,
  Run,
  Scenario,
  Variant,
} from '../../../scenario/scenario.ts'
import { within } from '../../../scenario/tolerances.ts'
import { singleNode } from '../../../scenario/topology.ts'
import type { Trace } from '../../../trace/trace.ts'
import { replyBeat, roundTrips, type RoundTrip } from '../../parts/traffic.ts'
import {
  deleteAtOnce,
  deleteParts,
  findWithKeys,
  findWithScan,
  JOB_BEGAN,
  JOB_DONE,
  manyKeys,
  manyMembers,
  PARTS,
  runJob,
  serveShop,
  SHOP_READ,
  unlink,
  type BulkJob,
  type Cue,
} from './program.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  items: { default: 100_000, min: 1, max: 800_000, unit: 'count' },
  budgetMs: { default: 10, min: 1, max: 1000, unit: 'ms' },
} as const
type Name = keyof typeof params

const oneSet = (items: number): Iterable<Argument[]> => manyMembers(items, 1)

function working(fill: (items: number) => Iterable<Argument[]>, job: BulkJob): Variant<Name> {
  return {
    plan: ({ items }) => {
      const cue: Cue = { phase: 'filling' }
      return {
        topology: singleNode(),
        clients: {
          job: (actor) => runJob(actor, fill(items), job, cue),
          shop: (actor) => serveShop(actor, cue),
        },
        limitMs: 15_000,
      }
    },
  }
}

interface Read {
  readonly id: number
  readonly atUs: number
  readonly tookMs: number
}

function readsOf(trace: Trace): Read[] {
  return trace.facts(SHOP_READ).map(({ id, atUs, detail }) => ({ id, atUs, tookMs: detail.tookMs }))
}

function slowestOf(reads: readonly Read[]): Read | undefined {
  return reads.toSorted((one, other) => other.tookMs - one.tookMs)[0]
}

function jobTrips(trace: Trace): RoundTrip[] {
  const [began] = trace.facts(JOB_BEGAN)
  return began ? roundTrips(trace, 'job').filter(({ request }) => request.id > began.id) : []
}

function readsOverBudget({ trace, params }: Run<'budgetMs'>): Read[] {
  return readsOf(trace).filter(({ tookMs }) => tookMs > params.budgetMs)
}

function isJobDone(trace: Trace): boolean {
  return trace.facts(JOB_DONE).some(({ detail }) => detail.keys > 0)
}

/** A shop that was dead, frozen or getting errors would have felt no stall. */
function hasShopReadThroughout(trace: Trace): boolean {
  const [[began], [done], reads] = [trace.facts(JOB_BEGAN), trace.facts(JOB_DONE), trace.facts(SHOP_READ)]
  if (!began || !done) return false
  const wasFrozen = trace
    .all('fault', 'shop')
    .some(({ detail, atUs, endUs }) => detail.kind === 'pause' && atUs < done.atUs && endUs > began.atUs)
  return !wasFrozen && reads.some(({ id }) => id > done.id) && reads.every(({ detail }) => detail.isAnswered)
}

function withinBudget(run: Run<'budgetMs'>): Ruling {
  return {
    violations: readsOverBudget(run).map(({ id, atUs, tookMs }) => ({
      kind: 'over-budget',
      atUs,
      events: [id],
      values: { tookMs },
    })),
    evidence: [
      needs(isJobDone(run.trace), 'unknown.no-job'),
      needs(hasShopReadThroughout(run.trace), 'unknown.no-shop'),
    ],
  }
}

function metrics({ trace }: Run): Metrics {
  const [began] = trace.facts(JOB_BEGAN)
  const [done] = trace.facts(JOB_DONE)
  return {
    slowestReadMs: slowestOf(readsOf(trace))?.tookMs ?? null,
    jobMs: began && done ? (done.atUs - began.atUs) / 1000 : null,
    jobCommands: jobTrips(trace).length,
  }
}

function story({ trace, violations }: JudgedRun): (Beat | undefined)[] {
  const reads = readsOf(trace)
  const [first] = reads
  const slowest = slowestOf(reads)
  const shopTrips = roundTrips(trace, 'shop')
  const tripOf = (read: Read): RoundTrip['request'][] => {
    const trip = shopTrips.findLast(({ reply }) => reply.endUs === read.atUs)
    return trip ? [trip.request, trip.reply] : []
  }
  const trips = jobTrips(trace)
  const [start] = trips
  const [done] = trace.facts(JOB_DONE)
  const last = trips.at(-1)
  const ended = done && last && replyBeat('done', last, { keys: done.detail.keys })
  return [
    first && beat('usual', first, { tookMs: first.tookMs }, tripOf(first)),
    start && beat('begins', start.request, { command: start.request.text }),
    ended ?? { key: 'stalled', atUs: trace.data.endUs, events: [] },
    slowest &&
      (violations.length > 0
        ? beat('waited', slowest, {}, tripOf(slowest))
        : { key: 'within', values: { reads: reads.length }, atUs: reads.at(-1)!.atUs, events: [] }),
  ]
}

function annotations({ trace, params }: Run<'budgetMs'>): Annotation[] {
  const [began] = trace.facts(JOB_BEGAN)
  const stored = roundTrips(trace, 'job').findLast(({ reply }) => reply.id < (began?.id ?? Infinity))
  const filling: Annotation[] = stored
    ? [{ key: 'mark.filling', tone: 'plain', lanes: ['job'], fromUs: 0, toUs: stored.reply.endUs }]
    : []
  const stalls = jobTrips(trace)
    .filter(({ request, reply }) => reply.atUs - request.endUs > params.budgetMs * 1000)
    .map(({ request, reply }): Annotation => ({
      key: 'mark.stall',
      values: { command: request.command, tookMs: (reply.atUs - request.endUs) / 1000 },
      tone: 'warning',
      lanes: [request.peer],
      fromUs: request.endUs,
      toUs: reply.atUs,
    }))
  const waits = readsOverBudget({ trace, params }).map(({ atUs, tookMs }): Annotation => ({
    key: 'mark.waited',
    values: { tookMs },
    tone: 'violation',
    lanes: ['shop'],
    fromUs: atUs - Math.round(tookMs * 1000),
    toUs: atUs,
  }))
  return [...filling, ...stalls, ...waits]
}

export const scenario: Scenario<Name> = {
  id: 'slow-command',
  related: ['pipelining', 'connection-pool', 'expiry'],
  params,
  variants: {
    keys: working(manyKeys, findWithKeys),
    'big-del': working(oneSet, deleteAtOnce),
    scan: working(manyKeys, findWithScan),
    unlink: working(oneSet, unlink),
    'split-value': working((items) => manyMembers(items, PARTS), deleteParts),
  },
  check: withinBudget,
  madeProgress: ({ trace }) => isJobDone(trace) && hasShopReadThroughout(trace),
  metrics,
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: {
    // More data and a wider budget, so that a real stall stands clear of a machine's noise.
    params: { items: 700_000, budgetMs: 40 },
    level: 'statistical',
    tolerances: () => ({
      // The cost of a key depends on the processor and its caches.
      slowestReadMs: { absolute: 20, relative: 0.5 },
      // SCAN reads whole buckets, so the hash seed moves the ends of its pages.
      jobCommands: within(1),
      jobMs: {
        exempt: {
          en: 'It measures this machine’s processor, and the client’s own reading of the replies.',
          zh: '它取决于本机的处理器，还包含客户端自己解析回复的时间。',
        },
      },
    }),
  },
  unfair: ['lag', 'pause', 'partition:clients'],
  text: { en, zh },
}
