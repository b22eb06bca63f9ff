import type { Plan } from '../../../scenario/plan.ts'
import type { Params, Scenario } from '../../../scenario/scenario.ts'
import { cacheAsidePlan, PRICE_DATABASE, reader, writer } from '../../parts/cache-aside/cast.ts'
import { doubleDelete, fill, KEY } from '../../parts/cache-aside/client.ts'
import { cacheAsideJudging } from '../../parts/cache-aside/judging.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  replicaLagMs: { default: 800, min: 0, max: 10_000, unit: 'ms' },
  secondDeleteMs: { default: 300, min: 0, max: 10_000, unit: 'ms' },
  readAtMs: { default: 700, min: 0, max: 10_000, unit: 'ms' },
} as const
type Name = keyof typeof params

const WRITE_AT_MS = 200
const FILL_MS = 20

function plan({ replicaLagMs, secondDeleteMs, readAtMs }: Params<Name>): Plan {
  const clients: Plan['clients'] = {
    A: (actor) => writer(actor, WRITE_AT_MS, doubleDelete(actor, 110, secondDeleteMs)),
    R: (actor) => reader(actor, [0, readAtMs], () => fill(actor, actor.db.readReplica(KEY), FILL_MS)),
  }
  // All is not quiet until the replica has caught up.
  return { ...cacheAsidePlan(clients, replicaLagMs), database: { ...PRICE_DATABASE, replicaLagMs } }
}

export const scenario: Scenario<Name> = {
  id: 'db-replica-lag',
  related: ['double-write', 'invalidation-lost', 'stale-read'],
  params,
  variants: {
    'short-delay': { plan },
    'delay-past-lag': { defaults: { secondDeleteMs: 1200 }, plan },
  },
  ...cacheAsideJudging({ writes: 1, reads: 2 }),
  text: { en, zh },
}
