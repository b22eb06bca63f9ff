import { CONNECTED } from '../../../own-code/facts.ts'
import { beat } from '../../../scenario/beat.ts'
import { needs, type Ruling } from '../../../scenario/checkers/ruling.ts'
import type { Annotation, Beat, JudgedRun, Run, Scenario } from '../../../scenario/scenario.ts'
import { sentIn, timedByClients } from '../../../scenario/tolerances.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { finished, hasReturned, lateOnes, longestOf, noneExcused, waitsOf, type Wait } from '../notes.ts'
import { variantOf, type Edit, type Staging } from '../variants.ts'
import text from './program.ts?raw'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  outageMs: { default: 3000, min: 1, max: 60_000, unit: 'ms' },
  deadlineMs: { default: 1000, min: 100, max: 30_000, unit: 'ms' },
  requests: { default: 10, min: 3, max: 100, unit: 'count' },
} as const
type Name = keyof typeof params

/** Halfway between the second request and the third. */
const CRASH_MS = 1250
const REQUESTS_PER_SECOND = 2

const staging: Staging<Name> = {
  text,
  outline: {
    title: en.title,
    topology: { kind: 'single' },
    params: { requests: params.requests.default, deadlineMs: params.deadlineMs.default },
    clients: ['shop'],
    limitMs: 60_000,
  },
  faults: ({ outageMs }) => [
    { kind: 'crash', target: 'redis1', atMs: CRASH_MS },
    { kind: 'restart', target: 'redis1', atMs: CRASH_MS + outageMs },
  ],
}

const FAILING_FAST: Edit = [
  'new Redis(servers.master)',
  `new Redis({
    ...servers.master,
    enableOfflineQueue: false, // With no connection, a command fails at once.
    commandTimeout: 300, // One that was already sent, or that meets a frozen server, fails soon.
  })`,
]

const requestsOf = (trace: Trace): Wait[] => waitsOf(trace, 'asked', 'answered')

/** The first request that came while redis1 was down, and that outage. */
function firstInOutage(trace: Trace): { request: Wait; outage: DetailEvent<'fault'> } | undefined {
  const outages = trace
    .all('fault', 'redis1')
    .filter(({ detail }) => ['crash', 'power-cut'].includes(detail.kind))
  for (const request of requestsOf(trace)) {
    const outage = outages.find(({ atUs, endUs }) => atUs < request.began.atUs && request.began.atUs < endUs)
    if (outage) return { request, outage }
  }
  return undefined
}

function check({ trace, params: { deadlineMs } }: Run<Name>): Ruling {
  const requests = requestsOf(trace)
  return {
    violations: lateOnes(requests, deadlineMs),
    evidence: [
      finished(trace, 'shop'),
      noneExcused(requests, deadlineMs),
      needs(firstInOutage(trace) !== undefined, 'unknown.no-outage'),
    ],
  }
}

function story({ trace, violations }: JudgedRun): (Beat | undefined)[] {
  const [late] = violations
  const overdue = late && { ...late, key: 'overdue', events: late.events.slice(0, 1) }
  const met = firstInOutage(trace)
  if (!met) return [overdue]
  const { request, outage } = met
  const { began, ended, ms } = request
  const values = { number: began.number, waitedMs: ms }
  const back = trace.facts(CONNECTED).find(({ lane, id }) => lane === 'shop' && id > began.id)
  const isAfterReturn = ended && back && back.id < ended.id
  const key = isAfterReturn
    ? 'answered-after'
    : ended && ended.atUs < outage.endUs
      ? 'answered-without'
      : 'answered'
  return [
    beat('asked', began, values),
    overdue,
    back && beat('reconnects', back),
    ended && beat(key, ended, values),
  ]
}

/** ioredis waits 50 ms longer before each attempt to connect, up to 2 s. This is its wait at the end of an outage. */
function retryDelayMs(outageMs: number): number {
  return Math.min(2000, 50 * Math.ceil(Math.sqrt(outageMs / 25) + 1))
}

export const scenario: Scenario<Name> = {
  id: 'offline-queue',
  related: ['cache-outage', 'connection-pool', 'frozen-master', 'resend-twice'],
  params,
  variants: { default: variantOf(staging), 'fail-fast': variantOf(staging, { edits: [FAILING_FAST] }) },
  check,
  madeProgress: ({ trace }) => hasReturned(trace, 'shop'),
  metrics: ({ trace, violations }) => ({
    answered: requestsOf(trace).filter(({ ended }) => ended).length,
    lateRequests: violations.length,
    longestWaitMs: longestOf(requestsOf(trace))?.ms ?? null,
  }),
  story,
  annotations: ({ violations: [late] }): Annotation[] =>
    late ? [{ key: 'mark.waits', values: late.values, tone: 'violation', event: late.events[0]! }] : [],
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    milestones(trace) {
      const { request, outage } = firstInOutage(trace) ?? {}
      return [
        ...(request?.ended ? [{ name: 'answer', atUs: request.ended.atUs }] : []),
        ...(outage?.fate === 'done' ? [{ name: 'restart', atUs: outage.endUs }] : []),
      ]
    },
    // A real server takes a moment to start, and may just miss one attempt to connect.
    tolerances: ({ outageMs }) => ({
      lateRequests: sentIn(retryDelayMs(outageMs), REQUESTS_PER_SECOND),
      longestWaitMs: timedByClients(retryDelayMs(outageMs)),
    }),
  },
  text: { en, zh },
}
