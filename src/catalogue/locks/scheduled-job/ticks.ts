import type { Run, Violation } from '../../../scenario/scenario.ts'
import type { DetailEvent } from '../../../trace/events.ts'

export interface TickRuns {
  readonly tick: number
  readonly dueUs: number
  /** Each time that a server began this tick's job. */
  readonly runs: readonly DetailEvent<'span'>[]
  readonly isDone: boolean
}

export function ticksOf({ trace, params }: Run): TickRuns[] {
  const spans = trace.all('span')
  return Array.from({ length: params.ticks! }, (_, index) => {
    const runs = spans.filter(({ detail }) => detail.name === `#${index + 1}`)
    const dueUs = Math.min(index * params.periodMs! * 1000, trace.data.endUs)
    return { tick: index + 1, dueUs, runs, isDone: runs.some(({ fate }) => fate === 'done') }
  })
}

/** Each tick's job is begun by one server, which finishes it. */
export function eachTickRunsOnce(run: Run): Violation[] {
  return ticksOf(run).flatMap(({ tick, dueUs, runs, isDone }): Violation[] => {
    const [first, second] = runs
    const events = runs.map(({ id }) => id)
    if (first && second) {
      const values = { tick, times: runs.length, client: second.lane, other: first.lane }
      return [{ kind: 'repeated-tick', atUs: second.atUs, events, values }]
    }
    if (isDone) return []
    const faults = run.trace.all('fault').filter(({ atUs }) => atUs <= (first?.endUs ?? dueUs))
    const cause = faults.slice(-1).map(({ id }) => id)
    return [{ kind: 'missed-tick', atUs: dueUs, events: [...cause, ...events], values: { tick } }]
  })
}
