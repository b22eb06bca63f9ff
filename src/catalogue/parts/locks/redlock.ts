import { isOk } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { all, sleep, type Program } from '../../../scenario/program.ts'
import { independentMasters } from '../../../scenario/topology.ts'
import { RETRY_MS, type Held } from './lock.ts'
import { releaseIfMine } from './redis-lock.ts'

export const REDLOCK_TOPOLOGY = independentMasters(5)
const NODE_TIMEOUT_MS = 200

// A majority of independent masters must grant the lock, with some of the lease still left.
export function* redlock({ redis, me, clockMs, random }: Actor, leaseMs: number): Program<Held> {
  const masters = REDLOCK_TOPOLOGY.nodes.map(({ name }) => redis.at(name, NODE_TIMEOUT_MS))
  while (true) {
    const owner = `${me}:${random.hex(6)}`
    const release = () => all(masters.map((master) => releaseIfMine(master, owner)))
    const askedMs = clockMs()
    const replies = yield* all(
      masters.map((master) => master.call('SET', 'lock', owner, 'NX', 'PX', leaseMs)),
    )
    const driftMs = leaseMs / 100 + 2
    const validMs = leaseMs - (clockMs() - askedMs) - driftMs
    if (replies.filter(isOk).length > masters.length / 2 && validMs > 0) return { validMs, release }
    yield* release()
    yield* sleep(random.between(2 * RETRY_MS, 6 * RETRY_MS))
  }
}
