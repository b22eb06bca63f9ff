import type { Actor } from '../../../scenario/actor.ts'
import { needs, type Evidence } from '../../../scenario/checkers/ruling.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import { DB_WRITE } from '../../../scenario/runtime/database-rows.ts'
import type { Params, Scenario } from '../../../scenario/scenario.ts'
import { configured, singleNode } from '../../../scenario/topology.ts'
import type { Trace } from '../../../trace/trace.ts'
import { cacheAsideJudging } from '../../parts/cache-aside/judging.ts'
import {
  cacheAsidePlan,
  DELETE_FAILED,
  deleteAfter,
  fill,
  invalidate,
  KEY,
  reader,
  writer,
} from '../../parts/cache-aside/program.ts'
import { faultOn } from '../../parts/locks/lives.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  outageMs: { default: 800, min: 1, max: 10_000, unit: 'ms' },
  writeAfterMs: { default: 200, min: 0, max: 10_000, unit: 'ms' },
  retryMs: { default: 400, min: 50, max: 10_000, unit: 'ms' },
} as const
type Name = keyof typeof params

// The queue is not in Redis, which is the very thing that may be down.
function* followBinlog(actor: Actor, retryMs: number): Program {
  const queue: string[] = []
  for (let position = 0; ; position++) {
    const { row } = yield* actor.db.binlogAt(position)
    if (queue.push(row) === 1) actor.spawn(drain(actor, queue, retryMs))
  }
}

// A key leaves the queue only once Redis has confirmed its delete.
function* drain(actor: Actor, queue: string[], retryMs: number): Program {
  while (queue.length > 0) {
    if (yield* invalidate(actor, queue[0])) queue.shift()
    else yield* sleep(retryMs)
  }
}

function* follower(actor: Actor, retryMs: number): Program {
  actor.background(followBinlog(actor, retryMs))
}

const CRASH_AT_MS = 300
const NEW_PRICE = 110

function plan(
  given: Params<Name>,
  write: (actor: Actor) => Program<unknown>,
  others: Plan['clients'] = {},
): Plan {
  return {
    ...cacheAsidePlan({
      R: (actor) => reader(actor, [0], () => fill(actor, actor.db.read(KEY), 0)),
      A: (actor) => writer(actor, CRASH_AT_MS + given.writeAfterMs, write(actor)),
      ...others,
    }),
    topology: configured(singleNode(), { appendonly: 'yes' }),
    faults: [
      { atMs: CRASH_AT_MS, kind: 'crash', target: 'redis1' },
      { atMs: CRASH_AT_MS + given.outageMs, kind: 'restart', target: 'redis1' },
    ],
  }
}

/** A delete failed, or the price changed while none could have got through. */
function situation(trace: Trace): Evidence[] {
  const isInOutage = trace.facts(DB_WRITE).some(({ atUs }) => faultOn(trace, 'redis1', 'crash', atUs))
  return [needs(trace.facts(DELETE_FAILED)[0] ?? isInOutage, 'no-failed-delete')]
}

export const scenario: Scenario<Name> = {
  id: 'invalidation-lost',
  related: ['double-write', 'db-replica-lag', 'persistence'],
  params,
  variants: {
    'delete-after': {
      ignores: ['retryMs'],
      plan: (given) => plan(given, (actor) => deleteAfter(actor, NEW_PRICE)),
    },
    'binlog-retry': {
      plan: (given) =>
        plan(given, ({ db }) => db.write(KEY, NEW_PRICE), {
          follower: (actor) => follower(actor, given.retryMs),
        }),
    },
  },
  ...cacheAsideJudging({ writes: 1, reads: 1, situation }),
  text: { en, zh },
}
