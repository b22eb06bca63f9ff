import { beat } from '../../../scenario/beat.ts'
import { given, needs, requestBefore, type Ruling } from '../../../scenario/checkers/ruling.ts'
import {
  acknowledgedWrites,
  auditOf,
  failedWrites,
  isWritingAgain,
  noAcknowledgedWriteLost,
  READ_BACK,
  type Audit,
  type ReadBack,
} from '../../../scenario/checkers/writes.ts'
import { InputError, type Label } from '../../../scenario/input-error.ts'
import type { Plan } from '../../../scenario/plan.ts'
import type {
  Annotation,
  Beat,
  JudgedRun,
  Metrics,
  Milestone,
  Params,
  Run,
  Scenario,
} from '../../../scenario/scenario.ts'
import { CRON_MS, sentIn, sentinelSpread, timedByClients, within } from '../../../scenario/tolerances.ts'
import { configured, withSentinels } from '../../../scenario/topology.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import {
  clientBeat,
  firstFault,
  logAfter,
  lossMarks,
  lossMetrics,
  milestonesOf,
  msBetween,
  outageMarks,
  readsBack,
  startsWriting,
} from '../../parts/outage/story.ts'
import {
  AUDITOR,
  confirmedBy,
  readBack,
  SETTLE_MS,
  steadyWriter,
  UNCONFIRMED,
  untilSettled,
  type Write,
} from '../../parts/steady-writer.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  // Halfway between two of the replicas' once-a-second reports.
  cutAfterMs: { default: 1500, min: 1, max: 10_000, unit: 'ms' },
  cutForMs: { default: 5000, min: 1, max: 600_000, unit: 'ms' },
  writesPerSecond: { default: 95, min: 1, max: 200, unit: 'perSecond' },
  downAfterMs: { default: 1000, min: 1, max: 60_000, unit: 'ms' },
  maxLagSeconds: { default: 1, min: 1, max: 30, unit: 'count' },
  waitTimeoutMs: { default: 100, min: 1, max: 3000, unit: 'ms' },
} as const
type Name = keyof typeof params

// The client outlasts the old master. Sentinel demotes a returning master at its second INFO, 10 s after both the
// healing and the failover.
const FAILOVER_MS = 4000
const DEMOTION_MS = 12_000
// Room for the last write, probe and read to time out.
const SLACK_MS = 25_000

// The checks read the request behind each order, so the trace has to stay short of sampling.
const MOST_ORDERS = 60_000

function writingMs({ cutAfterMs, cutForMs, downAfterMs }: Params<Name>): number {
  return cutAfterMs + Math.max(cutForMs, downAfterMs + FAILOVER_MS) + DEMOTION_MS
}

function checkLimits(chosen: Params<Name>, labelOf: (name: Name) => Label): void {
  const requests = Math.ceil((chosen.writesPerSecond * writingMs(chosen)) / 1000)
  const labels = { rate: labelOf('writesPerSecond'), duration: labelOf('cutForMs') }
  if (requests > MOST_ORDERS)
    throw new InputError('too-many-requests', { ...labels, requests, limit: MOST_ORDERS })
}

function plan(chosen: Params<Name>, config: Record<string, string>, write?: Write): Plan {
  const { cutAfterMs, cutForMs, writesPerSecond, downAfterMs } = chosen
  const untilMs = writingMs(chosen)
  return {
    topology: configured(withSentinels(downAfterMs), config),
    clients: {
      A: (actor) => steadyWriter(actor, { writesPerSecond, untilMs, write }),
      *[AUDITOR](actor) {
        yield* readBack(actor, yield* untilSettled(actor, downAfterMs))
      },
    },
    observer: AUDITOR,
    faults: [
      { atMs: cutAfterMs, kind: 'partition', nodes: [OLD_MASTER] },
      { atMs: cutAfterMs + cutForMs, kind: 'heal' },
    ],
    limitMs: untilMs + downAfterMs + SETTLE_MS + SLACK_MS,
  }
}

function check({ trace }: Run): Ruling {
  const audit = finalAudit(trace)
  const cuts = cutsOf(trace)
  const refused = failedWrites(trace, 'A').filter(({ detail }) => !detail.error.startsWith('IOERR'))
  const metCutOffMaster = [...acknowledgedWrites(trace, 'A'), ...refused].some((outcome) => {
    const { peer, atUs } = requestBefore(trace, outcome)!
    return peer === OLD_MASTER && cuts.some((cut) => cut.atUs <= atUs && atUs < cut.endUs)
  })
  const isMisled = !audit.read && trace.facts(READ_BACK).length > 0
  return given(
    [needs(metCutOffMaster, 'unknown.no-write-in-cut'), needs(!isMisled, 'unknown.unsettled')],
    noAcknowledgedWriteLost(audit),
  )
}

function metrics({ trace }: Run): Metrics {
  const { cut, healed, switched, demotion } = momentsOf(trace)
  const audit = finalAudit(trace)
  return {
    ...lossMetrics(audit),
    lostAfterHealing: audit.read ? audit.lost.filter(({ id }) => healed && id > healed.id).length : null,
    failedWrites: failedWrites(trace, 'A').length,
    failoverMs: msBetween(cut, switched),
    demotionMs: msBetween(healed, demotion),
  }
}

function milestones(trace: Trace): Milestone[] {
  const { cut, promotion, healed, demotion } = momentsOf(trace)
  return milestonesOf({ cut, promotion, healed, demotion, 'read back': finalAudit(trace).read })
}

const OLD_MASTER = 'redis1'

type Moments = Record<'cut' | 'healed', DetailEvent<'fault'> | undefined> &
  Record<'promotion' | 'switched' | 'demotion', DetailEvent<'log'> | undefined>

function cutsOf(trace: Trace): DetailEvent<'fault'>[] {
  return trace
    .all('fault')
    .filter(({ detail }) => detail.kind === 'partition' && detail.nodes.includes(OLD_MASTER))
}

function momentsOf(trace: Trace): Moments {
  const cuts = cutsOf(trace)
  const [failover] = trace.logs('+promoted-slave')
  const cut = cuts.findLast(({ id }) => failover && id < failover.id) ?? cuts[0]
  const promotion = logAfter(trace, '+promoted-slave', cut)
  return {
    cut,
    healed: cut && trace.all('fault').find(({ id, detail }) => detail.kind === 'heal' && id > cut.id),
    promotion,
    switched: logAfter(trace, '+switch-master', cut),
    demotion: logAfter(trace, '+convert-to-slave', promotion, OLD_MASTER),
  }
}

/** What a master has proves nothing if Sentinel has replaced it, or is trying to. */
function isFinal(trace: Trace, read: ReadBack): boolean {
  if (read.detail.isSettled) return true
  const last = (name: string): DetailEvent<'log'> | undefined =>
    trace.logs(name).findLast(({ id }) => id < read.id)
  const [promotion, odown] = [last('+promoted-slave'), last('+odown')]
  const master = promotion?.detail.about ?? OLD_MASTER
  const isDoubted =
    odown?.detail.about === master && [promotion, last('-odown')].every((log) => !log || log.id < odown.id)
  return requestBefore(trace, read)?.peer === master && !isDoubted
}

function finalAudit(trace: Trace): Audit {
  return auditOf(
    trace,
    'A',
    trace.facts(READ_BACK).filter((read) => isFinal(trace, read)),
  )
}

/** The stretch in which the old master and the new one were both alive and master. */
function twoMasters(trace: Trace): { lanes: string[]; fromUs: number; toUs: number } | undefined {
  const { promotion, demotion } = momentsOf(trace)
  const newMaster = promotion?.detail.about
  if (!promotion || !newMaster || newMaster === OLD_MASTER) return undefined
  const lanes = [OLD_MASTER, newMaster]
  const ends = [
    demotion,
    trace.logs('+promoted-slave').find(({ id }) => id > promotion.id),
    ...lanes.map((lane) => firstFault(trace, ['crash', 'power-cut'], lane)),
  ]
  const toUs = Math.min(...ends.map((end) => end?.atUs ?? trace.data.endUs))
  // The replica is a master up to a second before Sentinel sees that it is. Only the model shows when.
  const states = trace.all('node', newMaster).filter(({ id }) => id < promotion.id)
  const first = states[states.findLastIndex(({ detail }) => detail.role === 'replica') + 1] ?? promotion
  return toUs > promotion.atUs ? { lanes, fromUs: first.atUs, toUs } : undefined
}

function firstRefusal(trace: Trace, maxLagSeconds: number): Beat | undefined {
  const { cut, healed, promotion } = momentsOf(trace)
  const failure = cut && failedWrites(trace, 'A').find(({ id }) => id > cut.id)
  if (!failure) return undefined
  if (failure.detail.error === UNCONFIRMED) return clientBeat(trace, 'unconfirmed', failure)
  if (!failure.detail.error.startsWith('NOREPLICAS')) return undefined
  const request = requestBefore(trace, failure)!
  const afterMs = msBetween(cut, request)!
  const tell = (key: string): Beat => clientBeat(trace, key, failure, { afterMs })
  if (request.peer !== OLD_MASTER) return tell('refuses')
  if (!healed || healed.id > failure.id)
    return tell(afterMs > maxLagSeconds * 1000 ? 'refuses-unheard' : 'refuses')
  return tell(promotion && promotion.id < request.id ? 'refuses-deserted' : 'refuses')
}

/** The first lost write that WAIT vouched for on the old master, after that had been replaced. */
function confirmedInVain(trace: Trace, { lost }: Audit): Beat | undefined {
  const { promotion } = momentsOf(trace)
  const write = lost.find((each) => {
    const { id, command, peer } = requestBefore(trace, each)!
    return promotion && id > promotion.id && command === 'WAIT' && peer === OLD_MASTER
  })
  return write && clientBeat(trace, 'confirmed-in-vain', write)
}

function story({ trace, params }: JudgedRun<'maxLagSeconds'>): (Beat | undefined)[] {
  const { healed, promotion, demotion } = momentsOf(trace)
  const split = twoMasters(trace)
  const isSplitAtHealing = split && healed && split.fromUs < healed.atUs && healed.atUs < split.toUs
  const audit = finalAudit(trace)
  const [read] = trace.facts(READ_BACK)
  const node = OLD_MASTER
  return [
    startsWriting(trace, 'A'),
    firstRefusal(trace, params.maxLagSeconds),
    promotion && split && beat('promoted-too', promotion, { node: split.lanes[1]!, old: node }),
    isSplitAtHealing ? beat('healed-split', healed, { node }) : undefined,
    confirmedInVain(trace, audit),
    demotion && beat('demoted', demotion, { node, sentinel: demotion.lane }),
    read && !audit.read ? clientBeat(trace, 'reads-unsettled', read) : readsBack(trace, audit),
  ]
}

function annotations({ trace }: JudgedRun): Annotation[] {
  const split = twoMasters(trace)
  const marks = [...lossMarks(finalAudit(trace)), ...outageMarks(trace, 'A')]
  if (!split) return marks
  const values = { forMs: (split.toUs - split.fromUs) / 1000 }
  return [...marks, { key: 'mark.two-masters', values, tone: 'warning', ...split }]
}

export const scenario: Scenario<Name> = {
  id: 'split-brain',
  related: ['sentinel-failover', 'lock-loss', 'stale-read'],
  params,
  variants: {
    default: { ignores: ['maxLagSeconds', 'waitTimeoutMs'], checkLimits, plan: (chosen) => plan(chosen, {}) },
    'min-replicas': {
      ignores: ['waitTimeoutMs'],
      checkLimits,
      plan: (chosen) =>
        plan(chosen, { 'min-replicas-to-write': '1', 'min-replicas-max-lag': String(chosen.maxLagSeconds) }),
    },
    wait: {
      ignores: ['maxLagSeconds'],
      checkLimits,
      plan: (chosen) => plan(chosen, {}, confirmedBy(1, chosen.waitTimeoutMs)),
    },
  },
  check,
  madeProgress: ({ trace, params: { cutAfterMs, cutForMs } }) =>
    isWritingAgain(trace, 'A', cutAfterMs + cutForMs) && finalAudit(trace).read !== undefined,
  metrics,
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    tolerances: ({ downAfterMs, writesPerSecond }) => {
      // The master counts a replica's lag in whole seconds, and once a second.
      const writes = sentIn(2 * CRON_MS, writesPerSecond)
      return {
        acknowledgedWrites: writes,
        lostWrites: writes,
        failedWrites: writes,
        failoverMs: within(sentinelSpread(downAfterMs, { isSilent: true }).promotionMs),
        // The demotion is timed from when a Sentinel reaches the old master again.
        demotionMs: timedByClients(CRON_MS),
        lostAfterHealing: sentIn(CRON_MS, writesPerSecond),
      }
    },
    milestones,
  },
  text: { en, zh },
}
