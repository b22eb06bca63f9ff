import { beat } from '../../../scenario/beat.ts'
import { GOT_ANSWER, GOT_ERROR, isOutage, noErrorReply } from '../../../scenario/checkers/no-error-reply.ts'
import { given, needs } from '../../../scenario/checkers/ruling.ts'
import type { Beat, JudgedRun, Scenario, Variant } from '../../../scenario/scenario.ts'
import { LATE_MS, sentIn } from '../../../scenario/tolerances.ts'
import { configured, withReplicas } from '../../../scenario/topology.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { errorCodeOf, refusalMarks, replyBeat, roundTrips } from '../../parts/traffic.ts'
import {
  answersPong,
  isReachable,
  KEYS,
  PUT_BACK,
  READ_EVERY_MS,
  REPLICA,
  serveShop,
  TOOK_OUT,
  type HealthCheck,
} from './program.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = { loadMs: { default: 800, min: 100, max: 20_000, unit: 'ms' } } as const
type Name = keyof typeof params

const CRASH_MS = 300
const RESTART_MS = 500
/** Each key's delay is a sleep, and a sleep ends up to this much late. */
const OVERSLEEP_MS = 0.15 * KEYS
const AFTERMATH_MS = 300

function checkedBy(isHealthy: HealthCheck): Variant<Name> {
  return {
    plan: ({ loadMs }) => ({
      // A few keys that load slowly stand for many, so that a real run needs no gigabytes.
      topology: configured(withReplicas(1), {
        'key-load-delay': String(Math.round((loadMs * 1000) / KEYS)),
        'loading-process-events-interval-bytes': '1024',
      }),
      clients: {
        shop: (actor) => serveShop(actor, isHealthy, RESTART_MS + loadMs + OVERSLEEP_MS + AFTERMATH_MS),
      },
      faults: [
        { kind: 'crash', target: REPLICA, atMs: CRASH_MS },
        { kind: 'restart', target: REPLICA, atMs: RESTART_MS },
      ],
      limitMs: 60_000,
    }),
  }
}

/** The replica's first load that was long enough for a read to meet it. */
function loadOf(trace: Trace): DetailEvent<'condition'> | undefined {
  return trace
    .all('condition', REPLICA)
    .find(({ detail, atUs, endUs }) => detail.name === 'loading' && endUs - atUs > READ_EVERY_MS * 1000)
}

/** A shop that had stopped, or reached no server, could not have been refused. */
function hasShopReadThroughout(trace: Trace): boolean {
  const load = loadOf(trace)
  if (load?.fate !== 'done' || trace.facts(GOT_ERROR).some(isOutage)) return false
  const timesUs = trace.facts(GOT_ANSWER).map(({ atUs }) => atUs)
  const wasStopped = trace
    .all('fault', 'shop')
    .some(
      ({ detail, atUs, endUs }) =>
        ['crash', 'pause'].includes(detail.kind) && atUs < load.endUs && endUs > load.atUs,
    )
  return !wasStopped && timesUs.some((atUs) => atUs > load.endUs)
}

function story({ trace }: JudgedRun): (Beat | undefined)[] {
  const [[out], [back], load] = [trace.facts(TOOK_OUT), trace.facts(PUT_BACK), loadOf(trace)]
  const trips = roundTrips(trace, 'shop')
  const refused = trips.find((trip) => trip.request.command === 'GET' && errorCodeOf(trip) === 'LOADING')
  const check =
    back && trips.findLast(({ request, reply }) => request.command === 'PING' && reply.id < back.id)
  return [
    out && beat('took-out', out),
    check &&
      replyBeat(errorCodeOf(check) ? 'put-back-early' : 'put-back', check, {
        code: errorCodeOf(check) ?? '',
      }),
    refused && replyBeat('refused', refused),
    load?.fate === 'done'
      ? { key: 'loaded', atUs: load.endUs, events: [load.id] }
      : { key: 'not-loaded', atUs: trace.data.endUs, events: [] },
  ]
}

export const scenario: Scenario<Name> = {
  id: 'restart-loading',
  related: ['persistence', 'resync', 'cache-outage', 'busy-script'],
  params,
  variants: { 'route-at-once': checkedBy(isReachable), 'wait-until-ready': checkedBy(answersPong) },
  check: ({ trace }) =>
    given(
      [needs(loadOf(trace)?.fate === 'done', 'unknown.no-load')],
      noErrorReply(trace, needs(hasShopReadThroughout(trace), 'unknown.no-shop')),
    ),
  madeProgress: ({ trace }) => hasShopReadThroughout(trace) && trace.facts(PUT_BACK).length > 0,
  metrics: ({ trace }) => {
    const load = loadOf(trace)
    return {
      refusedReads: trace.facts(GOT_ERROR).filter((error) => !isOutage(error)).length,
      loadingMs: load?.fate === 'done' ? (load.endUs - load.atUs) / 1000 : null,
    }
  },
  story,
  annotations: ({ trace }) => refusalMarks(trace, 'shop', 'LOADING'),
  picture: { kind: 'timeline' },
  validation: {
    level: 'statistical',
    tolerances: () => ({
      refusedReads: sentIn(OVERSLEEP_MS + READ_EVERY_MS, 1000 / READ_EVERY_MS),
      loadingMs: { absolute: OVERSLEEP_MS + LATE_MS, relative: 0 },
    }),
  },
  text: { en, zh },
}
