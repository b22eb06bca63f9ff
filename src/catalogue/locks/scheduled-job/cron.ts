import { isOk } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import { releaseIfMine } from '../../parts/locks/redis-lock.ts'

export interface Tick {
  readonly number: number
  /** This server's ip:port. */
  readonly address: string
  readonly ttlMs: number
  job(): Program
}

/** What one server does when its cron fires. */
export type OnTick = (actor: Actor, tick: Tick) => Program

export function* everyNode(_: Actor, tick: Tick): Program {
  yield* tick.job()
}

export function* lockAndRelease({ redis, me }: Actor, tick: Tick): Program {
  if (!isOk(yield* redis.call('SET', 'lock', me, 'NX', 'PX', tick.ttlMs))) return
  yield* tick.job()
  yield* releaseIfMine(redis, me)
}

// The key is never deleted: it is the record that this tick is taken.
export function* perTickKey({ redis, me }: Actor, tick: Tick): Program {
  if (isOk(yield* redis.call('SET', `job:${tick.number}`, me, 'NX', 'PX', tick.ttlMs))) {
    yield* tick.job()
  }
}

const CLAIM_OR_RENEW = `local owner = redis.call('GET', KEYS[1])
if owner and owner ~= ARGV[1] then return nil end
return redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])`

export function* ownerKey({ redis }: Actor, tick: Tick): Program {
  if (isOk(yield* redis.call('EVAL', CLAIM_OR_RENEW, 1, 'owner', tick.address, tick.ttlMs))) {
    yield* tick.job()
  }
}

export interface Schedule {
  readonly address: string
  /** How long after the true time this server's cron fires. */
  readonly lateMs: number
  readonly ticks: number
  readonly periodMs: number
  readonly jobMs: number
  readonly ttlMs: number
}

function* job({ span }: Actor, tick: number, jobMs: number): Program {
  const end = span({ name: `#${tick}` })
  yield* sleep(jobMs)
  end()
}

export function* cron(actor: Actor, onTick: OnTick, schedule: Schedule): Program {
  const { address, lateMs, ticks, periodMs, jobMs, ttlMs } = schedule
  for (let number = 1; number <= ticks; number++) {
    yield* sleep(Math.max(0, Math.round((number - 1) * periodMs + lateMs - actor.elapsedMs())))
    actor.spawn(onTick(actor, { number, address, ttlMs, job: () => job(actor, number, jobMs) }))
  }
}
