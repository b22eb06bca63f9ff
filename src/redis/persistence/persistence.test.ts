import { describe, expect, test } from 'vitest'
import { OK } from '../../resp/reply.ts'
import { startServers } from '../testing/servers.ts'

const aof = (appendfsync, more) => ({ save: '', appendonly: 'yes', appendfsync, ...more })
const logs = (servers, name) => servers.trace().logs(name).length

function restart(servers, kind = 'crash', { target = 'redis1', downMs = 10 } = {}) {
  if (kind) servers.inject({ kind, target })
  servers.sleep(downMs)
  servers.inject({ kind: 'restart', target })
  servers.sleep(5)
}

/** Counts up 50 times a second, and returns how many acknowledged steps the fault then takes back. */
function lostTo(kind, options, forMs = 3000) {
  const servers = startServers(options)
  const client = servers.connect()
  let acknowledged = 0
  while (servers.network.scheduler.nowUs < forMs * 1000) {
    servers.sleep(20)
    acknowledged = client.call('INCR n')
  }
  restart(servers, kind)
  return acknowledged - Number(servers.ask('redis1', 'GET n'))
}

describe('the append-only file', () => {
  test.each(['always', 'everysec', 'no'])('%s loses nothing to a kill on an ordinary disk', (policy) => {
    for (let seed = 1; seed <= 20; seed++)
      expect(lostTo('crash', { seed, config: aof(policy) }, 980 + seed * 3), `seed ${seed}`).toBe(0)
  })

  test('a power cut takes nothing, the last second, or all that the kernel has not flushed', () => {
    expect(lostTo('power-cut', { config: aof('always') }, 2500)).toBe(0)
    expect(lostTo('power-cut', { config: aof('everysec') }, 2500)).toBeCloseTo(25, -1)
    expect(lostTo('power-cut', { config: aof('no') }, 2500)).toBeCloseTo(125, -1)
    expect(lostTo('power-cut', { config: aof('no') }, 31_000)).toBeCloseTo(50, -1)
  })

  test('on a slow disk, everysec puts writes off for up to two seconds and still replies', () => {
    expect(lostTo('crash', { config: aof('everysec'), fsyncMs: 800 }, 1500)).toBeCloseTo(25, -1)
    expect(lostTo('crash', { config: aof('everysec'), fsyncMs: 9000 }, 3500)).toBeCloseTo(25, -1)
    expect(lostTo('crash', { config: aof('always'), fsyncMs: 800 }, 1500)).toBe(0)
  })

  test('under always, commands that wait together share an fsync', () => {
    const servers = startServers({ config: aof('always'), fsyncMs: 100 })
    const clients = Array.from({ length: 20 }, () => servers.connect())
    for (const client of clients) client.send('INCR n')
    servers.sleep(90)
    expect(clients.flatMap(({ replies }) => replies)).toEqual([])
    servers.sleep(130)
    expect(clients.flatMap(({ replies }) => replies)).toHaveLength(20)
  })

  test('the trace tells applied from written from synced', () => {
    const servers = startServers({ config: aof('everysec') })
    servers.ask('redis1', 'SET a 1')
    servers.sleep(1200)
    servers.ask('redis1', 'SET b 1')
    servers.ask('redis1', 'PUBLISH c m')
    restart(servers, 'power-cut')
    const states = servers.trace().all('disk')
    expect(states.map(({ detail: { applied, written, synced } }) => `${applied}${written}${synced}`)).toEqual(
      ['000', '110', '111', '221', '211', '111'],
    )
  })

  test('a replay lets no key expire, and downtime counts', () => {
    const servers = startServers({ config: aof('always') })
    for (const command of ['SET a 1', 'PEXPIRE a 500', 'INCR a', 'PERSIST a', 'SET b 1 PX 500', 'INCR b'])
      servers.ask('redis1', command)
    restart(servers, 'crash', { downMs: 1000 })
    expect(servers.ask('redis1', 'MGET a b')).toEqual(['2', null])
  })

  test('rewriting bounds the file, and keeps writes made meanwhile', () => {
    const servers = startServers({ config: aof('everysec', { 'auto-aof-rewrite-min-size': '2kb' }) })
    const client = servers.connect()
    for (let count = 0; count < 2000; count++) {
      client.call('INCR n')
      servers.sleep(5)
    }
    expect(Number(servers.info('redis1').aof_current_size)).toBeLessThan(4096)
    restart(servers)
    expect(servers.ask('redis1', 'GET n')).toBe('2000')
  })

  test('turned on by CONFIG SET, it counts at a restart only with CONFIG REWRITE and after its first rewrite', () => {
    function survivor(commands, waitMs) {
      const servers = startServers({ config: { save: '' } })
      for (const command of ['INCR n', 'CONFIG SET appendonly yes', 'INCR n', ...commands])
        servers.ask('redis1', command)
      servers.sleep(waitMs)
      restart(servers)
      return servers.ask('redis1', 'GET n')
    }
    expect(survivor(['CONFIG REWRITE'], 200)).toBe('2')
    expect(survivor(['CONFIG REWRITE', 'SAVE'], 0)).toBeNull()
    expect(survivor([], 200)).toBeNull()
  })
})

describe('snapshots', () => {
  test('a save point needs its changes and over its whole seconds', () => {
    const servers = startServers({ config: { save: '1 2' } })
    servers.ask('redis1', 'MSET a 1 b 1')
    servers.sleep(1900)
    expect(logs(servers, 'rdb-saved')).toBe(0)
    servers.sleep(400)
    servers.ask('redis1', 'SET c 1')
    servers.sleep(5000)
    expect(servers.info('redis1')).toMatchObject({ rdb_changes_since_last_save: '1', rdb_saves: '1' })
    restart(servers, 'power-cut')
    expect(servers.ask('redis1', 'MGET a c')).toEqual(['1', null])
    expect(logs(servers, 'loaded-from-disk')).toBe(1)
  })

  test('an unfinished one leaves the last in place, and loading does not change it', () => {
    const servers = startServers({ fsyncMs: 50 })
    for (const command of ['RPUSH l a', 'SAVE', 'RPUSH l b', 'BGSAVE']) servers.ask('redis1', command)
    for (let round = 0; round < 2; round++) {
      restart(servers)
      expect(servers.ask('redis1', 'RPUSH l c')).toBe(2)
    }
  })

  test('a node with no persistence records nothing, and restarts empty', () => {
    const servers = startServers({ config: { save: '' } })
    servers.ask('redis1', 'SET k v')
    restart(servers)
    expect([servers.ask('redis1', 'DBSIZE'), servers.trace().all('disk')]).toEqual([0, []])
  })

  test('a replica restarts with its full copy, and catches up from there', () => {
    const servers = startServers({ replicas: 1, config: { save: '' } })
    servers.ask('redis1', 'SET k v')
    restart(servers, 'crash', { target: 'redis2' })
    expect(servers.ask('redis2', 'GET k')).toBe('v')
    expect(servers.info('redis1')).toMatchObject({ sync_full: '1', sync_partial_ok: '1' })
  })

  test('a master keeps its history through a snapshot, and sends the deaths of its downtime', () => {
    const servers = startServers({ replicas: 1 })
    servers.ask('redis1', 'MSET a 1 b 1')
    servers.ask('redis1', 'PEXPIRE a 500')
    servers.connect().send('SHUTDOWN')
    servers.sleep(200)
    restart(servers, null, { downMs: 1000 })
    expect(servers.ask('redis1', 'DBSIZE')).toBe(1)
    servers.sleep(1100)
    expect(servers.info('redis1')).toMatchObject({ sync_full: '0', sync_partial_ok: '1' })
    expect(servers.ask('redis2', 'DBSIZE')).toBe(1)
  })

  test.each([
    ['an append-only file', aof('always'), '2'],
    ['a snapshot that is behind its replica', {}, '1'],
  ])('after loading %s, the replica takes a full copy', (_, config, kept) => {
    const servers = startServers({ replicas: 1, config })
    for (const command of ['INCR n', 'SAVE', 'INCR n']) servers.ask('redis1', command)
    servers.sleep(10)
    restart(servers)
    servers.sleep(1100)
    expect(servers.info('redis1')).toMatchObject({ sync_full: '1', sync_partial_err: '1' })
    expect(servers.ask('redis2', 'GET n')).toBe(kept)
  })
})

describe('SHUTDOWN', () => {
  test.each([
    ['SHUTDOWN', '1 1000', 1],
    ['SHUTDOWN NOSAVE', '1 1000', 0],
    ['SHUTDOWN', '', 0],
    ['SHUTDOWN SAVE', '', 1],
  ])('%s with save "%s" keeps %i keys, and earlier replies arrive', (command, save, keys) => {
    const servers = startServers({ config: { save } })
    const client = servers.connect()
    for (const each of ['SET k v', command, 'SET later v']) client.send(each)
    servers.sleep(10)
    expect([client.replies, client.socket.isOpen]).toEqual([[OK], false])
    expect(servers.network.host('redis1').state).toBe('down')
    restart(servers, null)
    expect(servers.ask('redis1', 'DBSIZE')).toBe(keys)
  })

  test('it waits for a replica that lags, until it is aborted or ten seconds are over', () => {
    const servers = startServers({ replicas: 1 })
    servers.inject({ kind: 'partition', nodes: ['redis2'] })
    const client = servers.connect()
    client.call('SET k v')
    client.send('SHUTDOWN')
    servers.sleep(5000)
    expect(servers.ask('redis1', 'SHUTDOWN ABORT')).toEqual(OK)
    expect(client.read().error).toMatch(/^ERR Errors trying to SHUTDOWN/)
    expect(client.call('SET k w')).toEqual(OK)
    client.send('SHUTDOWN')
    servers.sleep(9900)
    expect(servers.network.host('redis1').state).toBe('up')
    servers.sleep(300)
    expect(servers.network.host('redis1').state).toBe('down')
  })
})
