import type { TimedFault } from '../faults/fault.ts'
import type { TargetedKind } from '../faults/kinds.ts'
import { formatFault, MAX_FAULT_MS } from '../faults/notation.ts'
import type { Plan } from '../scenario/plan.ts'
import type { Aims } from './aims.ts'
import { withFewer } from './fewer.ts'
import { faultsOf, sizeMsOf, withAmount, type Incident, type Schedule } from './incident.ts'

const MOST_RUNS = 600
const ROUND_TIMES_MS = [0, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000]
const TIME_GRAINS_MS = [1000, 100, 10]
/** 10, 20 … 90, 100, 200 and so on. */
const ROUND_AMOUNTS_MS = [10, 100, 1000, 10_000, 100_000, 1_000_000]
  .flatMap((scale) => [1, 2, 3, 4, 5, 6, 7, 8, 9].map((digit) => digit * scale))
  .filter((ms) => ms <= MAX_FAULT_MS)
const NUDGE_MS = 5

export interface Finding {
  readonly faults: readonly TimedFault[]
  /** It still breaks with its faults a little earlier, later and shorter, so real processes should meet it too. */
  readonly hasMargin: boolean
  /** Its durations and amounts together. */
  readonly sizeMs: number
  /** How many runs the shrinking took. */
  readonly runs: number
}

export interface Ground {
  readonly plan: Plan
  readonly aims: Aims
  readonly kinds: readonly TargetedKind[]
  readonly breaks: (faults: readonly TimedFault[]) => Promise<boolean>
}

/** A fault at time 0 comes before the clients start, in either world, so it is left there. */
function nudged({ fault, forMs }: Incident, byMs: number): Incident {
  const shorter = (ms: number): number => Math.max(1, ms - NUDGE_MS)
  const atMs = fault.atMs === 0 ? 0 : Math.max(1, fault.atMs + byMs)
  return {
    fault: withAmount({ ...fault, atMs }, shorter(sizeMsOf(fault) ?? 0)),
    forMs: forMs && shorter(forMs),
  }
}

class Shrinker {
  private readonly ground: Ground
  private readonly verdicts = new Map<string, boolean>()
  private schedule: Schedule

  constructor(schedule: Schedule, ground: Ground) {
    this.schedule = schedule
    this.ground = ground
  }

  async shrink(): Promise<Finding> {
    while (await this.cut());
    // Tidier numbers may make another fault needless, and the other way round.
    do await this.tidy()
    while (await this.cut())
    const { schedule } = this
    return {
      faults: faultsOf(schedule, this.ground.plan),
      hasMargin: await this.hasMargin(schedule),
      sizeMs: schedule.reduce((sum, { fault, forMs = 0 }) => sum + forMs + (sizeMsOf(fault) ?? 0), 0),
      runs: this.verdicts.size,
    }
  }

  private async breaks(schedule: Schedule): Promise<boolean> {
    const faults = faultsOf(schedule, this.ground.plan)
    const key = faults.map(formatFault).join(' ')
    if (!this.verdicts.has(key) && this.verdicts.size < MOST_RUNS)
      this.verdicts.set(key, await this.ground.breaks(faults))
    return this.verdicts.get(key) ?? false
  }

  private async hasMargin(schedule: Schedule): Promise<boolean> {
    const breaksWith = (byMs: number): Promise<boolean> =>
      this.breaks(schedule.map((incident) => nudged(incident, byMs)))
    return (await breaksWith(-NUDGE_MS)) && (await breaksWith(NUDGE_MS))
  }

  private async cut(): Promise<boolean> {
    for (const fewer of withFewer(this.schedule, this.ground.aims, this.ground.kinds)) {
      if (!(await this.breaks(fewer))) continue
      this.schedule = fewer
      return true
    }
    return false
  }

  /** Takes the change if the run still breaks, unless it turns a clear failure into a race. */
  private async adopt(index: number, incident: Incident): Promise<boolean> {
    const changed = this.schedule.with(index, incident)
    if (!(await this.breaks(changed))) return false
    if (!(await this.hasMargin(changed)) && (await this.hasMargin(this.schedule))) return false
    this.schedule = changed
    return true
  }

  private async tidy(): Promise<void> {
    for (const index of this.schedule.keys()) {
      await this.roundTime(index)
      const { fault, forMs } = this.schedule[index]!
      await this.shorten(forMs, (ms) => this.adopt(index, { fault, forMs: ms }))
      const now = this.schedule[index]!
      await this.shorten(sizeMsOf(fault), (ms) => this.adopt(index, { ...now, fault: withAmount(fault, ms) }))
    }
  }

  /** Of the roundest times that will do, takes the middle one, which is furthest from being a race. */
  private async roundTime(index: number): Promise<void> {
    const { fault, forMs } = this.schedule[index]!
    const at = (atMs: number): Incident => ({ fault: { ...fault, atMs }, forMs })
    const fitting: number[] = []
    for (const atMs of ROUND_TIMES_MS.filter((ms) => ms <= Math.max(this.ground.aims.endMs, fault.atMs)))
      if (await this.breaks(this.schedule.with(index, at(atMs)))) fitting.push(atMs)
    const nearby = TIME_GRAINS_MS.flatMap((grainMs) =>
      [Math.floor, Math.ceil].map((round) => round(fault.atMs / grainMs) * grainMs),
    )
    for (const atMs of [...fitting.slice(fitting.length >> 1), ...nearby])
      if (await this.adopt(index, at(atMs))) return
  }

  /** Bisects for the least round amount that will do, up to the first that is no less than the present one. */
  private async shorten(
    presentMs: number | undefined,
    adopt: (ms: number) => Promise<boolean>,
  ): Promise<void> {
    if (presentMs === undefined) return
    let low = 0
    let high = ROUND_AMOUNTS_MS.findIndex((ms) => ms >= presentMs)
    while (low <= high) {
      const middle = (low + high) >>> 1
      if (await adopt(ROUND_AMOUNTS_MS[middle]!)) high = middle - 1
      else low = middle + 1
    }
  }
}

/** Cuts a schedule that breaks a run to the fewest, shortest and roundest faults that still do. */
export function shrink(schedule: Schedule, ground: Ground): Promise<Finding> {
  return new Shrinker(schedule, ground).shrink()
}
