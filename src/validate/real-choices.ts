import type { Bytes } from '../resp/bytes.ts'
import { itemsOf } from '../resp/reply.ts'
import type { Exchange } from '../scenario/runtime/routes.ts'
import { RUN_ID } from '../scenario/script/replies.ts'
import type { Trace } from '../trace/trace.ts'
import { answersIn } from './compare/transactions.ts'

/** What each SPOP of a real run took. The model takes the same, if it has them, or the two sets would part for good. */
export function realPops(exchanges: readonly Exchange[]): Bytes[][] {
  return answersIn(exchanges)
    .filter(({ command }) => command[0]?.toLowerCase() === 'spop')
    .map(({ reply }) => (itemsOf(reply) ?? [reply]).filter((member) => typeof member === 'string'))
    .filter((taken) => taken.length > 0)
}

/** The run id of each life of each real node. Of two equal replicas Sentinel promotes the one with the lesser id. */
export function realRunIds(trace: Trace): Map<string, string[]> {
  const ids = new Map<string, string[]>()
  for (const { lane, detail } of trace.facts(RUN_ID)) {
    if (!ids.has(lane)) ids.set(lane, [])
    ids.get(lane)![detail.restarts] = detail.runId
  }
  return ids
}
