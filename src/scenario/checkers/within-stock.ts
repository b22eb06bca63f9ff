import type { Trace } from '../../trace/trace.ts'
import type { Violation } from '../scenario.ts'
import { actsOf } from './once.ts'

/** One `oversold` for each `sold` fact after the stock has gone. */
export function withinStock(trace: Trace, stock: number): Violation[] {
  return actsOf(trace, 'sold')
    .slice(stock)
    .map(({ id, atUs, client, item }, index) => ({
      kind: 'oversold',
      atUs,
      events: [id],
      values: { client, item, sale: stock + index + 1 },
    }))
}
