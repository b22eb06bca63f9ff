import type { TimedFault } from '../../faults/fault.ts'
import { kindsWithin, type TargetedKind } from '../../faults/kinds.ts'
import { MAX_FAULT_MS } from '../../faults/notation.ts'
import { planOf, type Setup } from '../../scenario/setup.ts'
import type { Schedule } from '../incident.ts'
import { shareOut, unlessInterrupted, type SearchOptions, type SearchResult } from '../search.ts'
import { withAdded } from '../task.ts'
import { distinct, kindsIn, Leads, type Finding, type Lead } from './failures.ts'
import { Planner, type Drawn } from './planner.ts'
import { strikesOn, type Field } from './strikes.ts'
import { mendedFaults, type CodeAnswer, type CodeAnswers, type CodeTask, type Outcome } from './task.ts'

/** A schedule builds on none of the last so many, which lets as many workers run at once. */
const MOST_AHEAD = 128
/** A search that stops at a failure of several faults first looks this much further for a simpler one. */
const RUNS_FOR_SMALLER = 30
const MOST_SHRINKS = 12
const MOST_FINDINGS = 30

export type CodePerformer = (task: CodeTask) => Promise<CodeAnswer>

export interface CodeSearchOptions extends SearchOptions<CodePerformer> {
  /** Restarts even a client whose function cannot run twice. */
  readonly restartsAnyClient?: boolean
}

export interface CodeSearchResult extends SearchResult {
  /** Each distinct way to fail, the smallest first. Their faults are all that the user's run then has. */
  readonly findings: readonly Finding[]
  /** The clients that were never restarted, since the file fails whenever their function runs twice. */
  readonly runOnce: readonly string[]
  /** The first schedule under which the run could not be made. */
  readonly refused?: { readonly message: string; readonly faults: readonly TimedFault[] }
}

interface Probe {
  readonly index: number
  readonly drawn: Drawn
  readonly outcome: Promise<Outcome | undefined>
}

class CodeSearch {
  private readonly setup: Setup
  private readonly options: CodeSearchOptions
  private readonly clients: readonly string[]
  private readonly leads = new Leads()
  private readonly counts = { runs: 0, violated: 0, unknown: 0, kinds: [] as TargetedKind[] }
  private shrinkRuns = 0
  private refused: CodeSearchResult['refused']

  constructor(setup: Setup, options: CodeSearchOptions) {
    this.setup = setup
    this.options = options
    this.clients = planOf(setup).processes!
  }

  async run(): Promise<CodeSearchResult> {
    const plain = await this.ask(this.options.performers[0]!, { kind: 'probe', schedule: [], fromMs: 0 })
    if (plain) this.count(0, [], plain)
    const isSearchable = plain !== undefined && plain.verdict !== 'violated' && plain.refusal === undefined
    const runOnce = isSearchable ? await this.tryAll(plain) : []
    const findings = (await this.shrinkAll()).map((finding) => ({
      ...finding,
      faults: withAdded(this.setup, finding.faults).faults,
    }))
    const { counts, shrinkRuns, refused } = this
    return { ...counts, shrinkRuns, smallest: findings[0] ?? null, findings, runOnce, refused }
  }

  private ask<Asked extends CodeTask>(
    performer: CodePerformer,
    task: Asked,
  ): Promise<CodeAnswers[Asked['kind']] | undefined> {
    return unlessInterrupted(performer(task) as Promise<CodeAnswers[Asked['kind']]>, this.options.signal)
  }

  /** Starts each client again once all is done. If even that fails, a restart in mid-work would prove nothing. */
  private async findRunOnce({ endMs }: Outcome): Promise<string[]> {
    const { clients, options } = this
    const atMs = Math.min(Math.ceil(endMs), MAX_FAULT_MS - 1)
    const failed = new Set<string>()
    await shareOut(
      options,
      (number) => number < clients.length,
      async (performer, number) => {
        const target = clients[number]!
        const schedule: Schedule = [{ fault: { kind: 'crash', target, atMs }, forMs: 1 }]
        const outcome = await this.ask(performer, { kind: 'probe', schedule, fromMs: atMs })
        if (outcome?.verdict === 'violated') failed.add(target)
      },
    )
    return clients.filter((name) => failed.has(name))
  }

  /** Gives the clients that it would not restart. */
  private async tryAll(plain: Outcome): Promise<string[]> {
    const { setup, options, clients } = this
    const kinds = kindsWithin(options.kinds)
    const mayRestart = kinds.includes('crash:clients') && kinds.includes('restart:clients')
    const runOnce = mayRestart && !options.restartsAnyClient ? await this.findRunOnce(plain) : []
    const restartable = clients.filter((name) => !runOnce.includes(name))
    const field: Field = { topology: planOf(setup).topology, clients, restartable, kinds }
    const strikes = strikesOn(field)
    this.counts.kinds = kinds.filter((kind) => strikes.some(({ needs }) => needs.includes(kind)))
    if (strikes.length > 0) await this.probeAll(new Planner(setup.seed, field, plain))
    return runOnce
  }

  /** Outcomes are taken in the order of their schedules, and at fixed points, so the workers' pace changes nothing. */
  private async probeAll(planner: Planner): Promise<void> {
    const { performers, stopsAtFirst, signal } = this.options
    let { runs } = this.options
    const idle = performers.toReversed()
    let onIdle = (): void => {}
    const probe = async (index: number, { schedule, lastMs: fromMs }: Drawn): Probe['outcome'] => {
      const performer = idle.pop()!
      try {
        const outcome = await this.ask(performer, { kind: 'probe', schedule, fromMs })
        if (stopsAtFirst && outcome?.failure)
          runs = Math.min(runs, index + (schedule.length === 1 ? 1 : RUNS_FOR_SMALLER))
        return outcome
      } finally {
        idle.push(performer)
        onIdle()
      }
    }
    const unlearnt: Probe[] = []
    let counted = Promise.resolve()
    for (let index = 1; index < runs && !signal?.aborted; index++) {
      while (unlearnt[0] && unlearnt[0].index <= Math.max(index / 2, index - MOST_AHEAD)) {
        const earlier = unlearnt.shift()!
        const outcome = await earlier.outcome
        if (outcome) planner.learn(earlier.index, earlier.drawn, outcome)
      }
      if (idle.length === 0) await new Promise<void>((resolve) => (onIdle = resolve))
      if (index >= runs) break
      const drawn = planner.draw(index)
      const outcome = probe(index, drawn)
      unlearnt.push({ index, drawn, outcome })
      counted = Promise.all([outcome, counted]).then(([known]) => {
        if (known && index < runs) this.count(index, drawn.schedule, known)
      })
      // A worker's error ends the loop, and is thrown after it.
      counted.catch(() => (runs = 0))
    }
    await counted
  }

  private count(index: number, schedule: Schedule, { verdict, failure, refusal }: Outcome): void {
    const { counts, setup } = this
    counts.runs++
    if (verdict !== 'holds') counts[verdict]++
    if (refusal !== undefined)
      this.refused ??= { message: refusal, faults: withAdded(setup, mendedFaults(schedule, setup)).faults }
    if (failure !== undefined) {
      const faults = mendedFaults(schedule, setup)
      const needs = kindsIn(faults, this.clients)
      this.leads.add({ failure, schedule, faults, needs, foundAt: index + 1, hasMargin: null })
    }
    this.options.onProgress?.({ phase: 'searching', ...counts })
  }

  /** Each failure is shrunk once before any is shrunk a second time, from other kinds of fault. Past the limit, none is. */
  private async shrinkAll(): Promise<Finding[]> {
    const findings: Finding[] = []
    while (findings.length < MOST_SHRINKS) {
      const first = findings.length
      const leads = this.leads.take(findings)
      if (leads.length === 0) break
      this.options.onProgress?.({ phase: 'shrinking', ...this.counts })
      findings.push(...leads)
      await shareOut(
        this.options,
        (number) => number < leads.length && first + number < MOST_SHRINKS,
        async (performer, number) => {
          findings[first + number] = await this.shrink(performer, leads[number]!)
        },
      )
    }
    return distinct(findings).slice(0, MOST_FINDINGS)
  }

  private async shrink(performer: CodePerformer, lead: Lead): Promise<Finding> {
    const { schedule, failure, foundAt } = lead
    const shrunk = await this.ask(performer, { kind: 'shrink', schedule, failure })
    if (!shrunk) return lead
    const { faults, hasMargin, runs } = shrunk
    this.shrinkRuns += runs
    return { failure, foundAt, faults, hasMargin, needs: kindsIn(faults, this.clients) }
  }
}

/** Looks for faults that break a user's file. The result depends on the setup's seed, and not on who performs the tasks. */
export function searchCode(setup: Setup, options: CodeSearchOptions): Promise<CodeSearchResult> {
  return new CodeSearch(setup, options).run()
}
