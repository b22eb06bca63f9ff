import type { Fault } from '../../../faults/fault.ts'
import { beat } from '../../../scenario/beat.ts'
import { requestBefore } from '../../../scenario/checkers/request-before.ts'
import {
  acknowledgedWrites,
  lostWrites,
  outages,
  readBackOf,
  type Outage,
} from '../../../scenario/checkers/writes.ts'
import type { Annotation, Beat, Milestone } from '../../../scenario/scenario.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'

// Beats and marks for any scenario with a steady writer. Their words are in text.en.ts and text.zh.ts, beside this.

interface Moment {
  readonly atUs: number
}

export function msBetween(from: Moment | undefined, to: Moment | undefined): number | null {
  return from && to ? (to.atUs - from.atUs) / 1000 : null
}

/** Leaves out those that did not happen. */
export function milestonesOf(moments: Readonly<Record<string, Moment | undefined>>): Milestone[] {
  return Object.entries(moments)
    .flatMap(([name, moment]) => (moment ? [{ name, atUs: moment.atUs }] : []))
    .sort((one, other) => one.atUs - other.atUs)
}

export function firstFault(
  trace: Trace,
  kinds: readonly Fault['kind'][],
  lane?: string,
): DetailEvent<'fault'> | undefined {
  return trace.all('fault', lane).find(({ detail }) => kinds.includes(detail.kind))
}

export function deathOf(trace: Trace, node: string): DetailEvent<'fault'> | undefined {
  return firstFault(trace, ['crash', 'power-cut'], node)
}

export function logAfter(
  trace: Trace,
  name: string,
  after: Moment | undefined,
  about?: string,
): DetailEvent<'log'> | undefined {
  if (!after) return undefined
  return trace.logs(name).find(({ atUs, detail }) => atUs >= after.atUs && (!about || detail.about === about))
}

/** A beat at a client's fact, which points at the command behind it. `{node}` is where that went. */
export function clientBeat(
  trace: Trace,
  key: string,
  fact: DetailEvent<'fact'>,
  values: Beat['values'] = {},
): Beat {
  const request = requestBefore(trace, fact)
  return beat(
    key,
    fact,
    { client: fact.lane, node: request?.peer ?? 'Redis', ...values },
    request ? [request] : [],
  )
}

/** The first outage that was not over by `after`. */
export function outageAfter(trace: Trace, client: string, after: Moment | undefined): Outage | undefined {
  return after && outages(trace, client).find(({ resumed }) => !resumed || resumed.atUs > after.atUs)
}

export function startsWriting(trace: Trace, client: string): Beat | undefined {
  const [first] = acknowledgedWrites(trace, client)
  return first && clientBeat(trace, 'writes', first)
}

export function dies(death: DetailEvent<'fault'> | undefined): Beat | undefined {
  return death && beat(death.detail.kind, death, { node: death.lane, atMs: death.atUs / 1000 })
}

export function restarts(trace: Trace, restart: DetailEvent<'fault'> | undefined): Beat | undefined {
  if (!restart) return undefined
  const loaded = loadedAfter(trace, restart)
  return beat(loaded ? 'restarts-loaded' : 'restarts-empty', restart, { node: restart.lane })
}

export function loadedAfter(
  trace: Trace,
  restart: DetailEvent<'fault'> | undefined,
): DetailEvent<'log'> | undefined {
  if (!restart) return undefined
  const nextId = trace.ids('fault', restart.lane).find((id) => id > restart.id) ?? Infinity
  return trace
    .logs('loaded-from-disk')
    .find(({ lane, id }) => lane === restart.lane && id > restart.id && id < nextId)
}

/** `promotion` is a `+promoted-slave` or a `cluster-promoted`. */
export function promoted(
  promotion: DetailEvent<'log'> | undefined,
  fault: Moment | undefined,
): Beat | undefined {
  if (!promotion || !fault) return undefined
  const values = { node: promotion.detail.about ?? promotion.lane, afterMs: msBetween(fault, promotion) }
  return beat('promoted', promotion, values)
}

export function outageEnds(trace: Trace, outage: Outage | undefined): Beat | undefined {
  if (!outage) return undefined
  const { failures, resumed } = outage
  const last = resumed ?? failures.at(-1)!
  const values = { failed: failures.length, forMs: msBetween(failures[0], last) }
  return resumed
    ? clientBeat(trace, 'resumes', last, values)
    : beat('still-failing', last, { client: last.lane, ...values })
}

export function readsBack(trace: Trace, client: string): Beat {
  const read = readBackOf(trace, client)
  if (!read) return { key: 'never-read', atUs: trace.data.endUs, events: [], values: { client } }
  const values = {
    lost: lostWrites(trace, client).length,
    acknowledged: acknowledgedWrites(trace, client).length,
  }
  return clientBeat(trace, values.lost > 0 ? 'finds-lost' : 'finds-all', read, values)
}

export function outageMarks(trace: Trace, client: string): Annotation[] {
  return outages(trace, client)
    .filter(({ failures }) => failures.length > 1)
    .map(({ failures, resumed }) => {
      const [first, last] = [failures[0]!, resumed ?? failures.at(-1)!]
      const values = { failed: failures.length, forMs: msBetween(first, last) }
      return {
        key: 'mark.outage',
        values,
        tone: 'warning',
        lanes: [client],
        fromUs: first.atUs,
        toUs: last.atUs,
      }
    })
}

/** One mark for each unbroken run of lost orders. */
export function lossMarks(trace: Trace, client: string): Annotation[] {
  const lost = lostWrites(trace, client)
  const orderAt = (index: number): number => Number(lost[index]?.detail.order)
  const starts = lost.flatMap((_, index) => (orderAt(index - 1) === orderAt(index) - 1 ? [] : [index]))
  return starts.map((start, index): Annotation => {
    const end = starts[index + 1] ?? lost.length
    const mark = { key: 'mark.lost', values: { lost: end - start }, tone: 'violation' } as const
    if (end - start === 1) return { ...mark, event: lost[start]!.id }
    return { ...mark, lanes: [client], fromUs: lost[start]!.atUs, toUs: lost[end - 1]!.atUs }
  })
}
