import { greatest, rollups } from 'd3-array'
import type { Fault } from '../../../faults/fault.ts'
import { MESSAGE_KINDS, NO_EVENT, type DetailEvent, type MessageEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { crashAt, oncePer } from '../../parts/look-ups.ts'
import { faultsAt, holdAt, troubleOf } from '../timeline/scene/lanes.ts'

/** From a master to its replica, or from a leader to a follower. */
export interface Link {
  readonly from: string
  readonly to: string
  readonly state: 'up' | 'broken' | 'cut'
  readonly lagMs: number
}

export interface Flight {
  readonly message: MessageEvent
  /** How far it has come, from 0 to 1. */
  readonly share: number
  readonly state: 'moving' | 'held' | 'lost'
}

/** Requests that follow one another too fast to be told apart. */
export interface Stream {
  readonly latest: MessageEvent
  readonly perSecond: number
}

const MOST_FLIGHTS_OF_A_KIND = 60
/** About what a healthy link takes. */
const HOP_US = 200
const CUT_AT_SHARE = 0.5
/** One that never arrives stops short of its goal. */
const SHORT_OF_ARRIVAL = 0.65
const STREAM = { windowUs: 500_000, leastSpanUs: 150_000, leastCount: 4 }

/** A client that is not named reaches both sides, and everybody reaches the database. */
function separates(trace: Trace, fault: Fault, one: string, other: string): boolean {
  if (fault.kind !== 'partition' || fault.nodes.includes(one) === fault.nodes.includes(other)) return false
  const { kind } = trace.data.lanes.find(({ name }) => name === (fault.nodes.includes(one) ? other : one))!
  return kind !== 'client' && kind !== 'database'
}

function lagMsOf(faults: readonly Fault[], from: string, to: string): number {
  const lag = faults.findLast((fault) => fault.kind === 'lag' && fault.from === from && fault.to === to)
  return lag?.kind === 'lag' ? lag.delayMs : 0
}

export function linksAt(trace: Trace, atUs: number): Link[] {
  const faults = faultsAt(trace, atUs)
  const running = trace.data.lanes
    .map(({ name }) => name)
    .filter((name) => troubleOf(faults, name) !== 'down')
  const memberAt = (name: string) => trace.latest('member', name, atUs)?.detail
  return running.flatMap((to) => {
    const node = trace.latest('node', to, atUs)?.detail
    const member = memberAt(to)
    const from =
      member?.role === 'follower'
        ? running.find((name) => memberAt(name)?.role === 'leader' && memberAt(name)?.term === member.term)
        : node?.master
    if (from === undefined || from === to || !trace.data.lanes.some(({ name }) => name === from)) return []
    const isCut = faults.some((fault) => separates(trace, fault, from, to))
    const isUp = running.includes(from) && node?.isLinkUp !== false
    return [{ from, to, lagMs: lagMsOf(faults, from, to), state: isCut ? 'cut' : isUp ? 'up' : 'broken' }]
  })
}

const partitionsOf = oncePer((trace: Trace): DetailEvent<'fault'>[] =>
  trace.all('fault').filter(({ detail }) => detail.kind === 'partition'),
)

/** One that will be lost or held up sets out at its link's pace like any other, and gives nothing away. */
function flightOf(trace: Trace, message: MessageEvent, cursorUs: number): Flight {
  const { lane, peer, atUs, endUs, fate } = message
  const nowUs = Math.min(cursorUs, endUs)
  const paced = (nowUs - atUs) / (HOP_US + 1000 * lagMsOf(faultsAt(trace, atUs), lane, peer))
  const cut = partitionsOf(trace).findLast(
    (fault) => fault.atUs < endUs && fault.endUs > atUs && separates(trace, fault.detail, lane, peer),
  )
  const moving = fate === 'lost' && cursorUs >= endUs ? 'lost' : 'moving'
  if (cut && (fate !== 'done' || nowUs < cut.endUs)) {
    const isHeld = moving !== 'lost' && paced >= CUT_AT_SHARE && cut.atUs <= nowUs
    return { message, share: Math.min(CUT_AT_SHARE, paced), state: isHeld ? 'held' : moving }
  }
  if (fate !== 'done') return { message, share: Math.min(SHORT_OF_ARRIVAL, paced), state: moving }
  const [fromUs, fromShare] = cut ? [cut.endUs, CUT_AT_SHARE] : [atUs, 0]
  return {
    message,
    share: fromShare + ((1 - fromShare) * (nowUs - fromUs)) / Math.max(1, endUs - fromUs),
    state: moving,
  }
}

/**
 * What is on its way, and the requests and writes lost since `lostSinceUs`. A write that died with its master stays for as long as
 * that is down. A failed request gives way to its sender's next. Of those that have stopped at one spot, the last that
 * names a key stands for all.
 */
export function flightsAt(trace: Trace, atUs: number, lostSinceUs: number): Flight[] {
  const { columns, lanes } = trace.data
  const decode = (ids: Uint32Array): MessageEvent[] =>
    Array.from(ids.subarray(-MOST_FLIGHTS_OF_A_KIND), (id) => trace.event(id) as MessageEvent)
  const wasLost = ({ fate, endUs }: MessageEvent): boolean => fate === 'lost' && endUs < atUs
  const messages = MESSAGE_KINDS.flatMap((kind) => [
    ...(kind === 'heartbeat' || kind === 'control'
      ? []
      : decode(trace.idsDuring(kind, lostSinceUs, atUs)).filter(wasLost)),
    ...decode(trace.idsDuring(kind, atUs, atUs)),
  ])
  const buried = lanes.flatMap(({ name }) => {
    const crash = crashAt(trace, name, atUs)
    const diedUs = crash === undefined ? undefined : columns.atUs[crash]!
    return diedUs === undefined
      ? []
      : decode(trace.idsDuring('replication', diedUs, diedUs, name)).filter(wasLost)
  })
  const isSuperseded = (old: MessageEvent): boolean =>
    old.kind !== 'replication' &&
    wasLost(old) &&
    messages.some((next) => next.lane === old.lane && next.atUs >= old.endUs && next !== old && wasLost(next))
  const flights = [...buried, ...messages]
    .filter((message) => !isSuperseded(message))
    .map((message) => flightOf(trace, message, atUs))
  const spotOf = ({ message: { id, kind, lane, peer }, state }: Flight): string =>
    state === 'moving'
      ? String(id)
      : state === 'held'
        ? String([lane, peer].sort())
        : `${kind} ${lane} ${peer}`
  const interestOf = ({ message: { key, kind } }: Flight): number => (kind === 'heartbeat' ? 0 : key ? 2 : 1)
  return rollups(flights, (some) => greatest(some.toReversed(), interestOf)!, spotOf).map(
    ([, flight]) => flight,
  )
}

/** Whether the sender of these repeats has stopped running, has got the lock that they ask for, or now asks elsewhere. */
function hasMovedOn(
  trace: Trace,
  first: MessageEvent,
  latest: MessageEvent,
  requests: Uint32Array,
  atUs: number,
): boolean {
  const { lane, peer } = trace.data.columns
  const trouble = troubleOf(faultsAt(trace, atUs), latest.lane)
  if (trouble === 'down' || trouble === 'paused') return true
  const holds = (us: number): boolean => holdAt(trace, latest.lane, us) !== undefined
  if (first.text === latest.text && holds(atUs) && !holds(latest.atUs)) return true
  const own = requests.filter((id) => lane[id] === lane[latest.id])
  const next = own.find((id) => id > latest.id)
  return (
    next !== undefined &&
    own.find((id) => peer[id] === peer[next]) === next &&
    (trace.event(next) as MessageEvent).command === latest.command
  )
}

export function streamsAt(trace: Trace, atUs: number): Stream[] {
  const { columns } = trace.data
  return (['command', 'query'] as const).flatMap((kind) => {
    const ids = trace.ids(kind)
    const fromUs = Math.max(0, atUs - STREAM.windowUs)
    const requests = ids
      .subarray(trace.countBegunBy(ids, fromUs), trace.countBegunBy(ids, atUs))
      .filter((id) => columns.cause[id] === NO_EVENT)
    return rollups(
      requests,
      (some) => some,
      (id) => columns.lane[id]! * 65_536 + columns.peer[id]!,
    ).flatMap(([, some]) => {
      const latest = trace.event(some.at(-1)!) as MessageEvent
      const first = trace.event(some[0]!) as MessageEvent
      const spanUs = latest.atUs - first.atUs
      const hasStopped = atUs - latest.atUs > Math.max(20_000, (2 * spanUs) / some.length)
      if (some.length < STREAM.leastCount || spanUs < STREAM.leastSpanUs || hasStopped) return []
      if (hasMovedOn(trace, first, latest, requests, atUs)) return []
      return [{ latest, perSecond: ((some.length - 1) * 1e6) / spanUs }]
    })
  })
}
