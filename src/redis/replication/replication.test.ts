import { describe, expect, test } from 'vitest'
import { OK } from '../../resp/reply.ts'
import { startServers } from '../testing/servers.ts'

const texts = (servers, kind) =>
  servers
    .trace()
    .all(kind)
    .map(({ text }) => text)
const snapshots = (servers) => texts(servers, 'replication').filter((text) => text.startsWith('RDB')).length
const offsetOf = (servers, name) => Number(servers.info(name).master_repl_offset)

describe('the stream', () => {
  test('replicas link up, copy writes and refuse their own', () => {
    const servers = startServers({ replicas: 2 })
    expect(servers.ask('redis1', 'SET k v')).toEqual(OK)
    servers.sleep(1100)
    expect(servers.ask('redis3', 'GET k')).toBe('v')
    expect(servers.ask('redis2', 'DEL k').error).toMatch(/^READONLY/)
    expect(servers.ask('redis2', 'ROLE')).toEqual(['slave', 'redis1', 6379, 'connected', 50])
    expect(servers.info('redis2')).toMatchObject({ master_host: 'redis1', master_link_status: 'up' })
    expect(servers.ask('redis1', 'INFO')).toContain('ip=redis2,port=6379,state=online,offset=50,lag=0')
  })

  test('a write is acknowledged before a replica has it, and a crash loses it', () => {
    const servers = startServers({ replicas: 1 })
    servers.inject({ kind: 'lag', from: 'redis1', to: 'redis2', delayMs: 500 })
    expect(servers.ask('redis1', 'SET lock a')).toEqual(OK)
    servers.inject({ kind: 'crash', target: 'redis1' })
    servers.sleep(3000)
    expect(servers.ask('redis2', 'GET lock')).toBeNull()
    expect(servers.info('redis2')).toMatchObject({
      master_link_status: 'down',
      master_link_down_since_seconds: '3',
    })
  })

  test('what is published on a master reaches subscribers of a replica, and hellos are heartbeats', () => {
    const servers = startServers({ replicas: 1 })
    const subscriber = servers.connect('redis2')
    subscriber.call('SUBSCRIBE __sentinel__:hello')
    expect(servers.ask('redis1', 'PUBLISH __sentinel__:hello hi')).toBe(0)
    expect(subscriber.read()).toEqual(['message', '__sentinel__:hello', 'hi'])
    expect(texts(servers, 'heartbeat')).toHaveLength(2)
  })

  test('the trace shows a write on both nodes, and none of an untraced one in flight', () => {
    const servers = startServers({ replicas: 1 })
    const client = servers.connect()
    client.call('SET k v PXAT 1798761601000')
    client.socket.sendUntraced(['DEL', 'k'])
    servers.sleep(5)
    expect(texts(servers, 'replication')).toEqual(['RDB (0 keys)', 'SET k v PXAT 1798761601000'])
    const trace = servers.trace()
    for (const lane of ['redis1', 'redis2']) {
      expect(
        trace
          .all('key', lane)
          .slice(-2)
          .map(({ detail }) => detail),
      ).toEqual([
        { db: 0, key: 'k', value: { type: 'string', size: 1, head: 'v' }, expiresAtUs: 1e6 },
        { db: 0, key: 'k', removed: 'deleted' },
      ])
    }
    const { offset } = trace.all('node', 'redis1').at(-1).detail
    expect(trace.all('node', 'redis2').at(-1).detail).toEqual({
      role: 'replica',
      master: 'redis1',
      isLinkUp: true,
      offset,
    })
  })

  test('offsets agree down a chain, and the database in use carries over', () => {
    const servers = startServers({ replicas: 2 })
    const client = servers.connect()
    servers.inject({ kind: 'crash', target: 'redis3' })
    client.call('SELECT 3')
    client.call('SET a 1')
    servers.inject({ kind: 'restart', target: 'redis3' })
    servers.ask('redis3', 'REPLICAOF redis2 6379')
    servers.sleep(11_000)
    client.call('SET b 2')
    servers.sleep(5)
    expect(servers.info('redis3').db3).toMatch(/^keys=2,/)
    expect(offsetOf(servers, 'redis3')).toBe(offsetOf(servers, 'redis1'))
  })
})

describe('resynchronisation', () => {
  test('a full copy waits for repl-diskless-sync-delay', () => {
    const servers = startServers({ replicas: 1, config: { 'repl-diskless-sync-delay': '5' } })
    servers.sleep(4900)
    expect(servers.info('redis2').master_link_status).toBe('down')
    servers.sleep(200)
    expect(servers.info('redis2').master_link_status).toBe('up')
  })

  test.each([
    { valueBytes: 100, copies: 1 },
    { valueBytes: 20_000, copies: 2 },
  ])(
    'a stalled link lasts 60 s; then missing $valueBytes-byte values make $copies copies in all',
    ({ valueBytes, copies }) => {
      const servers = startServers({ replicas: 1, config: { 'repl-backlog-size': '16kb' } })
      servers.inject({ kind: 'partition', nodes: ['redis2'] })
      servers.sleep(59_000)
      expect(servers.info('redis2').master_link_status).toBe('up')
      servers.sleep(3000)
      expect(servers.info('redis2').master_link_status).toBe('down')
      expect(servers.info('redis1').connected_slaves).toBe('0')
      for (const key of 'abc') servers.ask('redis1', ['SET', key, 'x'.repeat(valueBytes)])
      servers.inject({ kind: 'heal' })
      servers.sleep(2000)
      expect(servers.ask('redis2', 'DBSIZE')).toBe(3)
      expect(snapshots(servers)).toBe(copies)
      expect(offsetOf(servers, 'redis2')).toBe(offsetOf(servers, 'redis1'))
    },
  )

  test('after a promotion a sibling catches up, and a master that wrote on is overwritten', () => {
    const servers = startServers({ replicas: 2 })
    servers.ask('redis1', 'SET shared 1')
    servers.sleep(5)
    const before = servers.info('redis1')
    servers.ask('redis2', 'REPLICAOF NO ONE')
    servers.ask('redis3', 'REPLICAOF redis2 6379')
    servers.ask('redis1', 'SET lost 1')
    servers.ask('redis2', 'SET kept 1')
    servers.sleep(5)
    expect(servers.info('redis2')).toMatchObject({
      master_replid2: before.master_replid,
      second_repl_offset: String(+before.master_repl_offset + 1),
    })
    expect(servers.ask('redis3', 'GET kept')).toBe('1')
    expect(snapshots(servers)).toBe(2)

    servers.ask('redis1', 'REPLICAOF redis2 6379')
    servers.sleep(5)
    expect(snapshots(servers)).toBe(3)
    expect(servers.ask('redis1', 'EXISTS lost')).toBe(0)
    expect(servers.ask('redis1', 'EXISTS shared kept')).toBe(2)
  })

  test('a master that restarts empty wipes its replica', () => {
    const servers = startServers({ replicas: 1 })
    servers.ask('redis1', 'SET k v')
    servers.sleep(5)
    servers.inject({ kind: 'crash', target: 'redis1' })
    servers.sleep(100)
    expect(servers.ask('redis2', 'DBSIZE')).toBe(1)
    servers.inject({ kind: 'restart', target: 'redis1' })
    servers.sleep(1100)
    expect(servers.ask('redis2', 'DBSIZE')).toBe(0)
  })

  test.each([
    { command: 'CONFIG REWRITE', role: 'master' },
    { command: 'PING', role: 'slave' },
  ])('a promoted node restarts as $role after $command', ({ command, role }) => {
    const servers = startServers({ replicas: 1 })
    servers.ask('redis2', 'SLAVEOF NO ONE')
    servers.ask('redis2', command)
    servers.inject({ kind: 'crash', target: 'redis2' })
    servers.inject({ kind: 'restart', target: 'redis2' })
    expect(servers.info('redis2').role).toBe(role)
  })
})

describe('WAIT', () => {
  test('costs one round trip, which the trace shows', () => {
    const servers = startServers({ replicas: 1 })
    const client = servers.connect()
    client.call('SET k v')
    const startUs = servers.network.scheduler.nowUs
    expect(client.call('WAIT 1 0')).toBe(1)
    expect(servers.network.scheduler.nowUs - startUs).toBeLessThan(1000)
    expect(texts(servers, 'replication').slice(-2)).toEqual(['REPLCONF GETACK *', 'REPLCONF ACK 50'])
  })

  test('times out with the count so far, undoes nothing, and holds back only its own client', () => {
    const servers = startServers({ replicas: 2 })
    servers.inject({ kind: 'partition', nodes: ['redis3'] })
    const client = servers.connect()
    client.call('SET k v')
    client.send('WAIT 2 250')
    client.send('GET k')
    servers.sleep(240)
    expect(servers.ask('redis1', 'GET k')).toBe('v')
    expect(client.replies).toEqual([])
    servers.sleep(110)
    expect(client.replies).toEqual([1, 'v'])
  })

  test('does not block in a transaction, and ends when the master is demoted', () => {
    const servers = startServers()
    const client = servers.connect()
    client.call('MULTI')
    client.call('WAIT 1 0')
    expect(client.call('EXEC')).toEqual([0])
    client.send('WAIT 1 0')
    servers.sleep(1)
    servers.ask('redis1', 'REPLICAOF nowhere 6379')
    expect(client.read().error).toMatch(/^UNBLOCKED/)
    servers.sleep(1)
    expect(client.socket.isOpen).toBe(false)
  })
})
