import type { Actor } from '../../../scenario/actor.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import { RETRY_MS, type Held } from './lock.ts'

// The key has no TTL. Its value is a deadline, which each client reads against its own clock.
function* tryOnce({ redis, clockMs }: Actor, leaseMs: number): Program<number | undefined> {
  let deadline = clockMs() + leaseMs
  if ((yield* redis.call('SETNX', 'lock', deadline)) === 1) return deadline

  const stored = yield* redis.call('GET', 'lock')
  if (typeof stored !== 'string' || Number(stored) >= clockMs()) return undefined

  // It has run out. Whoever swaps out that very value is the new holder.
  deadline = clockMs() + leaseMs
  const replaced = yield* redis.call('GETSET', 'lock', deadline)
  return replaced === stored || replaced === null ? deadline : undefined
}

function* releaseBefore({ redis, clockMs }: Actor, deadline: number): Program {
  if (clockMs() < deadline) yield* redis.call('DEL', 'lock')
}

export function* timestampLock(actor: Actor, leaseMs: number): Program<Held> {
  while (true) {
    const deadline = yield* tryOnce(actor, leaseMs)
    if (deadline)
      return { validMs: deadline - actor.clockMs(), release: () => releaseBefore(actor, deadline) }
    yield* sleep(RETRY_MS)
  }
}
