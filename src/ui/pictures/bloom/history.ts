import { BLOOM_FILLED } from '../../../catalogue/headline/bloom-false-positive/scenario.ts'
import { BLOOM_ADDED, BLOOM_DELETED, BLOOM_PROBED } from '../../../scenario/checkers/filter-answers.ts'
import { restartsOf } from '../../../scenario/checkers/ruling.ts'
import type { TraceEvent } from '../../../trace/events.ts'
import { isFact } from '../../../trace/fact.ts'
import { countLeading, type Trace } from '../../../trace/trace.ts'
import type { RunView } from '../../run-view.ts'
import { countUpTo, oncePer } from '../../parts/look-ups.ts'

/** Adding items, asking about absent ids, deleting items, and asking about the remaining members. */
export const PHASES = ['add', 'absent', 'delete', 'member'] as const
export type Phase = (typeof PHASES)[number]

export const MISTAKES = ['falsePositive', 'falseNegative'] as const
export type Mistake = (typeof MISTAKES)[number]

export interface FilterStep {
  readonly index: number
  readonly atUs: number
  readonly phase: Phase
  readonly item: string
  /** What each hash chose. Two may choose the same bit, which `bits` has once. */
  readonly hashed: readonly number[]
  readonly bits: readonly number[]
  readonly mistake?: Mistake
}

export interface BitState {
  readonly bit: number
  readonly isSet: boolean
  /** The first item to set it, or the item whose deletion cleared it. */
  readonly by?: string
  /** The second item to set it, and how many did in all. */
  readonly alsoBy?: string
  readonly setters: number
  /** It was set, until a restart emptied the filter. */
  readonly wasLost?: true
}

/** Each time that a bit changed, in order. */
export interface Flips {
  readonly steps: number[]
  readonly bits: number[]
  readonly changes: (1 | -1)[]
}

// A write is one number, so that sorting groups writes by bit and then by step.
const STEP_RANGE = 2 ** 24

function stepOf(event: TraceEvent, index: number): FilterStep | undefined {
  const isProbe = isFact(event, BLOOM_PROBED)
  if (!isProbe && !isFact(event, BLOOM_ADDED) && !isFact(event, BLOOM_DELETED)) return undefined
  const { item, bits: hashed } = event.detail
  const step = { index, atUs: event.atUs, item, hashed, bits: [...new Set(hashed)] }
  if (!isProbe) return { ...step, phase: event.detail.name === BLOOM_ADDED.name ? 'add' : 'delete' }
  const { isMember, saidYes } = event.detail
  if (isMember) return { ...step, phase: 'member', mistake: saidYes ? undefined : 'falseNegative' }
  return { ...step, phase: 'absent', mistake: saidYes ? 'falsePositive' : undefined }
}

/** What happened to a Bloom filter, step by step, read from a run's facts. */
export class FilterHistory {
  readonly timesUs: number[] = []
  /** The indexes of the steps of each kind. */
  readonly steps: Readonly<Record<Phase | Mistake, number[]>> = {
    add: [],
    absent: [],
    delete: [],
    member: [],
    falsePositive: [],
    falseNegative: [],
  }
  readonly flips: Flips = { steps: [], bits: [], changes: [] }
  private readonly trace: Trace
  private readonly events: number[] = []
  private readonly writes: Float64Array
  /** The index of the first step after each restart. */
  private readonly restarts: number[] = []

  constructor(trace: Trace, bitCount: number) {
    this.trace = trace
    const bitmap = new Uint8Array(bitCount)
    const writes: number[] = []
    const flip = (bit: number, value: 0 | 1, index: number): void => {
      bitmap[bit] = value
      this.flips.steps.push(index)
      this.flips.bits.push(bit)
      this.flips.changes.push(value ? 1 : -1)
    }
    const restarts = restartsOf(trace, 'redis')
    for (const id of trace.ids('fact')) {
      const step = stepOf(trace.event(id), this.events.length)
      if (!step) continue
      const { index, atUs, phase, mistake } = step
      for (; restarts[0] && restarts[0].id < id; restarts.shift()) {
        this.restarts.push(index)
        for (let bit = bitmap.indexOf(1); bit >= 0; bit = bitmap.indexOf(1, bit)) flip(bit, 0, index)
      }
      this.events.push(id)
      this.timesUs.push(atUs)
      this.steps[phase].push(index)
      if (mistake) this.steps[mistake].push(index)
      if (phase !== 'add' && phase !== 'delete') continue
      const value = phase === 'add' ? 1 : 0
      for (const bit of step.bits) {
        const isFlip = bitmap[bit] !== value
        // Clearing a clear bit explains nothing, but each item that sets a bit shares it.
        if (isFlip || value === 1) writes.push(bit * STEP_RANGE + index)
        if (isFlip) flip(bit, value, index)
      }
    }
    this.writes = Float64Array.from(writes).sort()
  }

  /** The index of the last step taken by this moment, or -1. */
  indexAt(atUs: number): number {
    return countUpTo(this.timesUs, atUs) - 1
  }

  /** Whether no step is on show: before the first, and once the filter has been filled and its bits counted. */
  isAtRest(atUs: number): boolean {
    const index = this.indexAt(atUs)
    const filledUs = this.trace.facts(BLOOM_FILLED)[0]?.atUs ?? Infinity
    return index < 0 || (atUs >= filledUs && this.timesUs[index]! < filledUs)
  }

  /** How many steps of this kind there are up to this index. */
  count(kind: Phase | Mistake, index: number): number {
    return countUpTo(this.steps[kind], index)
  }

  /** The last step, up to this index, that changed a bit. */
  lastFlipBy(index: number): number {
    return this.flips.steps[countUpTo(this.flips.steps, index) - 1] ?? -1
  }

  step(index: number): FilterStep {
    return stepOf(this.trace.event(this.events[index]!), index)!
  }

  /** When the question of this step reached Redis, if it is a question, and the trace has its command. */
  askedUs(index: number): number | undefined {
    const { trace, timesUs } = this
    if (index >= timesUs.length) return undefined
    const answer = trace.event(this.events[index]!)
    if (!isFact(answer, BLOOM_PROBED)) return undefined
    const commands = trace.ids('command', answer.lane)
    const command = commands[trace.countBegunBy(commands, answer.atUs - 1) - 1]
    const atUs = command === undefined ? 0 : trace.data.columns.endUs[command]!
    return atUs > (timesUs[index - 1] ?? 0) && atUs < answer.atUs ? atUs : undefined
  }

  /** The question that has reached Redis by this moment, and whose answer is not back. */
  unansweredAt(atUs: number): FilterStep | undefined {
    const next = this.indexAt(atUs) + 1
    return atUs >= (this.askedUs(next) ?? Infinity) ? this.step(next) : undefined
  }

  /** A bit after the step with this index. Items are added before any is deleted. */
  bitAfter(bit: number, index: number): BitState {
    const { writes } = this
    const firstFrom = (step: number): number =>
      countLeading(writes.length, (at) => writes[at]! < bit * STEP_RANGE + step)
    const first = firstFrom(this.restarts.findLast((step) => step <= index) ?? 0)
    const count = countUpTo(writes, bit * STEP_RANGE + index) - first
    if (count === 0) return { bit, isSet: false, setters: 0, ...(first > firstFrom(0) && { wasLost: true }) }
    const writer = (nth: number): FilterStep => this.step(writes[first + nth]! % STEP_RANGE)
    const last = writer(count - 1)
    if (last.phase === 'delete') return { bit, isSet: false, by: last.item, setters: count - 1 }
    return {
      bit,
      isSet: true,
      by: writer(0).item,
      alsoBy: count > 1 ? writer(1).item : undefined,
      setters: count,
    }
  }

  /** The step to explain: the latest wrong answer of its phase, or else the step itself. */
  focusAt(index: number): FilterStep | undefined {
    if (index < 0) return undefined
    const step = this.step(index)
    const kind = step.phase === 'member' ? 'falseNegative' : 'falsePositive'
    const mistake = this.steps[kind][this.count(kind, index) - 1]
    return mistake === undefined || step.phase === 'delete' ? step : this.step(mistake)
  }
}

export const historyOf = oncePer(({ trace, setup }: RunView) => new FilterHistory(trace, setup.params.bits!))
