import { beat } from '../../../scenario/beat.ts'
import { needs, type Ruling } from '../../../scenario/checkers/ruling.ts'
import type { Plan } from '../../../scenario/plan.ts'
import type { Annotation, Beat, JudgedRun, Params, Run, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import type { FactOf } from '../../../trace/fact.ts'
import type { Trace } from '../../../trace/trace.ts'
import {
  CHANGED,
  changePrice,
  DISCONNECTED,
  INVALIDATED,
  READ_EVERY_MS,
  RECONNECTED,
  serve,
  SERVED,
} from './program.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  reconnectMs: { default: 400, min: 10, max: 30_000, unit: 'ms' },
  changeAfterMs: { default: 200, min: 10, max: 30_000, unit: 'ms' },
  allowedStaleMs: { default: 1000, min: 10, max: 30_000, unit: 'ms' },
} as const
type Name = keyof typeof params

const RESET_AT_MS = 800

function plan({ reconnectMs, changeAfterMs, allowedStaleMs }: Params<Name>, flushes: boolean): Plan {
  const changes = [
    { atMs: 50, price: 100 },
    { atMs: 400, price: 110 },
    { atMs: RESET_AT_MS + changeAfterMs, price: 120 },
  ]
  const untilMs = RESET_AT_MS + Math.max(reconnectMs, changeAfterMs + allowedStaleMs) + 3 * READ_EVERY_MS
  return {
    topology: singleNode(),
    clients: {
      app: (actor) => serve(actor, { reconnectMs, flushes }, untilMs),
      writer: (actor) => changePrice(actor, changes),
    },
    faults: [{ atMs: RESET_AT_MS, kind: 'reset', target: 'app' }],
    limitMs: untilMs + 20_000,
  }
}

/** A price that was served after Redis had acknowledged a newer one. */
interface StaleRead {
  readonly served: FactOf<typeof SERVED>
  readonly changed: FactOf<typeof CHANGED>
  readonly staleMs: number
}

function staleReads(trace: Trace): StaleRead[] {
  return trace.facts(SERVED).flatMap((served) => {
    const changed = trace
      .facts(CHANGED)
      .find(({ id, detail }) => id < served.id && detail.price > served.detail.price)
    return changed ? [{ served, changed, staleMs: (served.atUs - changed.atUs) / 1000 }] : []
  })
}

function valuesOf({ served, changed, staleMs }: StaleRead): {
  price: number
  truth: number
  staleMs: number
} {
  return { price: served.detail.price, truth: changed.detail.price, staleMs }
}

/** The first change after the application lost a connection on which it had cached a price. */
function untrackedChange(trace: Trace): FactOf<typeof CHANGED> | undefined {
  const lost = trace.facts(DISCONNECTED).find(({ id }) => {
    const lastOf = (facts: readonly { id: number }[]): number =>
      facts.findLast((each) => each.id < id)?.id ?? -1
    return lastOf(trace.facts(SERVED)) > lastOf(trace.facts(INVALIDATED))
  })
  return lost && trace.facts(CHANGED).find(({ id }) => id > lost.id)
}

function check({ trace, params: { allowedStaleMs } }: Run<Name>): Ruling {
  const tooStale = staleReads(trace).find(({ staleMs }) => staleMs > allowedStaleMs)
  const dueUs = (trace.facts(CHANGED).at(-1)?.atUs ?? 0) + allowedStaleMs * 1000
  return {
    violations: tooStale
      ? [
          {
            kind: 'stale-for-long',
            atUs: tooStale.served.atUs,
            events: [tooStale.changed.id, tooStale.served.id],
            values: valuesOf(tooStale),
          },
        ]
      : [],
    evidence: [
      needs(untrackedChange(trace), 'no-untracked-change'),
      needs(
        trace.facts(SERVED).find(({ atUs }) => atUs > dueUs),
        'no-late-read',
      ),
    ],
  }
}

function story({ trace, params: { allowedStaleMs } }: JudgedRun<Name>): (Beat | undefined)[] {
  const [first] = trace.facts(SERVED)
  const [invalidated] = trace.facts(INVALIDATED)
  const [back] = trace.facts(RECONNECTED)
  const missed = untrackedChange(trace)
  const tooStale = staleReads(trace).find(({ staleMs }) => staleMs > allowedStaleMs)
  const fresh =
    missed &&
    trace.facts(SERVED).find(({ id, detail }) => id > missed.id && detail.price === missed.detail.price)
  return [
    first && beat('caches', first, { price: first.detail.price }),
    invalidated && beat('invalidated', invalidated),
    missed && beat('changes', missed, missed.detail),
    back && beat(back.detail.kept > 0 ? 'keeps' : 'starts-empty', back),
    tooStale && beat('serves-stale', tooStale.served, valuesOf(tooStale), [tooStale.changed]),
    fresh && beat('serves-fresh', fresh, { price: fresh.detail.price }),
  ]
}

function lossMarks(trace: Trace): Annotation[] {
  return trace.facts(DISCONNECTED).map(({ lane, atUs }) => ({
    key: 'tracking-ends',
    values: {},
    tone: 'warning',
    lanes: [lane],
    fromUs: atUs,
    toUs: atUs,
  }))
}

/** Over each stretch from a change to the last read that missed it. */
function staleStretches({ trace, params: { allowedStaleMs } }: JudgedRun<Name>): Annotation[] {
  const lastByChange = new Map(staleReads(trace).map((read) => [read.changed.id, read]))
  return [...lastByChange.values()].map((read) => ({
    key: 'stale',
    values: valuesOf(read),
    tone: read.staleMs > allowedStaleMs ? 'violation' : 'warning',
    lanes: [read.served.lane],
    fromUs: read.changed.atUs,
    toUs: read.served.atUs,
  }))
}

export const scenario: Scenario<Name> = {
  id: 'client-side-cache',
  related: ['invalidation-lost', 'cache-pollution', 'pubsub-patterns'],
  params,
  variants: {
    'keep-on-reconnect': { plan: (given) => plan(given, false) },
    'flush-on-reconnect': { plan: (given) => plan(given, true) },
  },
  check,
  // Reading from Redis every time would be no cache.
  madeProgress: ({ trace }) => trace.facts(SERVED).some(({ detail }) => detail.isCached),
  metrics({ trace }) {
    const stale = staleReads(trace)
    return {
      reads: trace.facts(SERVED).length,
      staleReads: stale.length,
      longestStaleMs: Math.round(Math.max(0, ...stale.map(({ staleMs }) => staleMs))),
      invalidations: trace.facts(INVALIDATED).length,
    }
  },
  story,
  annotations: (run) => [...lossMarks(run.trace), ...staleStretches(run)],
  picture: { kind: 'timeline' },
  validation: {
    level: 'statistical',
    // A real timer that is a little late can move one read past a change, the reconnection or the end.
    tolerances: () => ({
      reads: { absolute: 1, relative: 0.01 },
      staleReads: { absolute: 1, relative: 0.01 },
      longestStaleMs: { absolute: READ_EVERY_MS, relative: 0.01 },
    }),
  },
  text: { en, zh },
}
