import type { TimedFault } from '../../../faults/fault.ts'
import { beat } from '../../../scenario/beat.ts'
import { requestBefore, type Ruling } from '../../../scenario/checkers/ruling.ts'
import {
  failedWrites,
  isWritingAgain,
  outages,
  resumption,
  writesResume,
  type Failed,
  type WriteOutage,
} from '../../../scenario/checkers/writes.ts'
import type { Plan } from '../../../scenario/plan.ts'
import type { Beat, JudgedRun, Params, Run, Scenario } from '../../../scenario/scenario.ts'
import { clusterSpread, sentIn, within } from '../../../scenario/tolerances.ts'
import { cluster, configured, masterOf, type Topology } from '../../../scenario/topology.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import {
  clientBeat,
  deathOf,
  logAfter,
  milestonesOf,
  msBetween,
  outageAfter,
  outageEnds,
  outageMarks,
  survivors,
} from '../../parts/outage/story.ts'
import { steadyWriter } from '../../parts/steady-writer.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  nodeTimeoutMs: { default: 1000, min: 500, max: 15_000, unit: 'ms' },
  watchMs: { default: 5000, min: 500, max: 30_000, unit: 'ms' },
  mastersCrashed: { default: 1, min: 1, max: 2, unit: 'count' },
  requireFullCoverage: { default: 1, min: 0, max: 1, unit: 'switch' },
} as const
type Name = keyof typeof params

// Several writes fall within the least that a replica waits before it asks for votes, which is 500 ms.
const WRITES_PER_SECOND = 10
const SLACK_MS = 15_000
// A replica tries again after four node timeouts, and no sooner than 4 s.
const AMPLE_TIMEOUTS = 10
const AMPLE_MS = 10_000

function keyOn(topology: Topology, master: string): string {
  for (let shop = 1; ; shop++) if (masterOf(topology, `orders:${shop}`) === master) return `orders:${shop}`
}

/** A writes to the shard of redis1, which dies. B writes to that of redis2, which never does. */
function plan(hasReplicas: boolean, given: Params<Name>): Plan {
  const { nodeTimeoutMs, watchMs, mastersCrashed, requireFullCoverage } = given
  const topology = configured(cluster({ nodeTimeoutMs, hasReplicas }), {
    'cluster-require-full-coverage': requireFullCoverage ? 'yes' : 'no',
  })
  const writing = { writesPerSecond: WRITES_PER_SECOND, untilMs: CRASH_AT_MS + watchMs }
  return {
    topology,
    clients: {
      A: (actor) => steadyWriter(actor, { ...writing, key: keyOn(topology, 'redis1') }),
      B: (actor) => steadyWriter(actor, { ...writing, key: keyOn(topology, 'redis2') }),
    },
    faults: ['redis1', 'redis3']
      .slice(0, mastersCrashed)
      .map((target): TimedFault => ({ atMs: CRASH_AT_MS, kind: 'crash', target })),
    limitMs: writing.untilMs + SLACK_MS,
  }
}

/** Whether the faults that are left keep A's shard, or one that it depends on, from ever having a master that runs. */
function isHopeless({ trace, params: { requireFullCoverage } }: Run<Name>): boolean {
  const running = survivors(trace)
  const shards = [1, 2, 3].map((shard) => {
    const nodes = [`redis${shard}`, `redis${shard + 3}`]
    const promotion = trace.logs('cluster-promoted').findLast(({ lane }) => nodes.includes(lane))
    return { nodes, master: promotion?.lane ?? nodes[0]! }
  })
  const canBeElected = (node: string): boolean =>
    running.includes(node) &&
    shards.filter(({ master }) => survivors(trace, node).includes(master)).length >= 2
  return (requireFullCoverage ? shards : shards.slice(0, 1)).some(
    ({ nodes, master }) => !running.includes(master) && !nodes.some(canBeElected),
  )
}

// Between two writes.
const CRASH_AT_MS = 950

interface Moments {
  readonly death?: DetailEvent<'fault'>
  readonly promotion?: DetailEvent<'log'>
  readonly outage?: WriteOutage
}

/** What became of the shard that A writes to. */
function momentsOf(trace: Trace): Moments {
  const death = deathOf(trace, 'redis1', CRASH_AT_MS)
  return {
    death,
    promotion: logAfter(trace, 'cluster-promoted', death, 'redis4'),
    outage: outageAfter(trace, 'A', death),
  }
}

/** A's writes resume, and do not then stop for good. A second outage counts on the same terms as the first. */
function check(run: Run<Name>): Ruling {
  const { trace } = run
  const { death } = momentsOf(trace)
  const prospects = {
    isHopeless: isHopeless(run),
    ampleMs: AMPLE_TIMEOUTS * run.params.nodeTimeoutMs + AMPLE_MS,
  }
  const ruling = writesResume(trace, 'A', death, prospects)
  const last = outages(trace, 'A').at(-1)
  if (!resumption(trace, 'A', death) || !last || last.resumed) return ruling
  const { violations } = writesResume(trace, 'A', last.failures[0], prospects)
  return { ...ruling, violations: violations.map((violation) => ({ ...violation, kind: 'stopped-again' })) }
}

function refusalsOfHealthyShard(trace: Trace): Failed[] {
  return failedWrites(trace, 'B').filter(({ detail }) => detail.error.startsWith('CLUSTERDOWN'))
}

/** Why a node refuses is in its view of the cluster, which only the model's trace has. */
function refuses(trace: Trace, refusal: Failed, requireFullCoverage: number): Beat {
  const view = trace.latest('cluster', requestBefore(trace, refusal)!.peer, refusal.atUs)?.detail
  const masters = [...new Set(view?.owners.map(({ node }) => node))]
  const unreached = masters.filter((node) => view!.failed.includes(node) || view!.suspected.includes(node))
  if (requireFullCoverage && masters.some((node) => view!.failed.includes(node)))
    return clientBeat(trace, 'refuses-uncovered', refusal)
  return clientBeat(trace, unreached.length * 2 > masters.length ? 'refuses-in-minority' : 'refuses', refusal)
}

function story({ trace, params, violations: [lasting] }: JudgedRun): (Beat | undefined)[] {
  const { death, promotion, outage } = momentsOf(trace)
  const agreed = logAfter(trace, 'cluster-fail', death, 'redis1')
  const [refusal] = refusalsOfHealthyShard(trace)
  const elsewhere = outages(trace, 'B').find(({ failures }) => failures.includes(refusal!))
  const relapse = outages(trace, 'A').find(({ resumed }) => !resumed && outage?.resumed)
  return [
    agreed && beat('agreed', agreed, { afterMs: msBetween(death, agreed) }),
    refusal && refuses(trace, refusal, params.requireFullCoverage!),
    promotion && beat('elected', promotion, { node: promotion.lane }),
    lasting && !agreed && !promotion ? { key: 'never-agreed', atUs: lasting.atUs, events: [] } : undefined,
    outageEnds(trace, elsewhere),
    outageEnds(trace, outage),
    outageEnds(trace, relapse),
  ]
}

export const scenario: Scenario<Name> = {
  id: 'cluster-failover',
  related: ['cluster-slots', 'sentinel-failover', 'cache-outage'],
  params,
  variants: {
    'no-replica': { plan: (given) => plan(false, given) },
    replica: { plan: (given) => plan(true, given) },
  },
  check,
  madeProgress: ({ trace }) => ['A', 'B'].every((client) => isWritingAgain(trace, client, CRASH_AT_MS)),
  metrics: ({ trace }) => {
    const { death, promotion } = momentsOf(trace)
    return {
      failoverMs: msBetween(death, promotion),
      outageMs: msBetween(death, resumption(trace, 'A', death)),
      refusedElsewhere: refusalsOfHealthyShard(trace).length,
    }
  },
  story,
  annotations: ({ trace, violations }) => [
    ...outageMarks(trace, 'A').map((mark, index, { length }) =>
      violations.length > 0 && index === length - 1 ? { ...mark, tone: 'violation' as const } : mark,
    ),
    ...outageMarks(trace, 'B'),
  ],
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    tolerances: ({ nodeTimeoutMs }) => {
      const { detectionMs, promotionMs } = clusterSpread(nodeTimeoutMs)
      return {
        failoverMs: within(promotionMs),
        outageMs: within(promotionMs + 1000 / WRITES_PER_SECOND),
        // Refusals start when the failure is declared.
        refusedElsewhere: sentIn(detectionMs, WRITES_PER_SECOND),
      }
    },
    // Writes resume within moments of the promotion, on either side of its log line. The verdict covers them.
    milestones: (trace) => {
      const { death, promotion } = momentsOf(trace)
      return milestonesOf({
        crash: death,
        'healthy shard refuses': refusalsOfHealthyShard(trace)[0],
        promotion,
      })
    },
  },
  text: { en, zh },
}
