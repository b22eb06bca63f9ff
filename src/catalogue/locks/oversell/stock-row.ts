import type { RowState, Run } from '../../../scenario/scenario.ts'
import { DATABASE } from '../../../scenario/topology.ts'

/** From the database's own answers, so a sale counts even if its server dies before it hears so. */
export function stockRow({ trace, params: { stock } }: Run<'stock'>): RowState[] {
  const sales = trace
    .all('query', DATABASE)
    .filter(({ text, cause }) => text === '1' && trace.textOf(cause).startsWith('sell one'))
  return [
    { atUs: 0, row: 'stock', value: stock },
    ...sales.map(({ atUs, peer }, index) => ({ atUs, row: 'stock', value: stock - index - 1, writer: peer })),
  ]
}
