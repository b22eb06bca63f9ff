import { Fifo } from '../collections/fifo.ts'
import { NEAR_US, type Cue, type Cues, type Staged } from '../own-code/cues.ts'
import { NOTED } from '../own-code/facts.ts'
import { StepCounter, type Step, type StepId } from '../own-code/steps.ts'
import type { Plan } from '../scenario/plan.ts'
import type { Details, EventId } from '../trace/events.ts'
import type { FactType } from '../trace/fact.ts'
import { Recorder } from '../trace/recorder.ts'
import type { Clock } from './clock.ts'
import type { Links } from './network/links.ts'

/** How long past its time a fault waits for its marks. A failover's own length varies by seconds. */
const PATIENCE_US = 1_000_000
const FAILOVER_PATIENCE_US = 3_000_000
/** Real round trips are longer, so a chain of them may take twice as long, up to this much more. */
const MOST_DRIFT_US = 10_000_000
/** How long a client that has reached its marks waits for the others. */
const STRAGGLER_US = 200_000
/** Any longer, and holding a message back would be a fault of its own. */
const MOST_HOLD_US = 300_000
const MOST_RIVAL_WAIT_US = 100_000
/** Nothing shows that a command which is not answered has reached its server, so it is given this long. */
const ARRIVAL_US = 3000

/** Says whether a message may go on yet. */
export type Permit = () => boolean
export const AT_ONCE: Permit = () => true

/** Messages in order, each of which may have to wait. */
export type Gate = Fifo<{ readonly permit: Permit; readonly go: () => void }>

/** Tells of the steps that a client takes apart from its sockets. */
export class StepRecorder extends Recorder {
  onStep: ((step: Step) => void) | undefined

  override note<Fields>(lane: number, type: FactType<Fields>, fields: NoInfer<Fields>): void {
    super.note(lane, type, fields)
    if (type.name === NOTED.name)
      this.onStep?.({
        kind: 'note',
        client: this.lanes[lane]!.name,
        name: (fields as { label: string }).label,
      })
  }

  override begin(...[kind, lane, detail]: Parameters<Recorder['begin']>): EventId {
    if (kind === 'span')
      this.onStep?.({ kind: 'hold', client: this.lanes[lane]!.name, name: (detail as Details['span']).name })
    return super.begin(kind, lane, detail)
  }
}

/** Strikes with each fault at the step where the model's run had it, and holds back what must still be on its way then. */
export class Prompter {
  readonly staged: Staged[] = []
  private readonly cues: Cues
  private readonly clock: Clock
  private readonly links: Links
  private readonly patienceUs: number
  private readonly counter: StepCounter
  private readonly seenUs = new Map<StepId, number>()
  private readonly strikes = new Map<number, (() => void)[]>()
  private readonly waiting = new Set<Gate>()
  private readonly overheld = new Set<Cue>()
  /** Until the next fault, the run has left the order of the model's. */
  private isAstray = false

  constructor(plan: Plan, cues: Cues, clock: Clock, links: Links) {
    this.cues = cues
    this.clock = clock
    this.links = links
    this.patienceUs = (plan.topology.sentinels ?? plan.topology.cluster) ? FAILOVER_PATIENCE_US : PATIENCE_US
    this.counter = new StepCounter(plan)
  }

  /** Call at time 0. */
  atFaultTime(atMs: number, run: () => void): void {
    if (atMs === 0) return this.clock.after(0, run)
    if (this.strikes.size === 0) this.lookIn(0)
    this.strikes.set(atMs, [...(this.strikes.get(atMs) ?? []), run])
  }

  /** Hears of each step as it comes. */
  take(step: Step): Permit {
    const { id } = this.counter.count(step)
    const cue = this.cues.faults
      .slice(this.staged.length)
      .find(({ clients }) => clients.includes(step.client))
    const isMessage = step.kind !== 'note' && step.kind !== 'hold'
    const permits = [cue && isMessage ? this.holdFor(cue, step, id) : AT_ONCE, this.turnOf(id)]
    for (const { since, from, to } of cue?.unreplicated ?? []) if (since === id) this.links.hold(from, to)
    this.seenUs.set(id, this.clock.nowUs())
    if (this.waiting.size > 0 || cue?.marks.some((mark) => mark.id === id)) this.lookIn(0)
    return () => permits.every((permit) => permit())
  }

  pass(gate: Gate, permit: Permit, go: () => void): void {
    gate.push({ permit, go })
    this.drain(gate)
  }

  drain(gate: Gate): void {
    while (gate.peek()?.permit()) gate.shift()!.go()
    if (gate.length > 0) this.waiting.add(gate)
    else this.waiting.delete(gate)
  }

  /** A client that is past its marks waits too, or it would get further than it had in the model. */
  private holdFor(cue: Cue, { client }: Step, id: StepId): Permit {
    const own = cue.marks.filter(({ step }) => step.client === client)
    const isPast = own.length > 0 && own.every((mark) => this.seenUs.has(mark.id) && mark.delayUs < NEAR_US)
    if (!isPast && !own.some((mark) => mark.id === id && mark.isHeld)) return AT_ONCE
    const hasStruck = (): boolean => this.cues.faults.indexOf(cue) < this.staged.length
    return this.orAfter(MOST_HOLD_US, hasStruck, () => this.overheld.add(cue))
  }

  private turnOf(id: StepId): Permit {
    const rival = this.cues.follows.get(id)
    if (rival === undefined || this.isAstray || this.seenUs.has(rival)) return AT_ONCE
    const isTurn = (): boolean => this.isAstray || this.seenUs.has(rival)
    return this.orAfter(MOST_RIVAL_WAIT_US, isTurn, () => (this.isAstray = true))
  }

  private orAfter(mostUs: number, permit: Permit, onGivingUp: () => void): Permit {
    let hasGivenUp = false
    this.clock.after(mostUs, () => {
      if (permit()) return
      hasGivenUp = true
      onGivingUp()
      this.look()
    })
    return () => hasGivenUp || permit()
  }

  private lookIn(delayUs: number): void {
    this.clock.after(delayUs, () => this.look())
  }

  private look(): void {
    const cue = this.cues.faults[this.staged.length]
    const leftUs = cue ? this.dueUsOf(cue) - this.clock.nowUs() : Infinity
    if (cue && leftUs <= 0) this.strike(cue)
    else if (cue) this.lookIn(leftUs)
    for (const gate of this.waiting) this.drain(gate)
  }

  private dueUsOf({ atMs, marks }: Cue): number {
    const last = this.staged.length - 1
    const gapUs = Math.round((atMs - (this.cues.faults[last]?.atMs ?? 0)) * 1000)
    const expectedUs = Math.round((this.staged[last]?.realMs ?? 0) * 1000) + gapUs
    if (marks.length === 0) return expectedUs
    const readyUs = new Map<string, number>()
    for (const { id, step, isHeld, delayUs } of marks) {
      const leastUs = step.kind === 'send' && !isHeld ? ARRIVAL_US : 0
      const markUs = (this.seenUs.get(id) ?? Infinity) + Math.max(leastUs, delayUs)
      readyUs.set(step.client, Math.max(markUs, readyUs.get(step.client) ?? 0))
    }
    const firstUs = Math.min(...readyUs.values())
    if (firstUs === Infinity) return expectedUs + this.patienceUs + Math.min(gapUs, MOST_DRIFT_US)
    return Math.min(Math.max(...readyUs.values()), firstUs + STRAGGLER_US)
  }

  private strike(cue: Cue): void {
    const isOnCue = !this.overheld.has(cue) && cue.marks.every(({ id }) => this.seenUs.has(id))
    this.staged.push({ realMs: this.clock.nowUs() / 1000, isOnCue })
    this.counter.startRound(cue.clients)
    this.isAstray = false
    for (const run of this.strikes.get(cue.atMs) ?? []) run()
    for (const { from, to } of cue.unreplicated) this.links.release(from, to)
    this.lookIn(0)
  }
}
