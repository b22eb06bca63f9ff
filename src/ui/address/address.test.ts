import fc from 'fast-check'
import { expect, test } from 'vitest'
import { loadScenario } from '../../catalogue/index.ts'
import { resolveSetup } from '../../scenario/setup.ts'
import { choicesOf, formatAddress, HOME, languageOf, parseAddress, routeOf } from './address.ts'

const route = (hash) => routeOf(parseAddress(hash))

test('reads every part of an address', () => {
  expect(parseAddress('#/s/lock-loss?variant=wait&seed=7&t=2400.125&leaseMs=50&lang=zh')).toEqual({
    path: '/s/lock-loss',
    variant: 'wait',
    seed: '7',
    t: '2400.125',
    params: { leaseMs: '50' },
    lang: 'zh',
  })
})

test('writes only what was chosen', () => {
  expect(formatAddress(HOME)).toBe('#/')
  expect(formatAddress({ path: '/embed/avalanche', params: { keys: '9' }, t: '0' })).toBe(
    '#/embed/avalanche?t=0&keys=9',
  )
})

test('any choices survive a trip through a URL', () => {
  const optional = fc.option(fc.string({ unit: 'grapheme' }), { nil: undefined })
  const name = fc.string().filter((key) => !['variant', 'seed', 't', 'view', 'zoom', 'lang'].includes(key))
  const params = fc.dictionary(name, fc.string())
  const addresses = fc.record({
    path: fc.constant('/s/x'),
    variant: optional,
    seed: optional,
    t: optional,
    view: optional,
    zoom: optional,
    lang: optional,
    params,
  })
  fc.assert(
    fc.property(addresses, (address) => {
      expect(parseAddress(new URL(formatAddress(address), 'http://localhost/').hash)).toEqual(address)
    }),
    { seed: 1 },
  )
})

test.each([
  ['connection-pool', {}],
  ['lock-loss', { variant: 'wait', seed: '3', params: { workMs: '5000' }, faults: ['pause:A@5'] }],
  ['bloom-false-positive', { variant: 'sized', params: { items: '700' } }],
])('the address of a run of %s names only what the user changed', async (id, choices) => {
  const setup = resolveSetup(await loadScenario(id), choices)
  expect(choicesOf(setup)).toEqual({ variant: setup.variant, params: {}, faults: [], ...choices })
})

test('keeps names that objects inherit, so that they can be refused', () => {
  expect(Object.keys(parseAddress('#/s/x?__proto__=1&constructor=2').params)).toEqual([
    '__proto__',
    'constructor',
  ])
})

test('reads a broken escape without failing', () => {
  expect(parseAddress('#/s/x?variant=%E4%').variant).toBe('\ufffd%')
})

test.each(['', '#', '#/', '#?lang=zh', '#/?lang=en'])('"%s" is the home page', (hash) => {
  expect(route(hash)).toEqual({ page: 'home' })
})

test('finds the scenario of a page and of an embed', () => {
  expect(route('#/s/avalanche/?seed=2')).toEqual({ page: 's', scenarioId: 'avalanche' })
  expect(route('#/embed/avalanche')).toEqual({ page: 'embed', scenarioId: 'avalanche' })
})

test.each(['#/x/avalanche', '#/s/a/b', '#top'])('refuses %s by name, and lists the pages', (hash) => {
  expect(() => route(hash)).toThrow(
    `"${hash}". An address starts with one of: #/, #/learn, #/scenarios, #/s/<scenario>`,
  )
})

test('refuses an unknown language by name', () => {
  expect(() => route('#/?lang=fr')).toThrow('"fr". The languages are: en, zh.')
})

test.each([
  ['#/embed/avalanche?panels=story,script', '"script". Its panels are: summary, variants'],
  ['#/embed/playground?panels=', '"". Its panels are: script, keys'],
  ['#/embed/avalanche?autoplay=yes', '"yes". It takes 0 or 1.'],
])('refuses %s, and says what is allowed', (hash, message) => {
  expect(() => route(hash)).toThrow(message)
})

test('the address’s language beats the browser’s, which beats English', () => {
  expect(languageOf({ ...HOME, lang: 'en' }, ['zh-CN'])).toBe('en')
  expect(languageOf(HOME, ['fr', 'zh-TW', 'en'])).toBe('zh')
  expect(languageOf({ ...HOME, lang: 'fr' }, ['de'])).toBe('en')
})
