import { expect, test } from 'vitest'
import { serverLanes, withSentinels } from '../../scenario/topology.ts'
import { aim, readTyped, scheduleOf } from './faults.ts'

const CRASH = { kind: 'crash', target: 'redis1' }
const lanes = serverLanes(withSentinels(1000))

test.each([
  ['crash redis1', undefined],
  ['@crash  REDIS1', undefined],
  ['crash:redis1', undefined],
  ['crash:redis1@2s', { ms: 2000, isFromNow: false }],
  ['@crash redis1 @ +500', { ms: 500, isFromNow: true }],
])('the typed line %j is a crash', (line, time) => {
  expect(readTyped(line)).toEqual({ fault: CRASH, time })
})

test.each([
  ['lag redis1', 'Write this directive as'],
  ['sleep 1s', 'is no fault'],
  ['GET k', 'is no fault'],
  ['crash redis1 @soon', '"soon" is no time'],
])('the typed line %j is refused', (line, message) => {
  expect(() => readTyped(line)).toThrow(message)
})

test('--fault may name a client that has yet to connect, but no server that is not there', () => {
  expect(scheduleOf(['heal@2s', 'partition:Orders,REDIS2@1s'], lanes)).toEqual([
    { kind: 'partition', nodes: ['Orders', 'redis2'], atMs: 1000 },
    { kind: 'heal', atMs: 2000 },
  ])
  expect(() => scheduleOf(['partition:redis4@0'], lanes)).toThrow('no node or client "redis4"')
  expect(() => scheduleOf(['restart:redis1@0'], lanes)).toThrow('is not down')
})

test('only the connections of an outside client can be struck', () => {
  expect(() => aim({ kind: 'pause', target: 'orders' }, ['redis1'], ['orders'])).toThrow('a program of yours')
})
