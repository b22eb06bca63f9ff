import { Random } from '../random/random.ts'
import { factType } from '../trace/fact.ts'
import type { Trace } from '../trace/trace.ts'
import type { Actor } from './actor.ts'
import { TIMED_OUT } from './database-client.ts'
import { perform, type Effect, type Program } from './program.ts'

/** The most requests that one run takes. */
export const MAX_REQUESTS = 12_000_000
/** The most that may be expected to wait at once. Each holds its program in memory. */
export const MAX_WAITING = 500_000
const FAILURES_TO_NOTE = 20
export const REQUEST_FAILED = factType<{ latencyMs: number }>('request-failed')
/** The run begins this long into its story. The time before was uneventful, and is not simulated. */
export const TIME_SKIPPED = factType<{ skippedMs: number }>('time-skipped')
const ENDED = { value: undefined, done: true } as const

/**
 * How a request was answered: from the cache, from the process's own memory, from the database, after waiting for
 * another request, from an old copy, with a stand-in that holds no real data, or not at all. Each is a sum of the trace.
 */
export type Answer = 'hit' | 'local' | 'database' | 'waited' | 'stale' | 'degraded' | 'failed'

/** How a request can end, from best to worst. */
export const OUTCOMES = ['hit', 'local', 'stale', 'waited', 'database', 'degraded', 'failed'] as const

export function skippedMsOf(trace: Trace): number {
  return trace.facts(TIME_SKIPPED)[0]?.detail.skippedMs ?? 0
}

export interface Load {
  readonly requestsPerSecond: number
  readonly durationMs: number
  /** A request that takes longer has failed, whatever it then returns. */
  readonly timeoutMs: number
}

export function requestCount({ requestsPerSecond, durationMs }: Omit<Load, 'timeoutMs'>): number {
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
function* arrivals(
  actor: Server,
  load: Load,
  random: Random,
  request: (askedMs: number) => Program,
): Program {
  const startMs = actor.elapsedMs()
  const count = requestCount(load)
  const dueMsOf = (index: number): number => startMs + ((index + random.fraction()) * load.durationMs) / count
  if (count === 0) return
  // One effect for them all, so that the caller's generators are not resumed for each request.
  yield* perform(({ client, resume }) => {
    let started = 0
    let dueMs = dueMsOf(0)
    let wasFrozen = false
    const arrive = (): void => {
      let waitMs = 0
      while (waitMs <= 0) {
        // Users who came to a frozen process have been waiting ever since.
        actor.spawn(request(wasFrozen ? dueMs : actor.elapsedMs()))
        if (++started === count) return resume()
        dueMs = dueMsOf(started)
        waitMs = dueMs - actor.elapsedMs()
      }
      client.world.after(waitMs * 1000, onDue)
    }
    const onDue = (): void => {
      wasFrozen = client.state === 'paused'
      client.run(arrive)
    }
    client.world.after(Math.max(0, dueMs - actor.elapsedMs()) * 1000, onDue)
  })
}

/** Told how a request ended. */
type OnEnd = (answer: Answer, askedMs: number) => void

/** Runs a request, and reports its end. It is not a generator, since each one in a chain slows every step. */
class Watched implements Program {
  private readonly program: Program<Answer>
  private readonly askedMs: number
  private readonly onEnd: OnEnd

  constructor(program: Program<Answer>, askedMs: number, onEnd: OnEnd) {
    this.program = program
    this.askedMs = askedMs
    this.onEnd = onEnd
  }

  next(result?: unknown): IteratorResult<Effect, void> {
    let answer: Answer = 'failed'
    try {
      const step = this.program.next(result)
      if (!step.done) return step
      answer = step.value
    } catch (error) {
      if (error !== TIMED_OUT) throw error
    }
    this.onEnd(answer, this.askedMs)
    return ENDED
  }

  [Symbol.iterator](): this {
    return this
  }
}

/** Users' requests. Each counts towards the answers, the latencies and the failures. */
export function steadyLoad(actor: Server, load: Load, request: Request): Program {
  const random = new Random(actor.random.uint32(), 'load')
  let failures = 0

  const onEnd: OnEnd = (answer, askedMs) => {
    const latencyMs = actor.elapsedMs() - askedMs
    actor.countLatency(latencyMs)
    if (answer !== 'failed' && latencyMs <= load.timeoutMs) return actor.count(answer)
    actor.count('failed')
    if (failures++ < FAILURES_TO_NOTE) actor.note(REQUEST_FAILED, { latencyMs })
  }

  return arrivals(actor, load, random, (askedMs) => {
    actor.count('requests')
    return new Watched(request(random), askedMs, onEnd)
  })
}

/** Attackers' requests. They count as `attacks`, and how they end counts for nothing. */
export function attackLoad(actor: Server, load: Load, request: Request): Program {
  const random = new Random(actor.random.uint32(), 'attack')
  return arrivals(actor, load, random, (askedMs) => {
    actor.count('attacks')
    return new Watched(request(random), askedMs, () => {})
  })
}
