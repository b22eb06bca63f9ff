import { beat } from '../../../scenario/beat.ts'
import { lockHolds, overlappingHolds, type Hold } from '../../../scenario/checkers/lock-holds.ts'
import type { Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'
import { lastWrite, refusedWrite } from '../../parts/locks/withdrawal-story.ts'
import { firstCrash, lockCopies, LockTraffic } from './lock-traffic.ts'

function firstHolder(trace: Trace, traffic: LockTraffic, hold: Hold): Beat {
  const { asked, granted } = traffic.grantOf(hold)
  const confirmation = traffic.confirmationOf(hold)
  const node = granted[0]?.peer ?? ''
  const values = { client: hold.lane, node, granted: granted.length, asked }
  if (confirmation) return beat('takes-confirmed', hold, values, [...granted, confirmation])
  if (trace.latest('member', node, hold.atUs)) return beat('takes-committed', hold, values, granted)
  return beat(asked > 1 ? 'takes-majority' : 'takes', hold, values, granted.slice(0, 1))
}

function secondHolder(trace: Trace, traffic: LockTraffic, first: Hold, second: Hold): Beat {
  const [request] = traffic.grantOf(second).granted
  const values = { client: second.lane, other: first.lane, node: request?.peer ?? '' }
  const related = request ? [request] : []
  if (overlappingHolds(trace)[0]?.later.id !== second.id)
    return beat('takes-in-turn', second, values, related)
  // A node that once had the first holder's key let it lapse. One that never had it lost it in the failover.
  const hadTheKey = trace
    .all('key', values.node)
    .some(({ id, detail }) => id < request!.id && 'value' in detail && detail.key === 'lock')
  const wasLost = first.detail.validMs !== undefined && !hadTheKey && lockCopies(trace).length > 0
  return beat(wasLost ? 'takes-too' : 'takes-lapsed', second, values, related)
}

function crash(trace: Trace): Beat | undefined {
  const event = firstCrash(trace)
  if (!event) return undefined
  const crashed = trace.all('fault').filter(({ detail }) => detail.kind === 'crash')
  const copies = lockCopies(trace)
  const values = { nodes: crashed.map(({ lane }) => lane).join(', '), count: crashed.length }
  if (copies.length > 0 && copies.every(({ fate }) => fate !== 'done'))
    return beat('crash-before-copy', event, values)
  const isHeld = lockHolds(trace).some(({ atUs, endUs }) => atUs <= event.atUs && event.atUs < endUs)
  return beat(isHeld && copies.length > 0 ? 'crash-after-copy' : 'crash', event, values)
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
    crash(trace),
    newLeader(trace),
    isRefusalTold ? beat('kept-out', refusal, { client: refusal.peer, node: refusal.lane }) : undefined,
    first && second && secondHolder(trace, traffic, first, second),
    secondToken(trace, traffic),
    refusedWrite(trace),
    lastWrite(run),
  ]
}
