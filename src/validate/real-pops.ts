import type { Bytes } from '../resp/bytes.ts'
import type { Reply } from '../resp/reply.ts'
import type { Exchange } from '../scenario/runtime/routes.ts'
import { Transactions } from './transactions.ts'

/** What each SPOP of a real run took. The model takes the same, if it has them, or the two sets would part for good. */
export function realPops(exchanges: readonly Exchange[]): Bytes[][] {
  const transactions = new Transactions()
  return exchanges.flatMap(({ client, command, reply }) => {
    const ran = transactions.follow(client, command, reply)
    const replies = ran ? (reply as Reply[]) : [reply]
    return (ran ?? [command])
      .map((each, index) => (each[0]?.toLowerCase() === 'spop' ? [replies[index]].flat() : []))
      .map((taken) => taken.filter((member) => typeof member === 'string'))
      .filter((taken) => taken.length > 0)
  })
}
