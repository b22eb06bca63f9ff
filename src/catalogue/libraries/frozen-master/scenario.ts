import { exchangesOf } from '../../../own-code/exchanges.ts'
import { DISCONNECTED } from '../../../own-code/facts.ts'
import { isAnswered } from '../../../own-code/story/commands.ts'
import { beat } from '../../../scenario/beat.ts'
import { needs, type Ruling } from '../../../scenario/checkers/ruling.ts'
import type { Annotation, Beat, JudgedRun, Milestone, Run, Scenario } from '../../../scenario/scenario.ts'
import { LATE_MS, sentinelSpread, within } from '../../../scenario/tolerances.ts'
import type { Trace } from '../../../trace/trace.ts'
import { milestonesOf } from '../../parts/outage/story.ts'
import { finished, hasReturned, lateOnes, longestOf, noneExcused, waitsOf, type Wait } from '../notes.ts'
import { variantOf, type Edit, type Staging } from '../variants.ts'
import text from './program.ts?raw'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  freezeMs: { default: 60_000, min: 100, max: 120_000, unit: 'ms' },
  deadlineMs: { default: 10_000, min: 100, max: 60_000, unit: 'ms' },
  socketTimeoutMs: { default: 2000, min: 100, max: 30_000, unit: 'ms' },
  orders: { default: 5, min: 3, max: 100, unit: 'count' },
} as const
type Name = keyof typeof params

const DOWN_AFTER_MS = 1000
/** Halfway between the second order and the third. */
const FREEZE_AT_MS = 1250

const staging: Staging<Name> = {
  text,
  outline: {
    title: en.title,
    topology: { kind: 'sentinel', downAfterMs: DOWN_AFTER_MS },
    params: { orders: params.orders.default, deadlineMs: params.deadlineMs.default },
    clients: ['shop'],
    limitMs: 30_000,
  },
  faults: ({ freezeMs }) => [
    { kind: 'pause', target: 'redis1', atMs: FREEZE_AT_MS },
    { kind: 'resume', target: 'redis1', atMs: FREEZE_AT_MS + freezeMs },
  ],
}

function withOption(option: string): Edit {
  const last = '    name: servers.masterName,\n'
  return [last, `${last}    ${option},\n`]
}

const writesOf = (trace: Trace): Wait[] => waitsOf(trace, 'writing', 'written')

/** The first write that was unanswered while redis1 was frozen, if the Sentinels replaced redis1 in that freeze. */
function stalledWrite(trace: Trace): Wait | undefined {
  const promotions = trace.logs('+promoted-slave')
  const freeze = trace
    .all('fault', 'redis1')
    .find(
      ({ detail, atUs, endUs }) =>
        detail.kind === 'pause' && promotions.some((log) => log.atUs > atUs && log.atUs < endUs),
    )
  const isDuring = ({ began, ms }: Wait): boolean =>
    freeze !== undefined && began.atUs < freeze.endUs && began.atUs + ms * 1000 > freeze.atUs
  return writesOf(trace).find(isDuring)
}

function check({ trace, params: { deadlineMs } }: Run<Name>): Ruling {
  const writes = writesOf(trace)
  return {
    violations: lateOnes(writes, deadlineMs),
    evidence: [
      finished(trace, 'shop'),
      noneExcused(writes, deadlineMs),
      needs(stalledWrite(trace) !== undefined, 'unknown.no-failover'),
    ],
  }
}

/** What became of the write that waited longest. */
function story({ trace, violations }: JudgedRun): (Beat | undefined)[] {
  const write = longestOf(writesOf(trace))
  if (!write) return []
  const { began, ended, ms } = write
  const isWithin = ({ id }: { id: number }): boolean => id > began.id && id < (ended?.id ?? Infinity)
  const tries = [...exchangesOf(trace).values()].filter(
    ({ request }) => request.command === 'SET' && isWithin(request),
  )
  const [first] = tries
  const values = { number: began.number, waitedMs: ms, node: first?.request.peer ?? '' }
  const closed = trace
    .facts(DISCONNECTED)
    .find((fact) => fact.detail.number === first?.sent.connection && isWithin(fact))
  const node = tries.findLast(isAnswered)?.request.peer ?? ''
  const master = trace.logs('+promoted-slave').findLast(isWithin)?.detail.about
  const late = violations.find(({ events }) => events[0] === began.id)
  const isStillThere =
    late && first && (closed?.atUs ?? Infinity) > late.atUs && (first.reply?.endUs ?? Infinity) > late.atUs
  return [
    first && beat('sent', first.request, values),
    closed?.detail.how === 'left' ? beat('hangs-up', closed, values) : undefined,
    late && { key: isStillThere ? 'still-there' : 'overdue', atUs: late.atUs, events: [began.id], values },
    ended && beat(master && master !== node ? 'written-old' : 'written', ended, { ...values, node }),
  ]
}

function milestones(trace: Trace): Milestone[] {
  return milestonesOf({
    promotion: trace.logs('+promoted-slave')[0],
    'writes resume': stalledWrite(trace)?.ended,
  })
}

export const scenario: Scenario<Name> = {
  id: 'frozen-master',
  related: ['sentinel-failover', 'split-brain', 'resend-twice', 'offline-queue'],
  params,
  variants: {
    default: variantOf(staging, { ignores: ['socketTimeoutMs'] }),
    'failover-detector': variantOf(staging, {
      edits: [withOption('failoverDetector: true')],
      ignores: ['socketTimeoutMs'],
    }),
    'socket-timeout': variantOf(staging, {
      edits: [
        withOption('socketTimeout: params.socketTimeoutMs'),
        ['deadlineMs: 10_000', `deadlineMs: 10_000, socketTimeoutMs: ${params.socketTimeoutMs.default}`],
      ],
      params: { socketTimeoutMs: params.socketTimeoutMs.default },
    }),
  },
  check,
  madeProgress: ({ trace }) => hasReturned(trace, 'shop'),
  metrics: ({ trace }) => ({
    longestWaitMs: longestOf(writesOf(trace))?.ms ?? null,
    written: writesOf(trace).filter(({ ended }) => ended).length,
  }),
  story,
  annotations: ({ trace, violations }) => {
    const write = stalledWrite(trace)
    if (!write) return []
    const { began, ms } = write
    const tone = violations.some(({ events }) => events[0] === began.id) ? 'violation' : 'plain'
    const stretch = { lanes: ['shop'], fromUs: began.atUs, toUs: began.atUs + Math.round(ms * 1000) }
    return [{ key: 'mark.waits', values: { waitedMs: ms }, tone, ...stretch } satisfies Annotation]
  },
  unfair: ['partition:clients'],
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    params: { freezeMs: 12_000 },
    milestones,
    // A client that asks the Sentinels just before they switch goes back to redis1 for one more timeout.
    tolerances: ({ socketTimeoutMs }) => ({
      longestWaitMs: within(
        sentinelSpread(DOWN_AFTER_MS, { isSilent: true }).promotionMs + socketTimeoutMs + LATE_MS,
      ),
    }),
  },
  text: { en, zh },
}
