import { expect, test } from 'vitest'
import { loadScenario } from '../catalogue/index.ts'
import { resolveSetup } from './setup.ts'

const bloom = await loadScenario('bloom-false-positive')

test('a choice beats the variant’s default, which beats the scenario’s', () => {
  expect(resolveSetup(bloom, { variant: 'sized' }).params.items).toBe(400)
  expect(resolveSetup(bloom, { variant: 'overfilled' }).params.items).toBe(1000)
  expect(resolveSetup(bloom, { variant: 'overfilled', params: { items: ' 1e2 ' } }).params.items).toBe(100)
})

test.each([
  [{ variant: 'constructor' }, /no variant "constructor".*overfilled, delete-bits, sized/],
  [{ params: { toString: 1 } }, /no parameter "toString".*items, bits, hashes/],
  [{ params: { hashes: 17 } }, /hashes cannot be "17".*whole number from 1 to 16/],
  [{ params: { hashes: '1.5' } }, /hashes cannot be "1.5"/],
  [{ params: { hashes: '0x4' } }, /hashes cannot be "0x4"/],
  [{ params: { deletes: '' } }, /deletes cannot be ""/],
  [{ params: { targetRate: '2%' } }, /targetRate cannot be "2%".*a number from 0 to 1/],
  [{ seed: '{seed}' }, /seed cannot be "\{seed\}"/],
])('%o is refused by name', (choices, message) => {
  expect(() => resolveSetup(bloom, choices)).toThrow(message)
})

test('an unknown scenario is refused with the list, in either language', async () => {
  const error = await loadScenario('__proto__').catch((thrown) => thrown)
  expect(error.message).toMatch(/no scenario "__proto__".*lock-loss, avalanche/)
  expect(error.messageIn('zh')).toMatch(/“__proto__”.*lock-loss/)
})
