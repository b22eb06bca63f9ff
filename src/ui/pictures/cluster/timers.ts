import { greatest, least } from 'd3-array'
import { MOST_ELECTION_TIMEOUT_US } from '../../../model/lock-service/consensus.ts'
import { LONGEST_ELECTION_MS, MOST_DESYNC_MS } from '../../../redis/sentinel/config.ts'
import { planOf } from '../../../scenario/setup.ts'
import { NO_EVENT, type MessageEvent, type MessageKind } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { clockOf } from '../../../trace/wall-clock.ts'
import { countUpTo, isCrash, oncePer } from '../../parts/look-ups.ts'
import type { RunView } from '../../run-view.ts'
import { faultsAt, holdAt, troubleOf } from '../timeline/scene/lanes.ts'

type Run = Pick<RunView, 'setup' | 'trace'>

/** A countdown as its owner keeps it. A server notices the end at its next tick, so it may stand at 0 for a moment. */
export interface Timer {
  readonly kind: 'lease' | 'session' | 'downAfter' | 'retry' | 'nodeTimeout' | 'bid' | 'election'
  /** The lane whose silence it measures. */
  readonly about?: string
  readonly leftUs: number
  readonly wholeUs: number
}

/** A healthy peer answers a ping sooner than this, and its ring would only flicker. */
const ROUND_TRIP_US = 2000
const SIGN_OF_LIFE = /^(PONG|LOADING|MASTERDOWN)/
/** A cluster's replica waits 500 ms and up to 500 more before it asks for votes, each on a tick of 100 ms. */
const LONGEST_BID_WAIT_US = 1_200_000

const planOfRun = oncePer(planOf)

const memosOf = oncePer<Trace, Map<string, unknown>>(() => new Map())

function once<Value>(trace: Trace, name: string, compute: () => Value): Value {
  const memos = memosOf(trace)
  if (!memos.has(name)) memos.set(name, compute())
  return memos.get(name) as Value
}

function between(trace: Trace, from: string, to: string, ...kinds: MessageKind[]): MessageEvent[] {
  const { columns, lanes } = trace.data
  return kinds.flatMap((kind) =>
    Array.from(
      trace.ids(kind, from).filter((id) => lanes[columns.peer[id]!]!.name === to),
      (id) => trace.event(id) as MessageEvent,
    ),
  )
}

const faultsOn = (trace: Trace, lane: string) => once(trace, `faults ${lane}`, () => trace.all('fault', lane))

/** When each was read, in order. A paused process reads nothing until it resumes. */
function readTimesUs(trace: Trace, messages: readonly MessageEvent[]): number[] {
  return messages
    .filter(({ fate }) => fate === 'done')
    .map(({ peer, endUs: arrivedUs }) => {
      const pause = faultsOn(trace, peer).find(
        ({ detail, atUs, endUs }) => detail.kind === 'pause' && atUs <= arrivedUs && arrivedUs < endUs,
      )
      return pause?.endUs ?? arrivedUs
    })
    .sort((one, other) => one - other)
}

function lastBy(timesUs: readonly number[], atUs: number): number {
  return timesUs[countUpTo(timesUs, atUs) - 1] ?? -1
}

function restartedUs(trace: Trace, lane: string, atUs: number): number {
  const crash = faultsOn(trace, lane).findLast(({ detail, endUs }) => isCrash(detail) && endUs <= atUs)
  return crash?.endUs ?? -1
}

function loggedUs(trace: Trace, lane: string, name: string, atUs: number): number {
  const logs = once(trace, `${name} ${lane}`, () => trace.logs(name).filter((log) => log.lane === lane))
  return logs.findLast((log) => log.atUs <= atUs)?.atUs ?? -1
}

/** When `lane` sent `peer` each ping, and when it read each good answer. A server's ping has only its text. */
function pingsOf(trace: Trace, lane: string, peer: string): { sentUs: number[]; answeredUs: number[] } {
  return once(trace, `pings ${lane} ${peer}`, () => {
    const pings = between(trace, lane, peer, 'heartbeat').filter(
      ({ cause, text }) => cause === NO_EVENT && text.startsWith('PING'),
    )
    const ids = new Set(pings.map(({ id }) => id))
    const answers = between(trace, peer, lane, 'heartbeat').filter(
      ({ cause, value, text }) => ids.has(cause) && SIGN_OF_LIFE.test(value || text),
    )
    return { sentUs: pings.map(({ atUs }) => atUs), answeredUs: readTimesUs(trace, answers) }
  })
}

/** A timeout as it stands. Undefined once a client has tried to set it, unless the trace has the new value whole. */
function settingUs(
  trace: Trace,
  lane: string,
  name: string,
  firstMs: number,
  atUs: number,
): number | undefined {
  const changes = once(trace, `${name} ${lane}`, () => {
    const pattern = new RegExp(` set .*${name}(?: (\\d+)(?: |$))?`, 'i')
    const { cause } = trace.data.columns
    if (!new RegExp(name, 'i').test(trace.data.text)) return []
    return trace.data.lanes
      .flatMap((client) => between(trace, client.name, lane, 'command', 'lookup'))
      .flatMap(({ id, text }) => {
        const match = pattern.exec(text)
        const answer = match && cause.includes(id) && (trace.event(cause.indexOf(id)) as MessageEvent)
        return answer && answer.reply !== 'error' ? { atUs: answer.atUs, ms: Number(match[1]) } : []
      })
  })
  const change = greatest(
    changes.filter((each) => each.atUs <= atUs),
    (each) => each.atUs,
  )
  // Whether a restart keeps the new value depends on a file that the trace does not show.
  if (change && (Number.isNaN(change.ms) || restartedUs(trace, lane, atUs) > change.atUs)) return undefined
  return (change?.ms ?? firstMs) * 1000
}

/** Redis's timers read the wall clock. */
function leftOf(trace: Trace, lane: string, sinceUs: number, wholeUs: number, atUs: number): number {
  const clock = clockOf(trace, lane)
  return Math.max(0, wholeUs - (clock.readingUs(atUs) - clock.readingUs(sinceUs)))
}

/** When a Sentinel last took on a master afresh, and so forgot its timers. */
function watchedSinceUs(trace: Trace, lane: string, atUs: number): number {
  const turnsUs = ['+switch-master', '+reset-master'].map((name) => loggedUs(trace, lane, name, atUs))
  return Math.max(restartedUs(trace, lane, atUs), ...turnsUs)
}

function isInTilt(trace: Trace, lane: string, atUs: number): boolean {
  const endedUs = Math.max(restartedUs(trace, lane, atUs), loggedUs(trace, lane, '-tilt', atUs))
  return loggedUs(trace, lane, '+tilt', atUs) > endedUs
}

/** It counts from the oldest ping that lacks a good answer, or from when the Sentinel first took on this master. */
function downAfter({ setup, trace }: Run, lane: string, atUs: number): Timer | undefined {
  const state = trace.latest('sentinel', lane, atUs)?.detail
  const firstMs = planOfRun(setup).topology.sentinels?.downAfterMs
  if (state?.health !== 'ok' || firstMs === undefined) return undefined
  const { sentUs, answeredUs } = pingsOf(trace, lane, state.master)
  const heardUs = lastBy(answeredUs, atUs)
  const afreshUs = watchedSinceUs(trace, lane, atUs)
  const sinceUs = afreshUs > heardUs ? afreshUs : (sentUs[countUpTo(sentUs, heardUs)] ?? Infinity)
  const wholeUs = settingUs(trace, lane, 'down-after-milliseconds', firstMs, atUs)
  if (wholeUs === undefined || atUs - sinceUs < ROUND_TRIP_US) return undefined
  const leftUs = leftOf(trace, lane, sinceUs, wholeUs, atUs)
  return { kind: 'downAfter', about: state.master, wholeUs, leftUs }
}

/**
 * A Sentinel that has stood for election, or voted for another, waits twice `failover-timeout` and a random part that
 * the trace does not have. This is the longest. It shows once the election is overdue, since most end at once.
 */
function retry({ setup, trace }: Run, lane: string, atUs: number): Timer | undefined {
  const state = trace.latest('sentinel', lane, atUs)?.detail
  const firstMs = planOfRun(setup).topology.sentinels?.failoverTimeoutMs
  if (state?.health !== 'odown' || state.isLeader || firstMs === undefined) return undefined
  const lastUs = (name: string): number => loggedUs(trace, lane, name, atUs)
  const sinceUs = Math.max(lastUs('+try-failover'), lastUs('+vote-for-leader'))
  const timeoutUs = settingUs(trace, lane, 'failover-timeout', firstMs, atUs)
  if (timeoutUs === undefined || sinceUs <= watchedSinceUs(trace, lane, atUs)) return undefined
  const wholeUs = 2 * timeoutUs + MOST_DESYNC_MS * 1000
  const leftUs = leftOf(trace, lane, sinceUs, wholeUs, atUs)
  const isOverdue = wholeUs - leftUs > Math.min(LONGEST_ELECTION_MS * 1000, timeoutUs)
  return isOverdue ? { kind: 'retry', wholeUs, leftUs } : undefined
}

/** Between a master and its replica the trace cannot tell the bus's pings from those of replication. */
function arePartners(trace: Trace, one: string, other: string): boolean {
  const mastersOf = (lane: string) =>
    once(trace, `masters ${lane}`, () => new Set(trace.all('node', lane).map(({ detail }) => detail.master)))
  return mastersOf(one).has(other) || mastersOf(other).has(one)
}

/** Of the peers that owe a pong, the first that will be suspected. Any message on the bus starts its count again. */
function nodeTimeout({ setup, trace }: Run, lane: string, atUs: number): Timer | undefined {
  const state = trace.latest('cluster', lane, atUs)?.detail
  const { cluster, nodes } = planOfRun(setup).topology
  if (!state || !cluster) return undefined
  const firstMs = nodes.find(({ name }) => name === lane)?.config?.['cluster-node-timeout']
  const wholeUs = settingUs(
    trace,
    lane,
    'cluster-node-timeout',
    Number(firstMs ?? cluster.nodeTimeoutMs),
    atUs,
  )
  if (wholeUs === undefined) return undefined
  const known = [lane, ...state.suspected, ...state.failed]
  const timers = nodes.flatMap(({ name: peer }): Timer[] => {
    if (known.includes(peer) || arePartners(trace, lane, peer)) return []
    const { sentUs, answeredUs } = pingsOf(trace, lane, peer)
    const settledUs = Math.max(lastBy(answeredUs, atUs), restartedUs(trace, lane, atUs) - 1)
    const pingedUs = sentUs[countUpTo(sentUs, settledUs)] ?? Infinity
    if (atUs - pingedUs < ROUND_TRIP_US) return []
    const heardUs = once(trace, `heard ${lane} ${peer}`, () =>
      readTimesUs(trace, between(trace, peer, lane, 'heartbeat', 'control')),
    )
    const leftUs = leftOf(trace, lane, Math.max(pingedUs, lastBy(heardUs, atUs)), wholeUs, atUs)
    return [{ kind: 'nodeTimeout', about: peer, wholeUs, leftUs }]
  })
  return least(timers, ({ leftUs }) => leftUs)
}

/** The wait is drawn at random as the master is marked FAIL, and the trace does not have it. This is the longest. */
function bid({ trace }: Run, lane: string, atUs: number): Timer | undefined {
  const master = trace.latest('node', lane, atUs)?.detail.master
  const hasFailed = (us: number) =>
    master && trace.latest('cluster', lane, us)?.detail.failed.includes(master)
  if (!hasFailed(atUs)) return undefined
  const failure = trace
    .logs('cluster-fail')
    .findLast((log) => log.lane === lane && log.detail.about === master && log.atUs <= atUs)
  if (
    !failure ||
    Math.max(loggedUs(trace, lane, 'cluster-election', atUs), restartedUs(trace, lane, atUs)) >= failure.atUs
  )
    return undefined
  // One that is left in peace and still does not ask was never waiting: its data is too old, or it is told not to stand.
  const dueUs = failure.atUs + LONGEST_BID_WAIT_US
  const isLeftInPeace =
    dueUs <= trace.data.endUs &&
    hasFailed(dueUs) &&
    !faultsOn(trace, lane).some((fault) => fault.atUs > failure.atUs && fault.atUs < dueUs)
  if (isLeftInPeace && loggedUs(trace, lane, 'cluster-election', dueUs) < failure.atUs) return undefined
  const leftUs = leftOf(trace, lane, failure.atUs, LONGEST_BID_WAIT_US, atUs)
  return leftUs > 0 ? { kind: 'bid', wholeUs: LONGEST_BID_WAIT_US, leftUs } : undefined
}

/** A member draws a new timeout at every word from a leader, and the trace has none of them. This is the longest. */
function election({ trace }: Run, lane: string, atUs: number): Timer | undefined {
  const stateAt = (name: string, us: number) => trace.latest('member', name, us)?.detail
  if ((stateAt(lane, atUs)?.role ?? 'leader') === 'leader') return undefined
  const resetsUs = once(trace, `election ${lane}`, () => {
    const calls = trace.data.lanes
      .flatMap(({ name }) => between(trace, name, lane, 'heartbeat', 'replication'))
      .filter((call) => call.cause === NO_EVENT)
      .filter((call) => (stateAt(call.lane, call.atUs)?.term ?? -1) >= stateAt(lane, call.endUs)!.term)
    const votes = trace.all('control', lane).filter(({ command }) => command === 'VOTED')
    const turns = trace.all('member', lane).filter(({ detail }, index, all) => {
      const before = all[index - 1]?.detail
      return detail.role === 'candidate' ? detail.term !== before?.term : before?.role === 'leader'
    })
    return [...readTimesUs(trace, calls), ...[...votes, ...turns].map((event) => event.atUs)].sort(
      (one, other) => one - other,
    )
  })
  const sinceUs = Math.max(lastBy(resetsUs, atUs), restartedUs(trace, lane, atUs))
  const wholeUs = MOST_ELECTION_TIMEOUT_US
  return sinceUs < 0
    ? undefined
    : { kind: 'election', wholeUs, leftUs: Math.max(0, sinceUs + wholeUs - atUs) }
}

/** The leader counts from the holder's last request, or from when it began to lead. */
function session({ trace }: Run, lane: string, atUs: number): Timer | undefined {
  const { role, holder } = trace.latest('member', lane, atUs)?.detail ?? {}
  if (role !== 'leader' || holder === undefined) return undefined
  const { asks, heardUs } = once(trace, `session ${lane} ${holder}`, () => ({
    asks: trace.all('command', holder).filter(({ command }) => command === 'ACQUIRE'),
    heardUs: readTimesUs(trace, between(trace, holder, lane, 'command')),
  }))
  const wholeUs =
    1000 *
    Number(
      asks
        .findLast((ask) => ask.atUs <= atUs)
        ?.text.split(' ')
        .at(-1),
    )
  const sinceUs = Math.max(lastBy(heardUs, atUs), loggedUs(trace, lane, '+elected-leader', atUs))
  const leftUs = Math.max(0, sinceUs + wholeUs - atUs)
  return wholeUs > 0 ? { kind: 'session', about: holder, wholeUs, leftUs } : undefined
}

/** What the holder reckons that it has left. One that renews its lease reckons nothing, and its key has the ring. */
function lease(trace: Trace, lane: string, atUs: number): Timer | undefined {
  if (holdAt(trace, lane, atUs) !== 'holding') return undefined
  const holds = once(trace, `holds ${lane}`, () =>
    trace.all('span', lane).filter(({ detail }) => detail.name === 'lock'),
  )
  const hold = holds.findLast((each) => each.atUs <= atUs)!
  const wholeUs = (hold.detail.validMs ?? 0) * 1000
  const leftUs = hold.atUs + wholeUs - atUs
  return leftUs > 0 ? { kind: 'lease', wholeUs, leftUs } : undefined
}

/** The countdown that a lane runs at this moment. It is worked out from what has happened, as its owner does. */
export function timerAt(run: Run, lane: string, atUs: number): Timer | undefined {
  const { trace } = run
  const trouble = troubleOf(faultsAt(trace, atUs), lane)
  const kind = trace.data.lanes.find(({ name }) => name === lane)?.kind
  if (kind === 'client') return trouble === 'down' ? undefined : lease(trace, lane, atUs)
  // A sampled trace lacks most pings.
  if (trouble === 'down' || trouble === 'paused' || atUs >= (trace.data.sampledFromUs ?? Infinity))
    return undefined
  if (kind === 'sentinel')
    return isInTilt(trace, lane, atUs) ? undefined : (downAfter(run, lane, atUs) ?? retry(run, lane, atUs))
  if (kind === 'member') return session(run, lane, atUs) ?? election(run, lane, atUs)
  return bid(run, lane, atUs) ?? nodeTimeout(run, lane, atUs)
}
