import { expect, test } from 'vitest'
import { OK } from '../../resp/reply.ts'
import { startServers } from '../testing/servers.ts'

const MISCONF = { error: expect.stringMatching(/^MISCONF/) }

function full(config, options = {}) {
  const servers = startServers({ config, ...options })
  servers.inject({ kind: 'disk-full', target: options.replicas ? 'redis2' : 'redis1' })
  return { ...servers, call: servers.connect().call }
}

test('a failed snapshot is tried again only after 5 s, and writes stay refused until then', () => {
  const { call, sleep, inject, info, trace } = full({ save: '1 1' })
  call('SET a 1')
  sleep(2500)
  expect([call('SET a 2'), info('redis1').rdb_last_bgsave_status]).toEqual([MISCONF, 'err'])
  inject({ kind: 'heal' })
  sleep(5000)
  expect(call('SET a 2')).toEqual(MISCONF)
  sleep(1000)
  expect([call('SET a 2'), info('redis1').rdb_saves]).toEqual([OK, '2'])
  const [condition, ...others] = trace().all('condition')
  expect([condition.detail.name, Math.round((condition.endUs - condition.atUs) / 1e6), others]).toEqual([
    'misconf',
    6,
    [],
  ])
})

test('with no save points, a failed BGSAVE stops nothing', () => {
  const { call, sleep, info } = full({ save: '' })
  call('BGSAVE')
  sleep(300)
  expect([call('SET a 1'), info('redis1').rdb_last_bgsave_status]).toEqual([OK, 'err'])
})

test('SHUTDOWN fails if it cannot save, unless it is forced', () => {
  const { call, connect, sleep, network } = full({})
  expect(call('SHUTDOWN')).toEqual({ error: 'ERR Errors trying to SHUTDOWN. Check logs.' })
  expect(call('CONFIG REWRITE')).toEqual({ error: 'ERR Rewriting config file: No space left on device' })
  connect().send('SHUTDOWN FORCE')
  sleep(10)
  expect(network.host('redis1').state).toBe('down')
})

test('a crash loses the acknowledged write that the append-only file could not take', () => {
  const { call, inject, ask, info } = full({ appendonly: 'yes' })
  expect([call('SET a 1'), info('redis1').aof_last_write_status]).toEqual([OK, 'err'])
  for (const kind of ['crash', 'restart']) inject({ kind, target: 'redis1' })
  expect(ask('redis1', 'GET a')).toBeNull()
})

test('a first rewrite that fails three times waits a minute', () => {
  const { call, sleep, info, inject } = full({ save: '' })
  call('CONFIG SET appendonly yes')
  sleep(5000)
  expect(info('redis1')).toMatchObject({ aof_rewrites: '3', aof_last_bgrewrite_status: 'err' })
  inject({ kind: 'heal' })
  sleep(57_000)
  expect(info('redis1')).toMatchObject({ aof_rewrites: '4', aof_last_bgrewrite_status: 'ok' })
})

test.each([
  ['no', 'down'],
  ['yes', 'up'],
])('with replica-ignore-disk-write-errors %s, a replica that cannot log is %s', (ignores, state) => {
  const config = { appendonly: 'yes', 'replica-ignore-disk-write-errors': ignores }
  const servers = startServers({ replicas: 1, config })
  servers.sleep(500)
  servers.inject({ kind: 'disk-full', target: 'redis2' })
  for (const value of [1, 2]) servers.ask('redis1', `SET a ${value}`)
  servers.sleep(10)
  expect(servers.network.host('redis2').state).toBe(state)
})

test.each([
  ['disabled', 'down'],
  ['swapdb', 'up'],
])('with repl-diskless-load %s, a full copy onto a full disk leaves the link %s', (mode, status) => {
  const { inject, sleep, info } = full({ save: '', 'repl-diskless-load': mode }, { replicas: 1 })
  for (const kind of ['crash', 'restart']) inject({ kind, target: 'redis1' })
  sleep(3000)
  expect(info('redis2').master_link_status).toBe(status)
})
