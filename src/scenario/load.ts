import { Random } from '../random/random.ts'
import type { Actor } from './actor.ts'
import { TIMED_OUT } from './database-client.ts'
import { sleep, type Program } from './program.ts'

/** The most requests that one run takes. */
export const MAX_REQUESTS = 12_000_000
const FAILURES_TO_NOTE = 20

/**
 * How a request was answered: from the cache, from the database, from the cache after waiting for another request's
 * rebuild, from an old copy, or with a stand-in that holds no real data. Each is a sum of the trace, as is `failed`.
 */
export type Answer = 'hit' | 'database' | 'waited' | 'stale' | 'degraded'

export interface Load {
  readonly requestsPerSecond: number
  readonly durationMs: number
  /** A request that takes longer has failed, whatever it then returns. */
  readonly timeoutMs: number
}

export function requestCount({ requestsPerSecond, durationMs }: Load): number {
  return Math.ceil((requestsPerSecond * durationMs) / 1000)
}

/**
 * Starts requests at a steady rate, however slowly they are answered, as independent users do.
 * `request` draws from a stream of the load's own, so both worlds ask for the same things at the same times.
 */
export function* steadyLoad(actor: Actor, load: Load, request: (random: Random) => Program<Answer>): Program {
  const random = new Random(actor.random.uint32(), 'load')
  const startMs = actor.elapsedMs()
  const count = requestCount(load)
  let failures = 0

  function* timed(program: Program<Answer>): Program {
    const askedMs = actor.elapsedMs()
    let answer: Answer | undefined
    actor.count('requests')
    try {
      answer = yield* program
    } catch (error) {
      if (error !== TIMED_OUT) throw error
    }
    const latencyMs = actor.elapsedMs() - askedMs
    actor.countLatency(latencyMs)
    if (answer !== undefined && latencyMs <= load.timeoutMs) return actor.count(answer)
    actor.count('failed')
    if (failures++ < FAILURES_TO_NOTE) actor.note({ name: 'request-failed', latencyMs })
  }

  for (let index = 0; index < count; index++) {
    const waitMs = startMs + ((index + random.fraction()) * load.durationMs) / count - actor.elapsedMs()
    if (waitMs > 0) yield* sleep(waitMs)
    actor.spawn(timed(request(random)))
  }
}
