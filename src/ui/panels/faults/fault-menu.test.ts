import { expect, test } from 'vitest'
import { loadScenario } from '../../../catalogue/index.ts'
import { resolveSetup } from '../../../scenario/setup.ts'
import { formatAddress, parseAddress } from '../../address/address.ts'
import { commandOf } from '../../parts/command-line.tsx'
import { faultStateAt, offersFor } from './fault-menu.tsx'

const scenario = await loadScenario('lock-loss')
const faults = ['pause:A@50', 'lag:redis2,redis3,20@60.5']
const setup = resolveSetup(scenario, { faults, seed: 3, params: { crashAfterMs: 200 } })

test.each([
  ['redis1', 10, ['crash', 'power-cut', 'pause', 'partition', 'skew', 'disk-full', 'heal', 'lag']],
  ['redis1', 1000, ['restart', 'partition', 'skew', 'disk-full', 'heal', 'lag']],
  ['A', 10, ['crash', 'pause', 'reset', 'partition', 'skew', 'heal', 'lag']],
  ['A', 50, ['resume', 'crash', 'reset', 'partition', 'skew', 'heal', 'lag']],
])('%s at %d ms is offered %j', (target, atMs, kinds) => {
  const offers = offersFor(faultStateAt(setup, atMs), target)
  expect([...new Set(offers.map(({ kind }) => kind))]).toEqual(kinds)
})

test('all that a recipe offers is accepted', async () => {
  const recipe = await loadScenario('pubsub-patterns')
  const state = faultStateAt(resolveSetup(recipe), 0)
  expect(new Set(offersFor(state, 'A').map(({ kind }) => kind))).toEqual(
    new Set(['reset', 'partition', 'lag']),
  )
  for (const fault of state.targets.flatMap((target) => offersFor(state, target)))
    expect(resolveSetup(recipe, { faults: [{ ...fault, atMs: 0 }] }).faults).toHaveLength(1)
})

test('the command names whatever is not a default', () => {
  expect(commandOf('run', setup).join(' ')).toBe(
    `npx faultline run lock-loss --variant ${setup.variant} --seed 3 --set crashAfterMs=200 --fault ${faults[0]} --fault ${faults[1]}`,
  )
})

test('faults stand in an address as they are written', () => {
  const hash = formatAddress({ path: '/s/lock-loss', params: {}, faults })
  expect(hash).toBe(`#/s/lock-loss?fault=${faults[0]}&fault=${faults[1]}`)
  expect(parseAddress(hash)).toEqual({ path: '/s/lock-loss', params: {}, faults })
})
