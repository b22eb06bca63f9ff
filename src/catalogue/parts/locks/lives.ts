import { lockHolds, type Hold } from '../../../scenario/checkers/one-holder.ts'
import { loadedAfter } from '../../../scenario/story/shared.ts'
import type { DetailEvent, EventId, Lane } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { clockOf } from '../../../trace/wall-clock.ts'
import { decisionsOf, lockDecisions, type Decision } from './decisions.ts'

// What became of each lock that was granted. Replies, faults and announcements show it, so a real run can be read too.

/** Redis counts whole milliseconds, and a real reply is seen a moment after its command ran. */
const DEADLINE_SLACK_US = 5000

/** Why a key ceased to be its owner's. `gone` is where the trace shows no cause. */
export interface TenureEnd {
  readonly cause:
    | 'released'
    | 'deleted'
    | 'replaced'
    | 'expired'
    | 'jumped'
    | 'session-expired'
    | 'evicted'
    | 'forgotten'
    | 'failover'
    | 'gone'
  /** The event that shows it. For a lease, that is the last reply which set it. */
  readonly id: EventId
  readonly atUs: number
  readonly node: string
  /** The client whose command ended it. */
  readonly by?: string
}

/** A granted key, from one server's OK to its end. */
export interface Tenure {
  readonly grant: Decision
  /** Grants that found the owner in the hash already. */
  readonly reentries: readonly Decision[]
  /** A release that one master carried out, and its successor never heard of. */
  readonly uncopied?: Decision
  /** Absent if the key outlasts the run. */
  readonly ending?: TenureEnd
}

export function hasLanes(trace: Trace, kind: Lane['kind'], least = 1): boolean {
  return trace.data.lanes.filter((lane) => lane.kind === kind).length >= least
}

/** Whether each server has a lock of its own, as under Redlock. */
export function isByMajority(trace: Trace): boolean {
  return hasLanes(trace, 'redis', 2) && !hasLanes(trace, 'sentinel')
}

/** The crash or the pause that a client or a server is in at this moment. */
export function faultOn(
  trace: Trace,
  lane: string,
  kind: 'crash' | 'pause',
  atUs: number,
): DetailEvent<'fault'> | undefined {
  const kinds = kind === 'crash' ? ['crash', 'power-cut'] : [kind]
  return trace
    .all('fault', lane)
    .find(
      (fault) =>
        kinds.includes(fault.detail.kind) &&
        fault.atUs <= atUs &&
        (atUs < fault.endUs || fault.fate === 'open'),
    )
}

export function holdAt(trace: Trace, client: string, atUs: number): Hold | undefined {
  return lockHolds(trace).find(
    (hold) => hold.lane === client && hold.atUs <= atUs && (atUs < hold.endUs || hold.fate === 'open'),
  )
}

/** The grants on which a client began to hold: one, or a majority's. Each attempt of Redlock has its own value. */
export function grantsOf(trace: Trace, hold: Hold): Decision[] {
  const heard = decisionsOf(trace, 'granted', hold.lane).filter(
    ({ reply }) => reply.id < hold.id && reply.fate === 'done',
  )
  if (!isByMajority(trace)) return heard.slice(-1)
  return heard.filter(({ request }) => request.value === heard.at(-1)!.request.value)
}

function endedBy(cause: TenureEnd['cause'], { reply, node, client }: Decision): TenureEnd {
  return { cause, id: reply.id, atUs: reply.atUs, node, by: client }
}

/** The lock service records who holds the lock, which only a release or the end of the session changes. */
function sessionEnding(trace: Trace, { client, reply }: Decision): TenureEnd | undefined {
  const freed = trace.all('member').find(({ id, lane, detail }, index, states) => {
    if (id < reply.id || detail.role !== 'leader' || detail.holder === client) return false
    return states.findLast((state, at) => at < index && state.lane === lane)?.detail.holder === client
  })
  if (!freed) return undefined
  const expiry = trace.logs('+session-expired').find(({ id }) => id === freed.id - 1)
  const { id, atUs, lane: node } = expiry ?? freed
  return { cause: expiry ? 'session-expired' : 'released', id, atUs, node }
}

/** On the server of the next grant. Real replies may be seen out of order, so only one before its request counts. */
function lastRefusal(trace: Trace, since: Decision, next: Decision): Decision | undefined {
  return decisionsOf(trace, 'refused').findLast(
    ({ node, reply }) => node === next.node && since.reply.id < reply.id && reply.id < next.request.id,
  )
}

/**
 * A new master that refused others had a key, though not the last one granted: the copy of an earlier grant, whose
 * release it never got. That grant is the one whose lease ends between the last refusal and the next grant.
 */
function olderLeaseEnding(
  trace: Trace,
  refusal: Decision,
  next: Decision,
  leaseUs: number,
): TenureEnd | undefined {
  const older = decisionsOf(trace, 'granted', next.lastGrant?.peer).findLast(
    ({ reply }) => reply.atUs + leaseUs <= next.reply.atUs + DEADLINE_SLACK_US,
  )
  if (!older || older.reply.atUs + leaseUs < refusal.request.atUs - DEADLINE_SLACK_US) return undefined
  const atUs = Math.min(older.reply.atUs + leaseUs, next.reply.atUs)
  return { cause: 'expired', id: older.reply.id, atUs, node: next.node }
}

/** What took the key away between the reply that last set it and the next grant, or the end of the run. */
function endingBetween(trace: Trace, set: Decision, leaseUs: number, next?: Decision): TenureEnd | undefined {
  const untilId = next?.reply.id ?? Infinity
  const untilUs = next?.reply.atUs ?? trace.data.endUs
  const isBetween = ({ id }: { id: EventId }): boolean => set.reply.id < id && id < untilId
  const promotion = trace
    .logs('+promoted-slave')
    .findLast((log) => isBetween(log) && (!next || log.detail.about === next.node))
  const node = next?.node ?? promotion?.detail.about ?? set.node
  const clock = clockOf(trace, node)
  const deadlineUs = ['SETNX', 'GETSET'].includes(set.request.command)
    ? Infinity
    : clock.reachesUs(clockOf(trace, set.node).readingUs(set.reply.atUs) + leaseUs, set.reply.atUs)
  // What a replica forgets, its master gives it again.
  const restarts = trace
    .all('fault', node)
    .filter((fault) => fault.detail.kind === 'restart' && fault.id > (promotion?.id ?? 0))
    .filter((restart) => (promotion ?? node === set.node) && !loadedAfter(trace, restart))
  const evictions = trace.all('eviction', node).filter(({ detail }) => detail.key === 'lock')
  const [loss] = [...restarts, ...evictions]
    .filter((event) => isBetween(event) && event.atUs < deadlineUs)
    .sort((one, other) => one.id - other.id)
  if (loss)
    return { cause: loss.kind === 'fault' ? 'forgotten' : 'evicted', id: loss.id, atUs: loss.atUs, node }
  const jump = clock.steps.findLast((step) => isBetween(step) && step.atUs === deadlineUs)
  if (jump) return { cause: 'jumped', id: jump.id, atUs: jump.atUs, node }
  if (deadlineUs <= untilUs + (next ? DEADLINE_SLACK_US : 0))
    return { cause: 'expired', id: set.reply.id, atUs: Math.min(deadlineUs, untilUs), node }
  if (!next || !promotion) return undefined
  const refusal = lastRefusal(trace, set, next)
  if (refusal) return olderLeaseEnding(trace, refusal, next, leaseUs)
  return { cause: 'failover', id: promotion.id, atUs: promotion.atUs, node }
}

/** The server that next granted the lock was another one, and went on refusing after the release. */
function isUncopied(trace: Trace, release: Decision, later: readonly Decision[]): boolean {
  const next = later.find(({ kind, reply }) => kind === 'granted' && reply.id > release.reply.id)
  return next !== undefined && next.node !== release.node && lastRefusal(trace, release, next) !== undefined
}

export function tenureOf(trace: Trace, grant: Decision, leaseMs: number): Tenure {
  const reentries: Decision[] = []
  if (grant.request.command === 'ACQUIRE') return { grant, reentries, ending: sessionEnding(trace, grant) }
  const isOwnStore = isByMajority(trace) ? ({ node }: Decision) => node === grant.node : () => true
  const later = lockDecisions(trace).filter((each) => each.reply.id > grant.reply.id && isOwnStore(each))
  let set = grant
  let uncopied: Decision | undefined
  const ended = (ending?: TenureEnd): Tenure => ({ grant, reentries, uncopied, ending })
  for (const next of later) {
    const isOwn = next.client === grant.client
    const { command } = next.request
    if (next.kind === 'deleted' && isOwn) {
      if (!isUncopied(trace, next, later)) return ended(endedBy('released', next))
      uncopied = next
    } else if (next.kind === 'deleted' && command === 'DEL') return ended(endedBy('deleted', next))
    else if (isOwn && (next.kind === 'renewed' || next.kind === 'counted-down')) set = next
    else if (next.kind === 'granted') {
      if (command === 'GETSET' && next.reply.reply === 'bulk') return ended(endedBy('replaced', next))
      const ending = endingBetween(trace, set, leaseMs * 1000, next)
      if (ending || !isOwn || command !== 'EVAL') return ended(ending ?? endedBy('gone', next))
      reentries.push((set = next))
    }
  }
  return ended(endingBetween(trace, set, leaseMs * 1000))
}
