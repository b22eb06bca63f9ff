import type { Plan } from '../../../scenario/plan.ts'
import type { Params, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { PRICE_DATABASE } from '../../parts/cache-aside/cast.ts'
import { trueReadsJudging } from '../../parts/true-reads/judging.ts'
import { controller, type Receiver } from './service.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  ttlMs: { default: 60_000, min: 1, max: 600_000, unit: 'ms' },
  pauseMs: { default: 100, min: 1, max: 10_000, unit: 'ms' },
} as const
type Name = keyof typeof params

function plan({ ttlMs, pauseMs }: Params<Name>, receiver: Receiver): Plan {
  return {
    topology: singleNode(),
    clients: { app: (actor) => controller(actor, receiver, ttlMs, pauseMs) },
    database: PRICE_DATABASE,
    limitMs: 3 * pauseMs + 35_000,
  }
}

/** A write is told by the annotation that the proxy carried out for it, if any. */
function wording(key: string, annotations: readonly string[]): string {
  if (key !== 'stored') return key
  if (annotations.length === 0) return 'bypasses'
  return annotations.includes('@CachePut') ? 'puts' : 'evicts'
}

export const scenario: Scenario<Name> = {
  id: 'spring-cache',
  related: ['double-write', 'serializer', 'cache-pollution'],
  params,
  variants: {
    'self-invocation': { plan: (given) => plan(given, (bean) => bean) },
    'through-proxy': { plan: (given) => plan(given, (_, proxy) => proxy) },
  },
  ...trueReadsJudging(2, wording),
  text: { en, zh },
}
