import type { Actor } from '../../../scenario/actor.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { Params } from '../../../scenario/scenario.ts'
import type { Lock } from '../../parts/locks/lock.ts'

type Job = Params<'depth' | 'leaseMs' | 'workMs'>

// A method that takes the lock, and calls another that takes it too.
export function* lockedMethod(actor: Actor, lock: Lock, job: Job, level = 1): Program {
  const held = yield* lock(actor, job.leaseMs)
  const endHold = level === 1 ? actor.span({ name: 'lock', validMs: held.validMs }) : undefined
  yield* sleep(job.workMs)
  if (level < job.depth) {
    yield* lockedMethod(actor, lock, job, level + 1)
    yield* sleep(job.workMs)
  }
  endHold?.()
  yield* held.release()
}
