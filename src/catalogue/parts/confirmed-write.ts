import { isError } from '../../resp/reply.ts'
import type { Write } from './steady-writer.ts'

export const UNCONFIRMED = 'too few replicas confirmed it'

// An order counts as stored only once enough replicas have it too.
export function confirmedBy(replicas: number, timeoutMs: number): Write {
  return function* (redis, key, order) {
    // One pipeline, because WAIT speaks only for the writes of its own connection.
    const [added, copies] = yield* redis.pipeline([
      ['SADD', key, order],
      ['WAIT', replicas, timeoutMs],
    ])
    if (isError(added)) return added.error
    if (isError(copies)) return copies.error
    return Number(copies) >= replicas ? undefined : UNCONFIRMED
  }
}
