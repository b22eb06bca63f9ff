import type { DetailEvent } from '../../trace/events.ts'
import { countLeading, type Trace } from '../../trace/trace.ts'
import { oncePer } from '../chart/once.ts'
import { countUpTo } from '../chart/sorted.ts'
import type { RunView } from '../run-view.ts'

/** Adding items, asking about absent ids, deleting items, and asking about the remaining members. */
export const PHASES = ['add', 'absent', 'delete', 'member'] as const
export type Phase = (typeof PHASES)[number]

export const MISTAKES = ['falsePositive', 'falseNegative'] as const
export type Mistake = (typeof MISTAKES)[number]

export interface Step {
  readonly index: number
  readonly atUs: number
  readonly phase: Phase
  readonly item: string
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
}

/** Each time that a bit changed, in order. */
export interface Flips {
  readonly steps: number[]
  readonly bits: number[]
  readonly changes: (1 | -1)[]
}

// A write is one number, so that sorting groups writes by bit and then by step.
const STEP_RANGE = 2 ** 24

function phaseOf({ name, isMember }: DetailEvent<'fact'>['detail']): Phase | undefined {
  if (name === 'bloom-probed') return isMember ? 'member' : 'absent'
  return name === 'bloom-added' ? 'add' : name === 'bloom-deleted' ? 'delete' : undefined
}

function mistakeOf(phase: Phase, saidYes: unknown): Mistake | undefined {
  if (phase === 'absent' && saidYes) return 'falsePositive'
  return phase === 'member' && !saidYes ? 'falseNegative' : undefined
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

  constructor(trace: Trace, bitCount: number) {
    this.trace = trace
    const bitmap = new Uint8Array(bitCount)
    const writes: number[] = []
    for (const id of trace.ids('fact')) {
      const { atUs, detail } = trace.event(id) as DetailEvent<'fact'>
      const phase = phaseOf(detail)
      if (!phase) continue
      const index = this.events.push(id) - 1
      this.timesUs.push(atUs)
      this.steps[phase].push(index)
      const mistake = mistakeOf(phase, detail.saidYes)
      if (mistake) this.steps[mistake].push(index)
      if (phase !== 'add' && phase !== 'delete') continue
      const value = phase === 'add' ? 1 : 0
      for (const bit of new Set(detail.bits as readonly number[])) {
        const isFlip = bitmap[bit] !== value
        // Clearing a clear bit explains nothing, but each item that sets a bit shares it.
        if (isFlip || value === 1) writes.push(bit * STEP_RANGE + index)
        if (!isFlip) continue
        bitmap[bit] = value
        this.flips.steps.push(index)
        this.flips.bits.push(bit)
        this.flips.changes.push(value ? 1 : -1)
      }
    }
    this.writes = Float64Array.from(writes).sort()
  }

  /** The index of the last step taken by this moment, or -1. */
  indexAt(atUs: number): number {
    return countUpTo(this.timesUs, atUs) - 1
  }

  /** How many steps of this kind there are up to this index. */
  count(kind: Phase | Mistake, index: number): number {
    return countUpTo(this.steps[kind], index)
  }

  /** The last step, up to this index, that changed a bit. */
  lastFlipBy(index: number): number {
    return this.flips.steps[countUpTo(this.flips.steps, index) - 1] ?? -1
  }

  step(index: number): Step {
    const { atUs, detail } = this.trace.event(this.events[index]!) as DetailEvent<'fact'>
    const phase = phaseOf(detail)!
    const bits = [...new Set(detail.bits as readonly number[])]
    return {
      index,
      atUs,
      phase,
      item: detail.item as string,
      bits,
      mistake: mistakeOf(phase, detail.saidYes),
    }
  }

  /** A bit after the step with this index. Items are added before any is deleted. */
  bitAfter(bit: number, index: number): BitState {
    const { writes } = this
    const first = countLeading(writes.length, (at) => writes[at]! < bit * STEP_RANGE)
    const count = countUpTo(writes, bit * STEP_RANGE + index) - first
    if (count === 0) return { bit, isSet: false, setters: 0 }
    const writer = (nth: number): Step => this.step(writes[first + nth]! % STEP_RANGE)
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

  /** The step to explain: the latest wrong answer, if nothing was written since; otherwise the step itself. */
  focusAt(index: number): Step | undefined {
    if (index < 0) return undefined
    const latest = (kind: Phase | Mistake): number => this.steps[kind][this.count(kind, index) - 1] ?? -1
    const mistake = Math.max(...MISTAKES.map(latest))
    return this.step(mistake > Math.max(latest('add'), latest('delete')) ? mistake : index)
  }
}

export const historyOf = oncePer(({ trace, setup }: RunView) => new FilterHistory(trace, setup.params.bits!))
