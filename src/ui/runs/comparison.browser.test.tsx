import { expect, test } from 'vitest'
import { loadScenario } from '../../catalogue/index.ts'
import { Comparison } from './comparison.ts'

const scenario = await loadScenario('bloom-false-positive')

async function open(comparison, variant) {
  const state = {}
  await comparison.open(variant, new AbortController().signal, (news) => Object.assign(state, news))
  return state
}

test('the first variant is compared with the first that holds, and any other with the first', async () => {
  const comparison = new Comparison({ ...scenario, picture: { kind: 'load' } }, {})
  const first = await open(comparison, 'overfilled')
  expect(first.outcomes).toEqual({ overfilled: 'violated', 'delete-bits': 'violated', sized: 'holds' })
  expect(first.other.setup.variant).toBe('sized')
  expect(first.metrics.sized).toEqual(first.other.judgement.metrics)
  expect((await open(comparison, 'delete-bits')).other).toBe(first.current)
})

test('a picture that draws one variant keeps one trace', async () => {
  expect((await open(new Comparison(scenario, { params: { items: '50' } }), 'sized')).other).toBeUndefined()
})

test('an override reaches every variant, over its own defaults', async () => {
  const { outcomes } = await open(
    new Comparison(scenario, { params: { items: '50', deletes: '0' } }),
    'sized',
  )
  expect(Object.values(outcomes)).toEqual(['holds', 'holds', 'holds'])
})

test('a comparison that is no longer wanted says nothing more', async () => {
  const wanted = new AbortController()
  const told = []
  const opening = new Comparison(scenario, {}).open('sized', wanted.signal, (news) => told.push(news))
  wanted.abort()
  await opening
  expect(told).toEqual([{ simulatedMs: 0, outcomes: {} }])
})
