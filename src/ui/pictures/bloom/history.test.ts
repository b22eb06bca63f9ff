import fc from 'fast-check'
import { expect, test } from 'vitest'
import { BLOOM_FILLED } from '../../../catalogue/headline/bloom-false-positive/scenario.ts'
import { BLOOM_PROBED } from '../../../scenario/checkers/filter-answers.ts'
import { traceOf, viewOf } from '../chart/testing/runs.ts'
import { bitsIn, cellAt, cellCounter, centreOf, layOutGrid } from './grid.ts'
import { FilterHistory, historyOf } from './history.ts'
import { bloomPacing } from './bloom-picture.tsx'
import { itemsWithin } from './rate-charts.tsx'

const FACTS = [
  { name: 'bloom-added', item: 'a', bits: [1, 2, 2] },
  { name: 'bloom-added', item: 'b', bits: [2, 3, 4] },
  { name: 'bloom-probed', item: 'x', bits: [1, 3, 4], isMember: false, saidYes: true },
  { name: 'bloom-probed', item: 'y', bits: [0, 1, 2], isMember: false, saidYes: false },
  { name: 'bloom-deleted', item: 'a', bits: [1, 2, 2] },
  { name: 'bloom-probed', item: 'b', bits: [2, 3, 4], isMember: true, saidYes: false },
]
const history = new FilterHistory(
  traceOf({ app: 'client' }, (recorder) => FACTS.forEach((fact) => recorder.note(0, fact, fact))),
  8,
)

test('a bit names who set it, and who cleared it', () => {
  expect(history.bitAfter(2, -1)).toEqual({ bit: 2, isSet: false, setters: 0 })
  expect(history.bitAfter(2, 0)).toEqual({ bit: 2, isSet: true, by: 'a', setters: 1 })
  expect(history.bitAfter(2, 3)).toEqual({ bit: 2, isSet: true, by: 'a', alsoBy: 'b', setters: 2 })
  expect(history.bitAfter(2, 5)).toMatchObject({ isSet: false, by: 'a' })
})

test('a wrong answer stays in focus until its phase ends', () => {
  expect(FACTS.map((_, index) => history.focusAt(index).index)).toEqual([0, 1, 2, 2, 4, 5])
  expect([history.step(2).mistake, history.step(5).mistake]).toEqual(['falsePositive', 'falseNegative'])
})

test('a restart empties the filter', () => {
  const restarted = new FilterHistory(
    traceOf({ app: 'client', redis1: 'redis' }, (recorder) => {
      recorder.note(0, FACTS[1], FACTS[1])
      recorder.instant('fault', 1, { kind: 'restart', target: 'redis1' })
      recorder.note(0, FACTS[0], FACTS[0])
    }),
    8,
  )
  expect(restarted.bitAfter(3, 0)).toMatchObject({ isSet: true, by: 'b' })
  expect(restarted.bitAfter(3, 1)).toEqual({ bit: 3, isSet: false, setters: 0, wasLost: true })
  expect(restarted.bitAfter(2, 1)).toMatchObject({ isSet: true, by: 'a', setters: 1 })
  expect(restarted.flips.changes).toEqual([1, 1, 1, -1, -1, -1, 1, 1])
})

test('a grid of any size fits its box, and pointing at a mark finds its cell', () => {
  const bitCounts = fc.oneof(fc.integer({ min: 1, max: 20_000 }), fc.integer({ min: 1, max: 2 ** 24 }))
  fc.assert(
    fc.property(bitCounts, fc.integer({ min: 200, max: 900 }), fc.nat(), (bits, widthPx, any) => {
      const grid = layOutGrid(bits, widthPx, 200)
      expect(grid.heightPx).toBeLessThanOrEqual(200)
      expect(grid.leftPx).toBeGreaterThanOrEqual(0)
      expect((grid.cells - 1) * grid.bitsPerCell + bitsIn(grid, grid.cells - 1)).toBe(bits)
      expect(cellAt(grid, ...centreOf(grid, any % bits))).toBe(Math.floor((any % bits) / grid.bitsPerCell))
    }),
    { seed: 1 },
  )
})

test('the picture of a run agrees with what Redis answered', async () => {
  const run = await viewOf('bloom-false-positive', 'delete-bits')
  const filter = historyOf(run)
  const { metrics } = run.judgement
  expect(filter.steps.falsePositive).toHaveLength(metrics.falsePositives)
  expect(filter.steps.falseNegative).toHaveLength(metrics.falseNegatives)
  const saysYes = (index) => filter.step(index).bits.every((bit) => filter.bitAfter(bit, index).isSet)
  expect([...filter.steps.absent, ...filter.steps.member].map(saysYes)).toEqual(
    run.trace.facts(BLOOM_PROBED).map(({ detail }) => detail.saidYes),
  )

  const grid = layOutGrid(run.setup.params.bits, 60, 60)
  const countIn = cellCounter(grid, filter.flips)
  const counts = Array.from({ length: grid.cells }, (_, cell) => countIn(cell, filter.steps.add.at(-1)))
  expect(counts.reduce((sum, count) => sum + count)).toBe(run.trace.facts(BLOOM_FILLED)[0].detail.bitsSet)

  expect(filter.focusAt(filter.steps.member[0]).phase).toBe('member')

  const { shareAt, usAt } = bloomPacing(run)
  const [before, last] = [filter.steps.absent.at(-1), filter.steps.delete.at(-1)].map(
    (at) => filter.timesUs[at],
  )
  expect(shareAt(last) - shareAt(before)).toBeCloseTo(0.16)
  expect([0, shareAt(last), 1].map(usAt)).toEqual([0, last, run.trace.data.endUs])
})

test('theory gives the textbook figures', () => {
  // One hash: the rate is 1 - e^(-n/m), which is a half at n = m ln 2.
  expect(itemsWithin(0.5, { bits: 1000, hashes: 1 }, 5000)).toBe(693)
})
