import { isError } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { steadyLoad, type Answer } from '../../../scenario/load.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { Params } from '../../../scenario/scenario.ts'
import { poolOf, type Pool } from './pool.ts'

type Given = Params<'poolSize' | 'holdMs' | 'requestsPerSecond' | 'durationMs' | 'timeoutMs'>

function* request({ elapsedMs }: Actor, pool: Pool, holdMs: number): Program<Answer> {
  const { connection, hasWaited } = yield* pool.borrow()
  try {
    const untilMs = elapsedMs() + holdMs
    if (isError(yield* connection.call('GET', 'item:1'))) return 'degraded'
    // Stands for a longer network path, and for decoding the reply.
    yield* sleep(Math.max(0, untilMs - elapsedMs()))
    return hasWaited ? 'waited' : 'hit'
  } finally {
    pool.giveBack(connection)
  }
}

// The peak fills the middle half of the run. Before and after it, the load is half as high.
export function* service(actor: Actor, { poolSize, holdMs, timeoutMs, ...peak }: Given): Program {
  const pool = poolOf(actor, poolSize, timeoutMs)
  yield* actor.redis.call('SET', 'item:1', 42)
  for (const share of [0.5, 1, 0.5]) {
    const requestsPerSecond = share * peak.requestsPerSecond
    // Only the pool times a request out.
    const load = { requestsPerSecond, durationMs: (share * peak.durationMs) / 2, timeoutMs: Infinity }
    if (share === 1) actor.note({ name: 'peak-begins' })
    yield* steadyLoad(actor, load, () => request(actor, pool, holdMs))
  }
}
