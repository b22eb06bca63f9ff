import { lockHolds } from '../../../scenario/checkers/lock-holds.ts'
import type { Violation } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'
import { errorCodeOf, roundTrips, type RoundTrip } from '../../parts/traffic.ts'

export function commandOf({ request }: RoundTrip): string {
  return request.text.split(' ')[0]!
}

function valueOf({ request }: RoundTrip): string {
  return request.text.split(' ')[2]!
}

function wroteTheLock(trip: RoundTrip): boolean {
  if (commandOf(trip) === 'GETSET') return errorCodeOf(trip) === undefined
  return commandOf(trip).startsWith('SET') && ['OK', '(integer) 1'].includes(trip.reply.text)
}

/** A client that goes away without the lock has not changed its value. */
export function losersChangeNothing(trace: Trace, clients: readonly string[]): Violation[] {
  const holds = lockHolds(trace)
  const writes = clients
    .flatMap((client) => roundTrips(trace, client).filter(wroteTheLock))
    .sort((one, other) => one.reply.id - other.reply.id)
  return writes.flatMap((write, index): Violation[] => {
    const { request, reply } = write
    const before = writes[index - 1]
    const nextId = trace.ids('command', request.lane).find((id) => id > reply.id)
    const hasLost =
      nextId !== undefined &&
      !holds.some(({ id, lane }) => lane === request.lane && reply.id < id && id < nextId)
    if (!hasLost || !before || valueOf(before) === valueOf(write)) return []
    const values = {
      client: request.lane,
      other: before.request.lane,
      movedMs: Math.abs(Number(valueOf(write)) - Number(valueOf(before))),
    }
    return [{ kind: 'overwritten', atUs: reply.atUs, events: [before.request.id, request.id], values }]
  })
}
