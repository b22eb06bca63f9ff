import { max } from 'd3-array'
import type { PartOf } from '../../../course/picture-parts.ts'
import { keyTopic, partTopic, type Topic } from '../../../course/topics.ts'
import type { Fault } from '../../../faults/fault.ts'
import { fill, formatMs } from '../../../scenario/text/phrase.ts'
import type { Lane } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { clockOf } from '../../../trace/wall-clock.ts'
import { nodesAt, tableAt, type RowHolding, type NodeHolding } from '../../panels/keys/holdings.ts'
import type { KeyWrite } from '../../panels/keys/key-history.ts'
import { oncePer } from '../../parts/look-ups.ts'
import type { RunView } from '../../run-view.ts'
import { briefValue, legible } from '../../text/decode.ts'
import { laneColour } from '../../theme/lane-colour.ts'
import { conditionAt, faultsAt, holdAt, troubleOf } from '../timeline/scene/lanes.ts'
import type { en } from './text.en.ts'
import { timerAt, type Timer } from './timers.ts'

export type Shows = (part: PartOf<'cluster'>) => boolean

export interface Row {
  /** Longest first. */
  readonly wordings: readonly string[]
  readonly colour?: string
  readonly face?: 'code' | 'gone' | 'strong'
  /** How full its ring is, and the time that this stands for. */
  readonly ring?: { readonly share: number; readonly left: string }
  readonly topics?: readonly Topic[]
}

export interface Card {
  readonly role?: string
  readonly rows: readonly Row[]
  readonly colour: string
  /** What is wrong with it. */
  readonly tag?: string
  readonly isFilled?: boolean
  readonly isStopped?: boolean
}

const GOOD = 'var(--good)'
const NEUTRAL = 'var(--server)'
const WARNING = 'var(--warning)'
const MOST_KEY_ROWS = 3
const MOST_TABLE_ROWS = 2
/** With more servers than this, some links pass behind other cards, so each replica names its master. */
const MOST_LINKED = 4
const MOST_KEYS_TO_NAME = 24
const MOST_KEY_CHANGES = 20_000
const DAY_US = 86_400_000_000

/** What decides how tall the cards are. It is the same at every moment. */
const outlineOf = oncePer((trace: Trace) => {
  const servers = trace.data.lanes.filter(({ kind }) => kind === 'redis')
  const isCountable = trace.ids('key').length <= MOST_KEY_CHANGES
  const keys = (isCountable ? servers : []).map(
    ({ name }) =>
      new Set(trace.all('key', name).flatMap(({ detail }) => ('value' in detail ? detail.key : []))),
  )
  const most = isCountable ? (max(keys, ({ size }) => size) ?? 0) : Infinity
  const all = new Set(keys.flatMap((some) => [...some]))
  return {
    hasReplicas: servers.some(({ name }) => trace.latest('node', name, 0)?.detail.role === 'replica'),
    hasLocks: trace.ids('span').some((id) => trace.textOf(id).includes('"name":"lock"')),
    isCluster: trace.ids('cluster').length > 0,
    isCrowded: servers.length > MOST_LINKED,
    namesKeys: most <= MOST_KEYS_TO_NAME,
    keyRows: most <= MOST_KEYS_TO_NAME ? Math.min(most, servers.length > 6 ? 2 : MOST_KEY_ROWS) : 1,
    onlyKey: all.size === 1 ? [...all][0] : undefined,
  }
})

/** None if they are too many to show. */
function shownRowsAt(run: RunView, lane: string, atUs: number): RowHolding[] {
  return tableAt(run, lane, run.trace.data.endUs).length <= MOST_TABLE_ROWS ? tableAt(run, lane, atUs) : []
}

export function rowCountOf(run: RunView, { name, kind }: Lane, shows: Shows): number {
  const { trace } = run
  const { hasReplicas, hasLocks, isCluster, isCrowded, keyRows } = outlineOf(trace)
  const count = (...rows: (boolean | number)[]): number => rows.reduce<number>((sum, each) => sum + +each, 0)
  if (kind === 'database') return shows('keys') ? shownRowsAt(run, name, trace.data.endUs).length : 0
  if (kind === 'client') return count(hasLocks)
  if (kind === 'sentinel') return trace.ids('sentinel').length > 0 ? 2 : 0
  if (kind === 'member') return count(shows('keys'), shows('timers'))
  return count(
    isCluster ? shows('slots') : hasReplicas && isCrowded,
    isCluster && shows('timers'),
    hasReplicas && !isCluster && shows('offsets'),
    shows('keys') && keyRows,
  )
}

function ringOf({ leftUs, wholeUs }: Pick<Timer, 'leftUs' | 'wholeUs'>, text: typeof en): Row['ring'] {
  const left =
    leftUs < 2 * DAY_US
      ? formatMs(Math.ceil(leftUs / 1000))
      : fill(text.days, { count: Math.round(leftUs / DAY_US) })
  // A step back of the clock can leave more than there was.
  return { share: leftUs / Math.max(1, leftUs, wholeUs), left }
}

function timerRow(timer: Timer, text: typeof en): Row {
  const ring = ringOf(timer, text)!
  const isBound = ['election', 'bid', 'retry'].includes(timer.kind)
  // The server acts at its next tick, and until then answers as before. "0 ms" would say that it had acted.
  const left = timer.leftUs === 0 ? text.soon : isBound ? `≤ ${ring.left}` : ring.left
  return {
    wordings: (timer.kind === 'lease' ? text.holds.holding : text.timers[timer.kind]).map((words) =>
      fill(words, { name: timer.about ?? '' }),
    ),
    colour: timer.kind === 'election' || timer.kind === 'session' ? NEUTRAL : WARNING,
    ring: { ...ring, left },
    topics: [partTopic('timers')],
  }
}

interface Moment {
  readonly run: RunView
  readonly atUs: number
  readonly shows: Shows
  readonly text: typeof en
}

function keyRow({ run: { trace }, atUs, shows, text }: Moment, write: KeyWrite, isDown: boolean): Row {
  const { key, value, expiresAtUs } = write.detail
  const shown = briefValue(value)
  const owner = value.type === 'string' ? laneColour(trace, value.head.split(':')[0]!) : NEUTRAL
  const name = legible(key)
  const row: Row = {
    wordings: [`${name} = ${shown}`, `${name}=${shown}`],
    colour: owner === NEUTRAL ? 'var(--ink)' : owner,
    face: isDown ? 'gone' : 'code',
    topics: [keyTopic(key), partTopic('keys')],
  }
  if (isDown || expiresAtUs === undefined) return row
  const clock = clockOf(trace, write.lane)
  const leftUs = expiresAtUs - clock.readingUs(atUs)
  if (leftUs < 0) return { ...row, wordings: [fill(text.expired, { key: name }), name], face: 'gone' }
  const wholeUs = expiresAtUs - clock.readingUs(write.deadlineSetUs)
  return shows('timers') ? { ...row, ring: ringOf({ leftUs, wholeUs }, text) } : row
}

function keyRows(moment: Moment, { count, newest, isDown }: NodeHolding): Row[] {
  const { run, atUs, text } = moment
  const { keyRows: most, namesKeys, onlyKey } = outlineOf(run.trace)
  const note = (words: string, ...topics: Topic[]): Row => ({
    wordings: [words],
    topics: [partTopic('keys'), ...topics],
  })
  if (most === 0 || atUs >= (run.trace.data.sampledFromUs ?? Infinity)) return []
  if (count === 0 && onlyKey !== undefined)
    return [note(fill(text.noKey, { key: legible(onlyKey) }), keyTopic(onlyKey))]
  if (count === 0) return [note(text.noKeys)]
  if (!namesKeys) return [{ ...note(fill(text.keys, { count })), face: isDown ? 'gone' : undefined }]
  const named = newest.slice(0, count > most ? most - 1 : most).sort((one, other) => one.place - other.place)
  return [
    ...named.map((write) => keyRow(moment, write, isDown)),
    ...(count > named.length ? [note(fill(text.moreKeys, { count: count - named.length }))] : []),
  ]
}

function redisCard(moment: Moment, name: string, holding: NodeHolding, timer?: Timer): Card {
  const { run, atUs, shows, text } = moment
  const { hasReplicas, isCluster, isCrowded } = outlineOf(run.trace)
  const state = run.trace.latest('node', name, atUs)?.detail
  const view = run.trace.latest('cluster', name, atUs)?.detail
  const keys = shows('keys') ? keyRows(moment, holding) : []
  if (!state || holding.isDown) return { rows: keys, colour: NEUTRAL }
  const rows: Row[] = []
  if (state.master !== undefined && (isCluster ? shows('slots') : hasReplicas && isCrowded)) {
    rows.push({ wordings: [fill(text.follows, { name: state.master })] })
  } else if (view && shows('slots')) {
    const slots = view.owners
      .filter(({ node }) => node === name)
      .map((own) => [...new Set(own.slots)].join('–'))
    const wordings =
      slots.length > 0 ? [fill(text.slots, { slots: slots.join(', ') }), slots.join(', ')] : [text.noSlots]
    rows.push({ wordings, topics: [partTopic('slots')] })
  }
  rows.push(...keys)
  if (hasReplicas && !isCluster && shows('offsets'))
    rows.push({ wordings: [fill(text.offset, { offset: state.offset })], topics: [partTopic('offsets')] })
  if (view && shows('timers')) {
    const [flag, names] = view.failed.length > 0 ? ['FAIL', view.failed] : ['PFAIL', view.suspected]
    const brief = names.length > 1 ? [`${flag} ${names[0]} +${names.length - 1}`] : []
    if (timer) rows.push(timerRow(timer, text))
    else if (names.length > 0)
      rows.push({ wordings: [`${flag} ${names.join(', ')}`, ...brief], colour: WARNING })
  }
  return { role: text.states[state.role], rows, colour: state.role === 'master' ? GOOD : NEUTRAL }
}

function otherCard({ run, atUs, shows, text }: Moment, { name, kind }: Lane, timer?: Timer): Card {
  const { trace } = run
  if (kind === 'database') {
    const rows = (shows('keys') ? shownRowsAt(run, name, atUs) : []).map(({ row, value, writer }): Row => ({
      wordings: [`${row} = ${value}`, `${row}=${value}`],
      colour: writer ? laneColour(trace, writer) : 'var(--ink)',
      face: 'code',
      topics: [keyTopic(row), partTopic('keys')],
    }))
    return { rows, colour: NEUTRAL }
  }
  if (kind === 'client') {
    const hold = holdAt(trace, name, atUs)
    const colour = laneColour(trace, name)
    const ring = timer && ringOf(timer, text)
    const topics = timer && [partTopic('timers')]
    return {
      rows: hold ? [{ wordings: text.holds[hold], colour, face: 'strong', ring, topics }] : [],
      colour,
      isFilled: hold !== undefined,
    }
  }
  const sentinel = trace.latest('sentinel', name, atUs)?.detail
  if (sentinel) {
    const { master, health, votedFor, isLeader, epoch } = sentinel
    const colour = health === 'ok' ? NEUTRAL : WARNING
    const view = { wordings: [text.states[health], health].map((word) => `${master} ${word}`), colour }
    const vote = isLeader ? text.leading : votedFor === undefined ? [] : text.vote
    if (timer?.kind === 'retry') return { rows: [view, timerRow(timer, text)], colour }
    const wordings = vote.map((words) => fill(words, { name: votedFor ?? '', epoch }))
    return {
      rows: [timer ? timerRow(timer, text) : view, ...(wordings.length > 0 ? [{ wordings }] : [])],
      colour,
      isFilled: isLeader,
    }
  }
  const member = trace.latest('member', name, atUs)?.detail
  if (!member) return { rows: [], colour: NEUTRAL }
  const { holder, role } = member
  const lock: Row = {
    wordings: [holder === undefined ? text.free : fill(text.heldBy, { holder })],
    colour: holder && laneColour(trace, holder),
    topics: [partTopic('keys')],
  }
  return {
    role: text.states[role],
    rows: [...(shows('keys') ? [lock] : []), ...(timer ? [timerRow(timer, text)] : [])],
    colour: role === 'leader' ? GOOD : NEUTRAL,
  }
}

/** What is wrong with the machine of a process that still runs. */
function noteOf(fault: Fault, text: typeof en): string | undefined {
  if (fault.kind === 'disk-full') return text.timeline.periods.diskFull[0]
  if (fault.kind !== 'skew' || fault.offsetMs === 0) return undefined
  return fill(text.clock, { sign: fault.offsetMs < 0 ? '−' : '+', offsetMs: Math.abs(fault.offsetMs) })
}

export function cardsAt(moment: Moment, lanes: readonly Lane[]): Card[] {
  const { run, atUs, shows, text } = moment
  const { trace } = run
  const faults = faultsAt(trace, atUs)
  const holdings = nodesAt(
    trace,
    atUs,
    true,
    lanes.map(({ name }) => name),
  )
  return lanes.map((lane) => {
    const { name } = lane
    const trouble = troubleOf(faults, name)
    const timer = shows('timers') ? timerAt(run, name, atUs) : undefined
    const holding = holdings.find(({ node }) => node === name)
    const card = holding ? redisCard(moment, name, holding, timer) : otherCard(moment, lane, timer)
    if (trouble === 'down')
      return { rows: holding ? card.rows : [], colour: NEUTRAL, tag: text.states.down, isStopped: true }
    const condition = conditionAt(trace, name, atUs)
    const notes = [
      trouble && text.states[trouble],
      condition && text.states[condition],
      trace.latest('cluster', name, atUs)?.detail.isOk === false && text.timeline.periods.clusterDown[0],
      ...faults.map((fault) => 'target' in fault && fault.target === name && noteOf(fault, text)),
    ]
    return { ...card, tag: notes.filter(Boolean).join(' · ') || undefined, isStopped: trouble === 'paused' }
  })
}
