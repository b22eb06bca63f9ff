import { expect, test } from 'vitest'
import { lockService, singleNode, withSentinels } from '../scenario/topology.ts'
import { sentinelId } from './config.ts'
import { parseSentinelEvent } from './sentinel-log.ts'
import { needsProxies, refusalOf, stallLimitMs } from './staging.ts'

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

test('a stall matters sooner when deadlines are short and faults are close', () => {
  const limitMs = stallLimitMs(plan(withSentinels(1000), lag, crash))
  expect([limitMs(0), limitMs(99), limitMs(100)]).toEqual([50, 50, 250])
  expect(stallLimitMs(plan(withSentinels(1)))(0)).toBe(25)
  expect(stallLimitMs(plan(singleNode()))(0)).toBe(2000)
})

test.each([
  ['# +switch-master mymaster 127.0.0.1 7001 127.0.0.1 7002', { name: '+switch-master', about: 'redis2' }],
  ['# +odown master mymaster 127.0.0.1 7001 #quorum 2/2', { name: '+odown', about: 'redis1' }],
  [
    '# +promoted-slave slave 127.0.0.1:7002 127.0.0.1 7002 @ mymaster 127.0.0.1 7001',
    { name: '+promoted-slave', about: 'redis2' },
  ],
  [`# +vote-for-leader ${sentinelId('sentinel1')} 1`, { name: '+vote-for-leader', about: 'sentinel1' }],
  ['# -tilt #tilt mode exited', { name: '-tilt' }],
  ['- Accepted 127.0.0.1:7001', undefined],
])("reads a Sentinel's line %s", (line, event) => {
  const ports = new Map(Object.entries({ redis1: 7001, redis2: 7002, sentinel1: 7003 }))
  expect(parseSentinelEvent(`41:X 01 Jan 2027 00:00:01.250 ${line}`, ports)).toEqual(event)
})
