import { beat } from '../../../scenario/beat.ts'
import { finalComparison } from '../../../scenario/checkers/cache-matches-database.ts'
import type { Annotation, Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { errorCodeOf, replyBeat, roundTrips, type RoundTrip } from '../traffic.ts'
import { CHECKER, FIRST_PRICE } from './cast.ts'
import { KEY } from './client.ts'

const MOST_STEPS = 6

function cacheBeat(trace: Trace, trip: RoundTrip): Beat | undefined {
  const { id, lane: client, text, atUs } = trip.request
  const [command, key, price] = text.split(' ')
  if (key !== KEY || errorCodeOf(trip)) return undefined
  if (command === 'DEL')
    return replyBeat(trip.reply.text.endsWith('0') ? 'deletes-nothing' : 'deletes', trip, { client })
  if (command !== 'SET') return undefined

  const stored = Number(
    trace.facts('db-write').findLast((write) => write.id < id)?.detail.value ?? FIRST_PRICE,
  )
  const read = trace.facts('db-read').findLast((each) => each.id < id && each.detail.client === client)
  const values = { client, price: Number(price), stored }
  const suffix = values.price === stored ? '' : '-stale'
  if (!read) return replyBeat(`sets${suffix}`, trip, values)
  const filled = replyBeat(`fills${suffix}`, trip, {
    ...values,
    source: read.lane,
    agoMs: (atUs - read.atUs) / 1000,
  })
  return { ...filled, events: [read.id, ...filled.events] }
}

function writeBeat(trace: Trace, fact: DetailEvent<'fact'>): Beat {
  const price = Number(fact.detail.value)
  const shipped = trace.all('replication', fact.lane).filter(({ text }) => text.endsWith(` ${price}`))
  return beat('writes', fact, { client: String(fact.detail.client), price }, shipped)
}

function failedDeletes(trace: Trace, client: string): Beat | undefined {
  const failures = trace.facts('delete-failed').filter(({ lane }) => lane === client)
  const key = failures.length > 1 ? 'deletes-fail' : 'delete-fails'
  return failures[0] && beat(key, failures[0], { client, failures: failures.length })
}

/** Each change to the cache, the database or its replica, in order. */
function steps(trace: Trace): Beat[] {
  const clients = trace.data.lanes.filter(({ kind }) => kind === 'client').map(({ name }) => name)
  return [
    ...clients.flatMap((client) => roundTrips(trace, client)).map((trip) => cacheBeat(trace, trip)),
    ...clients.map((client) => failedDeletes(trace, client)),
    ...trace.facts('db-write').map((fact) => writeBeat(trace, fact)),
    ...trace
      .facts('db-replicated')
      .map((fact) => beat('replicated', fact, { price: Number(fact.detail.value) })),
    ...trace
      .all('fault')
      .filter(({ detail }) => detail.kind === 'crash' || detail.kind === 'restart')
      .map((fault) => beat(fault.detail.kind, fault, { node: fault.lane })),
  ]
    .filter((step) => step !== undefined)
    .sort((one, other) => one.atUs - other.atUs)
}

function ending(trace: Trace): Beat {
  const comparison = finalComparison(trace)
  if (!comparison) return { key: 'never-compared', atUs: trace.data.endUs, events: [] }
  const { fact, cached, stored, outcome } = comparison
  const asked = [...roundTrips(trace, CHECKER).map(({ request }) => request), trace.facts('db-read').at(-1)!]
  return beat(`ends-${outcome}`, fact, { cached, stored }, asked)
}

/** Where there is too much to tell, deletes that found nothing go first, and then the earliest steps. */
export function story({ trace }: JudgedRun): Beat[] {
  const all = steps(trace)
  const told = all.length > MOST_STEPS ? all.filter(({ key }) => key !== 'deletes-nothing') : all
  return [...told.slice(-MOST_STEPS), ending(trace)]
}

export function annotations({ trace, violations }: JudgedRun): Annotation[] {
  const warnings = steps(trace).flatMap(({ key, values, events }): Annotation[] => {
    const mark = key.endsWith('-stale') ? 'mark.old' : key.includes('fail') ? 'mark.failed' : undefined
    return mark ? [{ key: mark, values, tone: 'warning', event: events.at(-1)! }] : []
  })
  return [
    ...warnings,
    ...violations.map(({ events, values }): Annotation => ({
      key: 'mark.stale',
      values,
      tone: 'violation',
      event: events.at(-1)!,
    })),
  ]
}
