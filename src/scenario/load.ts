import { Random } from '../random/random.ts'
import type { Actor } from './actor.ts'
import { TIMED_OUT } from './database-client.ts'
import { sleep, type Program } from './program.ts'

/** The most requests that one run takes. */
export const MAX_REQUESTS = 12_000_000
const FAILURES_TO_NOTE = 20

/**
 * How a request was answered: from the cache, from the process's own memory, from the database, after waiting for
 * another request, from an old copy, or with a stand-in that holds no real data. Each is a sum of the trace, as is `failed`.
 */
export type Answer = 'hit' | 'local' | 'database' | 'waited' | 'stale' | 'degraded'

export interface Load {
  readonly requestsPerSecond: number
  readonly durationMs: number
  /** A request that takes longer has failed, whatever it then returns. */
  readonly timeoutMs: number
}

export function requestCount({ requestsPerSecond, durationMs }: Load): number {
  return Math.ceil((requestsPerSecond * durationMs) / 1000)
}

/** The sums that count a pool of connections: requests for one, those that got one, and those that gave up. */
export interface QueueSums {
  readonly asked: string
  readonly started: string
  readonly timedOut: string
}

export const DATABASE_SUMS: QueueSums = { asked: 'dbQueries', started: 'dbStarted', timedOut: 'dbTimeouts' }
export const POOL_SUMS: QueueSums = { asked: 'poolAsked', started: 'poolLent', timedOut: 'poolTimeouts' }

type Server = Omit<Actor, 'redis' | 'db'>
type Request = (random: Random) => Program<Answer>

/**
 * Starts requests at a steady rate, however slowly they are answered, as independent users do.
 * `request` draws from a stream of the load's own, so both worlds ask for the same things at the same times.
 */
function* arrivals(actor: Server, load: Load, random: Random, request: () => Program): Program {
  const startMs = actor.elapsedMs()
  const count = requestCount(load)
  for (let index = 0; index < count; index++) {
    const waitMs = startMs + ((index + random.fraction()) * load.durationMs) / count - actor.elapsedMs()
    if (waitMs > 0) yield* sleep(waitMs)
    actor.spawn(request())
  }
}

function* unlessTimedOut(program: Program<Answer>): Program<Answer | undefined> {
  try {
    return yield* program
  } catch (error) {
    if (error !== TIMED_OUT) throw error
    return undefined
  }
}

/** Users' requests. Each counts towards the answers, the latencies and the failures. */
export function steadyLoad(actor: Server, load: Load, request: Request): Program {
  const random = new Random(actor.random.uint32(), 'load')
  let failures = 0

  function* timed(program: Program<Answer>): Program {
    const askedMs = actor.elapsedMs()
    actor.count('requests')
    const answer = yield* unlessTimedOut(program)
    const latencyMs = actor.elapsedMs() - askedMs
    actor.countLatency(latencyMs)
    if (answer !== undefined && latencyMs <= load.timeoutMs) return actor.count(answer)
    actor.count('failed')
    if (failures++ < FAILURES_TO_NOTE) actor.note({ name: 'request-failed', latencyMs })
  }

  return arrivals(actor, load, random, () => timed(request(random)))
}

/** Attackers' requests. They count as `attacks`, and how they end counts for nothing. */
export function attackLoad(actor: Server, load: Load, request: Request): Program {
  const random = new Random(actor.random.uint32(), 'attack')
  return arrivals(actor, load, random, function* () {
    actor.count('attacks')
    yield* unlessTimedOut(request(random))
  })
}
