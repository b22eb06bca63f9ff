import { expect, test } from 'vitest'
import { lockService, singleNode, withSentinels } from '../scenario/topology.ts'
import { idOf } from './config.ts'
import { parseSentinelEvent } from './sentinel-log.ts'
import { needsProxies, refusalOf } from './staging.ts'
import { StallWatch } from './stall-watch.ts'

const plan = (topology, ...faults) => ({ topology, faults, clients: { A: () => {} }, limitMs: 1000 })
const crash = { atMs: 100, kind: 'crash', target: 'redis1' }
const lag = { atMs: 0, kind: 'lag', from: 'redis1', to: 'redis2', delayMs: 5 }

test('what cannot be staged is refused from the plan and the platform', () => {
  expect(refusalOf(plan(lockService()), 'linux')).toContain('zk1, zk2, zk3')
  expect(refusalOf(plan(singleNode()), 'win32')).toContain('WSL')
  expect(refusalOf(plan(withSentinels(1000), lag), 'darwin')).toContain('macOS')
  expect(refusalOf(plan(withSentinels(1000), crash), 'darwin')).toBeUndefined()
  expect(refusalOf(plan(withSentinels(1000), lag), 'linux')).toBeUndefined()
})

test('clients go through proxies only for Sentinels and faults on nodes', () => {
  expect(needsProxies(plan(singleNode(), { ...crash, target: 'A' }))).toBe(false)
  expect(needsProxies(plan(singleNode(), crash))).toBe(true)
  expect(needsProxies(plan(withSentinels(1000)))).toBe(true)
})

function spoils(watch, ...waits) {
  return waits.some(([waitMs, sinceMs]) => watch.add(waitMs, sinceMs) !== undefined)
}

test('one stall matters sooner when deadlines are short', () => {
  const watch = (downAfterMs) => new StallWatch(plan(withSentinels(downAfterMs)), false)
  expect([spoils(watch(1000), [250, 0]), spoils(watch(1000), [251, 0])]).toEqual([false, true])
  expect([spoils(watch(1), [25, 0]), spoils(watch(1), [26, 0])]).toEqual([false, true])
})

test('short stalls add up before a fault, and not after the last', () => {
  const watch = () => new StallWatch(plan(withSentinels(1000), lag, crash), false)
  expect(spoils(watch(), [25, 0])).toBe(false)
  expect(spoils(watch(), [25, 0], [25, 50])).toBe(true)
  expect(spoils(watch(), [25, 100], [25, 150], [200, 200])).toBe(false)
})

test('noise matters when it makes an early fault late', () => {
  const watch = () => new StallWatch(plan(singleNode(), { ...crash, atMs: 5 }), false)
  expect([spoils(watch(), [6, 0]), spoils(watch(), [7, 0])]).toEqual([false, true])
})

test('short stalls add up over a run whose times are measured', () => {
  const every = (gapMs) => Array.from({ length: 20 }, (_, index) => [20, index * gapMs])
  expect(spoils(new StallWatch(plan(singleNode()), true), ...every(400))).toBe(true)
  expect(spoils(new StallWatch(plan(singleNode()), true), ...every(4000))).toBe(false)
  expect(spoils(new StallWatch(plan(singleNode()), false), ...every(400))).toBe(false)
})

test.each([
  ['# +switch-master mymaster 127.0.0.1 7001 127.0.0.1 7002', { name: '+switch-master', about: 'redis2' }],
  ['# +odown master mymaster 127.0.0.1 7001 #quorum 2/2', { name: '+odown', about: 'redis1' }],
  [
    '# +promoted-slave slave 127.0.0.1:7002 127.0.0.1 7002 @ mymaster 127.0.0.1 7001',
    { name: '+promoted-slave', about: 'redis2' },
  ],
  [`# +vote-for-leader ${idOf('sentinel1')} 1`, { name: '+vote-for-leader', about: 'sentinel1' }],
  ['# -tilt #tilt mode exited', { name: '-tilt' }],
  ['- Accepted 127.0.0.1:7001', undefined],
])("reads a Sentinel's line %s", (line, event) => {
  const names = new Map(Object.entries({ 7001: 'redis1', 7002: 'redis2', [idOf('sentinel1')]: 'sentinel1' }))
  expect(parseSentinelEvent(`41:X 01 Jan 2027 00:00:01.250 ${line}`, names)).toEqual(event)
})
