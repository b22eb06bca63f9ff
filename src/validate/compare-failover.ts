import type { Topology } from '../scenario/topology.ts'
import type { Trace } from '../trace/trace.ts'
import { compareMetric, same, type Check } from './compare.ts'

// The two worlds draw their own random delays, and a fault meets their timers in different phases. So each tolerance
// is the sum of the waits that chance decides.
const TICK_MS = 100
const CLOCK_GRAIN_MS = 10
const SENTINEL_PING_PERIOD_MS = 1000
const SENTINEL_INFO_PERIOD_MS = 1000
const CLUSTER_RANDOM_DELAY_MS = 500
// A longer stall makes a real run inconclusive.
const STALL_SHARE = 0.25

/** How Sentinel or a cluster replaces a master. */
interface Protocol {
  readonly timeoutMs: number
  readonly detectedLog: string
  readonly promotedLog: string
  /** What chance may add before the failure is declared, and what it may add from then until the promotion. */
  readonly detectionSpreadMs: number
  readonly electionSpreadMs: number
}

/** A crash resets connections, so the timeout starts at once. After a silent fault it starts with the next ping. */
function protocolOf({ sentinels, cluster }: Topology, isSilent: boolean): Protocol | undefined {
  if (sentinels) {
    const timeoutMs = sentinels.downAfterMs
    return {
      timeoutMs,
      detectedLog: '+sdown',
      promotedLog: '+promoted-slave',
      detectionSpreadMs: 3 * TICK_MS + (isSilent ? Math.min(timeoutMs, SENTINEL_PING_PERIOD_MS) : 0),
      // The leader learns of the promotion from its next INFO.
      electionSpreadMs: SENTINEL_INFO_PERIOD_MS,
    }
  }
  if (!cluster) return undefined
  const pingPeriodMs = cluster.nodeTimeoutMs / 2
  return {
    timeoutMs: cluster.nodeTimeoutMs,
    detectedLog: 'cluster-fail',
    promotedLog: 'cluster-promoted',
    // Suspicions travel on pings too.
    detectionSpreadMs: 3 * TICK_MS + (isSilent ? 2 : 1) * pingPeriodMs,
    electionSpreadMs: CLUSTER_RANDOM_DELAY_MS,
  }
}

/** The first fault that takes a node away, and the time from it to what came of it. */
function timesOf(topology: Topology, trace: Trace) {
  const fault = trace
    .all('fault')
    .find(
      ({ lane, detail: { kind } }) =>
        ['crash', 'pause', 'partition'].includes(kind) && topology.nodes.some(({ name }) => name === lane),
    )
  const protocol = fault && protocolOf(topology, fault.detail.kind !== 'crash')
  if (!protocol) return undefined
  const logged = (name: string) => trace.logs(name).filter(({ atUs }) => atUs >= fault.atUs)
  const [promoted] = logged(protocol.promotedLog)
  // After the promotion, the same words are said of the node as a replica.
  const detected = logged(protocol.detectedLog).find(
    ({ atUs, detail }) => detail.about === fault.lane && atUs <= (promoted?.atUs ?? Infinity),
  )
  const msUntil = (event?: { atUs: number }): number | null =>
    event ? (event.atUs - fault.atUs) / 1000 : null
  return { protocol, times: { detectionMs: msUntil(detected), promotionMs: msUntil(promoted) } }
}

/** Compares how long a failover took, as far as both runs had one. Whether they had is for the other checks to say. */
export function compareFailover(topology: Topology, modelTrace: Trace, realTrace: Trace): Check[] {
  const model = timesOf(topology, modelTrace)
  const real = timesOf(topology, realTrace)
  if (!model || !real) return []
  const { timeoutMs, detectionSpreadMs, electionSpreadMs } = real.protocol
  const stallMs = STALL_SHARE * timeoutMs
  const checks: Check[] = []
  const compareTime = (name: keyof typeof real.times, spreadMs: number): void => {
    if (model.times[name] === null || real.times[name] === null) return
    checks.push(compareMetric(name, { absolute: spreadMs + stallMs, relative: 0 }, model.times, real.times))
  }
  compareTime('detectionMs', detectionSpreadMs)
  compareTime('promotionMs', detectionSpreadMs + electionSpreadMs)
  if (model.times.detectionMs !== null && real.times.detectionMs !== null) {
    // Chance only adds to the timeout, so one that is cut short shows however wide the spread is.
    const leastMs = timeoutMs - stallMs - CLOCK_GRAIN_MS
    const fateOf = (detectionMs: number): string => (detectionMs < leastMs ? 'cut short' : 'waited out')
    checks.push(same('timeout', fateOf(model.times.detectionMs), fateOf(real.times.detectionMs)))
  }
  return checks
}
