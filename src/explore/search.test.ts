import { describe, expect, test } from 'vitest'
import { loadScenario } from '../catalogue/index.ts'
import { play, seeds } from '../catalogue/testing/play.ts'
import { FAULT_KINDS, kindOf, kindsOutside } from '../faults/kinds.ts'
import { formatFault } from '../faults/notation.ts'
import { planOf, resolveSetup } from '../scenario/setup.ts'
import { aimsOf } from './aims.ts'
import { scheduleAt } from './generate.ts'
import { faultsOf } from './incident.ts'
import { search } from './search.ts'
import { perform } from './task.ts'

const SEED_COUNT = Number(process.env.FAULTLINE_SEEDS ?? 1)
const FRUITLESS_RUNS = Number(process.env.FAULTLINE_SCHEDULES ?? 100)
/** Without pauses and skew a failure takes hundreds of schedules, so those cases wait for `npm run test:search`. */
const IS_SWEEP = process.env.FAULTLINE_SEEDS !== undefined
const SERVERS_AND_NETWORK = ['crash', 'restart:servers', 'partition:servers', 'lag']

async function explore(id, choices, options = {}) {
  const setup = resolveSetup(await loadScenario(id), choices)
  const performers = [(task) => perform(setup, task)]
  return search(setup, {
    runs: 3000,
    kinds: kindsOutside(setup.scenario.unfair),
    stopsAtFirst: true,
    performers,
    ...options,
  })
}

describe.each(seeds(SEED_COUNT))('from seed %i', { timeout: 0 }, (seed) => {
  test.each([
    ['lock-loss', 'wait', FAULT_KINDS],
    ['lock-loss', 'redlock', FAULT_KINDS],
    ...(IS_SWEEP ? ['wait', 'redlock'] : []).map((variant) => ['lock-loss', variant, SERVERS_AND_NETWORK]),
    ['lock-lease-overrun', 'watchdog', FAULT_KINDS],
    ['double-write', 'delete-after', FAULT_KINDS],
  ])('%s %s breaks with at most three of %j', async (id, variant, kinds) => {
    const { faults } = (await explore(id, { variant, seed }, { kinds })).smallest
    const verdictWith = async (some) => (await play(id, variant, {}, seed, some.map(formatFault))).verdict
    expect(faults.length).toBeLessThanOrEqual(3)
    expect(
      faults
        .map(({ kind }) => kind)
        .filter((kind) => ![...kinds.map(kindOf), 'heal', 'resume'].includes(kind)),
    ).toEqual([])
    expect([await verdictWith(faults), await verdictWith([])]).toEqual(['violated', 'holds'])
  })
})

test.each([
  ['lock-loss', 'fencing'],
  ['counter', 'incr'],
])('nothing breaks %s %s', { timeout: 0 }, async (id, variant) => {
  const result = await explore(id, { variant }, { runs: FRUITLESS_RUNS })
  expect(result).toMatchObject({ runs: FRUITLESS_RUNS, violated: 0, smallest: null })
})

test('a kind that is unfair to the counter does break it, with round numbers', async () => {
  const { smallest } = await explore('counter', { variant: 'incr' }, { kinds: ['restart:servers'] })
  expect(smallest.faults).toMatchObject([{ kind: 'crash' }, { kind: 'restart' }])
  expect(smallest.faults.map(({ atMs }) => atMs % 10)).toEqual([0, 0])
})

test.each([
  ['crash:clients', /^crash:[AB]@/],
  ['crash:servers', /^crash:(redis|sentinel)\d@/],
  ['pause:servers', /^(pause|resume):(redis|sentinel)\d@/],
  ['lag:servers', /^heal|^lag:(redis|sentinel)\d,(redis|sentinel)\d,/],
  ['restart:clients', /^(crash|restart):[AB]@/],
  ['partition:clients', /^heal|^partition:[AB]@/],
  ['skew:servers', /^skew:(redis|sentinel)\d,/],
  ['reset:clients', /^reset:[AB]@/],
  ['lag:clients', /^heal|^lag:(\w+,)?[AB],/],
])('%s strikes nobody else', async (kind, form) => {
  const { setup, trace } = await play('lock-loss', 'wait')
  const aims = aimsOf(setup, trace)
  const faults = seeds(50).flatMap((index) => faultsOf(scheduleAt(index, 1, aims, [kind]), planOf(setup)))
  expect(faults.length).toBeGreaterThan(20)
  expect(faults.map(formatFault).filter((fault) => !form.test(fault))).toEqual([])
})

test('a run that cannot tell is counted apart, and is no failure', async () => {
  const options = { runs: 20, kinds: ['crash:servers'] }
  const result = await explore('lock-loss', { variant: 'fencing' }, options)
  expect(result).toMatchObject({ violated: 0, smallest: null, kinds: ['crash:servers'] })
  expect(result.unknown).toBeGreaterThan(0)
})

test.runIf(IS_SWEEP)('a first failure that will not shrink does not end the search', async () => {
  const result = await explore('lock-loss', { variant: 'wait', seed: 12 }, { kinds: SERVERS_AND_NETWORK })
  expect(result.smallest.faults.length).toBeLessThanOrEqual(3)
})

test('a run that already breaks needs no fault', async () => {
  expect((await explore('counter', { variant: 'get-then-set' })).smallest.faults).toEqual([])
})

test("the user's own faults stay", async () => {
  const own = ['pause:B@100', 'resume:B@120']
  const { smallest } = await explore('double-write', { variant: 'delete-after', faults: own })
  expect(smallest.faults.map(formatFault)).toEqual(expect.arrayContaining(own))
})

test('with no kind that applies, only the run itself is tried', async () => {
  const result = await explore('counter', { variant: 'incr' }, { kinds: ['partition:servers', 'disk-full'] })
  expect(result).toMatchObject({ runs: 1, kinds: [], smallest: null })
})

test.each([true, false])(
  'the order in which tasks end makes no difference (stopping: %s)',
  async (stopsAtFirst) => {
    const choices = { variant: 'watchdog' }
    const setup = resolveSetup(await loadScenario('lock-lease-overrun'), choices)
    const performers = [30, 0, 5].map((lateMs) => async (task) => {
      await new Promise((done) => setTimeout(done, lateMs))
      return perform(setup, task)
    })
    const options = { runs: 45, stopsAtFirst }
    expect(await explore('lock-lease-overrun', choices, { ...options, performers })).toEqual(
      await explore('lock-lease-overrun', choices, options),
    )
  },
)
