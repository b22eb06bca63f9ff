import { expect, test } from 'vitest'
import { OK } from '../resp/reply.ts'
import { startServers } from './testing/servers.ts'

test('a real command that is not modelled is refused by name', () => {
  const { call } = startServers().connect()
  expect(call('lolwut')).toEqual({ error: 'ERR LOLWUT is not modelled by Faultline' })
  expect(call('acl whoami')).toEqual({ error: 'ERR ACL WHOAMI is not modelled by Faultline' })
})

test('a setting that cannot be honoured is refused by name', () => {
  expect(() => startServers({ config: { tls: 'yes' } })).toThrow(/no setting tls/)
  expect(() => startServers({ config: { requirepass: 'x' } })).toThrow(/requirepass is not modelled/)
  expect(() => startServers({ config: { hz: 'fast' } })).toThrow(/hz cannot be "fast": .* integer/)
})

test("a Sentinel's reconfiguration promotes a replica and drops its other clients", () => {
  const servers = startServers({ replicas: 1 })
  const [sentinel, client, subscriber] = [1, 2, 3].map(() => servers.connect('redis2'))
  client.call('PING')
  subscriber.call('SUBSCRIBE c')
  const commands = ['SLAVEOF NO ONE', 'CONFIG REWRITE', 'CLIENT KILL TYPE normal', 'CLIENT KILL TYPE pubsub']
  for (const command of ['MULTI', ...commands]) sentinel.call(command)
  expect(sentinel.call('EXEC')).toEqual([OK, OK, 1, 1])
  servers.sleep(1)
  expect([sentinel, client, subscriber].map(({ socket }) => socket.isOpen)).toEqual([true, false, false])
  expect(sentinel.call('SET k v')).toEqual(OK)
})

test('a write that was queued before a demotion is not run', () => {
  const servers = startServers()
  const { call } = servers.connect()
  call('MULTI')
  call('SET k v')
  servers.ask('redis1', 'REPLICAOF nowhere 6379')
  expect(call('EXEC').error).toMatch(/^EXECABORT Transaction discarded because of: READONLY/)
})
