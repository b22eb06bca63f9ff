import type { Fault } from '../../../faults/fault.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import type { Lane, MessageEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { laneColour } from '../../theme/lane-colour.ts'
import { conditionAt, holdAt, isGoingOn, troubleOf } from '../../pictures/timeline/scene/lanes.ts'
import { MAIN_KINDS } from '../../pictures/timeline/scene/scene.ts'
import type { en } from './text.en.ts'

export interface NodeCard {
  readonly lines: readonly string[]
  readonly colour: string
  readonly isFilled?: boolean
  readonly isStopped?: boolean
}

/** From a master to its replica, or from a leader to a follower. */
interface NodeLink {
  readonly from: string
  readonly to: string
  readonly state: 'up' | 'broken' | 'cut'
  readonly lagMs: number
}

interface MessageInFlight {
  readonly message: MessageEvent
  /** How far it has come, from 0 to 1. */
  readonly share: number
}

const MOST_FLIGHTS_OF_A_KIND = 24
const LOST_AT_SHARE = 0.7
const GOOD = 'var(--good)'
const NEUTRAL = 'var(--server)'

/** Whether any node starts as a replica. Without one, offsets say nothing. */
export function hasReplication(trace: Trace): boolean {
  return trace.data.lanes.some(({ name }) => trace.latest('node', name, 0)?.detail.role === 'replica')
}

/** How many masters a cluster starts with. */
export function shardsOf(trace: Trace): number {
  return trace.data.lanes.filter(({ name }) => trace.latest('node', name, 0)?.detail.role === 'master').length
}

function runningCard(trace: Trace, { name, kind }: Lane, atUs: number, text: typeof en): NodeCard {
  if (kind === 'database') return { lines: [text.states.modelled], colour: NEUTRAL }
  if (kind === 'client') {
    const hold = holdAt(trace, name, atUs)
    return {
      lines: hold ? [text.states[hold]] : [],
      colour: laneColour(trace, name),
      isFilled: hold === 'holding',
    }
  }
  if (kind === 'sentinel') {
    const state = trace.latest('sentinel', name, atUs)?.detail
    if (!state) return { lines: [], colour: NEUTRAL }
    const view = fill(text.view, { master: state.master, health: text.states[state.health] })
    const colour = state.health === 'ok' ? NEUTRAL : 'var(--warning)'
    const vote = state.votedFor === undefined ? [] : [fill(text.vote, { name: state.votedFor })]
    return {
      lines: [view, ...(state.isLeader ? [fill(text.leading, { epoch: state.epoch })] : vote)],
      colour,
      isFilled: state.isLeader,
    }
  }
  if (kind === 'member') {
    const state = trace.latest('member', name, atUs)?.detail
    if (!state) return { lines: [], colour: NEUTRAL }
    const lock = state.holder === undefined ? text.free : fill(text.heldBy, { holder: state.holder })
    return { lines: [text.states[state.role], lock], colour: state.role === 'leader' ? GOOD : NEUTRAL }
  }
  const state = trace.latest('node', name, atUs)?.detail
  const condition = conditionAt(trace, name, atUs)
  if (condition)
    return {
      lines: [...(state && hasReplication(trace) ? [text.states[state.role]] : []), text.states[condition]],
      colour: 'var(--warning)',
    }
  if (!state) return { lines: [], colour: NEUTRAL }
  const offset = hasReplication(trace) ? [fill(text.offset, { offset: state.offset })] : []
  return { lines: [text.states[state.role], ...offset], colour: state.role === 'master' ? GOOD : NEUTRAL }
}

/** What is wrong with the machine of a process that still runs. */
function noteOf(fault: Fault, text: typeof en): string | undefined {
  if (fault.kind === 'disk-full') return text.timeline.periods.diskFull[0]
  if (fault.kind !== 'skew' || fault.offsetMs === 0) return undefined
  return fill(text.clock, { sign: fault.offsetMs < 0 ? '−' : '+', offsetMs: Math.abs(fault.offsetMs) })
}

export function cardOf(
  trace: Trace,
  faults: readonly Fault[],
  lane: Lane,
  atUs: number,
  text: typeof en,
): NodeCard {
  const trouble = troubleOf(faults, lane.name)
  if (trouble === 'down') return { lines: [text.states.down], colour: NEUTRAL, isStopped: true }
  const card = runningCard(trace, lane, atUs, text)
  if (!trouble) {
    const notes = faults.flatMap(
      (fault) => ('target' in fault && fault.target === lane.name && noteOf(fault, text)) || [],
    )
    // A card has room for two lines.
    return notes.length > 0 ? { ...card, lines: [...card.lines.slice(0, 1), ...notes].slice(-2) } : card
  }
  const [first, second] = card.lines
  const state = text.states[trouble]
  const lines =
    lane.kind === 'redis' && second
      ? [`${first} · ${state}`, second]
      : lane.kind === 'sentinel' || second
        ? [first ?? '', state]
        : [state]
  return { ...card, lines, isStopped: true }
}

export function linksAt(trace: Trace, faults: readonly Fault[], atUs: number): NodeLink[] {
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
    if (from === undefined || !trace.data.lanes.some(({ name }) => name === from)) return []
    const isCut = faults.some(
      (fault) => fault.kind === 'partition' && fault.nodes.includes(from) !== fault.nodes.includes(to),
    )
    const isUp = running.includes(from) && node?.isLinkUp !== false
    const [lagMs = 0] = faults.flatMap((fault) =>
      fault.kind === 'lag' && fault.from === from && fault.to === to ? [fault.delayMs] : [],
    )
    return [{ from, to, lagMs, state: isCut ? 'cut' : isUp ? 'up' : 'broken' }]
  })
}

export function flightsAt(trace: Trace, atUs: number): MessageInFlight[] {
  return MAIN_KINDS.flatMap((kind) =>
    Array.from(trace.idsDuring(kind, atUs, atUs).subarray(0, MOST_FLIGHTS_OF_A_KIND)),
  )
    .map((id) => trace.event(id) as MessageEvent)
    .filter((message) => isGoingOn(message, atUs))
    .map((message) => {
      const share = (atUs - message.atUs) / Math.max(1, message.endUs - message.atUs)
      return { message, share: message.fate === 'done' ? share : share * LOST_AT_SHARE }
    })
}
