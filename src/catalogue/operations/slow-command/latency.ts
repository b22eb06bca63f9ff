import { beat } from '../../../scenario/beat.ts'
import type { Annotation, Beat, JudgedRun, Metrics, Run, Violation } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'
import { replyBeat, roundTrips, type RoundTrip } from '../../parts/traffic.ts'

interface Read {
  readonly id: number
  readonly atUs: number
  readonly tookMs: number
}

function readsOf(trace: Trace): Read[] {
  return trace.facts('shop-read').map(({ id, atUs, detail }) => ({ id, atUs, tookMs: Number(detail.tookMs) }))
}

function slowestOf(reads: readonly Read[]): Read | undefined {
  return reads.toSorted((one, other) => other.tookMs - one.tookMs)[0]
}

function jobTrips(trace: Trace): RoundTrip[] {
  const [began] = trace.facts('job-began')
  return began ? roundTrips(trace, 'job').filter(({ request }) => request.id > began.id) : []
}

export function overBudget({ trace, params }: Run<'budgetMs'>): Violation[] {
  return readsOf(trace)
    .filter(({ tookMs }) => tookMs > params.budgetMs)
    .map(({ id, atUs, tookMs }) => ({ kind: 'over-budget', atUs, events: [id], values: { tookMs } }))
}

export function metrics({ trace }: Run): Metrics {
  const [began] = trace.facts('job-began')
  const [done] = trace.facts('job-done')
  return {
    slowestReadMs: slowestOf(readsOf(trace))?.tookMs ?? null,
    jobMs: began && done ? (done.atUs - began.atUs) / 1000 : null,
    jobCommands: jobTrips(trace).length,
  }
}

export function story({ trace, violations }: JudgedRun): (Beat | undefined)[] {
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
  const [done] = trace.facts('job-done')
  const last = trips.at(-1)
  const ended = done && last && replyBeat('done', last, { keys: Number(done.detail.keys) })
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

export function annotations({ trace, params, violations }: JudgedRun<'budgetMs'>): Annotation[] {
  const [began] = trace.facts('job-began')
  const stored = roundTrips(trace, 'job').findLast(({ reply }) => reply.id < (began?.id ?? Infinity))
  const filling: Annotation[] = stored
    ? [{ key: 'mark.filling', tone: 'plain', lanes: ['job'], fromUs: 0, toUs: stored.reply.endUs }]
    : []
  const stalls = jobTrips(trace)
    .filter(({ request, reply }) => reply.atUs - request.endUs > params.budgetMs * 1000)
    .map(({ request, reply }): Annotation => ({
      key: 'mark.stall',
      values: { command: request.text.split(' ')[0]!, tookMs: (reply.atUs - request.endUs) / 1000 },
      tone: 'warning',
      lanes: [request.peer],
      fromUs: request.endUs,
      toUs: reply.atUs,
    }))
  const waits = violations.map(({ atUs, values }): Annotation => ({
    key: 'mark.waited',
    values,
    tone: 'violation',
    lanes: ['shop'],
    fromUs: atUs - Math.round(Number(values.tookMs) * 1000),
    toUs: atUs,
  }))
  return [...filling, ...stalls, ...waits]
}
