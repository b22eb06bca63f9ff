import type { Plan } from '../scenario/plan.ts'
import { cause } from '../scenario/text/cause.ts'
import type { Wording } from '../scenario/text/wording.ts'

// A wait this short is the ordinary noise of an operating system.
const NOISE_MS = 8
// No run could be had with a stricter limit.
const LEAST_LIMIT_MS = 25
// Well under the time after which a client gives up on a command.
const MOST_LIMIT_MS = 2000
// A 99th percentile moves once stalls fill a hundredth of a run.
const TIMED_SHARE = 0.005
const TIMED_ALLOWANCE_MS = 50
// The timers of a user's libraries are not known in advance, and few that matter are shorter than a second.
const OWN_CODE_LIMIT_MS = 500
const TIMER_SLACK_MS = 1

/** Decides when the machine has stood still for long enough to matter, by the deadlines of the plan. */
export class StallWatch {
  private readonly longestMs: number
  private readonly deadlineMs: number
  private readonly measuresTime: boolean
  /** Time 0 and the time of each fault. */
  private readonly momentsMs: number[]
  /** For each moment, the time lost since the one before. */
  private readonly lostBeforeMs: number[] = []
  private lostMs = 0

  constructor({ topology, database, faults = [], processes }: Plan, measuresTime: boolean) {
    this.deadlineMs = Math.min(
      topology.sentinels?.downAfterMs ?? Infinity,
      topology.cluster?.nodeTimeoutMs ?? Infinity,
      database?.queueTimeoutMs ?? Infinity,
    )
    this.longestMs = Math.max(
      LEAST_LIMIT_MS,
      Math.min(processes ? OWN_CODE_LIMIT_MS : MOST_LIMIT_MS, this.deadlineMs / 4),
    )
    this.measuresTime = measuresTime
    // The faults of a user's own code wait for their cues, so no stall can make them early.
    const timed = processes ? [] : faults
    this.momentsMs = [...new Set([0, ...timed.map(({ atMs }) => atMs)])].sort((one, other) => one - other)
  }

  /** Takes one wait of the runner or of a server. If the run is now spoiled, says why. */
  add(waitMs: number, sinceMs: number): Wording | undefined {
    if (waitMs > this.longestMs)
      return cause('stalled-at', { forMs: waitMs, atMs: sinceMs, limitMs: this.longestMs })
    this.lostMs += Math.max(0, waitMs - NOISE_MS)
    const allowedMs = this.measuresTime ? TIMED_ALLOWANCE_MS + TIMED_SHARE * sinceMs : Infinity
    if (this.lostMs > allowedMs)
      return cause('stalled-in-all', { forMs: this.lostMs, atMs: sinceMs + waitMs, limitMs: allowedMs })
    return this.addBeforeFault(waitMs, sinceMs)
  }

  /** Loading is no stall to the clients. But the proxies wait too, and servers must not take that for a failure. */
  addLoading(forMs: number, atMs: number): Wording | undefined {
    const limitMs = this.deadlineMs / 2
    return forMs > limitMs ? cause('slow-loading', { forMs, atMs, limitMs }) : undefined
  }

  /** What should happen before a fault must have had most of its time. */
  private addBeforeFault(waitMs: number, sinceMs: number): Wording | undefined {
    const { momentsMs, lostBeforeMs } = this
    const next = momentsMs.findIndex((atMs) => atMs > sinceMs)
    if (next < 1) return undefined
    const faultMs = momentsMs[next]!
    const quarterMs = (faultMs - momentsMs[next - 1]!) / 4
    // When faults are only milliseconds apart, even noise that runs past one has kept replies from being read.
    const lateMs = sinceMs + waitMs - faultMs
    const latestMs = Math.max(TIMER_SLACK_MS, quarterMs)
    if (lateMs > latestMs)
      return cause('stalled-past-fault', { forMs: lateMs, atMs: faultMs, limitMs: latestMs })
    const lostMs = (lostBeforeMs[next] = (lostBeforeMs[next] ?? 0) + Math.max(0, waitMs - NOISE_MS))
    const limitMs = Math.max(LEAST_LIMIT_MS, quarterMs)
    return lostMs > limitMs
      ? cause('stalled-before-fault', { forMs: lostMs, atMs: faultMs, limitMs })
      : undefined
  }
}
