import type { Network } from '../../sim/network.ts'
import type { TraceData } from '../../trace/trace.ts'

// docs/reference/your-own-client.md states these. The text of events is counted in letters.
const FULL_DETAIL = { events: 200_000, text: 20e6 }
const MOST = { events: 600_000, text: 45e6, us: 7 * 86_400e6 }
const USUAL_GAP_US = 1_000_000
const CLOSE_GAP_US = 10_000
const CLOSE_LOOK_US = 15_000_000
const CHECK_EVERY_US = 100_000

export interface Recorded {
  readonly trace: TraceData
  /** These two count everything up to the trace's end, whether or not it kept their events. */
  readonly commands: number
  readonly connections: number
  /** The session went on after the trace was full. */
  readonly isCutShort: boolean
}

/** Clients first, as in every run, and only those that did something. */
function withLanesInOrder(trace: TraceData, clients: ReadonlySet<number>): TraceData {
  const { lanes, columns } = trace
  const all = [...lanes.keys()]
  const order = [
    ...all.filter((lane) => lanes[lane]!.kind === 'client' && clients.has(lane)),
    ...all.filter((lane) => lanes[lane]!.kind !== 'client'),
  ]
  const moved = all.map((lane) => order.indexOf(lane))
  const move = (column: Uint16Array): Uint16Array => column.map((lane) => moved[lane]!)
  return {
    ...trace,
    lanes: order.map((lane) => lanes[lane]!),
    columns: { ...columns, lane: move(columns.lane), peer: move(columns.peer) },
  }
}

/** Keeps a session's trace within bounds: everything at first, then a sample that is denser after a fault, then nothing. */
export class SessionRecord {
  commands = 0
  connections = 0
  private readonly network: Network
  private readonly lastAdmittedUs = new Map<string, number>()
  private readonly named = new Set<number>()
  private closeUntilUs = 0
  private full: Recorded | undefined

  constructor(network: Network, onFull: () => void) {
    this.network = network
    const { recorder, scheduler } = network
    recorder.fullDetailEvents = FULL_DETAIL.events
    const check = (): void => {
      if (recorder.keepsNothing) return
      const { length, textLength } = recorder
      if (textLength > FULL_DETAIL.text)
        recorder.fullDetailEvents = Math.min(recorder.fullDetailEvents, length)
      if (length < MOST.events && textLength < MOST.text && scheduler.nowUs < MOST.us)
        return scheduler.after(CHECK_EVERY_US, check)
      this.full = { ...this.finish(), isCutShort: true }
      recorder.keepsNothing = true
      onFull()
    }
    check()
  }

  /** Whether to record this client's next command. */
  admits(client: string): boolean {
    const { recorder, scheduler } = this.network
    if (recorder.keepsNothing) return false
    if (recorder.keepsEverything) return true
    const gapUs = scheduler.nowUs < this.closeUntilUs ? CLOSE_GAP_US : USUAL_GAP_US
    if (scheduler.nowUs < (this.lastAdmittedUs.get(client) ?? -Infinity) + gapUs) return false
    this.lastAdmittedUs.set(client, scheduler.nowUs)
    return true
  }

  /** For the time that a failover takes. */
  lookCloser(names: readonly string[]): void {
    const { recorder, scheduler } = this.network
    this.closeUntilUs = scheduler.nowUs + CLOSE_LOOK_US
    for (const name of names) this.named.add(recorder.laneOf(name))
  }

  finish(): Recorded {
    if (this.full) return this.full
    const { commands, connections } = this
    const trace = this.network.recorder.finish()
    const active = new Set(trace.columns.lane)
    for (const lane of [...new Set(trace.columns.peer), ...this.named]) active.add(lane)
    return { trace: withLanesInOrder(trace, active), commands, connections, isCutShort: false }
  }
}
