import type { Actor } from '../../../scenario/actor.ts'
import { needs, type Evidence } from '../../../scenario/checkers/ruling.ts'
import { GOT, STORED } from '../../../scenario/checkers/true-reads.ts'
import type { DatabaseClient } from '../../../scenario/database-client.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { Params, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import type { Trace } from '../../../trace/trace.ts'
import { PRICE_DATABASE } from '../../parts/cache-aside/program.ts'
import { answersTo } from '../../parts/once-story.ts'
import { trueReadsJudging } from '../../parts/true-reads/judging.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  ttlMs: { default: 60_000, min: 1, max: 600_000, unit: 'ms' },
  pauseMs: { default: 100, min: 1, max: 10_000, unit: 'ms' },
} as const
type Name = keyof typeof params

type CacheAnnotation = '@Cacheable' | '@CachePut' | '@CacheEvict'
type Method = (id: number, ...rest: number[]) => Program<number>

function* advise(
  { redis }: Actor,
  annotation: CacheAnnotation,
  key: string,
  ttlMs: number,
  body: Program<number>,
): Program<number> {
  if (annotation === '@Cacheable') {
    const cached = yield* redis.call('GET', key)
    if (typeof cached === 'string') return Number(cached)
  }
  const result = yield* body
  if (annotation === '@CacheEvict') yield* redis.call('DEL', key)
  else yield* redis.call('SET', key, result, 'PX', ttlMs)
  return result
}

/** Wraps a bean as Spring does. Each method runs on the bean itself, so its `this` is never the proxy. */
function cachingProxy<Bean extends object>(
  actor: Actor,
  bean: Bean,
  annotations: Partial<Record<keyof Bean, CacheAnnotation>>,
  ttlMs: number,
): Bean {
  return new Proxy(bean, {
    get(target, name) {
      const method = (target[name as keyof Bean] as Method).bind(target)
      const annotation = annotations[name as keyof Bean]
      if (!annotation) return method
      return function* (id, ...rest) {
        const endSpan = actor.span({ name: annotation })
        const result = yield* advise(actor, annotation, `prices::${id}`, ttlMs, method(id, ...rest))
        endSpan()
        return result
      } satisfies Method
    },
  })
}

const ID = 7
const ANNOTATIONS = { find: '@Cacheable', save: '@CachePut', update: '@CacheEvict' } as const

/** Whom a method calls when it needs its sibling. */
type Receiver = (bean: PriceService, proxy: PriceService) => PriceService

class PriceService {
  private readonly db: DatabaseClient
  /** `this`, or the proxy if that is injected here. */
  self: PriceService = this

  constructor(db: DatabaseClient) {
    this.db = db
  }

  // @Cacheable
  *find(id: number): Program<number> {
    return yield* this.db.read(`price:${id}`)
  }

  // @CachePut
  *save(id: number, price: number): Program<number> {
    return yield* this.db.write(`price:${id}`, price)
  }

  // @CacheEvict
  *update(id: number, price: number): Program<number> {
    return yield* this.db.write(`price:${id}`, price)
  }

  // No annotation: it counts on the one on update.
  *startSale(id: number): Program<number> {
    return yield* this.self.update(id, 80)
  }
}

function* controller(actor: Actor, receiver: Receiver, ttlMs: number, pauseMs: number): Program {
  const bean = new PriceService(actor.db)
  const prices = cachingProxy(actor, bean, ANNOTATIONS, ttlMs)
  bean.self = receiver(bean, prices)

  actor.note(STORED, { subject: ID, value: yield* prices.save(ID, 100) })
  yield* sleep(pauseMs)
  actor.note(GOT, { subject: ID, value: yield* prices.find(ID) })
  yield* sleep(pauseMs)
  actor.note(STORED, { subject: ID, value: yield* prices.startSale(ID) })
  yield* sleep(pauseMs)
  actor.note(GOT, { subject: ID, value: yield* prices.find(ID) })
}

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
  if (key !== STORED.name) return key
  if (annotations.length === 0) return 'bypasses'
  return annotations.includes('@CachePut') ? 'puts' : 'evicts'
}

/** A `find` that cannot reach Redis reads the database, and is right whatever the annotations did. */
function situation(trace: Trace): Evidence {
  const commands = answersTo(trace, 'app').map(({ request }) => request.command)
  return needs(commands[0] === 'SET' && commands.filter((name) => name === 'GET').length === 2, 'no-cache')
}

export const scenario: Scenario<Name> = {
  id: 'spring-cache',
  related: ['double-write', 'serializer', 'cache-pollution'],
  params,
  variants: {
    'self-invocation': { plan: (given) => plan(given, (bean) => bean) },
    'through-proxy': { plan: (given) => plan(given, (_, proxy) => proxy) },
  },
  ...trueReadsJudging(2, { wording, situation }),
  unfair: ['partition:clients', 'reset:clients'],
  text: { en, zh },
}
