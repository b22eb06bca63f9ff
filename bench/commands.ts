import { Duel, duelRow } from './duel.ts'
import { CASES, expand } from './loads.ts'
import type { Row } from './row.ts'

/** The narrowest lead comes first. */
export async function commands(): Promise<Row[]> {
  const duel = await Duel.start()
  const rows: Row[] = []
  for (const { before, command, after } of CASES) {
    const rates = await duel.rates({
      before: before ? expand(before) : [],
      commands: expand(command),
      after: after ? expand(after) : [],
    })
    rows.push(duelRow(`bare node / ioredis-mock, ${command.split(' ')[0]}`, rates, 1))
  }
  return rows.sort((one, other) => one.value - other.value)
}
