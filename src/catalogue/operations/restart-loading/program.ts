import { isError, isStatus, type Reply } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { noteOutcome } from '../../../scenario/checkers/no-error-reply.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import { factType } from '../../../trace/fact.ts'

export const TOOK_OUT = factType('took-out')
export const PUT_BACK = factType('put-back')

export const [MASTER, REPLICA] = ['redis1', 'redis2']
/** Few, because a real server oversleeps each key's delay, by an amount that depends on the machine. */
export const KEYS = 100
/** A loading server answers once for each kilobyte that it reads. Random digits do not compress. */
const TOKEN_DIGITS = 200
export const READ_EVERY_MS = 50

/** Judges the replica by its reply to PING. */
export type HealthCheck = (reply: Reply) => boolean

/** As a check of the port does, it takes any answer for health. */
export function isReachable(reply: Reply): boolean {
  return !isError(reply) || !reply.error.startsWith('IOERR')
}

export function answersPong(reply: Reply): boolean {
  return isStatus(reply) && reply.status === 'PONG'
}

/** Reads from the replica while it counts as healthy, and otherwise from the master. */
export function* serveShop(actor: Actor, isHealthy: HealthCheck, untilMs: number): Program {
  const { redis, note, spawn, background, elapsedMs, random } = actor
  const [master, replica] = [redis.at(MASTER), redis.at(REPLICA)]
  let usesReplica = true

  function* awaitReplica(): Program {
    do yield* sleep(READ_EVERY_MS)
    while (!isHealthy(yield* replica.call('PING')))
    usesReplica = true
    note(PUT_BACK, {})
  }

  function* read(): Program {
    if (usesReplica) {
      const reply = yield* replica.call('GET', 'price:1')
      if (isReachable(reply)) return noteOutcome(note, reply)
      if (usesReplica) {
        usesReplica = false
        note(TOOK_OUT, {})
        background(awaitReplica())
      }
    }
    noteOutcome(note, yield* master.call('GET', 'price:1'))
  }

  const tokens = Array.from({ length: KEYS - 1 }, (_, id) => [`token:${id}`, random.hex(TOKEN_DIGITS)])
  yield* master.call('MSET', 'price:1', 'ten dollars', ...tokens.flat())
  yield* master.call('WAIT', 1, 100)
  yield* replica.call('SAVE')
  while (elapsedMs() < untilMs) {
    spawn(read())
    yield* sleep(READ_EVERY_MS)
  }
}
