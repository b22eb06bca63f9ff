import type { Random } from '../../../random/random.ts'
import { isError } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import { needs } from '../../../scenario/checkers/ruling.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { Argument } from '../../../scenario/redis-client.ts'
import type { Annotation, Beat, Metrics, Params, Run, Scenario, Variant } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { factType, type FactOf } from '../../../trace/fact.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const BATCH = 2000
const RETURNING_SHARE = 0.2

/** One day's visits, in batches. `visitors` different ids below `users` come, and a fifth of them come twice. */
function* visitsOf(random: Random, visitors: number, users: number): Generator<number[]> {
  const gap = Math.floor(users / visitors)
  const ids = Array.from({ length: visitors }, (_, n) => n * gap + random.below(gap))
  const visits = [...ids, ...ids.filter(() => random.fraction() < RETURNING_SHARE)]
  for (let from = 0; from < visits.length; from += BATCH) yield visits.slice(from, from + BATCH)
}

type Name = 'visitors' | 'users' | 'days' | 'targetRate'

interface Counter {
  add(key: string, ids: number[]): Argument[]
  count(key: string): Argument[]
}

const set: Counter = {
  add: (key, ids) => ['SADD', key, ...ids],
  count: (key) => ['SCARD', key],
}

const bitmap: Counter = {
  // SETBIT key id 1, for many ids at once.
  add: (key, ids) => ['BITFIELD', key, ...ids.flatMap((id) => ['SET', 'u1', id, 1])],
  count: (key) => ['BITCOUNT', key],
}

const hyperLogLog: Counter = {
  add: (key, ids) => ['PFADD', key, ...ids],
  count: (key) => ['PFCOUNT', key],
}

const NIGHT_MS = 100

const DAY = factType<{ day: number; visitors: number; count: number; bytes: number }>('day')

function* countVisitors({ redis, random, note }: Actor, counter: Counter, given: Params<Name>): Program {
  const visitors = Math.min(given.visitors, given.users)
  for (let day = 1; day <= given.days; day++) {
    const key = `visitors:day${day}`
    let isWhole = true
    for (const ids of visitsOf(random, visitors, given.users)) {
      if (isError(yield* redis.call(...counter.add(key, ids)))) isWhole = false
    }
    const count = yield* redis.call(...counter.count(key))
    const bytes = yield* redis.call('MEMORY', 'USAGE', key, 'SAMPLES', 0)
    if (isWhole && typeof count === 'number' && typeof bytes === 'number')
      note(DAY, { day, visitors, count, bytes })
    yield* sleep(NIGHT_MS)
  }
}

interface Day extends FactOf<typeof DAY> {
  readonly values: Readonly<Record<'day' | 'visitors' | 'count' | 'bytes' | 'errorRate', number>>
}

const countWith = (counter: Counter): Variant<Name> => ({
  plan: (given) => ({
    topology: singleNode(),
    clients: { app: (actor) => countVisitors(actor, counter, given) },
    limitMs: 30_000,
  }),
})

function daysOf({ trace }: Run<Name>): Day[] {
  return trace.facts(DAY).map((fact) => {
    const { day, visitors, count, bytes } = fact.detail
    return {
      ...fact,
      values: { day, visitors, count, bytes, errorRate: Math.abs(count - visitors) / visitors },
    }
  })
}

const daysOff = (run: Run<Name>): Day[] =>
  daysOf(run).filter(({ values }) => values.errorRate > run.params.targetRate)
const bytesOf = (days: Day[]): number => days.reduce((sum, { values }) => sum + values.bytes, 0)
const worstOf = (days: Day[]): Day =>
  days.reduce((most, day) => (day.values.errorRate > most.values.errorRate ? day : most))

function metrics(run: Run<Name>): Metrics {
  const days = daysOf(run)
  if (days.length === 0)
    return { bytesPerDay: null, typicalErrorRate: null, worstErrorRate: null, daysOff: 0 }
  const errors = days.map(({ values }) => values.errorRate)
  return {
    bytesPerDay: Math.round(bytesOf(days) / days.length),
    typicalErrorRate: Math.sqrt(errors.reduce((sum, error) => sum + error * error, 0) / days.length),
    worstErrorRate: Math.max(...errors),
    daysOff: daysOff(run).length,
  }
}

function story(run: Run<Name>): (Beat | undefined)[] {
  const days = daysOf(run)
  const [first] = days
  if (!first) return [{ key: 'none', atUs: run.trace.data.endUs, events: [] }]
  const worst = worstOf(days)
  const isExact = worst.values.errorRate === 0
  return [
    beat('counted', first, first.values),
    {
      ...beat('memory', first, { ...first.values, bytesEach: first.values.bytes / first.values.visitors }),
      atUs: Math.min(first.atUs + 1000, run.trace.data.endUs),
    },
    isExact ? undefined : beat('worst', worst, worst.values),
    {
      key: isExact ? 'exact' : 'inexact',
      values: { totalBytes: bytesOf(days) },
      atUs: run.trace.data.endUs,
      events: [],
    },
  ]
}

/** The counts of the first day, the last and the worst, a mark on any other that is too far off, and what the keys take. */
function annotations(run: Run<Name>): Annotation[] {
  const days = daysOf(run)
  if (days.length === 0) return []
  const worst = worstOf(days)
  const off = daysOff(run).map(({ id }) => id)
  const notes = [...new Set([worst, ...days])].flatMap((day): Annotation[] => {
    const isOff = off.includes(day.id)
    const note = { values: day.values, tone: isOff ? 'violation' : 'plain', event: day.id } as const
    if (day === worst && day.values.errorRate > 0) return [{ ...note, key: 'mark.worst' }]
    if (isOff) return [{ ...note, key: 'mark.off' }]
    return day === days[0] || day === days.at(-1) ? [{ ...note, key: 'mark.count' }] : []
  })
  return [
    ...notes,
    {
      key: 'mark.memory',
      values: { totalBytes: bytesOf(days) },
      tone: 'plain',
      lanes: ['redis1'],
      fromUs: 0,
      toUs: run.trace.data.endUs,
    },
  ]
}

export const scenario: Scenario<Name> = {
  id: 'unique-visitors',
  related: ['bloom-false-positive', 'sign-in-bitmap', 'counter'],
  params: {
    visitors: { default: 5000, min: 1, max: 50_000, unit: 'count' },
    users: { default: 200_000, min: 1, max: 10_000_000, unit: 'count' },
    days: { default: 30, min: 1, max: 30, unit: 'count' },
    targetRate: { default: 0.0081, min: 0, max: 1, unit: 'ratio' },
  },
  variants: { hyperloglog: countWith(hyperLogLog), bitmap: countWith(bitmap), set: countWith(set) },
  check: (run) => ({
    // The verdict quotes the worst day, and leads to the first violation.
    violations: daysOff(run)
      .sort((one, other) => other.values.errorRate - one.values.errorRate)
      .map(({ id, atUs }) => ({ kind: 'count-off', atUs, events: [id], values: {} })),
    evidence: [needs(daysOf(run).length === run.params.days, 'uncounted', { counted: daysOf(run).length })],
  }),
  madeProgress: (run) => daysOf(run).length === run.params.days,
  metrics,
  story,
  annotations,
  picture: { kind: 'timeline' },
  comparesMetrics: true,
  validation: {
    level: 'statistical',
    tolerances: () => ({
      // Real Redis may still hold a growing set's old table, which the model drops at once.
      bytesPerDay: { absolute: 0, relative: 0.15 },
    }),
  },
  unfair: ['restart:servers'],
  text: { en, zh },
}
