import { describe, expect, test } from 'vitest'
import { startServers } from '../testing/servers.ts'

function fill(servers, prefix, count, lifetime) {
  const { socket } = servers.connect()
  for (let index = 0; index < count; index++) socket.sendUntraced(['SET', prefix + index, 'v', ...lifetime])
}

const atMs = (servers, ms) => ['PXAT', String(servers.network.startUnixMs + ms)]

describe('lazy expiry', () => {
  test('a key lives through its last millisecond, and a lookup then deletes it', () => {
    const servers = startServers()
    const { call } = servers.connect()
    call(['SET', 'k', 'v', ...atMs(servers, 50)])
    servers.network.scheduler.runUntil(50_000)
    expect(call('GET k')).toBe('v')
    servers.sleep(1)
    expect(call('DBSIZE')).toBe(1)
    expect(call('GET k')).toBeNull()
    expect(call('DBSIZE')).toBe(0)
    expect(servers.trace().all('key').at(-1).detail).toEqual({ db: 0, key: 'k', removed: 'expired' })
  })

  test('time stands still inside a transaction', () => {
    const { call } = startServers().connect()
    for (const command of ['MULTI', 'SET k v PX 1', 'SETBIT slow 400000000 1', 'GET k', 'PTTL k'])
      call(command)
    expect(call('EXEC').slice(2)).toEqual(['v', 0])
    expect(call('GET k')).toBeNull()
  })

  test('a replica hides a dead key, and keeps it until its master deletes it', () => {
    const servers = startServers({ replicas: 1 })
    servers.ask('redis1', 'SET k v PX 100')
    servers.sleep(1)
    servers.inject({ kind: 'partition', nodes: ['redis2'] })
    servers.sleep(1000)
    expect(servers.ask('redis2', 'GET k')).toBeNull()
    expect(servers.ask('redis2', 'DBSIZE')).toBe(1)
    servers.inject({ kind: 'heal' })
    servers.sleep(1)
    expect(servers.ask('redis2', 'DBSIZE')).toBe(0)
  })

  test('a late stream still finds a key that has died on the way', () => {
    const servers = startServers({ replicas: 1 })
    servers.inject({ kind: 'lag', from: 'redis1', to: 'redis2', delayMs: 500 })
    for (const command of ['SET n 5 PX 100', 'INCR n', 'PERSIST n']) servers.ask('redis1', command)
    servers.sleep(600)
    expect(servers.ask('redis2', 'GET n')).toBe('6')
  })
})

describe('the sweep', () => {
  test('clears keys that all die together, in one tick but for the last 1% of the table', () => {
    const servers = startServers()
    fill(servers, 'k', 5000, atMs(servers, 250))
    servers.sleep(280)
    expect(servers.ask('redis1', 'DBSIZE')).toBe(5000)
    servers.sleep(30)
    expect(servers.ask('redis1', 'DBSIZE')).toBeLessThan(82)
    servers.sleep(100)
    expect(servers.ask('redis1', 'DBSIZE')).toBe(0)
  })

  test('covers about 200 keys a second while few are dead', () => {
    const servers = startServers()
    fill(servers, 'live', 9800, ['EX', '1000'])
    fill(servers, 'dead', 200, ['PX', '1'])
    servers.sleep(10_000)
    // A fifth of the table has been walked.
    const lingering = servers.ask('redis1', 'DBSIZE') - 9800
    expect(lingering).toBeGreaterThan(140)
    expect(lingering).toBeLessThan(180)
    servers.sleep(45_000)
    expect(servers.ask('redis1', 'DBSIZE')).toBe(9800)
  })

  test('takes a quarter of a tick at most, while clients wait', () => {
    const servers = startServers()
    const { scheduler } = servers.network
    fill(servers, 'k', 60_000, atMs(servers, 550))
    const { call } = servers.connect()
    scheduler.runUntil(602_000)
    const left = call('DBSIZE')
    expect(scheduler.nowUs).toBeGreaterThan(625_000)
    expect(scheduler.nowUs).toBeLessThan(630_000)
    expect(left).toBeGreaterThan(0)
    expect(left).toBeLessThan(60_000)
  })
})
