import { expect, test } from 'vitest'
import { linkToProgram } from '../../../../source/links.ts'
import { formatAddress, parseAddress, starterAddress } from '../../../address/address.ts'
import { STARTER_IDS, starterIn } from '../starters/starters.ts'
import { programStartersIn, readCarried } from './carried.ts'
import { kindOf } from './kinds.ts'

/** Links with this are out in the world, and must open for ever. */
const VERSION_1 = '1.70.eJxTVniyd8HTpXu5HK0Ugl1DFLIVlGyS7NS09W3tbfST7JS4HFIrClKTSxT8vbkAWfINxg'
const TEXT = '# 你好\nA: SET k "<b>&+/=?</b>"\n@expect OK\n'

test.each([
  [`#/playground?script=${VERSION_1}`, { kind: 'script', text: TEXT }],
  [`#/embed/playground?program=${VERSION_1}`, { kind: 'program', text: TEXT }],
  ['#/playground?program=2.whatever', { kind: 'program', fault: 'newer' }],
  [`#/playground?program=${VERSION_1.slice(0, 30)}`, { kind: 'program', fault: 'truncated' }],
  ['#/playground?starter=constructor', { kind: 'program', fault: 'starter' }],
  [formatAddress(starterAddress('counter')), { kind: 'program', title: 'A counter' }],
])('%s opens what it carries, or says why not', async (hash, carried) => {
  expect(await readCarried(parseAddress(hash), 'en')).toMatchObject(carried)
})

test('a program’s link keeps its choices, whatever its parameters are called', async () => {
  const params = { likes: '3', t: '4', seed: '5', program: '6', script: '7', 'param.t': '8' }
  const choices = { seed: '9', params, faults: ['reset:A@5'], settings: ['appendonly yes'] }
  const linked = parseAddress(await linkToProgram('// 你好', choices))
  const address = parseAddress(formatAddress({ ...linked, t: '12' }))
  expect(address).toMatchObject({ ...choices, t: '12' })
  expect(await readCarried(address, 'en')).toEqual({ kind: 'program', text: '// 你好' })
})

test('each starter is known for its kind, and no line of one is taken for the other kind', async () => {
  const scripts = STARTER_IDS.map((id) => ({ kind: 'script', ...starterIn(id, 'en') }))
  for (const { kind, text } of [...scripts, ...(await programStartersIn('en'))]) {
    expect(kindOf(text)).toBe(kind)
    expect(text.split('\n').filter((line) => (kindOf(line) ?? kind) !== kind)).toEqual([])
  }
})

test.each([
  ['127.0.0.1:6379> get k\n"v"', 'script'],
  ['set k v\nget k', 'script'],
  ['SET k "export default 1"', 'script'],
  ["const Redis = require('ioredis')", 'program'],
  ['LIMIT = 5', undefined],
  ['', undefined],
])('%j looks like: %s', (text, kind) => {
  expect(kindOf(text)).toBe(kind)
})
