import { beat } from '../../../scenario/beat.ts'
import { lockHolds, overlappingHolds, type Hold } from '../../../scenario/checkers/lock-holds.ts'
import type { Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { EventId } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { lastWrite, refusedWrite } from '../../parts/locks/withdrawal-story.ts'
import { firstCrash, lockCopies, LockTraffic, serverCrashes } from './lock-traffic.ts'

function firstHolder(trace: Trace, traffic: LockTraffic, hold: Hold): Beat {
  const { asked, granted } = traffic.grantOf(hold)
  const confirmation = traffic.confirmationOf(hold)
  const node = granted[0]?.peer ?? ''
  const values = { client: hold.lane, node, granted: granted.length, asked }
  if (confirmation) return beat('takes-confirmed', hold, values, [...granted, confirmation])
  if (trace.latest('member', node, hold.atUs)) return beat('takes-committed', hold, values, granted)
  return beat(asked > 1 ? 'takes-majority' : 'takes', hold, values, granted.slice(0, 1))
}

/** Why the servers that granted the second hold no longer had the first. */
function whyFree(
  trace: Trace,
  traffic: LockTraffic,
  first: Hold,
  second: Hold,
): { key: string; node: string } {
  const nodes = traffic.grantOf(second).granted.map(({ peer }) => peer)
  const [node = ''] = nodes
  const sinceId = traffic.grantOf(first).granted[0]?.id ?? first.id
  const isBetween = ({ id, lane }: { id: EventId; lane: string }): boolean =>
    id > sinceId && id < second.id && nodes.includes(lane)
  const changes = trace
    .all('key')
    .filter((event) => isBetween(event) && 'key' in event.detail && event.detail.key === 'lock')
  const { validMs = 0 } = first.detail
  const hasExpired = changes.some(({ detail }) => 'removed' in detail && detail.removed === 'expired')
  if (hasExpired || second.atUs >= first.atUs + validMs * 1000) return { key: 'takes-lapsed', node }
  const restart = trace.all('fault').findLast((event) => isBetween(event) && event.detail.kind === 'restart')
  if (restart) return { key: 'takes-forgotten', node: restart.lane }
  const hasLostKey = changes.filter(({ lane, detail }) => lane === node && 'value' in detail).length > 1
  return { key: hasLostKey ? 'takes-gone' : 'takes-too', node }
}

function secondHolder(trace: Trace, traffic: LockTraffic, first: Hold, second: Hold): Beat {
  const related = traffic.grantOf(second).granted.slice(0, 1)
  const values = { client: second.lane, other: first.lane }
  if (overlappingHolds(trace)[0]?.later.id !== second.id)
    return beat(first.fate === 'lost' ? 'takes-over' : 'takes-in-turn', second, values, related)
  const { key, node } = whyFree(trace, traffic, first, second)
  return beat(key, second, { ...values, node }, related)
}

/** One beat for each moment at which servers die. */
function crashes(trace: Trace): Beat[] {
  const copies = lockCopies(trace)
  const all = serverCrashes(trace)
  const atMsOf = ({ atUs }: { atUs: number }): number => Math.round(atUs / 1000)
  return [...new Set(all.map(atMsOf))].map((atMs, index) => {
    const crashed = all.filter((each) => atMsOf(each) === atMs)
    const event = crashed[0]!
    const values = { nodes: crashed.map(({ lane }) => lane).join(', '), count: crashed.length, atMs }
    if (index > 0 || copies.length === 0) return beat('crash', event, values)
    if (copies.every(({ fate }) => fate !== 'done')) return beat('crash-before-copy', event, values)
    const isHeld = lockHolds(trace).some(({ atUs, endUs }) => atUs <= event.atUs && event.atUs < endUs)
    return beat(isHeld ? 'crash-after-copy' : 'crash', event, values)
  })
}

function newLeader(trace: Trace): Beat | undefined {
  const crashedUs = firstCrash(trace)?.atUs ?? Infinity
  const isSentinel = trace.ids('sentinel').length > 0
  const event = trace
    .logs(isSentinel ? '+promoted-slave' : '+elected-leader')
    .find(({ atUs }) => atUs > crashedUs)
  if (!event) return undefined
  const values = { node: event.detail.about ?? event.lane, afterMs: (event.atUs - crashedUs) / 1000 }
  return beat(isSentinel ? 'promoted' : 'elected', event, values)
}

function secondToken(trace: Trace, traffic: LockTraffic): Beat | undefined {
  const [first, second] = trace.facts('db-read')
  if (first?.detail.token === undefined || !second) return undefined
  const values = { client: String(second.detail.client), other: String(first.detail.client) }
  const token = Number(second.detail.token)
  if (token === first.detail.token)
    return beat('same-token', second, { ...values, token }, traffic.increments)
  return token > Number(first.detail.token) ? beat('higher-token', second, { ...values, token }) : undefined
}

export function story(run: JudgedRun): (Beat | undefined)[] {
  const { trace } = run
  const traffic = new LockTraffic(trace)
  const [first, second] = lockHolds(trace)
  const { unconfirmed, uncommitted, refusal } = traffic
  const isRefusalTold = refusal && (!second || refusal.id < second.id) && run.violations.length === 0
  return [
    unconfirmed &&
      beat(
        'unconfirmed',
        unconfirmed,
        { client: unconfirmed.lane, node: unconfirmed.peer },
        traffic.asks.slice(0, 1),
      ),
    uncommitted && beat('uncommitted', uncommitted, { client: uncommitted.lane, node: uncommitted.peer }),
    first && firstHolder(trace, traffic, first),
    ...crashes(trace),
    newLeader(trace),
    isRefusalTold ? beat('kept-out', refusal, { client: refusal.peer, node: refusal.lane }) : undefined,
    first && second && secondHolder(trace, traffic, first, second),
    secondToken(trace, traffic),
    refusedWrite(trace),
    lastWrite(run),
  ]
}
