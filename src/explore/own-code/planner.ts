import { MAX_FAULT_MS } from '../../faults/notation.ts'
import { murmur3 } from '../../random/murmur3.ts'
import { Random } from '../../random/random.ts'
import type { Schedule } from '../incident.ts'
import type { Phase } from './reading.ts'
import { hasFailover, pick, strikesOn, type Field, type Strike } from './strikes.ts'
import type { Outcome } from './task.ts'

/** How often a schedule adds a strike to an earlier schedule, and how often that one is itself more than one strike. */
const FOLLOWING_SHARE = 0.55
const DEEP_SHARE = 0.25
const MOST_STRIKES = 4
/** With fewer schedules to build on than this, more first strikes are tried instead. */
const ENOUGH_PARENTS = 12
const MOST_PARENTS = 200
/** How often a later strike keeps to a recovery, and a first one to the work, which has fewer phases than connecting has. */
const RECOVERY_SHARE = 0.75
const WORK_SHARE = 0.5
/** Some strikes land at any time at all, since a phase that leaves no event cannot be aimed at. */
const BLIND_SHARE = 0.12
/** Of so many random schedules, the one that is least like those already tried is run. */
const CANDIDATES = 6
const COUNTERS = 1 << 16

/** Retry budgets are sums of many short timers, so no single timer shows them. These outlast the usual ones. */
const USUAL_DURATIONS_MS = [20, 200, 1500, 3000, 7000, 12_000, 12_000, 25_000, 45_000, 75_000]
/** This outlasts even a budget of retries that back off. Servers that gossip make it costly, so they get it less often. */
const LONG_MS = 130_000
const LONG_SHARES = { quiet: 0.2, gossiping: 0.06 }
const TIMER_FACTORS = [1.1, 1.3, 1.6, 2.2, 3.5]
const LEAST_TIMER_MS = 20
const MOST_DURATION_MS = 400_000

/** A schedule, and what its run taught. */
interface Parent {
  readonly drawn: Drawn
  readonly phases: readonly Phase[]
  readonly endMs: number
}

export interface Drawn {
  readonly schedule: Schedule
  /** The names of its strikes. */
  readonly strikes: readonly string[]
  /** The last strike, and the phase in which it landed. */
  readonly aim: string
  readonly lastMs: number
}

const NOTHING: Drawn = { schedule: [], strikes: [], aim: '', lastMs: 0 }

const isRecovering = ({ isRecovery }: Phase): boolean => isRecovery
const isWorking = ({ isRecovery }: Phase): boolean => !isRecovery

function pickWeighted(random: Random, strikes: readonly Strike[], place: 0 | 1): Strike {
  let left = random.below(strikes.reduce((sum, { weights }) => sum + weights[place], 0))
  return strikes.find(({ weights }) => (left -= weights[place]) < 0)!
}

/** Draws each schedule from what the runs before it showed. Given the same lessons in the same order, it draws the same. */
export class Planner {
  private readonly seed: number
  private readonly field: Field
  private readonly strikes: readonly Strike[]
  private readonly root: Parent
  /** Schedules that the code survived: those of one strike, and those of more. */
  private readonly parents: readonly [Parent[], Parent[]] = [[], []]
  /** The longest timer of each order of size, so that a hundred jittered delays count for no more than one timeout. */
  private readonly timersMs = new Map<number, number>()
  /** How often each trait has been tried, by its hash. */
  private readonly tries = new Uint32Array(COUNTERS)

  /** `plain` is the run with no added fault. */
  constructor(seed: number, field: Field, plain: Outcome) {
    this.seed = seed
    this.field = field
    this.strikes = strikesOn(field)
    this.root = { drawn: NOTHING, phases: plain.phases, endMs: plain.endMs }
    const { sentinels, cluster } = field.topology
    this.noteTimers([...plain.timersMs, sentinels?.downAfterMs ?? 0, cluster?.nodeTimeoutMs ?? 0])
  }

  draw(index: number): Drawn {
    const random = new Random(this.seed, `schedule ${index}`)
    const [shallow, deep] = this.parents
    const follows = random.fraction() < FOLLOWING_SHARE * Math.min(1, shallow.length / ENOUGH_PARENTS)
    const parents = !follows
      ? [this.root]
      : deep.length > 0 && random.fraction() < DEEP_SHARE
        ? deep
        : shallow
    const strike = pickWeighted(random, this.strikes, follows ? 1 : 0)
    const forMs = this.durationMs(random, follows)
    const isBlind = random.fraction() < BLIND_SHARE
    const isChoosy = random.fraction() < (follows ? RECOVERY_SHARE : WORK_SHARE)
    const isWanted = follows ? isRecovering : (strike.suits ?? isWorking)
    const candidates = Array.from({ length: isBlind ? 1 : CANDIDATES }, () => {
      const parent = pick(random, parents)
      const wanted = isChoosy ? parent.phases.filter(isWanted) : parent.phases
      const phase = isBlind ? undefined : pick(random, wanted.length > 0 ? wanted : parent.phases)
      const { drawn, traits } = this.extend(parent, strike, phase, forMs, random)
      const counters = traits.map((trait) => murmur3(trait, 0) & (COUNTERS - 1))
      // A parent in which nothing had to recover is of little use for a second blow.
      const handicap = wanted.length === 0 ? COUNTERS : 1
      return { drawn, counters, wear: counters.reduce((all, at) => all * (1 + this.tries[at]!), handicap) }
    })
    const { drawn, counters } = candidates.reduce((best, next) => (next.wear < best.wear ? next : best))
    for (const at of counters) this.tries[at]!++
    return drawn
  }

  learn(index: number, drawn: Drawn, { verdict, phases, endMs, timersMs }: Outcome): void {
    this.noteTimers(timersMs)
    if (verdict !== 'holds' || phases.length === 0 || drawn.strikes.length === MOST_STRIKES) return
    const parents = this.parents[drawn.strikes.length === 1 ? 0 : 1]
    const place =
      parents.length < MOST_PARENTS
        ? parents.length
        : new Random(this.seed, `parent ${index}`).below(MOST_PARENTS)
    parents[place] = { drawn, phases, endMs }
  }

  private noteTimers(timersMs: readonly number[]): void {
    for (const ms of timersMs.filter((each) => each >= LEAST_TIMER_MS && each < MOST_DURATION_MS)) {
      const order = Math.clz32(ms)
      this.timersMs.set(order, Math.max(ms, this.timersMs.get(order) ?? 0))
    }
  }

  private durationMs(random: Random, follows: boolean): number {
    const longShare = LONG_SHARES[hasFailover(this.field) ? 'gossiping' : 'quiet']
    // A recovery has so many steps that each gets few shots, and a long one does most of what a short one would.
    if (random.fraction() < longShare * (follows ? 2.5 : 1)) return LONG_MS
    const timersMs = [...this.timersMs.values()]
    const ms =
      timersMs.length > 0 && random.below(2) === 0
        ? pick(random, timersMs) * pick(random, TIMER_FACTORS)
        : pick(random, USUAL_DURATIONS_MS)
    return Math.min(MOST_DURATION_MS, Math.ceil(ms * (1 + random.fraction() / 4)))
  }

  private extend(
    { drawn, endMs }: Parent,
    strike: Strike,
    phase: Phase | undefined,
    forMs: number,
    random: Random,
  ): { drawn: Drawn; traits: string[] } {
    const { field } = this
    const nodes = field.topology.nodes.map(({ name }) => name)
    const atMs = phase
      ? pick(random, phase.timesMs)
      : drawn.lastMs + Math.ceil(random.fraction() * Math.max(0, endMs - drawn.lastMs))
    const client = phase?.client ?? pick(random, field.clients)
    const server = phase?.server ?? pick(random, [nodes[0]!, pick(random, nodes)])
    const node = nodes.includes(server) ? server : nodes[0]!
    const incidents = strike
      .incidents({ atMs, forMs, client, server, node, field, random })
      .filter(({ fault, forMs: lastsMs = 0 }) => fault.atMs + lastsMs <= MAX_FAULT_MS)
    const aim = `${strike.name} in ${phase?.shape}`
    const size = Math.clz32(incidents[0]?.forMs ?? 0)
    const before = drawn.strikes.join()
    return {
      drawn: {
        schedule: [...drawn.schedule, ...incidents],
        strikes: [...drawn.strikes, strike.name],
        aim,
        lastMs: atMs,
      },
      traits: [
        `${aim} as number ${drawn.strikes.length}`,
        `${aim} after ${before}`,
        `${aim} for ${size} after ${drawn.aim}`,
        ...(incidents[0]?.forMs ? [`${strike.name} of ${client} for ${size} after ${before}`] : []),
      ],
    }
  }
}
