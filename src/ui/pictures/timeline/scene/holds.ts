import { NO_EVENT, type DetailEvent, type EventId, type MessageEvent } from '../../../../trace/events.ts'
import type { Trace } from '../../../../trace/trace.ts'
import { clockOf } from '../../../../trace/wall-clock.ts'
import { oncePer } from '../../../parts/look-ups.ts'

type Hold = DetailEvent<'span'>

const MOST_KEY_CHANGES = 5000

function expiryUs(trace: Trace, { lane, atUs, detail }: DetailEvent<'key'>): number {
  return 'value' in detail ? clockOf(trace, lane).reachesUs(detail.expiresAtUs ?? Infinity, atUs) : atUs
}

/** If a clock stepped on a node that was asked for the lock: when no majority of those nodes has the holder's key. */
function steppedEndUs(trace: Trace, hold: Hold): number | undefined {
  const asks = trace.all('command', hold.lane).filter(({ id, key }) => id < hold.id && key !== '')
  const last = asks.filter(({ atUs }) => atUs === asks.at(-1)!.atUs)
  if (last.every(({ peer }) => clockOf(trace, peer).steps.length === 0)) return undefined
  const endsUs = last.map(({ peer, key, id: askId }) => {
    const taken = trace
      .all('key', peer)
      .find(({ id, detail }) => askId < id && id < hold.id && 'value' in detail && detail.key === key)
    return taken ? expiryUs(trace, taken) : 0
  })
  return endsUs.sort((one, other) => other - one)[endsUs.length >> 1] || undefined
}

/** The deadline that the lock's key had when it ran out, after every renewal that came in time. */
function keyDeadlineUs(trace: Trace, hold: Hold): number | undefined {
  const sent = trace.latest('command', hold.lane, hold.atUs - 1) as MessageEvent | undefined
  if (!sent || sent.cause !== NO_EVENT) return undefined
  const ids = trace.idsDuring('key', 0, hold.endUs)
  if (ids.length > MOST_KEY_CHANGES) return undefined
  const changes = Array.from(ids, (id) => trace.event(id) as DetailEvent<'key'>).filter(
    ({ detail }) => 'key' in detail && detail.key === sent.key,
  )
  const taken = changes.findLast(({ lane, atUs }) => lane === sent.peer && atUs <= hold.atUs)
  if (!taken || !('value' in taken.detail)) return undefined
  let deadlineUs = expiryUs(trace, taken)
  for (const change of changes) {
    const { id, atUs, detail } = change
    if (id <= taken.id) continue
    if (atUs > deadlineUs) break
    if ('value' in detail && detail.expiresAtUs !== undefined)
      deadlineUs = Math.max(deadlineUs, expiryUs(trace, change))
  }
  return deadlineUs
}

/** When the lock service's leader ended the holder's session. */
function sessionEndUs(trace: Trace, hold: Hold): number {
  const knowing = new Set<string>()
  for (const { lane, atUs, detail } of trace.all('member')) {
    if (detail.holder === hold.lane) knowing.add(lane)
    else if (knowing.delete(lane) && detail.role === 'leader' && atUs >= hold.atUs) return atUs
  }
  return Infinity
}

const observedEndsOf = oncePer<Trace, Map<EventId, number | undefined>>(() => new Map())

/**
 * When a hold's lease runs out, which may be never. A client that renews its lease, or has a session, does not know
 * that, so the servers' states tell. Undefined if the trace has none, as in a real run.
 */
export function leaseEndUs(trace: Trace, hold: Hold): number | undefined {
  const ends = observedEndsOf(trace)
  if (!ends.has(hold.id)) ends.set(hold.id, findLeaseEndUs(trace, hold))
  return ends.get(hold.id)
}

function findLeaseEndUs(trace: Trace, hold: Hold): number | undefined {
  const { validMs } = hold.detail
  if (validMs === undefined)
    return trace.ids('member').length > 0 ? sessionEndUs(trace, hold) : keyDeadlineUs(trace, hold)
  const hasSteps = trace.data.lanes.some(
    ({ name, kind }) => kind === 'redis' && clockOf(trace, name).steps.length > 0,
  )
  return (hasSteps ? steppedEndUs(trace, hold) : undefined) ?? hold.atUs + Math.max(0, validMs) * 1000
}
