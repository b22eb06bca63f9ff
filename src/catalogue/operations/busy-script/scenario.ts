import { namesIn } from '../../../faults/fault-state.ts'
import { beat } from '../../../scenario/beat.ts'
import { GOT_ANSWER, GOT_ERROR, isOutage, noErrorReply } from '../../../scenario/checkers/no-error-reply.ts'
import { given, needs } from '../../../scenario/checkers/ruling.ts'
import type { Beat, JudgedRun, Metrics, Params, Run, Scenario, Variant } from '../../../scenario/scenario.ts'
import { sentIn, timedByClients } from '../../../scenario/tolerances.ts'
import { configured, singleNode } from '../../../scenario/topology.ts'
import type { Trace } from '../../../trace/trace.ts'
import { errorCodeOf, refusalMarks, replyBeat, roundTrips } from '../../parts/traffic.ts'
import {
  GAP_MS,
  JOB_BEGAN,
  JOB_DONE,
  KILL_TRIED,
  killIfBusy,
  READ_EVERY_MS,
  reprice,
  serveShop,
  START_MS,
} from './program.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  workMs: { default: 600, min: 50, max: 3000, unit: 'ms' },
  thresholdMs: { default: 250, min: 10, max: 5000, unit: 'ms' },
  batchMs: { default: 120, min: 100, max: 3000, unit: 'ms' },
  writesFirst: { default: 1, min: 0, max: 1, unit: 'switch' },
} as const
type Name = keyof typeof params

const AFTERMATH_MS = 150
const KILL_BEATS = new Map([
  ['OK', 'killed'],
  ['UNKILLABLE', 'unkillable'],
  ['NOTBUSY', 'too-late'],
])

function inScriptsOf(scriptMsOf: (values: Params<Name>) => number): Variant<Name>['plan'] {
  return (values) => {
    const { workMs, thresholdMs, writesFirst } = values
    const scriptMs = scriptMsOf(values)
    const untilMs = START_MS + workMs + 2 * GAP_MS * Math.ceil(workMs / scriptMs) + AFTERMATH_MS
    return {
      topology: configured(singleNode(), { 'busy-reply-threshold': String(thresholdMs) }),
      clients: {
        job: (actor) => reprice(actor, workMs, scriptMs, writesFirst),
        shop: (actor) => serveShop(actor, untilMs),
        admin: (actor) => killIfBusy(actor, untilMs),
      },
      limitMs: 30_000,
    }
  }
}

/** A shop that was dead, frozen or cut off could not have been refused. */
function hasShopReadThroughout(trace: Trace): boolean {
  const [[began], [done], answers] = [trace.facts(JOB_BEGAN), trace.facts(JOB_DONE), trace.facts(GOT_ANSWER)]
  if (!began || !done || trace.facts(GOT_ERROR).some(isOutage)) return false
  const wasStruck = trace
    .all('fault')
    .some(
      ({ detail, atUs, endUs }) =>
        detail.kind !== 'skew' && namesIn(detail).includes('shop') && atUs < done.atUs && endUs > began.atUs,
    )
  return !wasStruck && answers.some(({ id }) => id > done.id)
}

function metrics({ trace }: Run): Metrics {
  const tookUs = roundTrips(trace, 'shop').map(({ request, reply }) => reply.endUs - request.atUs)
  return {
    refusedReads: trace.facts(GOT_ERROR).filter((error) => !isOutage(error)).length,
    slowestReadMs: tookUs.length > 0 ? Math.max(...tookUs) / 1000 : null,
  }
}

function story({ trace }: JudgedRun): (Beat | undefined)[] {
  const [[began], [done], [kill]] = [trace.facts(JOB_BEGAN), trace.facts(JOB_DONE), trace.facts(KILL_TRIED)]
  const [busy] = trace.all('condition').filter(({ detail }) => detail.name === 'busy')
  const scripts = roundTrips(trace, 'job')
  const reads = roundTrips(trace, 'shop').filter(({ request }) => request.command === 'GET')
  const refused = reads.find((trip) => errorCodeOf(trip) === 'BUSY')
  const served = done && reads.find((trip) => trip.reply.id > done.id && !errorCodeOf(trip))
  const killTrip = roundTrips(trace, 'admin').find(({ request }) => request.command === 'SCRIPT')
  const killKey = kill && KILL_BEATS.get(kill.detail.code)
  return [
    began && beat('begins', began),
    busy && beat('busy', busy),
    refused && replyBeat('refused', refused),
    killKey && killTrip ? replyBeat(killKey, killTrip) : undefined,
    done
      ? replyBeat('done', scripts.at(-1)!, { count: scripts.length })
      : { key: 'stalled', atUs: trace.data.endUs, events: [] },
    served && replyBeat('served', served),
  ]
}

export const scenario: Scenario<Name> = {
  id: 'busy-script',
  related: ['slow-command', 'lua-no-rollback', 'restart-loading'],
  params,
  variants: {
    'one-script': { plan: inScriptsOf(({ workMs }) => workMs), ignores: ['batchMs'] },
    batches: { plan: inScriptsOf(({ batchMs }) => batchMs) },
  },
  check: ({ trace }) =>
    given(
      [needs(trace.facts(JOB_DONE)[0], 'unknown.no-job')],
      noErrorReply(trace, needs(hasShopReadThroughout(trace), 'unknown.no-shop')),
    ),
  madeProgress: ({ trace }) => hasShopReadThroughout(trace),
  metrics,
  story,
  annotations: ({ trace }) => refusalMarks(trace, 'shop', 'BUSY'),
  picture: { kind: 'timeline' },
  validation: {
    level: 'statistical',
    tolerances: () => ({
      refusedReads: sentIn(READ_EVERY_MS, 1000 / READ_EVERY_MS),
      slowestReadMs: timedByClients(READ_EVERY_MS),
    }),
  },
  text: { en, zh },
}
