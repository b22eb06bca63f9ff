import { beat } from '../../../scenario/beat.ts'
import { lockHolds } from '../../../scenario/checkers/lock-holds.ts'
import type { Annotation, Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'
import { keptOutBeat, overlapMarks, takesBeat } from '../../parts/locks/hold-story.ts'
import { replyBeat, roundTrips } from '../../parts/traffic.ts'
import { commandOf } from './overwrites.ts'

export const RIVALS = ['B', 'C']

function leftBehind(trace: Trace): Beat | undefined {
  const crash = trace.all('fault', 'A').find(({ detail }) => detail.kind === 'crash')
  const grant = roundTrips(trace, 'A').find(({ reply }) => ['OK', '(integer) 1'].includes(reply.text))
  return crash && grant && beat('left-behind', crash, {}, [grant.request])
}

/** The `GET` after which a client first tries to take over. */
function findsItPassed(trace: Trace, client: string): Beat | undefined {
  const trips = roundTrips(trace, client)
  const get = trips[trips.findIndex((trip) => commandOf(trip) === 'GETSET') - 1]
  return get && replyBeat('finds-passed', get, { client })
}

export function story({ trace, violations }: JudgedRun): (Beat | undefined)[] {
  const [first, second] = lockHolds(trace)
  const [overwrite] = violations
  const loser = RIVALS.find((client) => client !== first?.lane)!
  return [
    leftBehind(trace),
    ...RIVALS.map((client) => findsItPassed(trace, client)),
    takesBeat(trace, first),
    overwrite ? { ...overwrite, key: 'overwrites' } : keptOutBeat(trace, loser, /^\((nil\)|integer\) 0)$/),
    takesBeat(trace, second),
    { key: 'tally', atUs: trace.data.endUs, events: [] },
  ]
}

export function annotations({ trace, violations }: JudgedRun): Annotation[] {
  return [
    ...violations.map(({ events, values }): Annotation => ({
      key: 'mark.overwritten',
      values,
      tone: 'violation',
      event: events.at(-1)!,
    })),
    ...overlapMarks(trace, 'warning'),
  ]
}
