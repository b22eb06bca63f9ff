import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import {
  BLOOM_ADDED,
  BLOOM_DELETED,
  BLOOM_PROBED,
  falsePositivesWithin,
  filterAnswers,
  noFalseNegative,
  type Hashed,
} from '../../../scenario/checkers/filter-answers.ts'
import { both, given, needs, restartsOf, type Ruling } from '../../../scenario/checkers/ruling.ts'
import type { Plan } from '../../../scenario/plan.ts'
import type { Program } from '../../../scenario/program.ts'
import type { Beat, Params, Run, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { factType, type Fact } from '../../../trace/fact.ts'
import type { Trace } from '../../../trace/trace.ts'
import {
  bitsOf,
  FILTER_KEY,
  mightContain,
  predictedRate,
  shapeFor,
  writeBits,
  type FilterShape,
} from '../../parts/bloom-filter.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  items: { default: 400, min: 1, max: 100_000, unit: 'count' },
  bits: { default: 4096, min: 1, max: 2 ** 24, unit: 'count' },
  hashes: { default: 7, min: 1, max: 16, unit: 'count' },
  probes: { default: 2000, min: 1, max: 100_000, unit: 'count' },
  deletes: { default: 0, min: 0, max: 100_000, unit: 'count' },
  targetRate: { default: 0.02, min: 0, max: 1, unit: 'ratio' },
} as const
type Name = keyof typeof params

export const BLOOM_FILLED = factType<{ bitsSet: number }>('bloom-filled')

interface Trial extends FilterShape {
  readonly items: number
  readonly probes: number
  readonly deletes: number
}

function* tryFilter({ redis, random, note }: Actor, trial: Trial): Program {
  const { items, probes } = trial
  const deletes = Math.min(trial.deletes, items)
  const firstId = random.between(1, 9_000_000)

  function* write(index: number, value: 0 | 1): Program {
    const item = `user:${firstId + index}`
    const bits = bitsOf(item, trial)
    const oldBits = yield* writeBits(redis, bits, value)
    if (Array.isArray(oldBits)) note(value ? BLOOM_ADDED : BLOOM_DELETED, { item, bits })
  }

  function* ask(index: number): Program {
    const item = `user:${firstId + index}`
    const bits = bitsOf(item, trial)
    const saidYes = yield* mightContain(redis, bits)
    if (saidYes !== undefined) note(BLOOM_PROBED, { item, bits, isMember: index < items, saidYes })
  }

  for (let index = 0; index < items; index++) yield* write(index, 1)
  const bitsSet = yield* redis.call('BITCOUNT', FILTER_KEY)
  if (typeof bitsSet === 'number') note(BLOOM_FILLED, { bitsSet })
  for (let index = items; index < items + probes; index++) yield* ask(index)
  for (let index = 0; index < deletes; index++) yield* write(index, 0)
  for (let index = deletes; index < items; index++) yield* ask(index)
  yield* redis.call('GET', FILTER_KEY) // Validation compares the whole bitmap.
}

// Far more than a round trip takes in either world.
const LIMIT_MS_PER_COMMAND = 10

function plan(chosen: Params<Name>): Plan {
  return {
    topology: singleNode(),
    clients: { app: (actor) => tryFilter(actor, chosen) },
    limitMs: 10_000 + (2 * chosen.items + chosen.probes) * LIMIT_MS_PER_COMMAND,
  }
}

// A filter that is sized for the target itself misses it half the time, and no count of probes could clear it.
const SHARE_OF_TARGET = 0.25

function sizedFor({ items, targetRate }: Params<Name>): FilterShape {
  return shapeFor(items, SHARE_OF_TARGET * targetRate, { bits: params.bits.max, hashes: params.hashes.max })
}

function isOverfilled(chosen: Params<Name>): boolean {
  return predictedRate(chosen.items, chosen) > chosen.targetRate
}

function isSized(chosen: Params<Name>): boolean {
  const { bits, hashes } = sizedFor(chosen)
  return chosen.bits === bits && chosen.hashes === hashes && bits < params.bits.max
}

function check({ trace, params: { items, deletes, targetRate } }: Run<Name>): Ruling {
  const kept = Math.max(0, items - deletes)
  const written = trace.facts(BLOOM_ADDED).length + trace.facts(BLOOM_DELETED).length
  const planned = 2 * items - kept
  return given(
    [needs(written === planned, 'unknown.unwritten', { written, planned })],
    both(noFalseNegative(trace, kept), falsePositivesWithin(trace, targetRate)),
  )
}

/** Why the filter denies an item that it was given, as far as the trace shows. */
function causeOfDenial(trace: Trace, denied: Fact<Hashed>): string {
  const { item, bits } = denied.detail
  const added = trace.facts(BLOOM_ADDED).find(({ detail }) => detail.item === item)!
  const restarts = restartsOf(trace, 'redis')
  if (restarts.some(({ id }) => id > added.id && id < denied.id)) return 'wiped'
  const wasCleared = trace
    .facts(BLOOM_DELETED)
    .some(({ detail }) => detail.bits.some((bit) => bits.includes(bit)))
  return wasCleared ? 'false-negative' : 'denied'
}

function story({ trace, params: { items, bits, deletes } }: Run<Name>): (Beat | undefined)[] {
  const { absent, members, falsePositives, falseNegatives } = filterAnswers(trace)
  const about = (
    key: string,
    fact: Fact<Hashed> | undefined,
    values: Beat['values'] = {},
  ): Beat | undefined => fact && beat(key, fact, { item: fact.detail.item, ...values })
  const [added, deleted] = [trace.facts(BLOOM_ADDED), trace.facts(BLOOM_DELETED)]
  // An old run may hold this fact with no count.
  const filled = trace.facts(BLOOM_FILLED).find(({ detail }) => Number.isFinite(detail.bitsSet))
  const [denied] = falseNegatives
  return [
    about('first-item', added[0]),
    filled && beat('filled', filled, { count: added.length, fillRate: filled.detail.bitsSet / bits }),
    about('false-positive', falsePositives[0]),
    about('measured', absent.at(-1), { count: falsePositives.length, asked: absent.length }),
    about('deleted', deleted.at(-1), { count: deleted.length }),
    denied && about(causeOfDenial(trace, denied), denied),
    !denied && members.length === items - deletes ? about('all-found', members.at(-1)) : undefined,
  ]
}

export const scenario: Scenario<Name> = {
  id: 'bloom-false-positive',
  related: ['penetration', 'sign-in-bitmap', 'unique-visitors'],
  params,
  variants: {
    overfilled: { defaults: { items: 1000 }, isDescribedAt: isOverfilled, plan },
    'delete-bits': {
      defaults: { deletes: 20 },
      isDescribedAt: (chosen) => chosen.deletes > 0 && !isOverfilled(chosen),
      plan,
    },
    sized: { derive: sizedFor, isDescribedAt: isSized, plan },
  },
  check,
  madeProgress: ({ trace, params: { items, probes, deletes } }) =>
    trace.facts(BLOOM_PROBED).length === probes + Math.max(0, items - deletes),
  metrics: ({ trace, params: chosen }) => {
    const { absent, falsePositives, falseNegatives } = filterAnswers(trace)
    return {
      falsePositiveRate: absent.length > 0 ? falsePositives.length / absent.length : null,
      predictedRate: predictedRate(chosen.items, chosen),
      falsePositives: falsePositives.length,
      falseNegatives: falseNegatives.length,
    }
  },
  story,
  picture: { kind: 'bloom' },
  validation: { level: 'exact' },
  text: { en, zh },
}
