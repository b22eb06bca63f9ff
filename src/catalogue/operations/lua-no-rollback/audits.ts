import { beat } from '../../../scenario/beat.ts'
import type { Annotation, Beat, JudgedRun, Violation } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'
import { roundTrips, type RoundTrip } from '../../parts/traffic.ts'

export const CLIENT = 'bank'

export function totalChanged(trace: Trace): Violation[] {
  const [first, ...later] = trace.facts('audit')
  const wrong = later.find(({ detail }) => detail.total !== first!.detail.total)
  if (!first || !wrong) return []
  const values = { before: Number(first.detail.total), after: Number(wrong.detail.total) }
  return [{ kind: 'total-changed', atUs: wrong.atUs, events: [first.id, wrong.id], values }]
}

function tripBefore(trace: Trace, id: number): RoundTrip | undefined {
  return roundTrips(trace, CLIENT).findLast(({ reply }) => reply.id < id)
}

export function story({ trace, violations: [changed] }: JudgedRun): (Beat | undefined)[] {
  const audits = trace.facts('audit')
  const transfers = trace.facts('transfer').map((fact) => {
    // A script's error ends with its digest and line.
    const error = String(fact.detail.error).replace(/ script: .*/, '')
    const key = error === '' ? 'paid' : error.startsWith('REFUSED') ? 'refused' : 'failed'
    const trip = error.startsWith('IOERR') ? undefined : tripBefore(trace, fact.id)
    return beat(key, fact, { to: String(fact.detail.to), error }, trip ? [trip.request, trip.reply] : [])
  })
  const told = [...new Set([audits[0], audits.at(-1)])].map((audit, index) => {
    if (!audit) return undefined
    const key = index === 0 ? 'opening' : changed ? 'unbalanced' : 'balanced'
    const values = Object.fromEntries(
      ['ann', 'bob', 'cat', 'total'].map((name) => [name, Number(audit.detail[name])]),
    )
    return beat(key, audit, values)
  })
  const isFinished = audits.length === 2
  return [
    ...told,
    ...transfers,
    isFinished ? undefined : { key: 'stalled', atUs: trace.data.endUs, events: [] },
  ]
}

export function annotations({ violations }: JudgedRun): Annotation[] {
  return violations.map(({ events, values }) => ({
    key: 'mark.total',
    values,
    tone: 'violation',
    event: events.at(-1)!,
  }))
}
