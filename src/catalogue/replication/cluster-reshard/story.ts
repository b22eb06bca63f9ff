import { slotOf } from '../../../resp/slot.ts'
import type { Annotation, Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'
import { errorCodeOf, replyBeat, roundTrips, type RoundTrip } from '../../parts/traffic.ts'
import { TAG } from './count-likes.ts'

/** The steps that succeeded. */
export function adminSteps(trace: Trace): {
  start?: RoundTrip
  migrations: RoundTrip[]
  handover?: RoundTrip
} {
  const done = roundTrips(trace, 'B').filter(({ reply }) => reply.text === 'OK')
  const matching = (pattern: RegExp): RoundTrip[] => done.filter(({ request }) => pattern.test(request.text))
  return {
    start: matching(/ MIGRATING /)[0],
    migrations: matching(/^MIGRATE /),
    handover: matching(/ NODE /)[0],
  }
}

export function redirects(trace: Trace, code: 'ASK' | 'MOVED'): RoundTrip[] {
  return roundTrips(trace, 'A').filter((trip) => errorCodeOf(trip) === code)
}

/** The first redirect of its kind, and whether the client's next command went elsewhere. */
function redirected(trace: Trace, code: 'ASK' | 'MOVED'): Beat | undefined {
  const [trip] = redirects(trace, code)
  if (!trip) return undefined
  const next = trace.all('command', 'A').find(({ id, text }) => id > trip.reply.id && text !== 'ASKING')
  const isFollowed = next !== undefined && next.peer !== trip.request.peer
  const values = { key: trip.request.text.split(' ')[1]!, target: next?.peer ?? null }
  return replyBeat(
    `${code.toLowerCase()}-${isFollowed ? 'followed' : 'ignored'}`,
    trip,
    values,
    isFollowed ? [next] : [],
  )
}

export function story({ trace }: JudgedRun): (Beat | undefined)[] {
  const { start, migrations, handover } = adminSteps(trace)
  const slot = String(slotOf(TAG))
  const [first] = migrations
  return [
    start && replyBeat('starts', start, { slot }),
    first && replyBeat('migrates', first, { key: first.request.text.split(' ')[3]! }),
    redirected(trace, 'ASK'),
    handover && replyBeat('hands-over', handover, { slot }),
    redirected(trace, 'MOVED'),
    { key: 'tally', atUs: trace.data.endUs, events: [] },
  ]
}

export function annotations({ trace }: JudgedRun): Annotation[] {
  const { start, handover } = adminSteps(trace)
  const errors = trace.facts('got-error')
  const marks: Annotation[] = []
  if (errors.length > 0) {
    const mark = { key: 'mark.failed', tone: 'violation' } as const
    const [fromUs, toUs] = [errors[0]!.atUs, errors.at(-1)!.atUs]
    marks.push(
      errors.length === 1 ? { ...mark, event: errors[0]!.id } : { ...mark, lanes: ['A'], fromUs, toUs },
    )
  }
  if (start) {
    const toUs = handover?.reply.atUs ?? trace.data.endUs
    marks.push({
      key: 'mark.migrating',
      tone: 'plain',
      lanes: [start.request.peer],
      fromUs: start.reply.atUs,
      toUs,
    })
  }
  return marks
}
