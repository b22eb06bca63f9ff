import fc from 'fast-check'
import { expect, test } from 'vitest'
import { scenario as oversell } from '../../../catalogue/locks/oversell/scenario.ts'
import { runOnModel } from '../../../model/run.ts'
import { setupOf } from '../../../model/testing/scripts.ts'
import { momentOf, stopsOf } from '../../../scenario/script/stops.ts'
import { planOf, resolveSetup } from '../../../scenario/setup.ts'
import { Trace } from '../../../trace/trace.ts'
import { traceOf, viewOf } from '../../pictures/chart/testing/runs.ts'
import { nodesAt, reportedRowsAt, rowsAt } from './holdings.ts'
import { KeyHistory } from './key-history.ts'

const db = fc.nat(1)
const key = fc.constantFrom(...'abcdef'.split(''))
const change = fc.oneof(
  {
    weight: 12,
    arbitrary: fc.record({
      db,
      key,
      value: fc.constant({}),
      expiresAtUs: fc.option(fc.integer({ min: -1000, max: -920 }), { nil: undefined }),
    }),
  },
  { weight: 6, arbitrary: fc.record({ db, key, removed: fc.constant('deleted') }) },
  { weight: 1, arbitrary: fc.record({ db: fc.option(db, { nil: undefined }), flushed: fc.constant(true) }) },
)

test('the index answers as replaying every change does', () => {
  fc.assert(
    fc.property(fc.array(change, { maxLength: 80, size: 'max' }), (changes) => {
      const trace = traceOf({ redis1: 'redis' }, (recorder, setClock) =>
        changes.forEach((each, id) => {
          setClock(id)
          recorder.instant('key', 0, each)
        }),
      )
      const history = new KeyHistory(trace, 'redis1')
      let held = []
      changes.forEach((each, id) => {
        held = held.filter((old) => (each.db ?? old.db) !== old.db || (each.key ?? old.key) !== old.key)
        if (each.value) held.unshift({ ...each, id })
        const { count, newest } = history.after(id, 4)
        expect(count).toBe(held.length)
        expect(newest.map((write) => write.id)).toEqual(held.slice(0, 4).map((write) => write.id))
        expect(history.overdueAt(id)).toBe(held.filter(({ expiresAtUs }) => expiresAtUs + 1000 <= id).length)
      })
    }),
    { seed: 1 },
  )
})

test('a crashed master shows what it held, and its replicas how far behind they are', async () => {
  const { trace } = await viewOf('lock-loss', 'single-master')
  const crash = trace.all('fault').find(({ detail }) => detail.kind === 'crash')
  const [master, replica] = nodesAt(trace, crash.atUs)
  expect(master).toMatchObject({ isDown: true, count: 1, newest: [{ detail: { value: { head: 'A' } } }] })
  expect(replica).toMatchObject({ isDown: false, count: 0 })
  expect(replica.bytesBehind).toBeGreaterThan(0)
  expect(nodesAt(trace, crash.atUs - 1)[0].isDown).toBe(false)

  expect(rowsAt(trace, 0, 100)).toEqual([{ row: 'balance', value: 100 }])
  expect(rowsAt(trace, trace.data.endUs, 100)).toEqual([{ row: 'balance', value: 90, writer: 'B' }])
})

test('a key keeps its place and its TTL bar through later writes, and a step is judged as a whole', () => {
  const write = (name, size, expiresAtUs) => ({ db: 0, key: name, value: { size }, expiresAtUs })
  const gone = (name) => ({ db: 0, key: name, removed: 'deleted' })
  const steps = [
    [write('z', 1, 90), write('y', 1), write('x', 1)],
    [write('a', 1), write('z', 2, 90), write('z', 3, 90), gone('y'), gone('x'), write('x', 2)],
  ]
  const trace = traceOf({ redis1: 'redis' }, (recorder, setClock) =>
    steps.forEach((changes, step) => {
      setClock(10 * (step + 1))
      for (const each of changes) recorder.instant('key', 0, each)
    }),
  )
  expect(nodesAt(trace, 20)[0]).toMatchObject({
    newest: [
      { place: 2 },
      { place: 0, deadlineSetUs: 10, before: { size: 1 } },
      { place: 3, before: undefined },
    ],
    removals: [{ place: 1, detail: { key: 'y' } }],
  })
})

test('a node is down from its SHUTDOWN until its restart, and each line keeps its moment', async () => {
  const text = 'SET k v\nSHUTDOWN\n@sleep 1s\n@restart redis1\n@sleep 1s\n@crash redis1'
  const setup = setupOf(text)
  const trace = new Trace((await runOnModel(planOf(setup), { seed: 1 })).trace)
  const stops = stopsOf(planOf(setup).script, trace)
  const isDownAfter = [1, 2, 3, 4, 5, 6].map((line) => nodesAt(trace, momentOf(stops, line))[0].isDown)
  expect(isDownAfter).toEqual([false, true, true, false, false, true])
})

test.each([
  ['no-lock', -3],
  ['stock-positive', 0],
])('the stock of oversell runs down under %s', async (variant, left) => {
  const setup = resolveSetup(oversell, { variant })
  const trace = new Trace((await runOnModel(planOf(setup), { seed: 1 })).trace)
  const states = oversell.rowStates({ trace, params: setup.params })
  expect(reportedRowsAt(states, 0)).toMatchObject([{ row: 'stock', value: 3 }])
  expect(reportedRowsAt(states, trace.data.endUs)).toMatchObject([{ row: 'stock', value: left }])
})
