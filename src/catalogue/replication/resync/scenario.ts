import { isOk } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import { CAUGHT_UP, noFullCopy } from '../../../scenario/checkers/no-full-copy.ts'
import { given, needs } from '../../../scenario/checkers/ruling.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { Annotation, Beat, JudgedRun, Milestone, Params, Scenario } from '../../../scenario/scenario.ts'
import { sentIn, within } from '../../../scenario/tolerances.ts'
import { configured, withReplicas } from '../../../scenario/topology.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import { factType } from '../../../trace/fact.ts'
import type { Trace } from '../../../trace/trace.ts'
import { deathsOf, milestonesOf } from '../../parts/outage/story.ts'
import { AUDITOR, confirmedBy } from '../../parts/steady-writer.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const PAGE_CACHED = factType('page-cached')

const WAIT_MS = 4000

interface Writes {
  readonly writesPerSecond: number
  readonly valueKb: number
}

function* cachePages(actor: Actor, { writesPerSecond, valueKb }: Writes, untilMs: number): Program {
  const { redis, note, elapsedMs } = actor
  const html = '<html>'.padEnd(valueKb * 1024, '.')
  for (let count = 0; elapsedMs() < untilMs; count++) {
    if (isOk(yield* redis.call('SET', `page:${count}`, html))) note(PAGE_CACHED, {})
    yield* sleep(1000 / writesPerSecond)
  }
}

function* awaitReplica({ redis, note }: Actor): Program {
  redis.hangUp() // The master may have restarted since this connection was made.
  const error = yield* confirmedBy(1, WAIT_MS)(redis, 'probes', 1)
  if (!error) note(CAUGHT_UP, {})
}

// The maxima keep what a replica misses under the 256 MB at which Redis would drop it for its output buffer.
const params = {
  backlogKb: { default: 1024, min: 16, max: 262_144, unit: 'count' },
  outageMs: { default: 6000, min: 1, max: 30_000, unit: 'ms' },
  writesPerSecond: { default: 5, min: 1, max: 50, unit: 'perSecond' },
  valueKb: { default: 100, min: 1, max: 100, unit: 'count' },
  replTimeoutSeconds: { default: 2, min: 2, max: 60, unit: 'count' },
} as const
type Name = keyof typeof params

const LARGE_KB = 16_384
const CUT_AT_MS = 900
const WRITES_AFTER_HEAL_MS = 1500
const SLACK_MS = 15_000

/** A cut link only stalls. It is `repl-timeout` that drops it, and so forces a resynchronisation. */
function plan(chosen: Params<Name>): Plan {
  const healAtMs = CUT_AT_MS + chosen.outageMs
  return {
    topology: configured(withReplicas(1), {
      'repl-backlog-size': `${chosen.backlogKb}kb`,
      'repl-timeout': String(chosen.replTimeoutSeconds),
      // An idle link must be pinged more often than it times out.
      'repl-ping-replica-period': '1',
    }),
    clients: {
      A: (actor) => cachePages(actor, chosen, healAtMs + WRITES_AFTER_HEAL_MS),
      [AUDITOR]: awaitReplica,
    },
    observer: AUDITOR,
    faults: [
      { atMs: CUT_AT_MS, kind: 'partition', nodes: ['redis2'] },
      { atMs: healAtMs, kind: 'heal' },
    ],
    limitMs: healAtMs + SLACK_MS,
  }
}

function countMissed(trace: Trace): number {
  const cut = longestCut(trace)
  return trace.facts(PAGE_CACHED).filter(({ atUs }) => cut && cut.atUs < atUs && atUs < cut.endUs).length
}

function milestones(trace: Trace): Milestone[] {
  return milestonesOf({
    cut: longestCut(trace),
    'full copy': trace.logs('full-sync')[0],
    'partial copy': trace.logs('partial-sync')[0],
    'caught up': trace.facts(CAUGHT_UP)[0],
  })
}

function longestCut(trace: Trace): DetailEvent<'fault'> | undefined {
  const cuts = trace
    .all('fault')
    .filter(
      ({ detail }) =>
        detail.kind === 'partition' && detail.nodes.includes('redis1') !== detail.nodes.includes('redis2'),
    )
  return cuts.sort((one, other) => other.endUs - other.atUs - (one.endUs - one.atUs))[0]
}

/** The master's answer to PSYNC. Only the model's trace has the request and the offsets. */
function resynchronisation(trace: Trace, decision: DetailEvent<'log'>): (Beat | undefined)[] {
  const request = trace
    .all('control', 'redis2')
    .findLast(({ id, command }) => id < decision.id && command === 'PSYNC')
  const related = request ? [request] : []
  // A replica may find its place again in the snapshot of its last full copy. A master has no file to go by.
  const hasRestarted = (node: string): boolean =>
    trace.all('fault', node).some(({ id, detail }) => id < decision.id && detail.kind === 'restart')
  const isStranger = hasRestarted('redis1') || (hasRestarted('redis2') && (request?.value ?? '?') === '?')
  if (isStranger && decision.detail.name === 'full-sync')
    return [beat('full-after-restart', decision, {}, related)]
  const snapshot = trace
    .all('replication', 'redis1')
    .find(({ id, command }) => id > decision.id && command === 'RDB')
  const offsetOf = (node: string): number => trace.latest('node', node, decision.atUs)?.detail.offset ?? 0
  return [
    request &&
      beat('asks', request, { behindKb: Math.round((offsetOf('redis1') - offsetOf('redis2')) / 1024) }),
    beat(decision.detail.name, decision, {}, snapshot ? [snapshot] : []),
  ]
}

function story({ trace }: JudgedRun): (Beat | undefined)[] {
  const cut = longestCut(trace)
  const drop = trace
    .all('node', 'redis2')
    .find(({ detail }, index, states) => !detail.isLinkUp && states[index - 1]?.detail.isLinkUp)
  const hasCrashed = ['redis1', 'redis2'].some((node) =>
    deathsOf(trace, node).some(({ id }) => drop && id < drop.id),
  )
  const heal = trace.all('fault').find(({ id, detail }) => cut && id > cut.id && detail.kind === 'heal')
  const decision = trace.logs('full-sync')[0] ?? trace.logs('partial-sync')[0]
  const [caughtUp] = trace.facts(CAUGHT_UP)
  return [
    drop && beat(hasCrashed ? 'drops' : 'times-out', drop),
    heal && beat('heals', heal, { afterMs: (heal.atUs - cut!.atUs) / 1000 }),
    ...(decision ? resynchronisation(trace, decision) : []),
    caughtUp
      ? beat(decision ? 'caught-up' : 'only-stalled', caughtUp)
      : { key: 'never-confirmed', atUs: trace.data.endUs, events: [] },
  ]
}

function annotations({ trace }: JudgedRun): Annotation[] {
  return [
    ...trace
      .logs('full-sync')
      .map(({ id }): Annotation => ({ key: 'mark.full', tone: 'violation', event: id })),
    ...trace
      .logs('partial-sync')
      .map(({ id }): Annotation => ({ key: 'mark.partial', tone: 'plain', event: id })),
  ]
}

export const scenario: Scenario<Name> = {
  id: 'resync',
  related: ['stale-read', 'master-restart'],
  params,
  variants: {
    'small-backlog': { isDescribedAt: ({ backlogKb }) => backlogKb < LARGE_KB, plan },
    'large-backlog': {
      defaults: { backlogKb: LARGE_KB },
      isDescribedAt: ({ backlogKb }) => backlogKb > params.backlogKb.default,
      plan,
    },
  },
  check: ({ trace }) => given([needs(countMissed(trace) > 0, 'unknown.nothing-missed')], noFullCopy(trace)),
  madeProgress: ({ trace }) => trace.facts(CAUGHT_UP).length > 0,
  metrics: ({ trace, params: { valueKb }, violations }) => ({
    missedKb: countMissed(trace) * valueKb,
    fullSyncs: violations.length,
    partialSyncs: trace.logs('partial-sync').length,
  }),
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    tolerances: ({ writesPerSecond, valueKb }) => ({
      // A write at either end of the outage can fall on either side of it.
      missedKb: within(2 * sentIn(0, writesPerSecond).absolute * valueKb),
    }),
    milestones,
  },
  text: { en, zh },
}
