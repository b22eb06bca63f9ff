import type { Actor } from '../../../scenario/actor.ts'
import type { Plan } from '../../../scenario/plan.ts'
import type { Program } from '../../../scenario/program.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { ROW_VALUE, type CacheParams } from './cache.ts'

const WARMING_LIMIT_MS = 60_000

/** One application, in front of one Redis and a database. */
export function cachePlan(given: CacheParams, app: (actor: Actor) => Program): Plan {
  return {
    topology: singleNode(),
    database: {
      connections: given.dbConnections,
      queryMs: given.dbQueryMs,
      queueTimeoutMs: given.timeoutMs,
      initialValue: ROW_VALUE,
    },
    clients: { app },
    limitMs: WARMING_LIMIT_MS + given.durationMs + 2 * given.timeoutMs + given.dbQueryMs,
    bucketUs: given.durationMs > 60_000 ? 500_000 : 100_000,
  }
}
