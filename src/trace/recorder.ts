import { resizeColumns } from './columns.ts'
import {
  EVENT_KINDS,
  FATES,
  NO_EVENT,
  type Condition,
  type DetailKind,
  type Details,
  type EventId,
  type EventKind,
  type Fate,
  type Lane,
  type MessageKind,
} from './events.ts'
import type { FactType } from './fact.ts'
import { encodeGist, type Gist } from './gist.ts'
import { addCount, addLatency, type SumsData } from './sums.ts'
import type { TraceData } from './trace.ts'

/** Everything is kept up to this many events. */
export const FULL_DETAIL_EVENTS = 1_000_000
// Doubled ten times, it holds the full detail and the sample, so a long run needs no last doubling.
const FIRST_CAPACITY = 1200
const FIRST_STRIDE = 64
const EVENTS_PER_STRIDE = 20_000
const TEXTS_PER_CHUNK = 4096

const KIND_CODES = new Map(EVENT_KINDS.map((kind, code) => [kind, code]))
const DONE = FATES.indexOf('done')
const OPEN = FATES.indexOf('open')
// These describe the state that a run starts in, so they count even when they come from before its start.
const STATE_KINDS: ReadonlySet<EventKind> = new Set(['node', 'sentinel', 'member', 'cluster', 'disk', 'key'])

// The catalogue has only so many lines, and each is recorded over and over.
const lineTexts = new Map<string, string>()

function lineText(line: string): string {
  let text = lineTexts.get(line)
  if (text === undefined) lineTexts.set(line, (text = JSON.stringify(line)))
  return text
}

export interface RecorderOptions {
  readonly lanes: readonly Lane[]
  /** Negative while a topology starts up; 0 is when the clients begin. */
  readonly nowUs: () => number
  /** The width of a bucket of sums. It divides one second. */
  readonly bucketUs?: number
  /** For a simulation with no end, which nobody will draw. */
  readonly keepsNothing?: boolean
}

/** Writes a trace. Both worlds use it, so a real run is a trace like any other. */
export class Recorder {
  /** Hears each server announcement from time 0 on. */
  onLog: (log: Details['log'], lane: number) => void = () => {}
  /** How many events, and how much text, it has recorded. */
  length = 0
  textLength = 0
  /** A simulation with no end lowers the first, and sets the second once it has enough. */
  fullDetailEvents = FULL_DETAIL_EVENTS
  keepsNothing: boolean

  protected readonly lanes: readonly Lane[]
  private readonly nowUs: () => number
  private readonly sums: SumsData
  private columns = resizeColumns(FIRST_CAPACITY)
  private readonly chunks: string[] = []
  private texts: string[] = []
  private sampledFromUs: number | null = null
  private skipped = 0
  /** The open event of each condition, by its lane and name. */
  private readonly conditions = new Map<string, EventId>()

  constructor({ lanes, nowUs, bucketUs = 100_000, keepsNothing = false }: RecorderOptions) {
    this.lanes = lanes
    this.keepsNothing = keepsNothing
    this.nowUs = nowUs
    this.sums = { bucketUs, counts: {}, latencies: [] }
  }

  laneOf(name: string): number {
    const lane = this.lanes.findIndex((each) => each.name === name)
    if (lane < 0) throw new Error(`No lane is named ${name}`)
    return lane
  }

  /** False once the trace has begun to sample. From then on, key changes are not worth describing. */
  get keepsEverything(): boolean {
    if (this.length < this.fullDetailEvents) return !this.keepsNothing
    this.sampledFromUs ??= this.nowUs()
    return false
  }

  /** Whether to record the next ordinary request or heartbeat. The sample thins as it grows, which bounds it. */
  admit(): boolean {
    if (this.keepsNothing || this.nowUs() < 0) return false
    if (this.keepsEverything) return true
    const doublings = Math.floor((this.length - this.fullDetailEvents) / EVENTS_PER_STRIDE)
    if (++this.skipped < FIRST_STRIDE << Math.min(doublings, 8)) return false
    this.skipped = 0
    return true
  }

  note<Fields>(lane: number, type: FactType<Fields>, fields: NoInfer<Fields>): void {
    this.append('fact', lane, JSON.stringify({ name: type.name, ...fields }))
  }

  instant<Kind extends Exclude<DetailKind, 'fact'>>(
    kind: Kind,
    lane: number,
    detail: Details[Kind],
  ): EventId {
    const id = this.append(kind, lane, JSON.stringify(detail))
    if (kind === 'log' && this.nowUs() >= 0) this.onLog(detail as Details['log'], lane)
    return id
  }

  /** Starts an event that lasts until `end`. */
  begin<Kind extends 'span' | 'line' | 'fault' | 'condition'>(
    kind: Kind,
    lane: number,
    detail: Details[Kind],
  ): EventId {
    const id = this.append(kind, lane, typeof detail === 'string' ? lineText(detail) : JSON.stringify(detail))
    if (id !== NO_EVENT) this.columns.fate[id] = OPEN
    return id
  }

  /** Says whether a node is in a condition. Saying the same again records nothing. */
  setCondition(lane: number, name: Condition, holds: boolean, fate: Fate = 'done'): void {
    const key = `${lane} ${name}`
    const event = this.conditions.get(key) ?? NO_EVENT
    if (holds === (event !== NO_EVENT)) return
    this.end(event, fate)
    this.conditions.set(key, holds ? this.begin('condition', lane, { name }) : NO_EVENT)
  }

  /** Starts a message, which lasts until `end` says that it arrived or was lost. */
  send(kind: MessageKind, from: number, to: number, gist: Gist, cause: EventId = NO_EVENT): EventId {
    const id = this.append(kind, from, encodeGist(gist))
    if (id === NO_EVENT) return id
    this.columns.fate[id] = OPEN
    this.columns.peer[id] = to
    this.columns.cause[id] = cause
    return id
  }

  /** Starts the answer to a recorded message. */
  answer(request: EventId, gist: Gist): EventId {
    const { kind, lane, peer } = this.columns
    return this.send(
      EVENT_KINDS[kind[request]!] as MessageKind,
      peer[request]!,
      lane[request]!,
      gist,
      request,
    )
  }

  end(id: EventId, fate: Fate = 'done'): void {
    if (id === NO_EVENT) return
    this.columns.endUs[id] = this.nowUs()
    this.columns.fate[id] = fate === 'done' ? DONE : FATES.indexOf(fate)
  }

  /** A client has died, and with it whatever it was doing or believed that it held. */
  loseOpenWork(lane: number): void {
    const { kind, fate, lane: lanes } = this.columns
    const work = [KIND_CODES.get('span'), KIND_CODES.get('line')]
    for (let id = 0; id < this.length; id++) {
      if (fate[id] === OPEN && lanes[id] === lane && work.includes(kind[id])) this.end(id, 'lost')
    }
  }

  count(name: string, amount = 1): void {
    const nowUs = this.nowUs()
    if (nowUs >= 0 && !this.keepsNothing) addCount(this.sums, name, nowUs, amount)
  }

  countLatency(latencyUs: number): void {
    addLatency(this.sums, this.nowUs(), latencyUs)
  }

  finish(): TraceData {
    const endUs = Math.max(0, this.nowUs())
    const columns = resizeColumns(this.length, this.columns)
    for (let id = columns.fate.indexOf(OPEN); id >= 0; id = columns.fate.indexOf(OPEN, id + 1))
      columns.endUs[id] = endUs
    const text = [...this.chunks, ...this.texts].join('')
    return { lanes: this.lanes, columns, text, sums: this.sums, endUs, sampledFromUs: this.sampledFromUs }
  }

  private append(kind: EventKind, lane: number, text: string): EventId {
    const nowUs = this.nowUs()
    if (this.keepsNothing || (nowUs < 0 && !STATE_KINDS.has(kind))) return NO_EVENT
    const id = this.length++
    if (id === this.columns.atUs.length) this.columns = resizeColumns(id * 2, this.columns)
    const { columns } = this
    columns.atUs[id] = columns.endUs[id] = Math.max(0, nowUs)
    columns.kind[id] = KIND_CODES.get(kind)!
    columns.lane[id] = columns.peer[id] = lane
    columns.cause[id] = NO_EVENT
    columns.textEnd[id] = this.textLength += text.length
    // Joined in chunks, a million small strings cost their bytes and no more.
    if (this.texts.push(text) === TEXTS_PER_CHUNK) {
      this.chunks.push(this.texts.join(''))
      this.texts = []
    }
    return id
  }
}
