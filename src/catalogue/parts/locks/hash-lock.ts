import type { Actor } from '../../../scenario/actor.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import { RETRY_MS, type Held } from './lock.ts'

// Redisson's lock: a hash of holder to count. Gives nil if it is taken, or else the time that it has left.
const ACQUIRE = `--acquire
local lock, me, lease = KEYS[1], ARGV[1], ARGV[2]
if redis.call('EXISTS', lock) == 1 and redis.call('HEXISTS', lock, me) == 0 then
  return redis.call('PTTL', lock)
end
redis.call('HINCRBY', lock, me, 1)
redis.call('PEXPIRE', lock, lease)`

const RENEW = `--renew
local lock, me, lease = KEYS[1], ARGV[1], ARGV[2]
if redis.call('HEXISTS', lock, me) == 0 then return 0 end
return redis.call('PEXPIRE', lock, lease)`

// Gives 1 if the lock is now free, 0 if the holder still has it, and nil to anybody else.
const RELEASE = `--release
local lock, me, lease = KEYS[1], ARGV[1], ARGV[2]
if redis.call('HEXISTS', lock, me) == 0 then return nil end
if redis.call('HINCRBY', lock, me, -1) == 0 then return redis.call('DEL', lock) end
redis.call('PEXPIRE', lock, lease)
return 0`

// Redisson's waiters are also woken by Pub/Sub. These only poll.
export function* countingLock({ redis, me }: Actor, leaseMs: number): Program<Held> {
  const pollMs = Math.max(RETRY_MS, leaseMs / 20)
  while (true) {
    const leftMs = yield* redis.call('EVAL', ACQUIRE, 1, 'lock', me, leaseMs)
    if (leftMs === null) return { release: () => redis.call('EVAL', RELEASE, 1, 'lock', me, leaseMs) }
    yield* sleep(typeof leftMs === 'number' ? Math.min(leftMs + 1, pollMs) : pollMs)
  }
}

export function* fixedLeaseLock(actor: Actor, leaseMs: number): Program<Held> {
  return { ...(yield* countingLock(actor, leaseMs)), validMs: leaseMs }
}

// A timer in the holder's own process. It stops once the lock is released, or is found to be gone.
function* watchdog({ redis, me }: Actor, leaseMs: number, isHeld: () => boolean): Program {
  do yield* sleep(leaseMs / 3)
  while (isHeld() && (yield* redis.call('EVAL', RENEW, 1, 'lock', me, leaseMs)) !== 0)
}

export function* watchdogLock(actor: Actor, leaseMs: number): Program<Held> {
  const held = yield* countingLock(actor, leaseMs)
  let isHeld = true
  actor.background(watchdog(actor, leaseMs, () => isHeld))
  return {
    release: () => {
      isHeld = false
      return held.release()
    },
  }
}
