import { expect, test } from 'vitest'
import { OK } from '../../resp/reply.ts'
import { startServers } from '../testing/servers.ts'

test('a master that is cut off takes writes until its replica has been silent for over the lag', () => {
  const config = { 'min-replicas-to-write': '1', 'min-replicas-max-lag': '2' }
  const servers = startServers({ replicas: 1, config })
  servers.inject({ kind: 'partition', nodes: ['redis2'] })
  servers.sleep(2900)
  expect(servers.ask('redis1', 'SET k v')).toEqual(OK)
  servers.sleep(200)
  expect(servers.ask('redis1', 'SET k w').error).toMatch(/^NOREPLICAS/)
  expect(servers.ask('redis1', 'GET k')).toBe('v')
  servers.inject({ kind: 'heal' })
  servers.sleep(1100)
  expect(servers.ask('redis1', 'SET k w')).toEqual(OK)
})

test('a replica that is far behind still counts as good, and a dead one at once does not', () => {
  const config = { 'min-replicas-to-write': '1', 'min-replicas-max-lag': '1' }
  const servers = startServers({ replicas: 1, config })
  servers.inject({ kind: 'lag', from: 'redis1', to: 'redis2', delayMs: 20_000 })
  servers.sleep(10_000)
  expect(servers.ask('redis1', 'SET k v')).toEqual(OK)
  servers.inject({ kind: 'crash', target: 'redis2' })
  servers.sleep(2)
  expect(servers.ask('redis1', 'SET k v').error).toMatch(/^NOREPLICAS/)
})

test('a writable replica keeps its writes to itself, and expires its own keys', () => {
  const servers = startServers({ replicas: 1, config: { 'replica-read-only': 'no' } })
  expect(servers.ask('redis2', 'SET own v PX 50')).toEqual(OK)
  expect(servers.info('redis2').master_repl_offset).toBe(servers.info('redis1').master_repl_offset)
  servers.sleep(300)
  expect(servers.ask('redis2', 'DBSIZE')).toBe(0)
})

test.each([
  [30, 'partial-sync'],
  [45, 'full-sync'],
])('with a backlog of 16 KB, missing %i KB leads to a %s', (kilobytes, verdict) => {
  const servers = startServers({ replicas: 1, config: { 'repl-backlog-size': '16kb' } })
  servers.inject({ kind: 'crash', target: 'redis2' })
  for (let count = 0; count < kilobytes; count++) servers.ask('redis1', ['APPEND', 'k', 'x'.repeat(1000)])
  servers.inject({ kind: 'restart', target: 'redis2' })
  servers.sleep(100)
  expect(servers.ask('redis2', 'STRLEN k')).toBe(kilobytes * 1000)
  expect(servers.trace().all('log', 'redis1').at(-1).detail).toEqual({ name: verdict, about: 'redis2' })
})
