import type { TimedFault } from '../../faults/fault.ts'
import { sizeMsOf, withAmount, type Incident, type Schedule } from '../incident.ts'

/** A run of a user's code costs far more than one of a scenario, so each failure gets few. */
const MOST_RUNS = 80
const GRAINS_MS = [1000, 100, 10, 1, 0.1]
const ROUND_DURATIONS_MS = [
  10, 100, 500, 1000, 2000, 3000, 5000, 8000, 12_000, 20_000, 35_000, 60_000, 120_000,
]
const NUDGE_MS = 5

export interface Ground {
  /** The faults of a schedule, each with its mending. */
  readonly faultsOf: (schedule: Schedule) => TimedFault[]
  /** Whether the run fails, and in the same way. */
  readonly failsAlike: (faults: readonly TimedFault[]) => Promise<boolean>
}

export interface Shrunk {
  readonly faults: readonly TimedFault[]
  /** It still fails with its faults a little earlier and later, so real processes should meet it too. */
  readonly hasMargin: boolean
  readonly runs: number
}

function moved({ fault, forMs }: Incident, byMs: number): Incident {
  return { fault: { ...fault, atMs: Math.max(0, fault.atMs + byMs) }, forMs }
}

/** The boldest cuts come first. What begins together, such as the loss of all Sentinels, may go together. */
function* withFewer(schedule: Schedule): Generator<Schedule> {
  if (schedule.length === 1) return
  for (const atMs of new Set(schedule.map(({ fault }) => fault.atMs))) {
    yield schedule.filter(({ fault }) => fault.atMs === atMs)
    yield schedule.filter(({ fault }) => fault.atMs !== atMs)
  }
  for (const index of schedule.keys()) yield schedule.toSpliced(index, 1)
}

class Shrinker {
  private readonly ground: Ground
  private readonly verdicts = new Map<string, boolean>()
  private schedule: Schedule

  constructor(schedule: Schedule, ground: Ground) {
    this.schedule = schedule
    this.ground = ground
  }

  async shrink(): Promise<Shrunk> {
    while (await this.cut());
    for (const index of this.schedule.keys()) await this.shorten(index)
    for (const index of this.schedule.keys()) await this.roundTime(index)
    while (await this.cut());
    const failsWhenMoved = (byMs: number): Promise<boolean> =>
      this.fails(this.schedule.map((incident) => moved(incident, byMs)))
    const hasMargin = (await failsWhenMoved(-NUDGE_MS)) && (await failsWhenMoved(NUDGE_MS))
    return { faults: this.ground.faultsOf(this.schedule), hasMargin, runs: this.verdicts.size }
  }

  private async fails(schedule: Schedule): Promise<boolean> {
    const faults = this.ground.faultsOf(schedule)
    const key = JSON.stringify(faults)
    if (!this.verdicts.has(key)) this.verdicts.set(key, await this.ground.failsAlike(faults))
    return this.verdicts.get(key)!
  }

  private async adopt(schedule: Schedule): Promise<boolean> {
    if (this.verdicts.size >= MOST_RUNS || !(await this.fails(schedule))) return false
    this.schedule = schedule
    return true
  }

  private async cut(): Promise<boolean> {
    for (const fewer of withFewer(this.schedule))
      if (fewer.length > 0 && fewer.length < this.schedule.length && (await this.adopt(fewer))) return true
    return false
  }

  /** Bisects for the least round duration that will do. What comes after the mending moves up with it. */
  private async shorten(index: number): Promise<void> {
    const { schedule } = this
    const { fault, forMs } = schedule[index]!
    if (forMs === undefined || ROUND_DURATIONS_MS.includes(forMs)) return
    const lasting = (ms: number): Schedule =>
      schedule.map((other) => {
        if (other.fault.atMs >= fault.atMs + forMs) return moved(other, ms - forMs)
        if (other.fault.atMs !== fault.atMs || other.forMs !== forMs) return other
        return { fault: withAmount(other.fault, Math.min(ms, sizeMsOf(other.fault) ?? 0)), forMs: ms }
      })
    const choices = [...ROUND_DURATIONS_MS.filter((ms) => ms < forMs), Number(forMs.toPrecision(2))]
    let low = 0
    let high = choices.length - 1
    while (low <= high) {
      const middle = (low + high) >>> 1
      if (await this.adopt(lasting(choices[middle]!))) high = middle - 1
      else low = middle + 1
    }
  }

  /** Takes the roundest time nearby that will do, for this incident and those that begin with it. */
  private async roundTime(index: number): Promise<void> {
    const { schedule } = this
    const { atMs } = schedule[index]!.fault
    if (schedule.findIndex(({ fault }) => fault.atMs === atMs) < index) return
    for (const grainMs of GRAINS_MS) {
      for (const round of [Math.round, Math.ceil]) {
        const byMs = round(atMs / grainMs) * grainMs - atMs
        const rounded = schedule.map((each) => (each.fault.atMs === atMs ? moved(each, byMs) : each))
        if (await this.adopt(rounded)) return
      }
    }
  }
}

/** Cuts a schedule to the fewest, shortest and roundest faults that fail in the same way. None loses its mending. */
export function shrink(schedule: Schedule, ground: Ground): Promise<Shrunk> {
  return new Shrinker(schedule, ground).shrink()
}
