import type { Actor } from '../../../scenario/actor.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { Lock } from './lock.ts'

export interface Turn {
  readonly startMs?: number
  readonly leaseMs: number
  readonly workMs: number
}

export function* criticalSection(actor: Actor, lock: Lock, { startMs, leaseMs, workMs }: Turn): Program {
  if (startMs) yield* sleep(startMs)
  const held = yield* lock(actor, leaseMs)
  const endHold = actor.span({ name: 'lock', validMs: held.validMs })
  yield* sleep(workMs)
  endHold()
  yield* held.release()
}
