import { isError, isOk, type Reply } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { Argument } from '../../../scenario/redis-client.ts'
import { lockService } from '../../../scenario/topology.ts'
import { RETRY_MS, type Held } from './lock.ts'

export const LOCK_SERVICE = lockService()

type Ask = (...words: Argument[]) => Program<Reply>

// Only the leader decides, so go round the members until one does.
function leaderFinder({ redis }: Actor): Ask {
  const members = LOCK_SERVICE.members!.map((name) => redis.at(name))
  let guess = 0
  return function* (...words) {
    while (true) {
      const reply = yield* members[guess]!.call(...words)
      if (!isError(reply) || reply.error.startsWith('EXPIRED')) return reply
      guess = (guess + 1) % members.length
      yield* sleep(RETRY_MS)
    }
  }
}

function* keepAlive(ask: Ask, session: string, everyMs: number, isHeld: () => boolean): Program {
  do yield* sleep(everyMs)
  while (isHeld() && isOk(yield* ask('KEEPALIVE', session)))
}

// The lock lasts as long as the client's session, and a majority must commit each change.
export function* sessionLock(actor: Actor, sessionTimeoutMs: number): Program<Held> {
  const ask = leaderFinder(actor)
  while (!isOk(yield* ask('ACQUIRE', 'lock', actor.me, sessionTimeoutMs))) {
    yield* sleep(2 * RETRY_MS)
  }
  let isHeld = true
  actor.background(keepAlive(ask, actor.me, sessionTimeoutMs / 3, () => isHeld))
  return {
    release: () => {
      isHeld = false
      return ask('RELEASE', 'lock', actor.me)
    },
  }
}
