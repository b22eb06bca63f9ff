import type { DetailEvent } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'
import type { Violation } from '../scenario.ts'

/** Of the `admitted` facts, in order of `arrivedMs`, the most that arrived less than `windowMs` apart. */
export function busiestWindow(trace: Trace, windowMs: number): readonly DetailEvent<'fact'>[] {
  const arrivedMs = ({ detail }: DetailEvent<'fact'>): number => Number(detail.arrivedMs)
  const admitted = trace.facts('admitted').toSorted((one, other) => arrivedMs(one) - arrivedMs(other))
  let busiest = { from: 0, to: 0 }
  let from = 0
  admitted.forEach((last, index) => {
    while (arrivedMs(last) - arrivedMs(admitted[from]!) >= windowMs) from++
    if (index + 1 - from > busiest.to - busiest.from) busiest = { from, to: index + 1 }
  })
  return admitted.slice(busiest.from, busiest.to)
}

/** No window of that length, wherever it starts, admits more than `limit` requests. */
export function withinRate(trace: Trace, limit: number, windowMs: number): Violation[] {
  const busiest = busiestWindow(trace, windowMs)
  if (busiest.length <= limit) return []
  const [first, last] = [busiest[0]!, busiest.at(-1)!]
  const values = {
    count: busiest.length,
    spanMs: Number(last.detail.arrivedMs) - Number(first.detail.arrivedMs),
  }
  return [{ kind: 'over-limit', atUs: last.atUs, events: busiest.map(({ id }) => id), values }]
}
